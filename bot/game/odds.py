"""How likely throws are."""

from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, inf, prod

from bot.game.rules import Rules
from bot.game.scoring import FACES, Dice, combinations, keeps, subsets


@cache
def throws(count: int) -> dict[Dice, int]:
    """Return each distinct throw of `count` dice, and how many of the 6**count orders make it."""
    return {
        dice: factorial(count) // prod(factorial(dice.count(face)) for face in FACES)
        for dice in combinations_with_replacement(FACES, count)
    }


@lru_cache(maxsize=1024)
def farkle_chance(rules: Rules, count: int, room: float = inf) -> float:
    """Return the chance that `count` dice score nothing or, under an exact finish, nothing within `room` points."""
    if room < inf:
        return sum(ways for dice, ways in throws(count).items() if not keeps(rules, dice, room)) / 6.0**count
    if rules.nothing and count == rules.dice:
        return 0.0
    scoring = combinations(rules).keys()  # far quicker than finding every keep
    return sum(ways for dice, ways in throws(count).items() if scoring.isdisjoint(subsets(dice))) / 6.0**count
