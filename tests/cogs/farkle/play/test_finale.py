"""The end of an all-at-once game, as its players see it."""

import re

import pytest

from bot.table.clock import DAY
from tests.support.club import said, text, whispered
from tests.support.contests import BUST


async def to_the_finale(club):
    await club.all_at_once(club.alice, club.bob, club.cleo, rules="quick")
    await club.play(club.bob, "222333")
    await club.play(club.cleo, BUST)
    await club.play(club.alice, "666666")
    assert "goes last" in club.text
    assert "You take the last turn" in whispered(await club.press(club.bob, "Roll"))
    await club.play(club.cleo, "122346")


async def test_the_runner_up_is_pinged_on_a_full_board_and_can_win_there(club):
    await to_the_finale(club)
    assert [user.id for user in club.board.mentions] == [club.bob.id]
    assert "**550** needed to beat Alice on 3,000" in club.text
    assert not club.button("Hint")
    assert "had your last turn" in whispered(await club.press(club.cleo, "Roll"))
    club.load("555123")
    await club.press(club.bob, "Roll 6")
    assert "Bank to win" in club.text
    await club.press(club.bob, "Bank 600")
    assert "Bob passes Alice by 100 on the last turn" in club.text.splitlines()[0]
    assert "**Bob** banked **600**" in text(club.history[-2])


async def test_the_bank_that_ends_the_game_does_not_have_the_finish_in_sight(club):
    await to_the_finale(club)
    await club.turn(club.bob, "666234")
    assert "**Bob** banked **600**" in club.transcript
    assert "finish in sight" not in text(club.history[-2])


async def test_at_a_large_table_the_last_turns_board_lists_the_runner_up_and_the_best_three_others(club):
    people = [club.alice, club.bob, club.cleo, *map(club.member, ("Dan", "Eve", "Fay"))]
    await club.all_at_once(*people, rules="quick")
    for member, throw in zip(people, ["666666", "555234", BUST, "122346", BUST, BUST], strict=True):
        await club.play(member, throw)
    for member, throw in zip(people[2:], [BUST, "666234", "123456", "222333"], strict=True):
        await club.play(member, throw)
    assert re.findall(r"\d` \W*(\w+)", club.text) == ["Alice", "Bob", "Eve", "Fay"]


@pytest.mark.parametrize("quiet", [False, True])
async def test_a_bust_on_the_last_turn_is_shown_once(club, quiet):
    await club.admin("settings", quiet=quiet)
    await to_the_finale(club)
    await club.turn(club.bob, BUST)
    assert "Alice wins by 500, holding off Bob on the last turn" in club.text
    assert club.transcript.count("**Bob** throws nothing") == 1


async def test_a_computers_last_turn_is_told_above_the_result(club):
    await club.slash(club.alice, "start", rules="quick", computers=1)
    club.load(BUST)
    await club.option(club.alice, "All at once")
    club.load("666666", BUST)
    await club.press(club.alice, "Roll")
    await club.press(club.alice, "Bank")
    assert club.text.index("**Sigma** throws nothing") < club.text.index("Alice wins, 3,000 ahead of Sigma")


async def test_the_rules_of_an_all_at_once_game_say_who_goes_last(club):
    assert "runner-up" not in said(await club.slash(club.bob, "rules"))
    await club.all_at_once(club.alice, club.bob)
    assert "the runner-up takes the last turn alone" in said(await club.slash(club.bob, "rules"))


async def test_a_straggler_is_shown_thirty_seconds_and_then_times_out(club):
    await club.all_at_once(club.alice, club.bob, club.cleo)
    for member in (club.alice, club.bob, club.cleo, club.alice, club.bob):
        await club.play(member, BUST)
    table = await club.table()
    assert table.deadline - table.active in (30, 31)
    assert f"<t:{table.deadline}:R>" in club.text
    await club.env.advance_time(32)
    assert "Round 3" in club.text
    assert not any(message.content.startswith("FAARKLE") for message in club.history)


@pytest.mark.parametrize("all_at_once", [False, True])
async def test_with_five_seats_ratings_are_in_review(club, all_at_once):
    people = [club.alice, club.bob, club.cleo, club.mod, club.member("Eve")]
    if all_at_once:
        await club.all_at_once(*people, rules="quick")
        for member, throw in zip([*people, *people[2:], club.bob], ["666666", *[BUST] * 8], strict=True):
            await club.play(member, throw)
    else:
        await club.start(*people, rules="quick")
        for member, throw in zip(people, ["666666", *[BUST] * 4], strict=True):
            await club.turn(member, throw)
    assert "Alice wins" in club.text
    assert "rating" not in club.text
    review = await club.press(club.bob, "Review")
    assert "Skill (estimate) · luck · rating" in whispered(review)
    assert len(re.findall(r" · [\d,]+ \([-+−]?\d+\)", whispered(review))) == 5
    assert "Best turn: **3,000**, Alice" in whispered(await club.press(club.bob, "Highlights", review.response))


async def test_someone_who_joins_a_day_game_late_has_a_day_and_a_reminder(club):
    await club.all_at_once(club.alice, club.bob, timer="day")
    await club.play(club.alice, BUST)
    await club.env.advance_time(DAY - 300)
    await club.slash(club.cleo, "join")
    await club.env.advance_time(DAY - 3600)
    assert (await club.table()).game.round == 1
    assert {user.id for user in club.history[-1].mentions} == {club.bob.id, club.cleo.id}


async def test_a_runner_up_whom_the_leader_leaves_ahead_still_has_a_turn_but_nobody_to_beat(club):
    await club.all_at_once(club.alice, club.bob, club.cleo, rules="quick")
    await club.play(club.bob, "222333")
    await club.play(club.cleo, BUST)
    await club.play(club.alice, "666666")
    await club.confirm(club.alice, "leave")
    await club.play(club.cleo, BUST)
    assert "Last turn!" in club.text
    assert "needed to beat" not in club.text
    await club.turn(club.bob, BUST)
    assert "Bob wins" in club.text
