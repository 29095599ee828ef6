"""The alt text of a result's chart."""

from collections.abc import Sequence
from itertools import groupby

from bot.league.story import SeatStory
from bot.table.table import Table
from bot.words import players
from bot.words.escaping import label
from bot.words.language import Language
from bot.words.markup import spaced

MAX_DESCRIPTION_LENGTH = 1024  # characters, by Discord


def description(table: Table, runs: Sequence[SeatStory], say: Language) -> str:
    """Return the score chart's alt text, leaving out any player whose sentence would take it past the length limit."""
    names = [label(name) for name in players.plain_names(table.players, say)]
    rounds = max(run.joined + len(run.scores) for run in runs)
    half = (rounds + 1) // 2
    sentences = [say.plural("Scores over {count} round.", "Scores over {count} rounds.", rounds)]
    if changes := changes_of_lead(runs):
        sentences.append(say.plural("The lead changed {count} time.", "The lead changed {count} times.", changes))
    for name, run in zip(names, runs, strict=True):
        sentence = say.plural(
            "{name}: {halfway} after round {round}, and {score} at the end, with {count} farkle.",
            "{name}: {halfway} after round {round}, and {score} at the end, with {count} farkles.",
            len(run.busts),
            name=name,
            halfway=_score_after(run, half),
            round=half,
            score=_score_after(run, rounds),
        )
        if len(spaced(*sentences, sentence).encode("utf-16-le")) // 2 <= MAX_DESCRIPTION_LENGTH:
            sentences.append(sentence)
    return spaced(*sentences)


def _score_after(run: SeatStory, round_number: int) -> int:
    """Return a seat's score after this round: 0 before it joined, and its final score after it stopped."""
    turns_played = min(round_number - run.joined, len(run.scores))
    return run.scores[turns_played - 1] if turns_played > 0 else 0


def changes_of_lead(runs: Sequence[SeatStory]) -> int:
    """Return how many times the lead changed hands, ignoring rounds that ended in a tie."""
    rounds = max(run.joined + len(run.scores) for run in runs)
    leaders = []
    for number in range(1, rounds + 1):
        scores = [_score_after(run, number) for run in runs]
        if scores.count(max(scores)) == 1:
            leaders.append(scores.index(max(scores)))
    return max(len(list(groupby(leaders))) - 1, 0)
