"""What each house rule is called. Forms, summaries and the scoring table are all made from this."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.game.rules import RULES, STEP, Rules, Topic
from bot.words.language import Language, mark


class Wording(NamedTuple):
    label: str
    choices: Mapping[object, str] | None = None  # for a rule that is picked from a menu
    about: str | None = None
    kept: str | None = None  # for a combination: what the board calls those dice
    worth: str | None = None  # for a combination that scores more than its own points


# Each topic is one form, which holds five rules at most.
TOPICS: dict[Topic, str] = {
    "dice": mark("Dice"),
    "straights": mark("Straights"),
    "combinations": mark("Combinations"),
    "turns": mark("Turns"),
    "ending": mark("Ending"),
}
WORDING = {
    "dice": Wording(mark("Dice"), {6: mark("six"), 5: mark("five")}),
    "three_ones": Wording(mark("Three 1s"), {300: mark("300"), 1000: mark("1,000")}),
    "alike": Wording(
        mark("Four, five, six alike"),
        {
            "off": mark("off"),
            "flat": mark("flat 1,000 / 2,000 / 3,000"),
            "doubling": mark("doubling: 2, 4, 8 × the triple"),
            "adding": mark("adding: 2, 3, 4 × the triple"),
        },
    ),
    "all_alike": Wording(mark("All the dice alike"), kept=mark("all the dice alike")),
    "straight": Wording(mark("Straight 1-6"), kept=mark("a straight")),
    "low_straight": Wording(mark("Straight 1-5"), kept=mark("straight 1-5")),
    "high_straight": Wording(mark("Straight 2-6"), kept=mark("straight 2-6")),
    "three_pairs": Wording(mark("Three pairs"), kept=mark("three pairs")),
    "four_with_pair": Wording(
        mark("Four alike with a pair"),
        {True: mark("counts as three pairs"), False: mark("is not three pairs")},
        kept=mark("four alike with a pair"),
    ),
    "two_triplets": Wording(mark("Two triplets"), kept=mark("two triplets")),
    "full_house": Wording(
        mark("Full house"),
        about=mark("A bonus for three alike with a pair, or 0 for off."),
        kept=mark("a full house"),
        worth=mark("the triple + {points}"),
    ),
    "nothing": Wording(
        mark("All the dice, nothing scores"),
        about=mark("Points and hot dice in place of a farkle, or 0 for off."),
        kept=mark("the bonus for nothing"),
    ),
    "opening": Wording(mark("Opening score"), about=mark("The least that a first bank may be, or 0 for off.")),
    "least_bank": Wording(mark("Least bank"), about=mark("The least that any bank may be, or 0 for off.")),
    "must_roll_hot": Wording(mark("Hot dice"), {False: mark("may roll again"), True: mark("must roll again")}),
    "penalty": Wording(mark("Penalty for three farkles")),
    "piggyback": Wording(
        mark("Piggyback"),
        {False: mark("off"), True: mark("on")},
        about=mark("Take over the points and dice that the player before you banked."),
    ),
    "ending": Wording(
        mark("Ending"),
        {
            "last_turn": mark("one last turn each"),
            "at_once": mark("first there wins at once"),
            "exactly": mark("land exactly on the target"),
            "rounds": mark("fixed rounds"),
        },
    ),
    "target": Wording(mark("Target")),
    "pass_target": Wording(mark("Going out"), {False: mark("reach the target"), True: mark("pass the target")}),
    "rounds": Wording(mark("Rounds"), about=mark("Only for an ending of fixed rounds.")),
}


def label(name: str, say: Language) -> str:
    """Return the translated label of the house rule with this field name."""
    return say(WORDING[name].label)


def setting(rules: Rules, name: str, say: Language) -> str:
    """Describe one rule's current value, such as "Opening score: 500" or "Piggyback: off"."""
    value = getattr(rules, name)
    choices = WORDING[name].choices
    if choices:
        value = say(choices[value])
    return say("{rule}: {value}", rule=label(name, say), value=value or say("off"))


def allowed_values_message(name: str, say: Language) -> str:
    """Return the error message that states which values a house rule accepts."""
    rule = label(name, say)
    values = RULES[name].values
    if not isinstance(values, range):
        choices = WORDING[name].choices or {}
        return say("{rule} must be {choices}.", rule=rule, choices=say.either(map(say, choices.values())))
    placeholders: dict[str, str | int] = {"rule": rule, "least": values[0], "most": values[-1]}
    if values.step == STEP:
        return say("{rule} must be a multiple of 50 from {least} to {most}.", **placeholders)
    return say("{rule} must be a whole number from {least} to {most}.", **placeholders)
