"""Turning a player's stored mistakes into puzzles. It needs no NumPy."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.game.state import Game
from bot.strategy.habits import Habit, by_habit, habit, in_points
from bot.strategy.moves import Mistake, Move, Verdict, mistake_threshold
from bot.strategy.reasons import Alternatives, total

MAX_CHOICES = 4


class Lesson(NamedTuple):
    """One mistake, with the game that it was made in."""

    game_id: int
    mistake: Mistake
    practice: bool

    @property
    def habit(self) -> Habit:
        return habit(self.mistake)

    @property
    def cost(self) -> float:
        """The value that the mistake lost: points in practice, and otherwise the chance of winning."""
        return self.mistake.best.value - self.mistake.made.value

    @property
    def points(self) -> float:
        """The mistake's cost converted to points, so that mistakes from any game can be compared."""
        return in_points(self.cost, practice=self.practice)


class Puzzle(NamedTuple):
    game: Game
    moves: list[Move]  # every legal one, best first
    made: Move  # in the game itself
    exact: bool
    alternatives: Alternatives | None = None

    @property
    def best(self) -> Move:
        return self.moves[0]

    def find(self, move: Move) -> Move | None:
        """Return the legal move with the same action and keep, which carries its value, or None if there is none."""
        return next((each for each in self.moves if each[:2] == move[:2]), None)

    def is_right(self, move: Move) -> bool:
        """Return whether a valued move is close enough to the best one not to be a mistake."""
        return self.best.value - move.value <= mistake_threshold(self.game)

    def wrong_move_to_compare(self) -> Move | None:
        """Return a wrong move to contrast with the best one, or None if all are right.

        It prefers the move made in the game, which may count as right now if the solver's table has come or gone.
        """
        return next((move for move in (self.made, *self.choices) if not self.is_right(move)), None)

    @property
    def choices(self) -> list[Move]:
        """The moves to offer: the best, the one made in the game, and the best others that are not plainly worse.

        Their order does not reveal their values.
        """
        sensible = (move for move in self.moves if not any(self._beats(other, move) for other in self.moves))
        chosen = list(dict.fromkeys([self.best, self.made, *sensible]))[:MAX_CHOICES]
        return sorted(chosen, key=lambda move: (move.action, len(move.keep), move.keep))

    def _beats(self, one: Move, other: Move) -> bool:
        """Return whether `one` takes the same action and risk as `other`, for more points."""
        same = one.action == other.action and (one.action == "bank" or len(one.keep) == len(other.keep))
        return same and total(self.game, one) > total(self.game, other)


def lessons(verdicts: Mapping[int, Verdict], seats: Mapping[int, int]) -> dict[Habit, list[Lesson]]:
    """Group one player's mistakes by habit, costliest habit first. Both arguments are keyed by game id."""
    found = (
        Lesson(game_id, mistake, practice=len(verdict.forms) == 1)
        for game_id, verdict in verdicts.items()
        for mistake in verdict.mistakes[seats[game_id]]
    )
    return by_habit(found, lambda lesson: lesson.habit, lambda lesson: lesson.points)


def distinct_lessons(grouped: Mapping[Habit, Sequence[Lesson]]) -> list[Lesson]:
    """Flatten grouped lessons into one list, keeping only the first of those with the same moves and cost."""
    first: dict[object, Lesson] = {}
    for group in grouped.values():
        for lesson in group:
            first.setdefault((lesson.mistake.made[:2], lesson.mistake.best[:2], round(lesson.points)), lesson)
    return list(first.values())
