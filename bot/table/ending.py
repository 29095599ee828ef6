"""Stopping a table early: for good or for a break, outright or by a vote."""

from typing import Literal

from msgspec.structs import replace

from bot.game import engine
from bot.game.replay import apply
from bot.table import breaks, checks, modes, refusals, votes
from bot.table.table import Cancelled, Change, Closing, Finished, Lobby, Motion, Playing, Table


def close(table: Table, why: Closing) -> Change:
    """Cancel a lobby, or end a game with no winner. Raise GameOver if the table is already over."""
    if table.over:
        raise refusals.GameOver
    if not table.game:
        return Change(replace(table, phase=Cancelled(table.rules, why)))
    (ended,) = engine.close()
    unwatched = table.on_break or why == "replaced"  # so its end is no news
    page = table.page if unwatched else modes.of(table).final_page(table.page, table.game)
    end = Finished(apply(table.game, ended), why, after_break=table.on_break, page=page)
    return Change(replace(table, phase=end), [ended])


def suspend_or_close(table: Table, why: Literal["idle", "replaced"]) -> Change:
    """Put a game in play on a break if anyone has banked. Close any other table."""
    if isinstance(table.phase, Playing) and table.phase.game.anyone_banked:
        return breaks.begin(table, why)
    return close(table, "expired" if why == "idle" else "replaced")


def abandon(table: Table) -> Change:
    """Close a table whose channel has gone, if it is not over."""
    return Change(table) if table.over else close(table, "lost")


def cancel(table: Table, user: int, *, moderator: bool) -> Change:
    """Close a lobby at the request of its host or a moderator."""
    checks.in_lobby(table)
    if not moderator:
        checks.require_host(table, user)
    return close(table, "cancelled")


def in_first_round(table: Table) -> bool:
    """Return whether the table is a lobby, or a game in its first round in which nobody has gone out.

    Ending such a game erases nobody's loss.
    """
    game = table.game
    return not game or (game.round == 1 and game.out is None)


def end(table: Table, user: int, *, moderator: bool) -> Change:
    """End the game at a user's request, open a vote to end it, or raise a Refusal.

    A moderator may end it outright, and so may the host in the first round. After that round a player opens a vote, and
    a lone person against computers gets WouldResign.
    """
    game = table.game
    if not game or in_first_round(table):
        if moderator or user == table.host:
            return close(table, "ended")
    elif table.computers and game.present == [table.seated.get(user)]:
        raise refusals.WouldResign  # computers cannot object
    elif moderator or (table.on_break and list(table.seated) == [user]):
        return close(table, "ended")
    elif user in table.seated:
        return count_votes(votes.propose(table, user, "end"))
    raise refusals.MayNotEnd(table)


def would_end_a_scored_game(table: Table, user: int, *, moderator: bool) -> bool:
    """Return whether `end` would at once close a game in which someone has banked. It may raise the same refusals."""
    return bool(table.game and table.game.anyone_banked) and end(table, user, moderator=moderator).table.over


def ask_for_break(table: Table, user: int) -> Change:
    """Open or join a vote for a break, and begin the break if everyone present now agrees.

    Raise NoBreakYet in a lobby.
    """
    if isinstance(table.phase, Lobby):
        raise refusals.NoBreakYet
    return count_votes(votes.propose(table, user, "break"))


def agree(table: Table, user: int, motion: Motion) -> Change:
    """Add a user's agreement to the open vote, and carry out the motion if everyone present now agrees."""
    return count_votes(votes.agree(table, user, motion))


def count_votes(table: Table) -> Change:
    """End the game or begin a break if the open vote has passed. Otherwise leave the table unchanged."""
    match votes.passed(table):
        case "end":
            return close(table, "ended")
        case "break":
            return breaks.begin(table, "asked")
        case None:
            return Change(table)
