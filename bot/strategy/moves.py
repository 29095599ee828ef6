"""The values that describe moves and mistakes. They are apart from the calculations, so that they need no NumPy."""

from typing import NamedTuple

from bot.game.engine import Action
from bot.game.scoring import Dice
from bot.game.state import Game

MISTAKE_THRESHOLD = 0.001  # a loss of winning chance too small to count as a mistake
PRACTICE_MISTAKE_THRESHOLD = 1.0  # a loss of expected points too small to count as one


def mistake_threshold(game: Game) -> float:
    """Return the largest loss that is not a mistake: in points for practice, and else as a chance of winning."""
    return PRACTICE_MISTAKE_THRESHOLD if game.practice else MISTAKE_THRESHOLD


class Move(NamedTuple):
    action: Action
    keep: Dice = ()
    value: float = 0.0  # the chance of winning; in practice, the expected points


class Decision(NamedTuple):
    game: Game
    made: Move
    best: Move
    keep_only: bool = False  # whether rolling or banking was right, for the dice that they kept

    @property
    def cost(self) -> float:
        """The value that was lost by not making the best move."""
        return self.best.value - self.made.value

    @property
    def mistake(self) -> bool:
        """Whether the move lost enough value to count as a mistake."""
        return self.cost > mistake_threshold(self.game)


class Performance(NamedTuple):
    """One player's game: their decisions, the sound ones among them, and the points that luck gave or took."""

    decisions: int
    sound: int
    luck: int


class Mistake(NamedTuple):
    step: int  # the game's step, at which there is one decision at most
    made: Move
    best: Move
    keep_only: bool = False  # as in a Decision; format 2 did not store it


class Verdict(NamedTuple):
    """A finished game, judged once and stored, so that every screen gives the same figures. Its lists are by seat."""

    forms: list[Performance]
    mistakes: list[list[Mistake]]  # a person's, worst first; format 2 kept only three
    exact: bool

    @property
    def unjudged(self) -> bool:
        """Whether it holds no figure at all, as format 4 stored for a game that was played all at once."""
        return not any(form.decisions or form.luck for form in self.forms)
