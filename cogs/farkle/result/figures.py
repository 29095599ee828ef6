"""What Review shows anyone about a game: each person's skill, everyone's luck, and the highlights."""

from collections.abc import Callable, Mapping, Sequence

from bot.league.story import SeatStory
from bot.strategy.moves import Performance, Verdict
from bot.table import highlights
from bot.table.table import Table
from bot.words import players
from bot.words.language import Language, mark
from bot.words.markup import dotted, lines
from cogs.farkle.result.chart import changes_of_lead

_HIGHLIGHTS: dict[str, Callable[[SeatStory], int]] = {
    mark("💰 Best turn: **{points}**, {name}"): lambda run: run.best_turn,
    mark("💥 Worst bust: **{points}**, {name}"): lambda run: run.worst_bust,
}


def words(table: Table, verdict: Verdict, runs: Sequence[SeatStory], yells: Mapping[int, int], say: Language) -> str:
    """Return Review's text for everyone: each seat's skill and luck, and the highlights."""
    rows = [_performance(table, seat, verdict.forms[seat], say) for seat, run in enumerate(runs) if run.throws]
    if not rows:
        return ""
    if verdict.exact:
        key = say("-# Skill is the share of best moves; luck is points from the dice.")
    else:
        key = say("-# Skill is the share of best moves (estimate); luck is points from the dice.")
    return lines(*rows, *highlight_lines(table, runs, yells, say), key)


def _performance(table: Table, seat: int, form: Performance, say: Language) -> str:
    judged = form.decisions and not table.players[seat].computer
    return dotted(
        f"**{players.name(table, seat, say)}**",
        say("skill {share}", share=say.percent(form.sound / form.decisions)) if judged else None,
        say("luck {points}", points=say.signed(form.luck)),
    )


def highlight_lines(table: Table, runs: Sequence[SeatStory], yells: Mapping[int, int], say: Language) -> list[str]:
    rows = []
    for sentence, measure in _HIGHLIGHTS.items():
        figures = [measure(run) for run in runs]
        if best := max(figures, default=0):
            tied = [players.name(table, seat, say) for seat, figure in enumerate(figures) if figure == best]
            rows.append(say(sentence, points=best, name=players.truncated_list(tied, players.MAX_NAMED_RIVALS, say)))
    winner = table.game.winner if table.game else None
    if winner is not None and (points := runs[winner].comeback):
        name = players.name(table, winner, say)
        rows.append(say("📈 Biggest comeback: **{points}**, {name}", points=points, name=name))
    if changes := changes_of_lead(runs):
        rows.append("🔀 " + say.plural("The lead changed {count} time.", "The lead changed {count} times.", changes))
    if (heckler := highlights.loudest_heckler(yells)) is not None:
        name = players.name(table, heckler, say)
        rows.append(
            say.plural(
                "📣 Loudest heckler: {name}, with {count} yell",
                "📣 Loudest heckler: {name}, with {count} yells",
                yells[heckler],
                name=name,
            )
        )
    return rows
