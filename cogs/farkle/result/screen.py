"""The message that ends a game."""

from bot.chat.components import GOLD, GREY, Style, button, card, picture, row
from bot.chat.screen import Screen
from bot.game import victory
from bot.game.state import Game
from bot.services.analysis.jobs import Summary
from bot.table.table import Finished, Table
from bot.words import players
from bot.words.language import Language, mark
from bot.words.markup import dotted, lines, small, spaced
from cogs.farkle.lobby.buttons import Rematch
from cogs.farkle.play import remarks
from cogs.farkle.result import chart, counted, ratings
from cogs.farkle.result.buttons import Review

CHART = "race.png"
HEADLINES: dict[victory.Manner, str] = {
    "passed": mark("### 🏆 {name} passes {rival} by {points} on the last turn"),
    "held_off": mark("### 🏆 {name} wins by {points}, holding off {rival} on the last turn"),
    "margin": mark("### 🏆 {name} wins, {points} ahead of {rival}"),
    "tie": mark("### 🏆 {name} wins a tie with {rival}"),
    "exact": mark("### 🏆 {name} wins by landing on exactly {score}"),
    "last_left": mark("### 🏆 {name} wins, with no rival left"),
}


def screen(
    table: Table,
    end: Finished,
    summary: Summary,
    milestone: str | None,
    series: str | None,
    say: Language,
) -> Screen:
    fingerprint = players.fingerprint_without_lobby(table, say)
    result = card(
        GREY if end.game.winner is None else GOLD,
        lines(_headline(table, end, say), milestone, series),
        lines(standings(table, end, say), small(spaced(*counted.sentences(table, end, say))), small(fingerprint)),
        picture(CHART, chart.description(table, summary.runs, say)) if summary.chart else None,
        row(button(say("Rematch"), Rematch(table.id), Style.PRIMARY), button(say("Review"), Review(table.id))),
    )
    files = {CHART: summary.chart} if summary.chart else {}
    return Screen([result], files=files, silent=end.after_break)


def _headline(table: Table, end: Finished, say: Language) -> str:
    game = end.game
    if game.winner is None:
        why = (
            say("Nobody wins. {why}", why=say(players.CLOSED[end.why]))
            if end.why
            else _why_nobody_won(table, game, say)
        )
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
    won = victory.of(game, game.winner)
    rival = "" if won.rival is None else players.name(table, won.rival, say)
    tie_break = (
        say("A tie goes to whoever got there first.")
        if seat.score
        else say("With no points scored, the earlier seat wins.")
    )
    return lines(
        say(HEADLINES[won.manner], name=name, rival=rival, points=won.margin, score=seat.score),
        tie_break if won.manner == "tie" else None,
        remarks.on_winning(seat.computer, table.id, say) if seat.computer else None,
    )


def _why_nobody_won(table: Table, game: Game, say: Language) -> str:
    """Return the sentence that explains a game that ended because its people left or stopped playing."""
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


def standings(table: Table, end: Finished, say: Language) -> str:
    game = end.game
    changes = ratings.for_result(table, end, say)
    rows = []
    for index in game.standings:
        place = game.place(index)
        seat = game.seats[index]
        name = players.placing(place, players.name(table, index, say), medal=game.winner is not None and not seat.gone)
        rows.append(dotted(name, say.number(seat.score), say(players.GONE[seat.gone]) if seat.gone else None))
        rows.append(small(changes.get(index)) or "")
    return lines(*rows)
