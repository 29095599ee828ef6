"""Why one move beats another, in a line."""

from bot.game.scoring import as_keep
from bot.game.state import Game
from bot.strategy import reasons
from bot.strategy.moves import Move
from bot.strategy.puzzles import Puzzle
from bot.strategy.reasons import Cause
from bot.strategy.taps import taps
from bot.words import scoring
from bot.words.dice import Emojis, pictures
from bot.words.language import Language, mark
from bot.words.markup import spaced

CAUSES: dict[Cause, str] = {
    "piggyback": mark("Piggyback decides it: the next player may take over what you bank."),
    "penalty": mark("The penalty decides it: a third farkle running costs you {points}."),
    "opening": mark("The opening score decides it: your first bank must be at least {points}."),
    "chasing": mark("The end of the game decides it: this is your last turn, and you need {points} to lead."),
    "last_turn": mark("The end of the game decides it: this is your last turn."),
    "behind": mark("The score decides it: you are {points} behind."),
    "ahead": mark("The score decides it: you are {points} ahead."),
    "exact": mark("The target decides it: you need exactly {points}."),
    "target": mark("The target decides it: you need {points} to reach it."),
}


def why(puzzle: Puzzle, other: Move, say: Language) -> str | None:
    """Return a sentence that names what makes `other` a mistake, or None if no single rule or score does."""
    if puzzle.is_right(other) or not puzzle.alternatives:
        return None
    reason = reasons.why(puzzle.best, other, puzzle.alternatives)
    return say(CAUSES[reason.cause], points=reason.points) if reason else None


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
    on_a_round_card = game.all_at_once and not game.in_finale
    if way.repeats_a_group(best.keep):
        dice = pictures(best.keep, emojis)
        if on_a_round_card:
            return spaced(
                chose, say("Here it was better to press **{More}**, and tap until you keep {dice}.", dice=dice)
            )
        return spaced(chose, say("Here it was better to tap until you keep {dice}.", dice=dice))
    if way.tap and on_a_round_card:
        dice = pictures(way.tap, emojis)
        return spaced(chose, say("Here it was better to press **{More}**, and tap {dice}.", dice=dice))
    if on_a_round_card:
        return spaced(chose, say("Here the better button was **{label}**.", label=say("Keep fewest")))
    if way.tap:
        return spaced(chose, say("Here it was better to tap {dice} first.", dice=pictures(way.tap, emojis)))
    label = say("Keep {dice}, roll {rest}", dice=scoring.explain(keep, say), rest=game.dice_after(keep))
    return spaced(chose, say("Here the better button was **{label}**.", label=label))
