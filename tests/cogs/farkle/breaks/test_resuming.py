"""A break, from the vote to the next board. The rulings themselves are in tests/table/test_breaks.py."""

from bot.cli import main
from bot.game import dice
from bot.store import boards, games
from tests.support import messages
from tests.support.club import attached, payload, running, text, whispered

DAY = 86_400


async def on_a_break(club, *others, **options):
    """Alice banks 600, and then everyone agrees to a break. Give its card."""
    await club.start(club.alice, *others, rules="quick", **options)
    await club.turn(club.alice, "666234")
    await club.slash(club.alice, "break")
    for member in others:
        await club.press(member, "Agree")
    assert "On a break" in club.text
    return club.board


def calls(club):
    return [message.content for message in club.history if "shall we go on" in message.content]


async def outcomes(club, member):
    return [result.outcome for result in await boards.history(club.bot.database, club.guild.id, member.id, 10)]


async def test_more_asks_for_a_break_and_the_board_says_what_the_vote_means(club):
    await club.start(club.alice, club.bob)
    await club.press(club.bob, "Take a break", (await club.press(club.bob, "More")).response)
    assert "**Take a break?** Waiting for: Alice" in club.text
    assert "never resumed counts for nobody" in club.text


async def test_the_board_says_once_that_a_request_has_lapsed(club):
    await club.start(club.alice, club.bob, rules="quick")
    await club.slash(club.bob, "break")
    await club.turn(club.alice, "666234")
    assert "request for a break has lapsed" in club.text
    club.load("155234")
    await club.press(club.bob, "Roll")
    assert "lapsed" not in club.transcript


async def test_a_game_waits_in_silence_through_a_restart_and_goes_on_as_it_stood(club):
    await on_a_break(club, club.bob, timer="day")
    posted = len(club.history)
    await club.restart(down=DAY)
    await club.env.advance_time(2 * DAY)
    assert len(club.history) == posted
    for member in (club.alice, club.bob):
        await club.press(member, "Resume")
    assert f"<@{club.bob.id}>, your turn" in club.text
    assert (await club.table()).game.seats[0].score == 600
    assert "On a break" not in club.transcript


async def test_resume_calls_the_others_once_however_often_it_is_pressed(club):
    await on_a_break(club, club.bob)
    for _ in range(2):
        await club.press(club.alice, "Resume")
    (call,) = calls(club)
    assert call.startswith(f"☕ <@{club.bob.id}>, shall")
    assert "Alice is ready" in club.text


async def test_the_host_changes_the_timer_and_everyone_must_be_ready_again(club):
    await on_a_break(club, club.bob)
    await club.press(club.bob, "Resume")
    await club.choose(club.alice, "break_timer", "day")
    assert "is ready" not in club.text
    for member in (club.alice, club.bob):
        await club.press(member, "Resume")
    assert (await club.table()).options.timer == "day"


async def test_a_guests_options_have_no_timer_but_a_way_to_leave(club):
    await on_a_break(club, club.bob)
    options = await club.options(club.bob)
    assert not messages.menus(payload(options))
    for _ in range(2):
        await club.press(club.bob, "Leave", options)
    assert "Alice wins" in club.text
    assert await outcomes(club, club.bob) == ["left"]


async def test_a_break_frees_its_channel_and_resumes_only_when_that_is_free_again(club):
    card = await on_a_break(club, club.bob)
    await club.start(club.cleo, club.mod)
    await club.press(club.alice, "Resume", card)
    assert "has another game now" in whispered(await club.press(club.bob, "Resume", card))
    await club.slash(club.cleo, "end")
    await club.press(club.bob, "Resume", card)
    assert await club.mover() is club.bob


async def test_a_game_that_nobody_is_playing_takes_a_break(club):
    await club.start(club.alice, club.bob, rules="quick")
    await club.turn(club.alice, "666234")
    await club.env.advance_time(3600)
    assert "Nobody was playing, so the game is kept" in club.text
    assert not await club.table()


async def test_an_idle_game_that_is_replaced_takes_a_break(club):
    await club.start(club.alice, rules="quick")
    await club.turn(club.alice, "666234")
    await club.env.advance_time(301)
    await club.slash(club.bob, "start")
    assert "A new game took its place" in club.transcript


async def test_after_thirty_days_it_counts_only_against_whoever_left(club):
    await on_a_break(club, club.bob, club.cleo)
    await club.confirm(club.cleo, "leave")
    await club.restart(down=29 * DAY)
    assert "On a break" in club.text
    await club.env.advance_time(DAY + 1)
    assert "Nobody wins" in club.text
    assert "On a break" not in club.transcript
    assert await outcomes(club, club.alice) == ["void"]
    assert await outcomes(club, club.cleo) == ["left"]


async def test_a_game_that_went_on_without_someone_is_unranked_and_its_export_verifies(club, tmp_path):
    club.thrower = dice.throw
    await club.restart()
    await club.start(club.alice, club.bob, club.cleo, rules="quick", target=500)
    game = (await club.table()).id
    for member in (club.alice, club.bob, club.cleo):
        await club.slash(member, "break")
    await club.press(club.bob, "Resume")
    assert not club.button("Go on without")
    await club.press(club.cleo, "Resume")
    await club.press(club.cleo, "Go on without")
    await club.play_out()
    assert "Unranked, as play went on without someone" in club.text
    history = (await club.slash(club.bob, "history")).response
    export = tmp_path / "game.json"
    export.write_bytes(await attached(club, await club.choose(club.bob, "export", str(game), history)))
    assert main(["verify", str(export)]) == 0


async def test_a_person_keeps_their_five_latest_solo_breaks(club):
    ids = []
    for _ in range(6):
        await club.slash(club.alice, "start")
        await club.press(club.alice, "Start")
        ids.append((await club.table()).id)
        await club.slash(club.alice, "break")
        await club.env.advance_time(5)
    assert {table.id for table in await games.breaks_in(club.bot.database, club.channel.id)} == set(ids[1:])
    assert club.transcript.count("On a break") == 5


async def test_a_moderator_kicks_from_a_break(club):
    await on_a_break(club, club.bob, club.cleo)
    await club.slash(club.mod, "kick", player=club.bob)
    for member in (club.alice, club.cleo):
        await club.press(member, "Resume")
    assert await club.mover() is club.cleo


async def test_deleting_ones_data_during_a_break_takes_the_name_off_its_card(club):
    await on_a_break(club, club.bob, club.cleo)
    notice = (await club.slash(club.cleo, "privacy")).response
    for label in ("Delete", "Yes"):
        await club.press(club.cleo, label, notice)
    assert "Cleo" not in club.text
    for member in (club.alice, club.bob):
        await club.press(member, "Resume")
    assert (await club.table()).game.seats[2].gone == "left"


async def test_a_break_stops_a_computer_in_mid_turn_and_it_plays_on_afterwards(tmp_path):
    async with running(tmp_path / "games.db", pace=20) as club:
        await club.start(club.alice, computers=1)
        club.load("223466", "666234")
        await club.press(club.alice, "Roll")
        await club.slash(club.alice, "break")
        await club.env.advance_time(600)
        assert club.throws == 1
        await club.press(club.alice, "Resume")
        await club.env.advance_time(61)
        assert "**Sigma** banked **600**" in text(club.history[-1])


async def test_a_break_closes_with_its_channel(club):
    await on_a_break(club, club.bob)
    await club.bot.get_channel(club.channel.id).delete()
    await club.env.settle()
    assert not await games.breaks_in(club.bot.database, club.channel.id)


async def test_a_quiet_game_takes_its_break_and_goes_on_in_its_one_message(club):
    await club.admin("settings", quiet=True)
    await on_a_break(club, club.bob)
    for member in (club.alice, club.bob):
        await club.press(member, "Resume")
    assert await club.mover() is club.bob
    assert len(club.history) == 1


async def test_leave_means_an_open_race_and_not_an_old_break(club):
    await on_a_break(club, club.bob)
    await club.slash(club.alice, "race")
    await club.confirm(club.alice, "leave")
    assert await outcomes(club, club.alice) == []
    assert "On a break" in whispered(await club.slash(club.alice, "games"))


async def test_when_the_last_one_who_was_missing_leaves_the_card_says_what_to_press(club):
    await on_a_break(club, club.bob, club.cleo)
    await club.press(club.alice, "Resume")
    await club.press(club.bob, "Resume")
    await club.confirm(club.cleo, "leave")
    assert "Everyone is ready. Press **Resume**" in club.text
    await club.press(club.bob, "Resume")
    assert await club.table()


async def test_after_the_first_round_a_bystander_is_not_told_that_the_host_can_end_the_game(club):
    await club.start(club.alice, club.bob, rules="quick")
    await club.turn(club.alice, "666234")
    await club.turn(club.bob, "666234")
    assert "Only its players together" in whispered(await club.slash(club.cleo, "end"))
