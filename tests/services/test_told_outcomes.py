"""What the real services do when they are told each kind of outcome, including those that Discord seldom gives."""

import asyncio
from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from bot.delivery.states import ABSENT, Done, Sent
from bot.delivery.view import Delivery, Outcome, View
from bot.services.contests.outcomes import CARD, RESULT
from bot.services.tables import keys
from bot.services.tables.outcomes import GIVE_UP_SECONDS
from bot.store import contests, games, messages
from tests.support.contests import BUST, enter

POSTED = Sent(1, "version")
FINAL = Done(1)
UNPOSTED = ABSENT
BOARD = keys.of_page(1)


async def tell(club, kind, subject, states, failed=None, *, complete=False):
    parts = club.bot.parts
    state = await (parts.sessions if kind == "table" else parts.contests).get(subject)
    with club.env.time_context():
        delivered = getattr(parts.announcements, f"{kind}_delivered")
        delivered.announce(Outcome(state, View(states, {}), [], failed or {}, complete))
    await club.env.advance_time(0)
    await asyncio.gather(*parts.background._tasks)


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
    await tell(club, "table", table.id, {BOARD: board}, failed)
    assert (not await games.unfinished(club.bot.database)) == closed
    assert (not await messages.load(club.bot.database, "table", table.id)) == closed


async def test_the_host_can_read_which_game_was_closed_and_where(club, caplog):
    await club.start(club.alice, club.bob)
    table = await club.table()
    with caplog.at_level("INFO"):
        await tell(club, "table", table.id, {BOARD: POSTED}, {BOARD: "gone"})
    assert f"Game {table.id} was closed, because channel {club.channel.id} is closed to the bot." in caplog.messages


@pytest.mark.parametrize(
    ("result", "complete", "seconds", "done"),
    [
        (FINAL, True, 0, True),
        (FINAL, False, 0, False),
        (UNPOSTED, False, GIVE_UP_SECONDS, False),
        (UNPOSTED, False, GIVE_UP_SECONDS + 1, True),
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
        await tell(club, "table", game, {keys.of_page(table.page): result}, complete=complete)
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
    await tell(club, "contest", race, {CARD: card}, failed)
    assert (not await contests.unfinished(club.bot.database)) == closed
    assert (not await messages.load(club.bot.database, "contest", race)) == closed


@pytest.mark.parametrize(
    ("result", "complete", "seconds", "done"),
    [
        (FINAL, True, 0, True),
        (FINAL, False, 0, False),
        (UNPOSTED, True, 0, False),
        (UNPOSTED, False, GIVE_UP_SECONDS, False),
        (UNPOSTED, False, GIVE_UP_SECONDS + 1, True),
    ],
)
async def test_a_race_is_done_with_once_its_result_is_shown_or_long_past(club, result, complete, seconds, done):
    race = await open_race(club)
    await enter(club, club.alice, club.history[-1], BUST)
    refuse_posts(club)
    await club.env.advance_time(6 * 60)
    with clock_at((await club.bot.parts.contests.get(race)).ends + seconds):
        await tell(club, "contest", race, {RESULT: result}, complete=complete)
    assert (not await contests.unfinished(club.bot.database)) == done


async def test_even_short_delays_are_given_back(club):
    await club.start(club.alice, club.bob)
    table = await club.table()
    for _ in range(2):
        late = [Delivery(BOARD, first=False, seconds_behind=2.5, after_failure=False)]
        club.bot.parts.announcements.table_delivered.announce(Outcome(table, View({BOARD: POSTED}, {}), late, {}, True))
    await club.env.advance_time(124)
    assert await club.mover() is club.alice
    await club.env.advance_time(2)
    assert await club.mover() is club.bob
