"""What must hold before a move. A check returns what it found, or raises a Refusal."""

from bot.game import engine
from bot.game.refusals import Refusal, TableFull
from bot.game.state import MAX_SEATS
from bot.table import modes, refusals
from bot.table.table import Lobby, OnBreak, Playing, Table


def in_lobby(table: Table) -> Lobby:
    """Return the table's Lobby phase, or raise a Refusal if it is in another phase."""
    if isinstance(table.phase, Lobby):
        return table.phase
    raise refusals.GameOver if table.over else refusals.AlreadyStarted


def require_host(table: Table, user: int) -> Lobby:
    """Return the table's Lobby phase, or raise a Refusal unless it is a lobby that this user hosts."""
    lobby = in_lobby(table)
    if user != table.host:
        raise refusals.NotHost
    return lobby


def in_play(table: Table) -> Playing:
    """Return the table's Playing phase, or raise a Refusal if it is in another phase."""
    if isinstance(table.phase, Playing):
        return table.phase
    if table.on_break:
        raise refusals.TakingABreak
    raise refusals.GameOver if table.over else refusals.NotStarted


def on_break(table: Table) -> OnBreak:
    """Return the table's OnBreak phase, or raise a Refusal if it is in another phase."""
    if isinstance(table.phase, OnBreak):
        return table.phase
    raise refusals.GameOver if table.over else refusals.NotOnBreak


def seen_by(table: Table, seat: int | None) -> Playing:
    """Return the Playing phase as one seat sees it.

    In an all-at-once game, the result has that seat as the mover and the dice that it has tapped. In any other game,
    every seat sees the same.
    """
    return modes.of(table).seen_by(table, in_play(table), seat)


def require_current_step(table: Table, seat: int | None, step: int) -> Playing:
    """Return the Playing phase as the seat sees it.

    Raise Paused if the game is paused, or ThrowOver if the board that was drawn at `step` is out of date.
    """
    playing = seen_by(table, seat)
    if playing.game.paused:
        raise refusals.Paused
    if not playing.game.shown_at(step, seat):
        raise refusals.ThrowOver
    return playing


def require_mover(table: Table, user: int, step: int) -> Playing:
    """Return the Playing phase as the user sees it, or raise a Refusal unless they may move at `step`."""
    game = in_play(table).game
    mover = next((seat for seat in game.movers if table.players[seat].user == user), None)
    seat = table.seated.get(user) if mover is None else mover
    playing = require_current_step(table, seat, step)
    if mover is not None:
        return playing
    if seat is None:
        raise refusals.NotSeated
    if seat in game.away:
        raise refusals.Away
    raise modes.of(table).why_not_a_mover(game, seat)


def require_may_join(table: Table, user: int) -> None:
    """Raise a Refusal unless this user may take a seat. User 0 stands for a computer."""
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
        require_may_join(table, user)
    except Refusal:
        return False
    return True
