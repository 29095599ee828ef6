"""What decides a position, as data. It needs no NumPy."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Literal, NamedTuple

from bot.game import engine
from bot.game import events as e
from bot.game.replay import apply
from bot.game.scoring import Dice, as_keep
from bot.game.state import Game
from bot.strategy.moves import Move

NEAR = 2000  # points from the target, which a turn or two can make

Factor = Literal["opening", "penalty", "piggyback"]
Values = Mapping[tuple[engine.Action, Dice], float]  # of every legal move
Cause = (
    Factor
    | Literal[
        "odds",  # nothing but the chance of a farkle and the points at stake
        "wins",
        "loses",
        "takes_lead",
        "thin_lead",
        "goes_out",
        "out_too_soon",
        "chasing",
        "least_bank",
        "exact",
        "target",
        "rival_near",
        "behind",
        "ahead",
        "scores",
    ]
)


class Reason(NamedTuple):
    cause: Cause
    points: int = 0


class Alternatives(NamedTuple):
    """How the same moves would be valued otherwise, which shows what makes the difference."""

    for_points: Values  # with no score to think of
    bank_from: Sequence[int | None]  # as When to bank gives it
    without: Mapping[Factor, Values]  # each rule that bears on this turn


def total(game: Game, move: Move) -> int:
    keep = as_keep(game.rules, move.keep)
    return game.turn.points + (keep.points if keep else 0)


def dice_left(game: Game, move: Move) -> int:
    return game.turn.in_hand - len(move.keep) or game.rules.dice


def usual_action(game: Game, move: Move, bank_from: Sequence[int | None]) -> engine.Action:
    """Say what When to bank would do with the dice that this move keeps."""
    threshold = bank_from[dice_left(game, move) - 1]
    return "bank" if threshold is not None and total(game, move) >= threshold else "roll"


def why(game: Game, best: Move, other: Move, alternatives: Alternatives) -> Reason:
    """Say why the best move beats another."""
    if reason := _settled_by_a_bank(game, best, other):
        return reason
    by_points = alternatives.for_points
    if by_points[other[:2]] > by_points[best[:2]]:
        return _unusual(game, best, other, alternatives)
    if best.keep and (action := usual_action(game, best, alternatives.bank_from)) != best.action:
        return _unusual(game, best, Move(action, best.keep), alternatives)
    return Reason("odds")


def _settled_by_a_bank(game: Game, best: Move, other: Move) -> Reason | None:
    """Find what one of the two moves would do to the end of the game."""
    for move in (best, other):
        if move.action != "bank":
            continue
        after = reduce(apply, events := engine.bank(game, move.keep), game)
        if after.winner == game.turn.seat:
            return Reason("wins") if move is best else None
        if game.practice:
            continue
        lead = _lead(game) + total(game, move)
        if game.last_turn and total(game, move) < game.to_lead:
            return Reason("loses", game.to_lead - total(game, move)) if move is other else None
        if game.last_turn:
            return Reason("takes_lead" if move is best else "thin_lead", lead)
        if e.WentOut(game.turn.seat) in events:
            return Reason("goes_out" if move is best else "out_too_soon", lead)
    return None


def _unusual(game: Game, best: Move, usual: Move, alternatives: Alternatives) -> Reason:
    """Find the rule or the score that makes the best move differ from the usual one."""
    needed = game.rules.goal - game.mover.score
    if game.last_turn and game.to_lead:
        return Reason("chasing", game.to_lead)
    if game.rules.end.exact and needed - total(game, best) <= NEAR:
        return Reason("exact", needed)
    if usual[:2] not in alternatives.for_points:  # a bank that is not allowed
        return Reason("opening" if game.opening_applies else "least_bank", game.least_bank(game.mover))
    figures = {"opening": game.rules.opening, "penalty": game.penalty_at_stake, "piggyback": 0}
    for factor, values in alternatives.without.items():
        if values[usual[:2]] > values[best[:2]]:
            return Reason(factor, figures[factor])
    if game.practice:
        return Reason("target", needed) if game.rules.end.has_target else Reason("odds")
    lead = _lead(game)
    if _risk(game, best) < _risk(game, usual):
        return Reason("ahead", lead) if lead > 0 else Reason("scores")
    if lead >= 0 or _risk(game, best) == _risk(game, usual):
        return Reason("scores")
    theirs = needed + lead
    near = game.rules.end.has_target and 0 < theirs <= NEAR
    return Reason("rival_near", theirs) if near else Reason("behind", -lead)


def _lead(game: Game) -> int:
    return game.mover.score - game.best_rival_score


def _risk(game: Game, move: Move) -> float:
    """Return the chance of a farkle on the throw that follows this move, which is 0 for a bank."""
    if move.action == "bank":
        return 0.0
    return game.farkle_chance(game.piggyback if move.action == "take_over" else as_keep(game.rules, move.keep))
