"""The fewest taps that make a move on the board."""

from collections import deque
from typing import Literal, NamedTuple

from bot.game import selection
from bot.game.engine import Action
from bot.game.scoring import Dice
from bot.game.selection import Held
from bot.game.state import Game
from bot.strategy.moves import Move

Press = Action | Literal["keep"]


class Taps(NamedTuple):
    """The faces to release, then those to tap, and then the button to press."""

    release: Dice
    tap: Dice
    press: Press

    def repeats_a_group(self, keep: Dice) -> bool:
        """Return whether a face is tapped again after one tap has taken several dice of it.

        A list of such taps reads as fewer dice than `keep` has: five 6s take three taps.
        """
        return any(1 < self.tap.count(face) < keep.count(face) for face in self.tap)


def taps(game: Game, held: Held, move: Move) -> Taps:
    """Return the fewest releases and taps, and then the button, that make a move from the dice that are held.

    It is a breadth-first search, since one tap may take or release several dice.
    """
    rules = game.rules
    throw = game.turn.dice
    waiting: deque[tuple[Held, Dice, Dice]] = deque([(held, (), ())])
    while True:
        held, released, tapped = waiting.popleft()
        if press := _button(game, held, move):
            return Taps(released, tapped, press)
        for position, face in enumerate(throw):
            if position not in held:
                if more := selection.tap(rules, throw, held, position, game.room):
                    waiting.append((more, released, (*tapped, face)))
            elif not tapped:
                fewer = selection.release(rules, throw, held, position, game.room)
                waiting.append((fewer, (*released, face), ()))


def _button(game: Game, held: Held, move: Move) -> Press | None:
    """Return the button that makes this move while these dice are held, or None if no button does."""
    if held or not move.keep:
        return move.action if selection.faces(game.turn.dice, held) == move.keep else None
    usual = game.best_bank if move.action == "bank" else game.keeps[0]
    if usual and usual.dice == move.keep:
        return move.action
    least = game.least_keep
    return "keep" if move.action == "roll" and least and least.dice == move.keep else None
