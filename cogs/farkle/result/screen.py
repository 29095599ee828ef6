"""The message that ends a game."""

from collections.abc import Callable, Sequence

from bot.chat.components import GOLD, GREY, Style, button, card, picture, row
from bot.chat.screen import Screen
from bot.game.state import Game
from bot.league.story import SeatStory
from bot.services.analysis.jobs import Summary
from bot.strategy.moves import Performance
from bot.table.table import Finished, Table
from bot.words import players
from bot.words.dice import Emojis
from bot.words.language import Language, mark
from bot.words.markup import dotted, lines, small, spaced
from cogs.farkle.lobby.buttons import Rematch
from cogs.farkle.play import remarks, turns
from cogs.farkle.result import counted
from cogs.farkle.result.buttons import Review
from cogs.farkle.rules.buttons import ShowKey

CHART = "race.png"
_HIGHLIGHTS: dict[str, Callable[[SeatStory], int]] = {
    mark("💰 Best turn: **{points}**, {name}"): lambda run: run.best_turn,
    mark("💥 Worst bust: **{points}**, {name}"): lambda run: run.worst_bust,
    mark("📈 Biggest comeback: **{points}**, {name}"): lambda run: run.comeback,
}


def screen(table: Table, end: Finished, summary: Summary, say: Language, emojis: Emojis) -> Screen:
    chart = picture(CHART, say("Each player's score by round, with farkles marked")) if summary.chart else None
    highlights = _highlights(table, summary.runs, say)
    story = [card(GREY, chart, highlights)] if chart or highlights else []  # above, so a phone shows the winner
    result = card(
        GREY if end.game.winner is None else GOLD,
        _headline(table, end, say),
        standings(table, end, summary.forms, say),
        row(
            button(say("Rematch"), Rematch(table.id), Style.PRIMARY),
            button(say("Review"), Review(table.id)),
            button(say("Dice key"), ShowKey(table.id)),
        ),
        _footer(table, end, summary, say),
    )
    files = {CHART: summary.chart} if summary.chart else {}
    return Screen([*turns.above(table, say, emojis), *story, result], files=files, silent=table.options.quiet)


def _headline(table: Table, end: Finished, say: Language) -> str:
    game = end.game
    if game.winner is None:
        why = say("Nobody wins. {why}", why=say(players.CLOSED[end.why])) if end.why else _deserted(table, game, say)
        return lines(say("## Game over"), why)
    name = players.name(table, game.winner, say)
    seat = game.seats[game.winner]
    if game.practice:
        made = say.plural(
            "**{name}** made **{score}** in **{count} turn**.",
            "**{name}** made **{score}** in **{count} turns**.",
            seat.turns,
            name=name,
            score=seat.score,
        )
        return lines(say("## 🎯 Practice done!"), made)
    tied = sum(game.seats[index].score == seat.score for index in game.playing) > 1
    return lines(
        say("## 🏆 {name} wins!", name=name),
        say("A tie goes to whoever got there first.") if tied else None,
        remarks.on_winning(seat.computer, table.id, say) if seat.computer else None,
    )


def _deserted(table: Table, game: Game, say: Language) -> str:
    """Say how the last person went, when there was nobody to play on with."""
    seat = next(index for index, each in enumerate(game.seats) if not each.computer)
    name = players.name(table, seat, say)
    if game.people:
        return say("Nobody wins: everyone had stopped playing.")
    if not table.solo:
        return say("Nobody wins: everyone has left.")
    if game.seats[seat].gone == "kicked":
        return say("**{name}** was removed from the game.", name=name)
    if game.practice:
        return say("**{name}** stopped practising.", name=name)
    return say("**{name}** resigned, which counts as a loss.", name=name)


def standings(table: Table, end: Finished, forms: Sequence[Performance], say: Language) -> str:
    game = end.game
    rows = []
    ratings = {
        change.seat: say(
            "rating {rating} ({change})", rating=change.after, change=say.signed(change.after - change.before)
        )
        for change in end.ratings
    }
    for place, index in enumerate(game.standings, 1):
        seat = game.seats[index]
        name = players.placing(place, players.name(table, index, say), medal=game.winner is not None and not seat.gone)
        rows.append(dotted(name, say.number(seat.score), say(players.GONE[seat.gone]) if seat.gone else None))
        rows.append(small(dotted(_form(forms[index], say) if forms and seat.turns else None, ratings.get(index))) or "")
    return lines(*rows)


def _form(form: Performance, say: Language) -> str:
    skill = say("skill {share}", share=say.percent(form.sound / form.decisions)) if form.decisions else None
    return dotted(skill, say("luck {points}", points=say.signed(form.luck)) if skill or form.luck else None)


def _highlights(table: Table, runs: Sequence[SeatStory], say: Language) -> str:
    rows = []
    for sentence, measure in _HIGHLIGHTS.items():
        figures = [measure(run) for run in runs]
        if best := max(figures, default=0):
            rows.append(say(sentence, points=best, name=players.name(table, figures.index(best), say)))
    return lines(*rows)


def _footer(table: Table, end: Finished, summary: Summary, say: Language) -> str:
    if not summary.forms:
        key = None
    elif summary.exact:
        key = say("Skill is the share of best moves; luck is points from the dice.")
    else:
        key = say("Skill is the share of best moves (estimate); luck is points from the dice.")
    fingerprint = players.fingerprint(table, say) if table.options.quiet else None
    return lines(small(spaced(*counted.sentences(table, end, say), key)), small(fingerprint))
