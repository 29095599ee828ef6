"""The coach's buttons. Their ids hold the progress through the puzzles, so they work after a restart."""

from bot.chat.buttons import Button
from bot.game.engine import Action
from bot.game.scoring import Dice
from bot.strategy.moves import Move

RECENT = 0  # as a course: the person's latest games, and not one game


class Train(Button, frozen=True):
    ID = "f2:train"


class TryAgain(Button, frozen=True):
    ID = "f2:{table:x}:try_again"
    table: int


class NextPuzzle(Button, frozen=True):
    ID = "f2:{course:x}:puzzle:{number}:{right}"
    course: int  # a game's id, or RECENT
    number: int  # of the puzzle in it, from 0
    right: int  # of the answers so far


class Answer(Button, frozen=True):
    ID = "f2:{course:x}:answer:{number}:{right}:{table:x}:{step}:{action}:{keep}"
    course: int
    number: int
    right: int
    table: int
    step: int
    action: Action
    keep: int  # its faces as digits

    @property
    def move(self) -> Move:
        return Move(self.action, tuple(map(int, str(self.keep or ""))))


def as_number(keep: Dice) -> int:
    """Encode dice as the digits of one integer, for a button's id. No dice are 0."""
    return int("".join(map(str, keep)) or 0)


class WhenToBank(Button, frozen=True):
    ID = "f2:{table:x}:when_to_bank"
    table: int  # whose rules; 0 for those of this place
