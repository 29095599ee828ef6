"""Random rule sets, and a scorer that shares nothing with the real one."""

from functools import cache
from itertools import product

from hypothesis import strategies as st

from bot.game.rules import RULES, SIX_DICE, Rules


@st.composite
def rule_sets(draw, **fixed):
    values = {}
    for name, field in RULES.items():
        anything = st.sampled_from(field.values)
        values[name] = draw(fixed.get(name, st.just(0) | anything if field.values[0] == 0 else anything))
        values[name] = type(field.values[0])(values[name])
    return Rules(**values | dict.fromkeys(SIX_DICE if values["dice"] == 5 else (), 0))


def short_rule_sets():
    return rule_sets(target=st.sampled_from(range(500, 3001, 50)), rounds=st.integers(1, 4))


def _piece(rules, counts):
    """Score counts of each face as one combination."""
    shape = sorted(filter(None, counts))
    size = sum(counts)
    if len(shape) == 1:
        face = counts.index(size) + 1
        if size < 3:
            return {(1, 1): 100, (5, 1): 50}.get((face, size), 0)
        triple = rules.three_ones if face == 1 else 100 * face
        bigger = {"off": [0] * 3, "flat": [1000, 2000, 3000]}
        bigger |= {"doubling": [2 * triple, 4 * triple, 8 * triple], "adding": [2 * triple, 3 * triple, 4 * triple]}
        return max([triple, *bigger[rules.alike]][size - 3], rules.all_alike * (size == rules.dice))
    if shape == [2, 3] and rules.full_house:
        return _piece(rules, tuple(count if count == 3 else 0 for count in counts)) + rules.full_house
    if shape == [2, 2, 2] or (shape == [2, 4] and rules.four_with_pair):
        return rules.three_pairs
    straights = {
        (1,) * 6: rules.straight,
        (1, 1, 1, 1, 1, 0): rules.low_straight,
        (0, 1, 1, 1, 1, 1): rules.high_straight,
    }
    return rules.two_triplets if shape == [3, 3] else straights.get(counts, 0)


def _parts(counts):
    return [part for part in product(*(range(count + 1) for count in counts)) if any(part)]


@cache
def _best(rules, counts):
    if not any(counts):
        return 0
    rests = ((_piece(rules, part), tuple(a - b for a, b in zip(counts, part, strict=True))) for part in _parts(counts))
    totals = [points + best for points, rest in rests if points and (best := _best(rules, rest)) is not None]
    return max(totals, default=None)


def combination(rules, dice):
    return _piece(rules, tuple(dice.count(face) for face in range(1, 7)))


def independent_score(rules, dice):
    counts = tuple(dice.count(face) for face in range(1, 7))
    if rules.nothing and len(dice) == rules.dice and not any(_piece(rules, part) for part in _parts(counts)):
        return rules.nothing
    return _best(rules, counts)
