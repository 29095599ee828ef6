"""/farkle race."""

import pytest

from bot.contest import kinds
from bot.game import audit, dice
from tests.support import messages
from tests.support.club import attached, board, payload, said, text, whispered, yells
from tests.support.contests import BUST, enter, latest, play_out, turns


async def race(club, **options):
    await club.slash(club.alice, "race", **options)
    return club.history[-1]


async def ran_out(club):
    """Let a race close on Alice and Cleo in mid-game, with Bob finished. Give Alice's board."""
    card = await race(club, turns=2)
    alice = await enter(club, club.alice, card, "666234")
    await enter(club, club.bob, card, BUST, "666234")
    await enter(club, club.cleo, card, BUST)
    await club.env.advance_time(605)
    return alice


async def test_the_card_gives_the_rules_and_says_when_a_race_will_not_count(club):
    shown = text(await race(club, turns=2))
    assert "Classic · 2 turns each" in shown
    assert "ending and piggyback do not apply" in shown
    assert "not count" in shown


async def test_a_board_is_private_and_shows_the_place_but_no_hint(club):
    card = await race(club, turns=2)
    await enter(club, club.alice, card, "666234")
    bob = await enter(club, club.bob, card, BUST)
    assert bob.ephemeral
    assert messages.find(payload(bob), "Hint") is None
    assert "turn 2 of 2\nScore **0** · place 2 of 2" in text(bob)


async def test_the_card_follows_the_race(club):
    card = await race(club, turns=2)
    await enter(club, club.alice, card, "666234")
    await enter(club, club.bob, card, BUST, "666234")
    await enter(club, club.cleo, card)
    await club.env.advance_time(5)
    shown = text(latest(club, "Finish"))
    assert "`1.` **Alice** · 600 · 1 turn left" in shown
    assert "2 playing" in shown
    assert "FAARKLE! Bob" in shown


async def test_the_result_places_everyone_and_equal_scores_share_a_place(club):
    await ran_out(club)
    result = club.history[-1]
    assert "🥇 **Alice** · 600\n🥇 **Bob** · 600\n" in text(result)
    places = whispered(await club.press(club.cleo, "All places", result))
    assert "`3.` **Cleo** · 0\nYour place: **3** of 3" in places


async def test_a_board_that_the_close_cut_short_says_so_and_offers_review(club):
    alice = await ran_out(club)
    await club.press(club.alice, "Roll", alice)
    assert "You did not finish" in text(alice)
    assert "🔍" in whispered(await club.press(club.alice, "Review", alice))


async def test_a_race_and_its_rematch_run_beside_the_channels_game(club):
    await club.start(club.mod)
    await enter(club, club.bob, await race(club, turns=2), "666234")
    await club.env.advance_time(605)
    await club.press(club.bob, "Rematch", club.history[-1])
    assert messages.find(payload(club.history[-1]), "Finish")
    assert "2 turns each" in text(club.history[-1])
    assert await club.table()


async def test_play_brings_a_board_back_after_a_restart(club):
    card = await race(club, turns=1)
    first = await enter(club, club.bob, card)
    club.load("155523")
    await club.press(club.bob, "Roll", first)
    await club.restart()
    second = await enter(club, club.bob, card)
    assert messages.find(payload(second), "Bank 600")
    await club.press(club.bob, "Bank", first)
    assert "You scored **600**" in text(first)


async def test_a_second_board_gives_no_second_try(club):
    card = await race(club, turns=1)
    first = await enter(club, club.bob, card)
    club.load("155523")
    await club.press(club.bob, "Roll", first)
    second = await enter(club, club.bob, card)
    await club.press(club.bob, "Bank", first)
    await club.press(club.bob, "Bank", second)
    for shown in (first, second, await enter(club, club.bob, card)):
        assert "You scored **600**" in text(shown)


async def test_only_the_host_or_a_moderator_finishes_a_race(club):
    card = await race(club)
    assert "Only the host" in whispered(await club.press(club.bob, "Finish", card))
    await club.press(club.mod, "Finish", card)
    assert [text(each) for each in club.history] == ["🏁 Farkle race · This race has closed."]


async def test_finish_stops_entries_and_gives_two_more_minutes(club):
    card = await race(club, turns=2)
    bob = await enter(club, club.bob, card, "666234")
    question = (await club.press(club.alice, "Finish", card)).response
    await club.press(club.alice, "Finish", question)
    assert "no more entries" in whispered(await club.press(club.cleo, "Play", card))
    await club.restart()
    await club.env.advance_time(100)
    assert len(club.history) == 1
    await turns(club, club.bob, bob, "555234")
    assert "🥇 **Bob** · 1,100" in text(club.history[-1])


async def test_a_race_of_over_an_hour_needs_a_moderator(club):
    assert "Manage Messages" in whispered(await club.slash(club.alice, "race", minutes=61))


async def test_a_second_race_in_a_channel_offers_the_first(club):
    await race(club, turns=2)
    offer = (await club.slash(club.bob, "race")).response
    assert "turn 1 of 2" in whispered(await club.press(club.bob, "Play", offer))
    assert len(club.history) == 1


async def test_a_full_race_turns_the_next_person_away(club, monkeypatch):
    card = await race(club)
    monkeypatch.setattr(kinds, "MAX_ENTRANTS", 2)
    told = [whispered(await club.press(member, "Play", card)) for member in (club.alice, club.bob, club.cleo)]
    assert ["is full" in each for each in told] == [False, False, True]


async def bust_quietly_then_loudly(club, card):
    for member in (club.alice, club.bob):
        own = await enter(club, member, card, BUST)
        club.load("666623", "23")
        for _ in range(2):
            await club.press(member, "Roll", own)


async def test_the_card_is_redrawn_at_a_pace(club):
    await bust_quietly_then_loudly(club, card := await race(club))
    edits = [request for request in club.env.http_requests if request.path.endswith(f"/messages/{card.id}")]
    assert len(edits) <= 1


async def test_only_the_loudest_bust_is_posted(club):
    await bust_quietly_then_loudly(club, await race(club))
    assert yells(club.transcript) == 1
    assert len(club.history[-1].attachments) == 1


async def test_a_win_is_recorded_on_its_own_board_and_moves_no_rating(club):
    card = await race(club)
    for member, faces in ((club.alice, "666234"), (club.bob, "555234"), (club.cleo, BUST)):
        await enter(club, member, card, faces, *[BUST] * 9)
    await club.press(club.alice, "Finish", card)
    assert "It counts as a win." in text(club.history[-1])
    await club.admin("leaderboards", action="rebuild")
    assert "🥇 **Alice** · 1 win" in await board(club, board="races")
    assert "Nobody is here yet" in await board(club, board="rating")
    assert "**1 race win**" in said(await club.slash(club.alice, "stats"))


async def test_a_races_export_verifies(club):
    club.thrower = dice.throw
    await club.restart()
    await play_out(club, club.mod, await enter(club, club.mod, await race(club, turns=3)))
    history = (await club.slash(club.mod, "history")).response
    (option,) = messages.menus(payload(history))[0]["options"]
    assert "race" in option["label"]
    export = await attached(club, await club.choose(club.mod, "export", option["value"], history))
    assert audit.verify(audit.read(export)).over


async def test_games_lists_an_unfinished_race_and_daily(club):
    await club.slash(club.alice, "race")
    card = club.history[-1]
    await club.press(club.alice, "Play", card)
    await club.slash(club.alice, "daily")
    listed = whispered(await club.slash(club.alice, "games"))
    assert all(part in listed for part in ("Farkle race", "Daily Farkle"))
    assert "no game" in whispered(await club.slash(club.bob, "games"))


async def test_finish_asks_first_while_someone_is_playing(club):
    card = await race(club)
    await enter(club, club.bob, card)
    assert "1 person is still playing" in whispered(await club.press(club.alice, "Finish", card))
    assert "turn 1 of 10" in whispered(await club.press(club.cleo, "Play", card))


async def test_the_card_says_who_can_close_a_race_that_everyone_has_finished(club):
    await enter(club, club.bob, await race(club, turns=1), "666234")
    await club.env.advance_time(5)
    assert "Everyone has finished. Its host, or someone with Manage Messages" in text(latest(club, "Finish"))


@pytest.mark.parametrize("command", ["race", "board", "join"])
async def test_the_next_command_posts_a_deleted_card_again(club, command):
    await club.mod.delete(await race(club, turns=2))
    await club.env.advance_time(10)
    await club.slash(club.bob, command)
    (card,) = club.history
    assert "2 turns each" in text(card)


@pytest.mark.parametrize("command", ["leave", "end", "break", "rules"])
async def test_a_command_with_a_private_answer_posts_a_deleted_card_again(club, command):
    await club.mod.delete(await race(club, turns=2))
    await club.slash(club.bob, command)
    await club.env.advance_time(5)
    (card,) = club.history
    assert "2 turns each" in text(card)


@pytest.mark.parametrize("command", ["join", "board", "leave", "end"])
async def test_a_tables_command_leaves_a_race_alone_and_offers_its_button(club, command):
    await enter(club, club.bob, await race(club, turns=2), "666234")
    told = await club.slash(club.bob, command)
    assert "only a race" in whispered(told)
    assert "turn 2 of 2" in said(await club.press(club.bob, "Play", told.response))


async def test_end_offers_finish_to_whoever_may_finish_the_race(club):
    await race(club)
    assert not messages.find(payload((await club.slash(club.bob, "end")).response), "Finish")
    await club.press(club.alice, "Finish", (await club.slash(club.alice, "end")).response)
    assert [text(each) for each in club.history] == ["🏁 Farkle race · This race has closed."]


async def test_rules_teaches_the_races_where_there_is_no_table(club):
    await race(club, rules="zilch")
    assert "Scoring: Zilch" in whispered(await club.slash(club.bob, "rules"))


async def test_someone_who_never_threw_is_in_nobodys_count_after_the_close(club):
    card = await race(club, turns=2)
    alice = await enter(club, club.alice, card, "666234")
    await enter(club, club.bob, card)
    await club.env.advance_time(605)
    await club.press(club.alice, "Roll", alice)
    assert "Your place: **1** of 1" in text(alice)
    assert "1 person played" in text(club.history[-1])


async def test_the_bust_of_someone_hidden_is_not_posted(club):
    card = await race(club)
    own = await enter(club, club.bob, card)
    await club.admin("hide", player="Bob")
    club.load("666623", "23")
    for _ in range(2):
        await club.press(club.bob, "Roll", own)
    await club.env.advance_time(5)
    assert "Bob" not in club.transcript
