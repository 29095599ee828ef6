"""What the real services do when they are told each kind of outcome, including those that Discord seldom gives."""

from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from bot.services.contests.outcomes import CARD, RESULT
from bot.services.tables import keys
from bot.services.tables.outcomes import GIVE_UP
from bot.showing.showing import Message, Outcome, Showing
from bot.store import contests, games, messages
from tests.support.contests import BUST, enter

POSTED = Message(id=1)
FINAL = Message(id=1, final=True)
UNPOSTED = Message()
BOARD = keys.of_page(1)


async def tell(presenter, subject, known, failed=None, *, complete=False):
    outcome = Outcome(Showing(subject, presenter.wanted, messages=dict(known)), None, [], failed or {}, complete)
    for listener in presenter.listeners:
        await listener(outcome)


def clock_at(time):
    return patch("discord.utils.utcnow", lambda: datetime.fromtimestamp(time, UTC))


def refuse_posts(club):
    for route in ("/webhooks/*", "/channels/*/messages"):
        club.env.inject_error("POST", route, status=500, times=1000)


@pytest.mark.parametrize(
    ("board", "failed", "closed"),
    [
        (POSTED, {BOARD: "gone"}, True),
        (UNPOSTED, {BOARD: "private"}, True),
        (POSTED, {BOARD: "private"}, False),
        (UNPOSTED, {BOARD: "forbidden"}, False),
        (POSTED, {keys.NOTICE: "gone"}, False),
    ],
)
async def test_a_game_is_closed_only_if_its_place_is_gone_or_nobody_could_see_it(club, board, failed, closed):
    await club.start(club.alice, club.bob)
    table = await club.table()
    await tell(club.bot.parts.tables, table.id, {BOARD: board}, failed)
    await club.env.settle()
    assert (not await games.unfinished(club.bot.database)) == closed
    assert (not await messages.load(club.bot.database, "table", table.id)) == closed


async def test_the_host_can_read_which_game_was_closed_and_where(club, caplog):
    await club.start(club.alice, club.bob)
    table = await club.table()
    with caplog.at_level("INFO"):
        await tell(club.bot.parts.tables, table.id, {BOARD: POSTED}, {BOARD: "gone"})
    assert f"Game {table.id} was closed, because channel {club.channel.id} is closed to the bot." in caplog.messages


@pytest.mark.parametrize(
    ("result", "complete", "seconds", "done"),
    [
        (FINAL, True, 0, True),
        (FINAL, False, 0, False),
        (POSTED, True, 0, False),
        (UNPOSTED, False, GIVE_UP, False),
        (UNPOSTED, False, GIVE_UP + 1, True),
    ],
)
async def test_a_game_is_done_with_once_its_end_is_shown_or_long_past(club, result, complete, seconds, done):
    await club.start(club.alice, club.bob, rules="quick")
    await club.turn(club.alice, "666666")
    game = (await club.table()).id
    refuse_posts(club)
    await club.turn(club.bob, BUST)
    table = await games.by_id(club.bot.database, game)
    with clock_at(table.deadline + seconds):
        await tell(club.bot.parts.tables, game, {keys.of_page(table.page): result}, complete=complete)
    assert await games.is_ending(club.bot.database, game) != done


async def open_race(club):
    await club.slash(club.alice, "race", turns=1, minutes=5)
    ((race, _),) = await contests.unfinished(club.bot.database)
    return race


@pytest.mark.parametrize(
    ("card", "failed", "closed"),
    [
        (POSTED, {CARD: "gone"}, True),
        (UNPOSTED, {CARD: "private"}, True),
        (POSTED, {CARD: "private"}, False),
        (UNPOSTED, {CARD: "forbidden"}, False),
    ],
)
async def test_a_race_is_closed_only_if_its_place_is_gone_or_nobody_could_see_it(club, card, failed, closed):
    race = await open_race(club)
    await tell(club.bot.parts.cards, race, {CARD: card}, failed)
    await club.env.settle()
    assert (not await contests.unfinished(club.bot.database)) == closed
    assert (not await messages.load(club.bot.database, "contest", race)) == closed


@pytest.mark.parametrize(
    ("result", "complete", "seconds", "done"),
    [
        (FINAL, True, 0, True),
        (FINAL, False, 0, False),
        (UNPOSTED, True, 0, False),
        (UNPOSTED, False, GIVE_UP, False),
        (UNPOSTED, False, GIVE_UP + 1, True),
    ],
)
async def test_a_race_is_done_with_once_its_result_is_shown_or_long_past(club, result, complete, seconds, done):
    race = await open_race(club)
    await enter(club, club.alice, club.history[-1], BUST)
    refuse_posts(club)
    await club.env.advance_time(6 * 60)
    with clock_at((await club.bot.parts.contests.get(race)).ends + seconds):
        await tell(club.bot.parts.cards, race, {RESULT: result}, complete=complete)
    assert (not await contests.unfinished(club.bot.database)) == done


@pytest.mark.parametrize("presenter", ["tables", "cards"])
async def test_an_outcome_for_something_that_was_deleted_changes_nothing(club, presenter):
    await open_race(club)
    await tell(getattr(club.bot.parts, presenter), 404, {}, {CARD: "gone"})
    assert await contests.unfinished(club.bot.database)
