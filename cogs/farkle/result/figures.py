"""What Review shows anyone about a game: each person's skill, everyone's luck, and the highlights."""

from collections.abc import Callable, Sequence

from bot.league.story import SeatStory
from bot.strategy.moves import Performance, Verdict
from bot.table.table import Table
from bot.words import players
from bot.words.language import Language, mark
from bot.words.markup import dotted, lines

_HIGHLIGHTS: dict[str, Callable[[SeatStory], int]] = {
    mark("💰 Best turn: **{points}**, {name}"): lambda run: run.best_turn,
    mark("💥 Worst bust: **{points}**, {name}"): lambda run: run.worst_bust,
    mark("📈 Biggest comeback: **{points}**, {name}"): lambda run: run.comeback,
}


def words(table: Table, verdict: Verdict, runs: Sequence[SeatStory], say: Language) -> str:
    rows = [_performance(table, seat, verdict.forms[seat], say) for seat, run in enumerate(runs) if run.throws]
    if not rows:
        return ""
    if verdict.exact:
        key = say("-# Skill is the share of best moves; luck is points from the dice.")
    else:
        key = say("-# Skill is the share of best moves (estimate); luck is points from the dice.")
    return lines(*rows, *_highlights(table, runs, say), key)


def _performance(table: Table, seat: int, form: Performance, say: Language) -> str:
    judged = form.decisions and not table.players[seat].computer
    return dotted(
        f"**{players.name(table, seat, say)}**",
        say("skill {share}", share=say.percent(form.sound / form.decisions)) if judged else None,
        say("luck {points}", points=say.signed(form.luck)),
    )


def _highlights(table: Table, runs: Sequence[SeatStory], say: Language) -> list[str]:
    rows = []
    for sentence, measure in _HIGHLIGHTS.items():
        figures = [measure(run) for run in runs]
        if best := max(figures, default=0):
            rows.append(say(sentence, points=best, name=players.name(table, figures.index(best), say)))
    return rows
