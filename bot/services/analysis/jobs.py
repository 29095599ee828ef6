"""What the worker does. Each job imports what it needs, which keeps NumPy and reportlab out of the bot's memory."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from bot.game import engine
from bot.game.audit import Export
from bot.game.dice import by_turn
from bot.game.events import Event, Started
from bot.game.replay import apply, begin, moments
from bot.game.rules import Named, Rules
from bot.game.scoring import Dice
from bot.game.state import Game
from bot.league.progress import DailyScore
from bot.league.story import SeatStory, story
from bot.strategy.moves import Decision, Mistake, Move, Verdict
from bot.strategy.puzzles import Puzzle
from bot.words.language import Language


class HintResult(NamedTuple):
    moves: list[Move]
    exact: bool


class ReviewResult(NamedTuple):
    runs: list[SeatStory]
    mistakes: list[Decision]  # those that were asked for


class Summary(NamedTuple):
    """What the end of a game shows beyond its scores."""

    runs: Sequence[SeatStory] = ()
    chart: bytes = b""


def computer_move(game: Game) -> Move:
    from bot.services.analysis import solutions
    from bot.strategy import opponents

    return opponents.decide(game, solutions.for_game(game))


def hint(game: Game) -> HintResult:
    """Return the mover's moves, best first, and whether their values are exact or estimates."""
    from bot.services.analysis import solutions
    from bot.strategy import coach

    solved = solutions.for_game(game)
    return HintResult(coach.advise(game, solved), coach.is_exact(game, solved))


def par(rules: Rules, dealt: Mapping[tuple[int, int], Dice]) -> int | None:
    """Return the score that the coach's best moves make on the `dealt` dice, seeing each throw only as it comes.

    Return None if a turn needs more throws than were dealt.
    """
    game = begin(Started(rules, (None,), 0))

    def cup(_: int, count: int) -> Dice:
        return dealt[by_turn(game), count]

    while not game.over:
        action, kept, _ = hint(game).moves[0] if game.turn.throws else Move("roll")
        if action == "roll" and (by_turn(game), rules.dice) not in dealt:
            return None
        game = reduce(apply, engine.make(game, action, kept, cup), game)
    return game.mover.score


def verdict(game: Game, events: Sequence[Event]) -> tuple[Verdict, Game]:
    """Judge the part of a log that follows `game`, and return its verdict and the game after it."""
    from bot.services.analysis import solutions
    from bot.strategy import review

    games = list(accumulate(events, apply, initial=game))
    history = list(zip(games[:-1], events, games[1:], strict=True))
    return review.verdict(history, solutions.for_game(game)), games[-1]


def review(log: Sequence[Event], mistakes: Sequence[Mistake]) -> ReviewResult:
    """Return each seat's story, and the decision at which each of these mistakes was made."""
    from bot.strategy.review import restore_decisions

    return ReviewResult(story(log), restore_decisions(list(moments(log)), mistakes))


def puzzle(log: Sequence[Event], mistake: Mistake) -> Puzzle:
    """Rebuild the position in which a mistake was made, with its possible moves ranked."""
    from bot.services.analysis import solutions
    from bot.strategy import coach
    from bot.strategy.review import restore_decisions

    game = restore_decisions(list(moments(log)), [mistake])[0].game
    moves, exact = hint(game)
    made = next(move for move in moves if move[:2] == mistake.made[:2])
    return Puzzle(game, moves, made, exact, coach.alternatives(game, solutions.for_game(game), moves[0]))


def bank_from(rules: Rules) -> list[int | None]:
    from bot.strategy import turn

    return turn.bank_thresholds(rules)


def summary(rules: Rules, log: Sequence[Event], people: Sequence[tuple[str, str]], say: Language) -> Summary:
    """Return each seat's story, and a chart of the scores. `people` has each seat's name and username."""
    from bot.pictures import charts

    runs = story(log)
    return Summary(runs, charts.score_chart(people, runs, rules, say))


def progress_chart(ratings: Sequence[int], dailies: Sequence[DailyScore], say: Language) -> bytes:
    from bot.pictures import progress

    return progress.draw(ratings, dailies, say)


def blank_sheet(rules: Rules, origin: Named | None, paper: str, say: Language) -> bytes:
    from bot.pictures import sheet

    return sheet.blank(rules, paper, say, origin)


def filled_sheet(export: Export, origin: Named | None, paper: str, say: Language) -> bytes:
    from bot.pictures import sheet

    return sheet.filled(export, paper, say, origin)
