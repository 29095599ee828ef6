"""Splitting a game into parts that are each quick to judge, and merging their verdicts. It needs no NumPy."""

from collections.abc import Iterator, Sequence

from bot.game.events import Event, TurnEnd
from bot.strategy.moves import Mistake, Performance, Verdict

TURNS_PER_PART = 10  # which bounds a job's memory, and how long other jobs wait for it


def split(log: Sequence[Event]) -> Iterator[Sequence[Event]]:
    """Yield a log in consecutive parts. Each but the last ends with a turn, so that no move is cut in two."""
    turn_ends = [index + 1 for index, event in enumerate(log) if isinstance(event, TurnEnd)]
    start = 0
    for end in turn_ends[TURNS_PER_PART - 1 : -1 : TURNS_PER_PART]:
        yield log[start:end]
        start = end
    yield log[start:]


def merge(verdicts: Sequence[Verdict]) -> Verdict:
    """Return the verdict on a whole game, from those on its parts in order."""
    forms: list[Performance] = []
    mistakes: list[list[Mistake]] = []
    for seat in range(len(verdicts[-1].forms)):
        seated = [verdict for verdict in verdicts if seat < len(verdict.forms)]  # a latecomer misses the first parts
        forms.append(
            Performance(
                decisions=sum(verdict.forms[seat].decisions for verdict in seated),
                sound=sum(verdict.forms[seat].sound for verdict in seated),
                luck=sum(verdict.forms[seat].luck for verdict in seated),
            )
        )
        own = [mistake for verdict in seated for mistake in verdict.mistakes[seat]]
        mistakes.append(sorted(own, key=lambda mistake: mistake.made.value - mistake.best.value))
    return Verdict(forms, mistakes, exact=all(verdict.exact for verdict in verdicts))
