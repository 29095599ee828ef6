"""Try again, /farkle train and When to bank."""

import asyncio
import json
import os
import re

import pytest
from msgspec.structs import replace

from bot.league.results import Result
from bot.services.analysis.worker import MAX_JOBS_PER_USER
from bot.store import boards
from bot.store.database import insert
from cogs.farkle.coach.handlers import RECENT_GAMES
from tests.cogs.farkle.privacy.test_privacy import delete
from tests.support import messages
from tests.support.club import attached, payload, running, said, text, whispered
from tests.support.contests import BUST, enter, turns

DAY = 86_400
NONE = "no mistakes of yours"
# Banking any of these is a mistake. The first costs most, and the last least.
TIMID = "523346", "123346", "153346"


async def timid_game(club, throws=TIMID):
    """Alice banks too soon, and Bob only busts."""
    await club.start(club.alice, club.bob, rules="quick")
    for faces in throws:
        await club.turn(club.alice, faces)
        await club.turn(club.bob, BUST)
    await club.turn(club.alice, "666666")
    await club.turn(club.bob, BUST)


async def train(club, member=None):
    return (await club.slash(member or club.alice, "train")).response


async def try_again(club):
    review = (await club.press(club.alice, "Review")).response
    return (await club.press(club.alice, "Try again", review)).response


def moves(puzzle):
    return [button["label"] for button in messages.buttons(payload(puzzle)) if ":answer:" in button["custom_id"]]


async def answer(club, puzzle, action):
    """Press the first move with these words, and give the answer."""
    await club.press(club.alice, next(label for label in moves(puzzle) if action in label), puzzle)
    return text(puzzle)


async def later_games(club, numbers):
    """Store results of Alice's that have no mistakes."""
    first = (await boards.history(club.bot.database, club.guild.id, club.alice.id, 99))[-1]
    copies = (replace(first, number=100 + each, game_id=each, ended=first.ended + each) for each in numbers)
    await club.bot.database.write(insert("results", Result, copies))


async def everything(club):
    tables = "games", "moves", "results", "totals", "ratings", "entries"
    return [await club.bot.database.fetch(f"SELECT * FROM {table}") for table in tables]


async def test_review_opens_with_the_costliest_habit_and_shows_a_repeated_error_once(club):
    await timid_game(club, [TIMID[0]] * 3)
    review = whispered(await club.press(club.alice, "Review"))
    assert re.match(r"### 🔍 Banking too soon\nIt cost you most: 3 moves, the worst of which took [\d.]+% off", review)
    assert review.count("Better:") == 1


async def test_a_flawless_player_and_a_spectator_have_nothing_to_try_again(club):
    await club.win(club.alice, club.bob)
    for member, heading in ((club.alice, "Flawless!"), (club.cleo, "The game in figures")):
        review = (await club.press(member, "Review")).response
        assert heading in text(review)
        assert not messages.find(payload(review), "Try again")


async def test_a_puzzle_shows_the_position_and_gives_nothing_away(club):
    await timid_game(club)
    puzzle = await try_again(club)
    assert puzzle.ephemeral
    assert "Your score: **50** · rival: 0" in text(puzzle)  # not the first turn, whose answer Review has shown
    assert "Turn so far: **0**" in text(puzzle)
    assert "%" not in text(puzzle)
    assert moves(puzzle) == ["Keep a 1, bank 100", "Keep a 1, roll 5"]
    assert len({button["style"] for button in messages.buttons(payload(puzzle))}) == 1


async def test_an_answer_gives_each_moves_worth_and_the_reason(club):
    await timid_game(club)
    told = await answer(club, await try_again(club), "bank")
    assert "There was a better move" in told
    assert re.search(
        r"❌ keep .*, then bank\n-# banks 100 · 0% farkle · .*% to win\*\*\n-# your move in the game", told
    )
    assert re.search(r"✅ keep .*, then roll\n-# 100 at stake · 8% farkle · .*% to win", told)


async def sitting(club, puzzle, *actions):
    for action in actions:
        await answer(club, puzzle, action)
        await club.press(club.alice, "Next", puzzle)
    return text(puzzle)


async def test_a_sitting_is_five_puzzles_ends_with_how_it_went_and_changes_no_record(club):
    await timid_game(club, [*TIMID, "553346", "113346", "115346"])
    before = await everything(club)
    puzzle = await train(club)
    assert "has cost you most lately" in text(puzzle)
    assert "Puzzle 1 of 5" in text(puzzle)
    assert "4 of 5 right\n1 more puzzle is waiting." in await sitting(club, puzzle, "roll 5", "bank", *["roll 5"] * 3)
    assert await everything(club) == before


async def test_a_missed_puzzle_comes_back_soon_and_a_solved_one_later_across_restarts(address, solved):
    async with running(address) as club:
        await timid_game(club, TIMID[:2])
        await sitting(club, await train(club), "roll", "bank")
        await club.restart()
        offer = await train(club)
        assert "No puzzle is due" in text(offer)
        assert messages.find(payload(offer), "New game")
        await club.restart(down=700)
        assert "1 of 1 right" in await sitting(club, await train(club), "roll")
        await later_games(club, range(1, RECENT_GAMES + 1))
        await club.restart(down=DAY)
        assert "Puzzle 1 of 2" in text(await train(club))


async def test_a_solved_puzzle_is_due_from_midnight_in_the_servers_zone(club):
    await club.admin("settings", timezone="Asia/Tokyo")
    await timid_game(club, TIMID[:1])
    await answer(club, await train(club), "roll")
    ((due,),) = await club.bot.database.fetch("SELECT due FROM puzzles")
    assert due % DAY == 15 * 3600  # in UTC


async def test_training_is_in_the_export_and_goes_with_a_deletion(club):
    await timid_game(club, TIMID[:1])
    await answer(club, await train(club), "roll")
    notice = (await club.slash(club.alice, "privacy")).response
    assert "**Training:**" in text(notice)
    export = json.loads(await attached(club, await club.press(club.alice, "Export", notice)))
    assert [each["solved"] for each in export["training"]] == [1]
    await delete(club, club.alice)
    assert not await club.bot.database.fetch("SELECT 1 FROM puzzles")


async def test_someone_who_only_presses_roll_is_told_which_button_was_better(club):
    await club.start(club.alice, club.bob, rules="quick")
    await club.turn(club.alice, "155234", "234")
    await club.turn(club.bob, "666666")
    await club.turn(club.alice, BUST)
    review = whispered(await club.press(club.alice, "Review"))
    assert (
        "**Roll** keeps the most points, unless you choose. Here the better button was **Keep a 1, roll 5**." in review
    )


async def test_a_move_as_good_as_the_best_is_right(club):
    await club.start(club.alice, rules="zilch", target=500)
    club.load("123456", "66623")
    await club.press(club.alice, "Roll")
    await club.tap(club.alice, 0)
    await club.press(club.alice, "Roll")
    await club.press(club.alice, "Bank")
    told = await answer(club, await train(club), "roll 6")  # six dice cannot farkle in zilch
    assert "That is as good as the best" in told
    assert "❌ There" not in told


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="A named pipe holds the worker up")
async def test_someone_with_too_much_waiting_for_the_worker_is_asked_to_wait(club, tmp_path):
    await timid_game(club, TIMID[:1])
    os.mkfifo(gate := tmp_path / "gate")
    jobs = [gate.read_text, *[int] * (MAX_JOBS_PER_USER - 1)]
    waiting = asyncio.gather(*(club.bot._worker.run(job, user=club.alice.id) for job in jobs))
    try:
        assert "still working on your last few requests" in text(await train(club))
    finally:
        await asyncio.to_thread(gate.write_text, "")
        await waiting
    assert moves(await train(club))


async def test_someone_with_no_mistakes_is_offered_a_game_and_none_of_anothers(club):
    await timid_game(club)
    offer = await train(club, club.bob)
    assert NONE in text(offer)
    assert "1 die left: bank from 300" in whispered(await club.press(club.bob, "When to bank", offer))
    await club.press(club.bob, "New game", offer)
    assert "who's in?" in club.text


async def test_mistakes_stay_in_the_server_where_they_were_made(club):
    await timid_game(club, TIMID[:1])
    other = club.env.create_guild()
    club.channel = other.create_text_channel("games")
    assert NONE in text(await train(club, other.add_member(club.alice.user)))


async def test_only_the_last_twenty_games_are_served(club):
    await timid_game(club, TIMID[:1])
    await later_games(club, range(1, RECENT_GAMES))
    assert moves(await train(club))
    await later_games(club, [RECENT_GAMES])
    assert NONE in text(await train(club))


async def test_a_race_is_judged_as_it_ends_and_served(club):
    await club.slash(club.alice, "race", turns=2)
    await enter(club, club.alice, club.history[-1], "666234", TIMID[0])
    assert await club.bot.database.fetch("SELECT decisions, sound FROM results") == [(2, 1)]
    assert "round 2 of 2" in text(await train(club))


async def test_a_daily_is_judged_and_served_only_once_it_is_finished(club):
    own = await turns(club, club.alice, (await club.slash(club.alice, "daily")).response, TIMID[0])
    await turns(club, club.bob, (await club.slash(club.bob, "daily")).response, TIMID[0])
    assert NONE in text(await train(club))
    await turns(club, club.alice, own, *[BUST] * 9)
    assert await club.bot.database.fetch("SELECT decisions FROM results") == [(1,)]
    puzzle = (await club.press(club.alice, "Train", own)).response
    assert "points expected" in await answer(club, puzzle, "roll")
    await club.env.advance_time(2 * DAY)
    assert NONE in text(await train(club, club.bob))


async def test_when_to_bank_follows_the_rules_of_the_game_reviewed(club):
    await club.start(club.alice, rules="zilch", target=500)
    await club.turn(club.alice, "666234")
    review = (await club.press(club.alice, "Review")).response
    table = whispered(await club.press(club.alice, "When to bank", review))
    assert "1 die left: bank from 350" in table
    assert "6 dice left: always roll" in table
    assert "take more risk when behind or against several rivals" in table


async def test_stats_names_no_habit_and_its_train_button_serves_whoever_presses_it(club):
    await timid_game(club, TIMID[:1])
    stats = await club.slash(club.alice, "stats")
    assert "too soon" not in said(stats)
    assert "Banking too soon" in whispered(await club.press(club.alice, "Train", stats.response))
    assert NONE in whispered(await club.press(club.bob, "Train", stats.response))


async def test_an_export_has_their_own_mistakes_and_after_deletion_none_is_served(club):
    async def exported(member):
        notice = (await club.slash(member, "privacy")).response
        return json.loads(await attached(club, await club.press(member, "Export", notice)))["mistakes"]

    await timid_game(club, TIMID[:1])
    (mistake,) = await exported(club.alice)
    assert mistake["made"]["action"] == "bank"
    assert await exported(club.bob) == []
    puzzle = await train(club)
    await delete(club, club.alice)
    assert await exported(club.alice) == []
    assert NONE in text(await train(club))
    assert "no longer have that position" in whispered(await club.press(club.alice, "Keep", puzzle))
