"""Why one move beats another, in a line: the chance of a farkle, and what was at stake."""

from bot.game.scoring import as_keep
from bot.game.state import Game
from bot.strategy.moves import Move
from bot.strategy.puzzles import gain
from bot.words.language import Language


def dice_left(game: Game, move: Move) -> int:
    return game.turn.in_hand - len(move.keep) or game.rules.dice


def why(game: Game, best: Move, other: Move, say: Language) -> str:
    def chance(move: Move) -> str:
        return say.percent(game.farkle_chance(as_keep(game.rules, move.keep)))

    def total(move: Move) -> int:
        return game.turn.points + gain(game, move)

    if offer := game.piggyback:
        return say.plural(
            "Taking over puts {points} at stake, with a {chance} chance of a farkle on {count} die.",
            "Taking over puts {points} at stake, with a {chance} chance of a farkle on {count} dice.",
            offer.dice,
            points=offer.points,
            chance=say.percent(game.farkle_chance(offer)),
        )
    if best.action == "bank" and other.action == "bank":
        return say("A bank risks no farkle, and the best one here takes {points}.", points=total(best))
    if best.action == "bank":
        return say.plural(
            "The chance of a farkle on {count} die was {chance}: too much to risk {points} for.",
            "The chance of a farkle on {count} dice was {chance}: too much to risk {points} for.",
            dice_left(game, other),
            chance=chance(other),
            points=total(best),
        )
    if other.action == "bank":
        return say.plural(
            "The chance of a farkle on {count} die was {chance}: worth taking, with {points} at stake.",
            "The chance of a farkle on {count} dice was {chance}: worth taking, with {points} at stake.",
            dice_left(game, best),
            chance=chance(best),
            points=total(other),
        )
    return say(
        "The best move holds {points} at a {chance} chance of a farkle, which beats {other_points} at {other_chance}.",
        points=total(best),
        chance=chance(best),
        other_points=total(other),
        other_chance=chance(other),
    )
