"""The limit on one person's games under way."""

import asyncio
from functools import partial

import pytest

from bot.contest.contest import new_race
from bot.game import PRESETS
from bot.services.game_limit import GameLimit
from bot.store import contests, opening
from bot.table import ending, seats
from bot.table.refusals import TooManyGames
from bot.table.seats import MAX_ACTIVE_GAMES
from bot.table.server import Server
from bot.table.table import Lobby, Options, Player, Venue
from tests.support import messages
from tests.support.club import payload, text, whispered
from tests.support.contests import latest
from tests.support.tables import ANN, BEN, GUILD, NOW, banking, begin, sessions_on

REFUSED = "You have 25 games and races under way"
NEW = 7


@pytest.fixture
async def database(tmp_path):
    async with opening.connected(str(tmp_path / "games.db"), create=True) as database:
        await opening.migrate(database)
        yield database


async def open_lobbies(database, user, count, invited=()):
    """Open them in channels of another server."""
    sessions = sessions_on(database)
    lobby = Lobby(PRESETS["quick"], invited=invited)
    tables = [sessions.new_table(Venue(GUILD, 100 + at), Player(user, "P"), lobby, Options()) for at in range(count)]
    await asyncio.gather(*map(sessions.open, tables))


async def host_race(database, user):
    race = new_race(1, Venue(GUILD, 1), Server(), Server().default, NOW, 600)
    await database.write(contests.create(race, user))


async def has_room(database, user, new=NEW):
    try:
        async with GameLimit(database).reserve(user, new):
            return True
    except TooManyGames:
        return False


async def test_a_race_counts_for_its_host_who_can_still_enter_it(database):
    await open_lobbies(database, ANN, MAX_ACTIVE_GAMES - 1)
    assert await has_room(database, ANN)
    await host_race(database, ANN)
    assert not await has_room(database, ANN)
    assert await has_room(database, ANN, new=1)


async def test_invitations_do_not_count(database):
    await open_lobbies(database, ANN, MAX_ACTIVE_GAMES, invited=(BEN,))
    assert await has_room(database, BEN)


@pytest.mark.parametrize(
    "move", [partial(ending.suspend_or_close, why="idle"), partial(seats.leave, user=ANN)], ids=["a break", "leaving"]
)
async def test_a_game_stops_counting_after(database, move):
    await open_lobbies(database, ANN, MAX_ACTIVE_GAMES - 1)
    sessions = sessions_on(database)
    table = await sessions.change((await begin(sessions, users=(ANN, BEN, 3))).id, banking)
    assert not await has_room(database, ANN)
    await sessions.change(table.id, move)
    assert await has_room(database, ANN)


async def test_the_last_place_goes_to_one_of_two_games_that_open_at_once(database):
    await open_lobbies(database, ANN, MAX_ACTIVE_GAMES - 1)
    game_limit = GameLimit(database)
    async with game_limit.reserve(ANN, NEW), game_limit.reserve(ANN, NEW):  # a double tap is one game
        with pytest.raises(TooManyGames):
            async with game_limit.reserve(ANN, NEW + 1):
                pass


async def test_every_way_into_another_game_is_refused(club):
    alice = club.alice
    await club.win(alice, club.bob)
    result = club.board
    await club.start(alice)
    await club.slash(alice, "break")
    on_break = club.board
    await open_lobbies(club.bot.database, alice.id, MAX_ACTIVE_GAMES)
    assert REFUSED in whispered(await club.slash(alice, "start"))
    assert REFUSED in whispered(await club.slash(alice, "race"))
    assert REFUSED in whispered(await club.press(alice, "Rematch", result))
    assert REFUSED in whispered(await club.press(alice, "Resume", on_break))
    await club.slash(club.bob, "start")
    assert REFUSED in whispered(await club.press(alice, "Join"))
    assert REFUSED in whispered(await club.slash(alice, "join"))
    await club.slash(club.bob, "race")
    assert REFUSED in whispered(await club.press(alice, "Play", latest(club, "Finish")))


async def test_a_daily_does_not_count(club):
    await open_lobbies(club.bot.database, club.alice.id, MAX_ACTIVE_GAMES - 1)
    await club.slash(club.alice, "daily")
    await club.slash(club.alice, "start")
    assert await club.table()


async def test_a_daily_is_not_refused(club):
    await open_lobbies(club.bot.database, club.alice.id, MAX_ACTIVE_GAMES)
    assert "turn 1 of 10" in whispered(await club.slash(club.alice, "daily"))


async def test_the_refusal_leads_to_every_game_that_counts_in_any_server(club):
    await open_lobbies(club.bot.database, club.alice.id, MAX_ACTIVE_GAMES - 1)
    await host_race(club.bot.database, club.alice.id)
    refusal = (await club.slash(club.alice, "start")).response
    listed = 0
    for label in ("Your games", "Next", "Next"):
        await club.press(club.alice, label, refusal)
        listed += sum(button["label"] == "Open" for button in messages.buttons(payload(refusal)))
    assert listed == MAX_ACTIVE_GAMES
    assert "Farkle race" in text(refusal)
