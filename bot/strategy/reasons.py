"""The figures of one move, and the cause that makes one move better than another. It needs no NumPy."""

from collections.abc import Mapping
from functools import reduce
from typing import Literal, NamedTuple

from bot.game import engine
from bot.game.replay import apply
from bot.game.scoring import Dice, as_keep
from bot.game.state import Game, Offer
from bot.strategy.moves import Move

TIE = 1e-9  # values that are closer than this differ only by rounding

Cause = Literal["piggyback", "penalty", "opening", "chasing", "last_turn", "behind", "ahead", "exact", "target"]


class Reason(NamedTuple):
    cause: Cause
    points: int = 0  # the figure that its sentence quotes


Values = Mapping[tuple[engine.Action, Dice], float]  # of every legal move
Alternatives = Mapping[Reason, Values]  # the moves' values with each cause taken away, most specific cause first


def total(game: Game, move: Move) -> int:
    """Return the points that a move banks, or leaves at stake."""
    if move.action == "take_over" and game.piggyback:
        return game.piggyback.points
    keep = as_keep(game.rules, move.keep)
    return game.turn.points + (keep.points if keep else 0)


def farkle_risk(game: Game, move: Move) -> float:
    """Return the chance of a farkle on the throw that follows a move, which is 0 for a bank."""
    if move.action == "bank":
        return 0.0
    return game.farkle_chance(game.piggyback if move.action == "take_over" else as_keep(game.rules, move.keep))


def offer_left(game: Game, move: Move) -> Offer | None:
    """Return what the next player may take over after a move, if anything."""
    if move.action != "bank" or not game.rules.piggyback:
        return None
    after = reduce(apply, engine.bank(game, move.keep), game)
    return None if after.over else after.piggyback


def why(best: Move, other: Move, alternatives: Alternatives) -> Reason | None:
    """Return the first cause without which `other` would beat `best`, or None if no single cause does that."""
    for reason, values in alternatives.items():
        if values[other[:2]] > values[best[:2]] + TIE:
            return reason
    return None
