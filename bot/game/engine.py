"""The moves. Each takes a game and returns the events that follow, or raises a Refusal."""

from collections.abc import Callable
from functools import reduce
from typing import Literal

from bot.game import events as e
from bot.game import refusals
from bot.game.flow import go_on, switch_to
from bot.game.replay import apply
from bot.game.scoring import Dice, Keep, keeps
from bot.game.state import MAX_SEATS, Game

Cup = Callable[[int, int], Dice]  # (throw number, dice) -> faces
Action = Literal["bank", "roll", "take_over"]
MISSES = 2  # timeouts running that make someone absent


def roll(game: Game, kept: Dice, cup: Cup) -> list[e.Event]:
    """Set dice aside and throw the rest. A turn's first throw keeps nothing."""
    if not game.turn.throws:
        return _throw(game, [], cup)
    keep = _legal(game, kept)
    return _throw(game, [e.Kept(keep.dice, keep.points)], cup)


def take_over(game: Game, cup: Cup) -> list[e.Event]:
    if not (offer := game.piggyback):
        raise refusals.IllegalMove
    return _throw(game, [e.TookOver(offer.points, offer.dice)], cup)


def bank(game: Game, kept: Dice) -> list[e.Event]:
    keep = _legal(game, kept)
    if not game.may_bank(keep):
        raise refusals.IllegalMove
    return go_on(game, _banking(game, keep))


def make(game: Game, action: Action, kept: Dice, cup: Cup) -> list[e.Event]:
    if action == "take_over":
        return take_over(game, cup)
    return bank(game, kept) if action == "bank" else roll(game, kept, cup)


def time_out(game: Game, *, only_chance: bool = False) -> list[e.Event]:
    """End every unfinished turn: bank the best that may be banked, or else pass. In a pause, the wait is over."""
    if game.paused:
        return _end_pause(game)
    only_chance = only_chance and game.absence == "away"
    events: list[e.Event] = []
    for seat in game.movers:
        theirs = game.seen_by(seat)
        ending = _banking(theirs, keep) if (keep := theirs.best_bank) else [e.Passed()]
        events += [*switch_to(game, seat), e.TimedOut(only_chance), *ending]
    absent = [seat for seat in game.movers if _becomes_absent(game.seen_by(seat), only_chance=only_chance)]
    staying = go_on(game, events)
    if not absent or _end_stands(game, staying[-1]):
        return staying
    if game.all_at_once and set(absent) == set(game.present):  # nobody is playing, and so nobody loses by it
        return [*events, e.Ended(None)]
    departures = [e.WentAway(seat) if game.absence == "away" else e.Left(seat, "absent") for seat in absent]
    return go_on(game, [*events, *departures])


def _becomes_absent(game: Game, *, only_chance: bool) -> bool:
    """Return whether timing out now makes the mover absent.

    With `only_chance`, one miss is enough where it saves the table another wait, so not on a last turn or one that goes
    out.
    """
    goes_out = (
        game.rules.end.has_target and bool(game.best_bank) and game.mover.score + game.at_stake >= game.rules.goal
    )
    if game.mover.missed + 1 >= MISSES:
        return not (game.all_at_once and (goes_out or game.last_turn))
    return only_chance and not (goes_out or game.last_turn)


def _end_stands(game: Game, last: e.Event) -> bool:
    """Return whether timeouts have ended the game in a way that no absence undoes.

    That is by a winning bank, or with the round of an all-at-once game.
    """
    return isinstance(last, e.Ended) and (game.all_at_once or (last.winner == game.turn.seat and bool(game.best_bank)))


def _end_pause(game: Game) -> list[e.Event]:
    """Return the events that end a pause which has run out.

    Whoever waited wins, or plays on if there are computers, unless they had stopped playing too.
    """
    if game.present[0] in game.unseen:
        return [e.PauseRanOut(), e.Ended(None)]
    return go_on(game, [e.PauseRanOut()])


def come_back(game: Game, seat: int) -> list[e.Event]:
    if seat not in game.awaited:
        raise refusals.IllegalMove
    return go_on(game, [e.CameBack(seat)])


def go_on_without(game: Game, seat: int) -> list[e.Event]:
    """Return the events that mark as away a seat that did not return from a break, so that nobody waits for it."""
    if seat not in game.present or len(game.present) == 1:
        raise refusals.IllegalMove
    return go_on(game, [e.StayedAway(seat), *([] if game.all_at_once else _pass(game, seat))])


def leave(game: Game, seat: int, how: e.Departure) -> list[e.Event]:
    if seat not in game.playing:
        raise refusals.IllegalMove
    return go_on(game, [e.Left(seat, how), *_pass(game, seat)])


def join(game: Game) -> list[e.Event]:
    if sum(not seat.computer for seat in game.seats) == 1:
        raise refusals.SoloGame
    if game.rules.end.fixed_rounds and (game.round > 1 or game.last_round):
        raise refusals.RoundsBegun
    if game.rules.end.has_target and game.halfway:
        raise refusals.PastHalfway
    if len(game.seats) >= MAX_SEATS:
        raise refusals.TableFull
    return [e.Joined()]


def close() -> list[e.Event]:
    return [e.Ended(None)]


def _pass(game: Game, seat: int) -> list[e.Event]:
    return [*switch_to(game, seat), e.Passed()] if seat in game.movers else []


def _legal(game: Game, kept: Dice) -> Keep:
    for keep in game.keeps:
        if keep.dice == kept:
            return keep
    raise refusals.IllegalMove


def _throw(game: Game, events: list[e.Event], cup: Cup) -> list[e.Event]:
    throwing = reduce(apply, events, game)
    turn = throwing.turn
    dice = tuple(cup(game.thrown + 1, turn.in_hand))
    events = [*events, e.Threw(dice)]
    if keeps(game.rules, dice, throwing.room):
        return events
    return go_on(game, [*events, e.Farkled(turn.points, game.penalty_at_stake)])


def _banking(game: Game, keep: Keep) -> list[e.Event]:
    points = game.turn.points + keep.points
    events: list[e.Event] = [e.Kept(keep.dice, keep.points), e.Banked(points)]
    # Alone, they go out with the bank, and so before the absence that a timeout may bring.
    if (
        game.rules.end.has_target
        and game.out is None
        and not game.all_at_once
        and game.mover.score + points >= game.rules.goal
    ):
        events.append(e.WentOut(game.turn.seat))
    return events
