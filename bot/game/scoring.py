"""What dice are worth."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations as choose
from itertools import permutations
from math import inf

from msgspec import Struct

from bot.game.rules import Rules

Dice = tuple[int, ...]
FACES = (1, 2, 3, 4, 5, 6)


class Combination(Struct, frozen=True):
    kind: str  # "single", "alike", or the house rule that makes it score
    dice: Dice
    points: int


class Keep(Struct, frozen=True):
    """Dice that may be set aside, in ascending order, and their best split."""

    dice: Dice
    points: int
    parts: tuple[Combination, ...]


def alike(rules: Rules, face: int, count: int) -> int:
    """Score three or more of one face as a single combination; 0 where that is off."""
    triple = rules.three_ones if face == 1 else face * 100
    extra = count - 3
    if not extra:
        return triple
    return {"off": 0, "flat": 1000 * extra, "doubling": triple << extra, "adding": triple * (1 + extra)}[rules.alike]


def _patterns(rules: Rules) -> Iterator[tuple[str, Dice, int]]:
    for face in FACES:
        for count in range(rules.dice, 2, -1):
            yield "alike", (face,) * count, alike(rules, face, count)
        if rules.all_alike > alike(rules, face, rules.dice):
            yield "all_alike", (face,) * rules.dice, rules.all_alike
    yield "straight", FACES, rules.straight
    yield "low_straight", FACES[:5], rules.low_straight
    yield "high_straight", FACES[1:], rules.high_straight
    for three in choose(FACES, 3):
        yield "three_pairs", three * 2, rules.three_pairs
    for faces in choose(FACES, 2):
        yield "two_triplets", faces * 3, rules.two_triplets
        for four in faces:
            yield "four_with_pair", (*faces, *faces, four, four), rules.three_pairs if rules.four_with_pair else 0
    if rules.full_house:
        for triple, pair in permutations(FACES, 2):
            yield "full_house", (triple, triple, triple, pair, pair), alike(rules, triple, 3) + rules.full_house
    yield "single", (1,), 100
    yield "single", (5,), 50


@lru_cache(maxsize=128)
def combinations(rules: Rules) -> dict[Dice, Combination]:
    """List everything that scores as one piece, by its dice in ascending order."""
    return {
        (ordered := tuple(sorted(dice))): Combination(kind, ordered, points)
        for kind, dice, points in _patterns(rules)
        if points
    }


@lru_cache(maxsize=1024)
def subsets(dice: Dice) -> tuple[Dice, ...]:
    """List the distinct handfuls within ascending dice, largest first."""
    return tuple(dict.fromkeys(some for count in range(len(dice), 0, -1) for some in choose(dice, count)))


def without(dice: Dice, taken: Dice) -> Dice:
    rest = list(dice)
    for face in taken:
        rest.remove(face)
    return tuple(rest)


def _split(known: dict[Dice, Combination], dice: Dice) -> Keep | None:
    if not dice:
        return Keep((), 0, ())
    splits = [
        Keep(dice, part.points + rest.points, (part, *rest.parts))
        for some in subsets(dice)
        if (part := known.get(some)) and (rest := _split(known, without(dice, some)))
    ]
    return max(splits, key=lambda split: split.points, default=None)


@lru_cache(maxsize=4096)
def _keeps(rules: Rules, dice: Dice) -> tuple[Keep, ...]:
    known = combinations(rules)
    found = [keep for some in subsets(dice) if (keep := _split(known, some))]
    if not found and rules.nothing and len(dice) == rules.dice:
        return (Keep(dice, rules.nothing, (Combination("nothing", dice, rules.nothing),)),)
    return tuple(sorted(found, key=lambda keep: (-keep.points, len(keep.dice))))


def keeps(rules: Rules, throw: Dice, room: float = inf) -> tuple[Keep, ...]:
    """List a throw's keeps of up to `room` points, best first; on a tie, fewer dice first. A farkle has none."""
    found = _keeps(rules, tuple(sorted(throw)))
    return found if room == inf else tuple(keep for keep in found if keep.points <= room)


def as_keep(rules: Rules, dice: Dice) -> Keep | None:
    """Treat exactly these dice as a keep, if they are one."""
    return next((keep for keep in keeps(rules, dice) if len(keep.dice) == len(dice)), None)


def score(rules: Rules, dice: Dice) -> int | None:
    """Score these dice; None unless they are a legal keep."""
    keep = as_keep(rules, dice) if len(dice) <= rules.dice else None
    return keep.points if keep else None
