"""Ending a table early: outright, or by a vote."""

from msgspec.structs import replace

from bot.game import engine
from bot.game.replay import apply
from bot.table import checks, display, refusals
from bot.table.table import Cancelled, Change, Closing, Finished, Lobby, Playing, Table


def close(table: Table, why: Closing) -> Change:
    if isinstance(table.phase, Lobby):
        return Change(replace(table, phase=Cancelled(table.rules, why)))
    (ended,) = engine.close()
    return Change(replace(table, phase=Finished(apply(checks.in_play(table).game, ended), why)), [ended])


def abandon(table: Table) -> Change:
    """Close a table if it is not over, and note that there is nowhere left to show its end."""
    table, events = Change(table) if table.over else close(table, "lost")
    return Change(display.posted(table, table, table.display.message).table, events)


def cancel(table: Table, user: int, *, moderator: bool) -> Change:
    checks.in_lobby(table)
    if not moderator:
        checks.require_host(table, user)
    return close(table, "cancelled")


def end(table: Table, user: int, *, moderator: bool) -> Change:
    """End the game, or offer to once there is a loss that could be erased."""
    game = table.game
    if not game or (game.round == 1 and game.out is None):
        if moderator or user == table.host:
            return close(table, "ended")
    elif table.computers and game.present == [table.seated.get(user)]:
        raise refusals.WouldResign  # computers cannot object
    elif moderator:
        return close(table, "ended")
    elif user in table.seated:
        return _vote(table, user, agrees=True)
    raise refusals.MayNotEnd(seated=user in table.seated, started=bool(game))


def vote(table: Table, user: int, *, agrees: bool) -> Change:
    """Answer an offer to end, or take back one's own."""
    if not checks.in_play(table).agreed:
        raise refusals.OfferLapsed
    return _vote(table, user, agrees=agrees)


def _vote(table: Table, user: int, *, agrees: bool) -> Change:
    playing = checks.in_play(table)
    seat = table.seated.get(user)
    if seat is None:
        raise refusals.MayNotVote
    if not agrees and seat not in playing.agreed:
        raise refusals.NothingToWithdraw
    agreed = {*playing.agreed, seat} if agrees else set(playing.agreed) - {seat}
    return count_votes(replace(table, phase=replace(playing, agreed=tuple(sorted(agreed)))))


def count_votes(table: Table) -> Change:
    if isinstance(playing := table.phase, Playing) and set(playing.game.present) <= set(playing.agreed):
        return close(table, "ended")
    return Change(table)
