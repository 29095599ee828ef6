"""Less waiting, and no loss without a question."""

from bot.table.clock import DAY
from tests.support.club import labels, text, whispered


async def test_more_stays_after_a_throw_and_holds_the_rules(club):
    await club.start(club.alice, club.bob)
    club.load("122346")
    await club.press(club.alice, "Roll")
    menu = (await club.press(club.bob, "More")).response
    assert "Rules" in labels(menu)
    assert "Kick" not in labels(menu)


async def test_a_moderator_kicks_from_more(club):
    await club.start(club.alice, club.bob, club.cleo)
    menu = (await club.press(club.mod, "More")).response
    await club.press(club.mod, "Kick", menu)
    await club.choose(club.mod, "kick", str(club.cleo.id), menu)
    assert club.cleo.id not in (await club.table()).seated


async def test_leaving_asks_first_and_says_the_cost(club):
    await club.start(club.alice, club.bob)
    question = await club.slash(club.bob, "leave")
    assert "counts as a loss and lowers your rating" in whispered(question)
    assert labels(question.response) == ["Leave", "Play on"]
    assert club.bob.id in (await club.table()).seated


async def test_leaving_a_lobby_costs_nothing_and_asks_nothing(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    await club.slash(club.bob, "leave")
    assert club.bob.id not in (await club.table()).seated


async def test_ending_a_game_with_scores_asks_first(club):
    await club.start(club.alice, club.bob)
    await club.turn(club.alice, "666234")
    question = await club.slash(club.alice, "end")
    assert "nobody wins" in whispered(question)
    assert await club.table()
    await club.press(club.alice, "End", question.response)
    assert not await club.table()


async def test_three_people_wait_for_someone_only_once(club):
    await club.start(club.alice, club.bob, club.cleo)
    await club.env.advance_time(121)
    assert (await club.table()).game.away == (0,)
    assert "need not wait again" in club.transcript


async def test_a_day_game_forgives_one_miss_however_many_play(club):
    await club.start(club.alice, club.bob, club.cleo, timer="day")
    await club.env.advance_time(DAY + 1)
    assert await club.mover() is club.bob
    assert not (await club.table()).game.away


async def test_the_others_hear_how_a_day_game_ended(club):
    await club.win(club.alice, club.bob, timer="day")
    assert club.history[-1].content.startswith(f"🏆 <@{club.alice.id}>, your game of Farkle is over, and **Alice** won")
    assert [user.id for user in club.history[-1].mentions] == [club.alice.id]


async def on_a_break(club):
    await club.start(club.alice, club.bob)
    club.load("666234")
    await club.press(club.alice, "Roll")
    await club.slash(club.alice, "break")
    await club.press(club.bob, "Agree")


async def test_a_breaks_card_says_whose_turn_it_is_and_what_is_at_stake(club):
    await on_a_break(club)
    assert "**Alice** is in mid-turn, with **600** at stake." in club.text


async def test_a_break_does_not_close_while_someone_is_ready(club):
    await on_a_break(club)
    await club.restart(down=30 * DAY - 60)
    await club.press(club.alice, "Resume")
    await club.env.advance_time(600)
    await club.press(club.bob, "Resume")
    assert "can keep" in text(club.board)


async def test_a_newcomer_is_told_what_their_first_bank_needs(club):
    await club.start(club.alice, club.bob)
    assert "Your first bank needs 500" in club.text
