"""A rule set is one value. Scoring, help, odds and the computer's play all derive from it."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from bot.game.endings import ENDINGS, Ending, EndingName
from bot.game.refusals import BadValue, NeedsSixDice, NoTarget

STEP = 50  # every score is a multiple of this
POINTS = range(0, 5001, STEP)
THRESHOLD = range(0, 2001, STEP)
SWITCH = (False, True)

Alike = Literal["off", "flat", "doubling", "adding"]
Topic = Literal["dice", "straights", "combinations", "turns", "ending"]


class Rule(NamedTuple):
    """What a house rule may be. Its number, its default and the order of its choices are in codes, so never change."""

    number: int
    topic: Topic
    values: Sequence[Any]
    six_dice: bool = False


class Rules(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """Every house rule, declared once. The defaults are `classic`, and a combination worth 0 is off."""

    dice: Annotated[int, Rule(0, "dice", (5, 6))] = 6
    three_ones: Annotated[int, Rule(1, "dice", (300, 1000))] = 300
    alike: Annotated[Alike, Rule(2, "dice", get_args(Alike))] = "flat"
    all_alike: Annotated[int, Rule(20, "dice", range(0, 10_001, STEP))] = 0
    straight: Annotated[int, Rule(3, "straights", POINTS, six_dice=True)] = 1500
    low_straight: Annotated[int, Rule(4, "straights", POINTS)] = 0
    high_straight: Annotated[int, Rule(5, "straights", POINTS)] = 0
    three_pairs: Annotated[int, Rule(6, "combinations", POINTS, six_dice=True)] = 1500
    four_with_pair: Annotated[bool, Rule(7, "combinations", SWITCH)] = True
    two_triplets: Annotated[int, Rule(8, "combinations", POINTS, six_dice=True)] = 2500
    full_house: Annotated[int, Rule(19, "combinations", POINTS)] = 0
    nothing: Annotated[int, Rule(9, "dice", POINTS)] = 0
    opening: Annotated[int, Rule(10, "turns", THRESHOLD)] = 500
    least_bank: Annotated[int, Rule(11, "turns", THRESHOLD)] = 0
    must_roll_hot: Annotated[bool, Rule(12, "turns", SWITCH)] = False
    penalty: Annotated[int, Rule(13, "turns", POINTS)] = 0
    piggyback: Annotated[bool, Rule(14, "turns", SWITCH)] = False
    ending: Annotated[EndingName, Rule(15, "ending", get_args(EndingName))] = "last_turn"
    target: Annotated[int, Rule(16, "ending", range(500, 50_001, STEP))] = 10_000
    pass_target: Annotated[bool, Rule(17, "ending", SWITCH)] = False
    rounds: Annotated[int, Rule(18, "ending", range(1, 51))] = 10

    @property
    def goal(self) -> int:
        """The least score that goes out."""
        return self.target + STEP if self.pass_target and not self.end.exact else self.target

    @property
    def end(self) -> Ending:
        return ENDINGS[self.ending]


RULES: dict[str, Rule] = {name: get_args(hint)[1] for name, hint in get_type_hints(Rules, include_extras=True).items()}
SIX_DICE = [name for name, rule in RULES.items() if rule.six_dice]


class Named(Struct, frozen=True):
    """A preset or a saved set, by its name. Rules that came as a code have none."""

    name: str
    rules: Rules


_BASIC = Rules(three_ones=1000, alike="off", straight=0, three_pairs=0, four_with_pair=False, two_triplets=0)
_DOUBLING = replace(_BASIC, alike="doubling", straight=1500, opening=0)
_FIVE_DICE = replace(_BASIC, dice=5, opening=0)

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
    "diez-mil": replace(_FIVE_DICE, low_straight=500, high_straight=500, all_alike=10_000, ending="at_once"),
    "cinq-mille": replace(
        _FIVE_DICE, low_straight=750, high_straight=750, opening=750, must_roll_hot=True, ending="exactly", target=5000
    ),
}


def check(rules: Rules) -> Rules:
    """Return the rules, or refuse by naming the first field that is wrong."""
    for name, rule in RULES.items():
        if getattr(rules, name) not in rule.values:
            raise BadValue(name)
    for name in SIX_DICE:
        if getattr(rules, name) and rules.dice < 6:
            raise NeedsSixDice(name)
    return rules


def change(rules: Rules, name: str, value: object) -> Rules:
    """Change one rule. Going down to five dice drops the combinations that need six."""
    dropped = dict.fromkeys(SIX_DICE, 0) if (name, value) == ("dice", 5) else {}
    return check(replace(rules, **dropped, **{name: value}))


def adjust(rules: Rules, **options: int | None) -> Rules:
    """Apply the options that were given with a command."""
    if options.get("target") is not None and rules.end.fixed_rounds:
        raise NoTarget(rules.rounds)
    for name, value in options.items():
        if value is not None:
            rules = change(rules, name, value)
    return rules


def differences(rules: Rules, other: Rules) -> list[str]:
    """Name the fields in which `rules` plays differently from `other`."""
    idle = {"target", "pass_target"} if rules.end.fixed_rounds else {"rounds"}
    if rules.end.exact:
        idle.add("pass_target")
    if not rules.three_pairs:
        idle.add("four_with_pair")
    if rules.dice < 6:
        idle.update(SIX_DICE)
    return [name for name in RULES if name not in idle and getattr(rules, name) != getattr(other, name)]


def nearest(rules: Rules) -> tuple[str, list[str]]:
    """Find the preset most like these rules, and the fields that differ from it."""
    return min(((name, differences(rules, preset)) for name, preset in PRESETS.items()), key=lambda pair: len(pair[1]))


def edits(rules: Rules, origin: Named | None) -> tuple[str, list[str]]:
    """Name the set that these rules began from, and what differs from it.

    Rules that began from no named set take a preset's name only if they equal it. Otherwise they have none, and are
    compared with the defaults.
    """
    if origin and origin.name:
        return origin.name, differences(rules, origin.rules)
    name, changed = nearest(rules)
    return ("", differences(rules, Rules())) if changed else (name, [])
