"""Why one move beats another, in a line."""

from bot.game.scoring import as_keep
from bot.game.state import Game
from bot.strategy import reasons
from bot.strategy.moves import Move
from bot.strategy.reasons import Alternatives, Cause, dice_left
from bot.strategy.taps import taps
from bot.words import scoring
from bot.words.dice import Emojis, pictures
from bot.words.language import Language, mark
from bot.words.markup import spaced

CAUSES: dict[Cause, str] = {
    "wins": mark("Banking finishes the game as its winner, so there is nothing to gain by risk."),
    "loses": mark("Banking loses: you need {points} more."),
    "takes_lead": mark("On your last turn, this bank puts you {points} ahead: the best hold on the lead."),
    "thin_lead": mark("On your last turn, that bank leaves you only {points} ahead, with others still to play."),
    "goes_out": mark("This bank goes out {points} ahead, and leaves the others only one turn to catch up."),
    "out_too_soon": mark("That bank goes out only {points} ahead, and the others then get a last turn to pass you."),
    "chasing": mark("It is your last turn, and this is your best chance of the {points} that you need."),
    "opening": mark("Your first bank needs {points}, so getting there safely counts for more than usual."),
    "least_bank": mark("No bank may be under {points}, so you have to roll."),
    "penalty": mark("A third farkle running would cost you {points} more, so it pays to be careful."),
    "piggyback": mark("The next player may take over what you bank, which changes what a bank is worth."),
    "exact": mark("You need exactly {points}, and a throw that can only pass that is a farkle."),
    "target": mark("You need only {points} to finish, and points past that do not count."),
    "rival_near": mark("A rival is only {points} from the target, so you need more risk than usual."),
    "behind": mark("You are {points} behind, so you need more risk than usual."),
    "ahead": mark("You are {points} ahead, so it pays to take less risk than usual."),
    "scores": mark("On {score} against {rival} this wins more often, though it is not the move for most points."),
}


def why(game: Game, best: Move, other: Move, alternatives: Alternatives, say: Language) -> str:
    cause, points = reasons.why(game, best, other, alternatives)
    if cause == "odds":
        return _odds(game, best, other, say)
    return say(CAUSES[cause], points=points, score=game.mover.score, rival=game.best_rival_score)


def better_button(game: Game, made: Move, best: Move, say: Language, emojis: Emojis) -> str | None:
    """Return advice on how to choose other dice, if a button's automatic choice caused the mistake."""
    way = taps(game, (), best)
    keep = as_keep(game.rules, best.keep)
    if not keep or way == ((), (), best.action) or taps(game, (), made) != ((), (), made.action):
        return None
    if made.action == "roll":
        chose = say("**{Roll}** keeps the most points, unless you choose.")
    else:
        chose = say("**{Bank}** keeps the most points, unless you choose.")
    if way.tap:
        return spaced(chose, say("Here it was better to tap {dice} first.", dice=pictures(way.tap, emojis)))
    label = say("Keep {dice}, roll {rest}", dice=scoring.explain(keep, say), rest=game.dice_after(keep))
    return spaced(chose, say("Here the better button was **{label}**.", label=label))


def _odds(game: Game, best: Move, other: Move, say: Language) -> str:
    """Return a sentence that explains the best move by the points at stake and the chance of a farkle.

    If a piggyback is on offer, the sentence describes that offer and ignores both moves.
    """

    def chance(move: Move) -> str:
        return say.percent(game.farkle_chance(as_keep(game.rules, move.keep)))

    def total(move: Move) -> int:
        return reasons.total(game, move)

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
            points=total(best),
        )
    return say(
        "The best move holds {points} with a farkle chance of {chance}, which beats {other_points} at {other_chance}.",
        points=total(best),
        chance=chance(best),
        other_points=total(other),
        other_chance=chance(other),
    )
