"""What must hold before a move. Each check gives what it found, or raises a Refusal."""

from bot.game import engine
from bot.game.refusals import Refusal, TableFull
from bot.game.state import MAX_SEATS
from bot.table import refusals
from bot.table.table import Lobby, OnBreak, Playing, Table


def in_lobby(table: Table) -> Lobby:
    if isinstance(table.phase, Lobby):
        return table.phase
    raise refusals.GameOver if table.over else refusals.AlreadyStarted


def require_host(table: Table, user: int) -> Lobby:
    lobby = in_lobby(table)
    if user != table.host:
        raise refusals.NotHost
    return lobby


def in_play(table: Table) -> Playing:
    if isinstance(table.phase, Playing):
        return table.phase
    if table.on_break:
        raise refusals.TakingABreak
    raise refusals.GameOver if table.over else refusals.NotStarted


def on_break(table: Table) -> OnBreak:
    if isinstance(table.phase, OnBreak):
        return table.phase
    raise refusals.GameOver if table.over else refusals.NotOnBreak


def at_step(table: Table, step: int) -> Playing:
    playing = in_play(table)
    if playing.game.paused:
        raise refusals.Paused
    if step != playing.game.step:
        raise refusals.ThrowOver
    return playing


def to_move(table: Table, user: int, step: int) -> Playing:
    playing = at_step(table, step)
    if user in [table.players[seat].user for seat in playing.game.movers]:
        return playing
    if user in table.seated:
        raise refusals.Away if table.seated[user] in playing.game.away else refusals.NotYourTurn
    raise refusals.NotSeated


def room_for(table: Table, user: int) -> None:
    """Refuse unless this person, or with 0 a computer, may take a seat."""
    if table.over:
        raise refusals.GameOver
    if user in table.seated:
        raise refusals.AlreadySeated
    if user and (user in table.barred or any(player.user == user for player in table.players)):
        raise refusals.CannotRejoin
    if table.game:
        engine.join(in_play(table).game)
    elif len(table.players) >= MAX_SEATS:
        raise TableFull


def may_join(table: Table, user: int) -> bool:
    try:
        room_for(table, user)
    except Refusal:
        return False
    return True
