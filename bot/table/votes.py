"""Votes to end a game, or to take a break. There is one at a time, and it passes when everyone present agrees."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game import events as e
from bot.game.state import Game
from bot.table import checks, refusals
from bot.table.table import Motion, Playing, Table


def propose(table: Table, user: int, motion: Motion) -> Table:
    """Add a user's agreement to a motion, opening a vote if none is open. Raise a Refusal if another vote is open."""
    playing = checks.in_play(table)
    seat = _voter(table, user)
    if playing.agreed and playing.motion != motion:
        raise refusals.VotingToEnd if playing.motion == "end" else refusals.VotingForBreak
    agreed = playing.agreed if seat in playing.agreed else (*playing.agreed, seat)
    return replace(table, phase=replace(playing, agreed=agreed, motion=motion, lapsed=False))


def agree(table: Table, user: int, motion: Motion) -> Table:
    """Add a user's agreement to the open vote, or raise a Refusal if no vote on this motion is open."""
    playing = checks.in_play(table)
    if not playing.agreed or playing.motion != motion:
        raise refusals.OfferLapsed if motion == "end" else refusals.BreakLapsed
    return propose(table, user, motion)


def withdraw(table: Table, user: int) -> Table:
    """Take back a user's vote. Raise NothingToWithdraw if they have not voted."""
    playing = checks.in_play(table)
    seat = _voter(table, user)
    if seat not in playing.agreed:
        raise refusals.NothingToWithdraw
    return replace(table, phase=replace(playing, agreed=tuple(each for each in playing.agreed if each != seat)))


def passed(table: Table) -> Motion | None:
    """Return the motion that everyone present has agreed to, or None."""
    playing = table.phase
    if not isinstance(playing, Playing):
        return None
    everyone_agrees = set(playing.game.present) <= set(playing.agreed)
    return playing.motion if everyone_agrees else None


def after_move(before: Game, playing: Playing, events: Sequence[e.Event]) -> Playing:
    """Return the Playing phase without the agreements that a move's events have outdated.

    A vote for a break lapses when its proposer's turn begins. A vote to end lapses with the round or when someone goes
    out, and banking withdraws that player's agreement.
    """
    if not playing.agreed:
        return playing
    game = playing.game
    agreed = tuple(seat for seat in playing.agreed if not game.seats[seat].gone)
    if playing.motion == "break":
        askers_turn = any(playing.agreed[0] in _seats_starting_turn(event) for event in events)
        agreed = () if askers_turn else agreed
    elif game.round != before.round or game.out != before.out:
        agreed = ()  # nobody is held to an offer that they made when the scores were different
    else:  # banking takes an agreement back
        agreed = tuple(seat for seat in agreed if game.seats[seat].score <= before.seats[seat].score)
    return replace(playing, agreed=agreed, lapsed=not agreed)


def _seats_starting_turn(event: e.Event) -> tuple[int, ...]:
    """Return the seats whose turns an event begins."""
    if isinstance(event, e.RoundBegan):
        return event.seats
    return (event.seat,) if isinstance(event, e.Began) else ()


def _voter(table: Table, user: int) -> int:
    """Return the user's seat, or raise MayNotVote if they have none."""
    if user not in table.seated:
        raise refusals.MayNotVote
    return table.seated[user]
