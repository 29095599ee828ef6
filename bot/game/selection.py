"""Tapping dice. The tapped dice, given by position in the throw, are always a legal keep or none.

`room` is the most that a keep may be worth, under an exact finish.
"""

from functools import lru_cache
from math import inf

from bot.game.rules import Rules
from bot.game.scoring import Dice, keeps

Held = tuple[int, ...]


def faces(throw: Dice, held: Held) -> Dice:
    return tuple(sorted(throw[position] for position in held))


def _place(throw: Dice, dice: Dice, positions: list[int]) -> Held | None:
    """Find these dice among the positions, preferring the earlier ones."""
    wanted = list(dice)
    held = []
    for position in positions:
        if throw[position] in wanted:
            wanted.remove(throw[position])
            held.append(position)
    return None if wanted else tuple(sorted(held))


def tap(rules: Rules, throw: Dice, held: Held, position: int, room: float = inf) -> Held | None:
    """Select the smallest legal keep that holds this die and those already tapped, if there is one."""
    needed = {*held, position}
    positions = [*needed, *(other for other in range(len(throw)) if other not in needed)]
    holding = (keep for keep in keeps(rules, throw, room) if throw[position] in keep.dice)
    placed = (_place(throw, keep.dice, positions) for keep in holding)
    return min((choice for choice in placed if choice and needed.issubset(choice)), key=len, default=None)


def tappable(rules: Rules, throw: Dice, held: Held, room: float = inf) -> frozenset[int]:
    """Return the faces of which one more die can be tapped."""
    return _tappable(rules, tuple(sorted(throw)), faces(throw, held), room)


@lru_cache(maxsize=512)
def _tappable(rules: Rules, throw: Dice, kept: Dice, room: float) -> frozenset[int]:
    legal = keeps(rules, throw, room)
    larger = (keep.dice for keep in legal if all(keep.dice.count(f) >= kept.count(f) for f in kept))
    return frozenset(face for dice in larger for face in dice if dice.count(face) > kept.count(face))


def release(rules: Rules, throw: Dice, held: Held, position: int, room: float = inf) -> Held:
    """Let go of this die, and of whatever then no longer scores."""
    positions = [other for other in held if other != position]
    placed = (_place(throw, keep.dice, positions) for keep in keeps(rules, throw, room))
    return max((choice for choice in placed if choice), key=len, default=())
