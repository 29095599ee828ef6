"""What Review shows anyone about a game: each person's skill, everyone's luck, and the highlights."""

from collections.abc import Callable, Mapping, Sequence

from bot.league.story import SeatStory
from bot.strategy.moves import Performance, Verdict
from bot.table import highlights
from bot.table.table import RatingChange, Table
from bot.words import players
from bot.words.language import Language, mark
from bot.words.markup import dotted, lines
from cogs.farkle.result import ratings
from cogs.farkle.result.chart import changes_of_lead

MAX_SEATS_IN_FULL = 2  # with more, the figures would push a player's own review off a phone's screen
_HIGHLIGHTS: dict[str, Callable[[SeatStory], int]] = {
    mark("💰 Best turn: **{points}**, {name}"): lambda run: run.best_turn,
    mark("💥 Worst bust: **{points}**, {name}"): lambda run: run.worst_bust,
}


def predates_judging(table: Table, verdict: Verdict) -> bool:
    """Return whether a game was finished when games all at once were not judged."""
    return bool(table.all_at_once and table.game and table.game.thrown and verdict.unjudged)


def is_crowded(table: Table) -> bool:
    """Return whether a table has so many seats that Review shortens its rows, and has a button for the highlights."""
    return len(table.players) > MAX_SEATS_IN_FULL


def words(table: Table, verdict: Verdict, runs: Sequence[SeatStory], yells: Mapping[int, int], say: Language) -> str:
    """Return Review's text for everyone: each seat's skill and luck, and the highlights or, if crowded, ratings."""
    rated = ratings.for_review(table)
    told = [] if is_crowded(table) else highlight_lines(table, runs, yells, say)
    standings = table.game.standings if table.game else []
    seats = [seat for seat in standings if runs[seat].throws or seat in rated]
    if predates_judging(table, verdict):
        rows = [dotted(_name(table, seat, say), ratings.words(rated[seat], say)) for seat in seats if seat in rated]
        return lines(*rows, *told, say("-# This game was finished before games all at once were judged."))
    if not seats:
        return ""
    if is_crowded(table):
        heading = say("-# Skill (estimate) · luck · rating") if rated else say("-# Skill (estimate) · luck")
        return lines(heading, *(_short_row(table, seat, verdict.forms[seat], rated.get(seat), say) for seat in seats))
    rows = [_performance(table, seat, verdict.forms[seat], say) for seat in sorted(seats)]
    if verdict.exact:
        key = say("-# Skill is the share of best moves; luck is points from the dice.")
    else:
        key = say("-# Skill is the share of best moves (estimate); luck is points from the dice.")
    return lines(*rows, *told, key)


def _name(table: Table, seat: int, say: Language) -> str:
    return f"**{players.name(table, seat, say)}**"


def _short_row(table: Table, seat: int, form: Performance, change: RatingChange | None, say: Language) -> str:
    """Return a seat's figures without their labels, so that ten seats take ten lines on a phone."""
    judged = form.decisions and not table.players[seat].computer
    skill = say.percent(form.sound / form.decisions) if judged else "–"
    rating = f"{say.number(change.after)} ({say.signed(change.after - change.before)})" if change else None
    return "-# " + dotted(_name(table, seat, say), skill, say.signed(form.luck), rating)


def _performance(table: Table, seat: int, form: Performance, say: Language) -> str:
    judged = form.decisions and not table.players[seat].computer
    return dotted(
        _name(table, seat, say),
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
