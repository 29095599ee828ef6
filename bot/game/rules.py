"""A rule set is one value. Scoring, help, odds and the computer's play all derive from it."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.game.refusal import Refusal

STEP = 50  # every score is a multiple of this


class Rules(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """The defaults are `classic`. A combination worth 0 is off."""

    dice: int = 6
    three_ones: int = 300
    alike: Literal["off", "flat", "doubling", "adding"] = "flat"
    straight: int = 1500
    low_straight: int = 0
    high_straight: int = 0
    three_pairs: int = 1500
    four_with_pair: bool = True
    two_triplets: int = 2500
    nothing: int = 0
    opening: int = 500
    least_bank: int = 0
    must_roll_hot: bool = False
    penalty: int = 0
    piggyback: bool = False
    ending: Literal["last_turn", "at_once", "rounds"] = "last_turn"
    target: int = 10_000
    pass_target: bool = False
    rounds: int = 10

    @property
    def goal(self) -> int:
        """The least score that goes out."""
        return self.target + STEP * self.pass_target


class Field(Struct, frozen=True):
    """One rule: what players call it, and what it may be."""

    label: str
    values: Sequence[Any]

    @property
    def allowed(self) -> str:
        if isinstance(values := self.values, range):
            kind = f"a multiple of {STEP}" if values.step == STEP else "a whole number"
            return f"{kind} from {values[0]:,} to {values[-1]:,}"
        return " or ".join(f"{value:,}" if type(value) is int else str(value) for value in values)

    @property
    def refusal(self) -> Refusal:
        return Refusal(f"{self.label} must be {self.allowed}.")


_POINTS = range(0, 5001, STEP)
_THRESHOLD = range(0, 2001, STEP)
_SWITCH = (False, True)

# Rule codes count through these in order, so a change here needs a new code prefix.
FIELDS = {
    "dice": Field("Dice", (5, 6)),
    "three_ones": Field("Three 1s", (300, 1000)),
    "alike": Field("Four, five, six alike", ("off", "flat", "doubling", "adding")),
    "straight": Field("Straight 1-6", _POINTS),
    "low_straight": Field("Straight 1-5", _POINTS),
    "high_straight": Field("Straight 2-6", _POINTS),
    "three_pairs": Field("Three pairs", _POINTS),
    "four_with_pair": Field("Four alike with a pair", _SWITCH),
    "two_triplets": Field("Two triplets", _POINTS),
    "nothing": Field("All the dice, nothing scores", _POINTS),
    "opening": Field("Opening score", _THRESHOLD),
    "least_bank": Field("Least bank", _THRESHOLD),
    "must_roll_hot": Field("Hot dice", _SWITCH),
    "penalty": Field("Penalty for three farkles", _POINTS),
    "piggyback": Field("Piggyback", _SWITCH),
    "ending": Field("Ending", ("last_turn", "at_once", "rounds")),
    "target": Field("Target", range(500, 50_001, STEP)),
    "pass_target": Field("Going out", _SWITCH),
    "rounds": Field("Rounds", range(1, 51)),
}
SIX_DICE = ("straight", "three_pairs", "two_triplets")

_BASIC = Rules(three_ones=1000, alike="off", straight=0, three_pairs=0, four_with_pair=False, two_triplets=0)
_DOUBLING = replace(_BASIC, alike="doubling", straight=1500, opening=0)

PRESETS = {
    "classic": Rules(),
    "basic": _BASIC,
    "five": replace(
        _BASIC, dice=5, alike="doubling", low_straight=1500, high_straight=1500, opening=750, pass_target=True
    ),
    "quick": Rules(opening=0, target=3000),
    "zilch": replace(_DOUBLING, three_pairs=1500, four_with_pair=True, nothing=500, least_bank=300, penalty=500),
    "tavern": replace(_DOUBLING, low_straight=500, high_straight=750, ending="at_once", target=4000),
    "ten-rounds": replace(_DOUBLING, alike="adding", three_pairs=750, least_bank=300, penalty=500, ending="rounds"),
}


def check(rules: Rules) -> Rules:
    """Return the rules, or refuse by naming the first field that is wrong."""
    for name, field in FIELDS.items():
        if getattr(rules, name) not in field.values:
            raise field.refusal
    for name in SIX_DICE:
        if getattr(rules, name) and rules.dice < 6:
            raise Refusal(f"{FIELDS[name].label} needs six dice. Set it to 0, or play with six.")
    return rules


def change(rules: Rules, name: str, value: object) -> Rules:
    """Change one rule. Going down to five dice drops the combinations that need six."""
    dropped = dict.fromkeys(SIX_DICE, 0) if (name, value) == ("dice", 5) else {}
    return check(replace(rules, **dropped, **{name: value}))


def adjust(rules: Rules, **options: int | None) -> Rules:
    """Apply the options that were given with a command."""
    if options.get("target") is not None and rules.ending == "rounds":
        raise Refusal(f"Target does not apply: these rules end after {rules.rounds} rounds. Leave it out.")
    for name, value in options.items():
        if value is not None:
            rules = change(rules, name, value)
    return rules


def differences(rules: Rules, other: Rules) -> list[str]:
    """Name the fields in which `rules` plays differently from `other`."""
    idle = {"target", "pass_target"} if rules.ending == "rounds" else {"rounds"}
    if not rules.three_pairs:
        idle.add("four_with_pair")
    return [name for name in FIELDS if name not in idle and getattr(rules, name) != getattr(other, name)]


def nearest(rules: Rules) -> tuple[str, list[str]]:
    """Find the preset most like these rules, and the fields that differ from it."""
    return min(((name, differences(rules, preset)) for name, preset in PRESETS.items()), key=lambda pair: len(pair[1]))
