"""Tables without Discord: as values, and in a database."""

from functools import partial

from msgspec.structs import replace

from bot.alarms import AlarmClock
from bot.chat.background import BackgroundTasks
from bot.game import PRESETS
from bot.league.standing import Ranking
from bot.services.announcements import Announcements
from bot.services.contests.tries import SpentTries
from bot.services.erasure import Erasure
from bot.services.servers import Servers
from bot.services.tables.ratings import Ratings
from bot.services.tables.sessions import Sessions
from bot.store import boards
from bot.table import clock, lobby, play, seats
from bot.table.calendar import Calendar
from bot.table.keys import OwnKey
from bot.table.table import Lobby, Options, Player, Table, Venue
from cogs.farkle.league.boards import BOARDS

GUILD = 2**62 + 1
ANN = 2**62 + 2
BEN = 2**62 + 3
CY = 2**62 + 4
NOW = 1_800_000_000
TODAY = Calendar().day_at(NOW).date


def waiting(*users, **changes):
    players = tuple(Player(user, f"player {user % 100}") for user in users or (ANN, BEN))
    phase = Lobby(replace(PRESETS["quick"], **changes), first=0)
    return clock.restart(Table(1, Venue(GUILD, 1), players[0].user, players, OwnKey("00" * 32), phase), NOW)


def playing(*users, **changes):
    table = waiting(*users, **changes)
    return clock.restart(lobby.start(table, table.host, "salt", 0).table, NOW)


def mover(table):
    return {"user": table.players[table.game.turn.seat].user, "step": table.game.step}


def rolling(faces):
    """Give the move that rolls these dice for whoever is to move."""
    return lambda table: play.roll(table, **mover(table), throw=lambda *_: tuple(map(int, faces)))


def banking(table):
    return play.bank(table, **mover(table), amount=table.game.turn.points + play.keep_for_bank(table.phase).points)


def after(table, *moves):
    for move in moves:
        table = move(table).table
    return table


def sessions_on(database, now=lambda: NOW):
    return Sessions(database, Ratings(database, Servers(database), now), now, Announcements(BackgroundTasks(print)))


async def begin(sessions, channel=1, users=(ANN, BEN)):
    first, *others = (Player(user, f"Robert'); DROP TABLE games; -- ?1 $1 %s {user}") for user in users)
    table = sessions.new_table(Venue(GUILD, channel), first, Lobby(PRESETS["quick"]), Options())
    await sessions.open(table)
    for other in others:
        await sessions.change(table.id, partial(seats.join, player=other))
    await sessions.change(table.id, partial(lobby.start, user=first.user, salt="salt", lot=0))
    return await sessions.change(table.id, rolling("666666"))


async def win(sessions, channel=1, users=(ANN, BEN)):
    """Play a game that the first of these people wins."""
    table = await sessions.change((await begin(sessions, channel, users)).id, banking)
    while not table.over:
        table = await sessions.change(table.id, rolling("223466"))
    return table


async def every_board(database, page=1, size=2):
    return [
        await boards.leaderboard_page(
            database, GUILD, section.ranking, "all", "quick" if board.by_preset else "", page, ANN, size
        )
        for board in BOARDS.values()
        for section in board.sections
        if isinstance(section.ranking, Ranking)
    ]


async def erase(database, sessions, user):
    announcements = Announcements(background := BackgroundTasks(print))
    erasure = Erasure(database, sessions, SpentTries(database, "key"), AlarmClock(background, print), announcements)
    await erasure.request(user)
    assert await erasure.finish(user)
