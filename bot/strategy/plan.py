"""A rule set's throws, compiled so that one turn total can be valued in a few array operations."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.odds import farkle_chance, throws
from bot.game.rules import STEP, Rules
from bot.game.scoring import keeps

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
CACHED_RULE_SETS = 256  # each takes 130 kB, and recomputing an evicted one costs as much as 25 moves


class Plan(NamedTuple):
    """Node 0 is the farkle, the next nodes are keeps, and each later node is the better of two earlier ones."""

    keeps: Indexes  # where each keep leads: steps gained * dice in the game + dice left - 1
    levels: list[Indexes]  # pairs of nodes, in batches that depend only on earlier batches
    chances: Floats  # by [dice thrown - 1, kind of throw]; the kinds are the last batch, in order
    reach: int  # the most steps that one keep gains
    safe: float  # the chance of getting from hot dice to a keep that is not hot


@lru_cache(maxsize=CACHED_RULE_SETS)
def plan(rules: Rules) -> Plan:
    """Compile the keeps and probabilities of every possible throw under these rules into arrays."""
    size = rules.dice
    kinds = [_kinds(rules, count) for count in range(1, size + 1)]
    leaves = sorted({option for kind in kinds for options in kind for option in options})
    sets = [{leaves.index(option) + 1 for option in options} or {0} for kind in kinds for options in kind]
    levels: list[list[tuple[int, int]]] = []
    while pairs := _pair_up([nodes for nodes in sets if len(nodes) > 2], 1 + len(leaves) + sum(map(len, levels))):
        levels.append(pairs)
    levels.append([(min(nodes), max(nodes)) for nodes in sets])
    hot = sum(p for options, p in kinds[-1].items() if {option % size for option in options} == {size - 1})
    return Plan(
        keeps=np.array(leaves),
        levels=[np.array(pairs).T.ravel() for pairs in levels],
        chances=np.array([[p * (kind is row) for kind in kinds for p in kind.values()] for row in kinds]),
        reach=leaves[-1] // size,
        safe=1 - farkle_chance(rules, size) / (1 - hot),
    )


def _kinds(rules: Rules, count: int) -> dict[frozenset[int], float]:
    """Map each set of keeps that a throw of `count` dice can offer to its probability.

    No keep is dropped as too low, because more points can hurt.
    """
    kinds: dict[frozenset[int], float] = defaultdict(float)
    for dice, ways in throws(count).items():
        left = ((keep.points // STEP, count - len(keep.dice) or rules.dice) for keep in keeps(rules, dice))
        kinds[frozenset(steps * rules.dice + rest - 1 for steps, rest in left)] += ways / 6**count
    return kinds


def _pair_up(sets: list[set[int]], first: int) -> list[tuple[int, int]]:
    """Replace common pairs in the sets, in place, by new nodes numbered from `first`, and return those pairs.

    This lets throws share their comparisons.
    """
    counts = Counter(pair for nodes in sets for pair in combinations(sorted(nodes), 2))
    pairs: list[tuple[int, int]] = []
    for pair, _ in counts.most_common():
        if holders := [nodes for nodes in sets if len(nodes) > 2 and nodes.issuperset(pair)]:
            for nodes in holders:
                nodes.difference_update(pair)
                nodes.add(first + len(pairs))
            pairs.append(pair)
    return pairs
