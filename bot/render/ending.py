"""The words at the end of a game."""

from collections.abc import Callable, Sequence

from bot.game.state import Game
from bot.league.story import Run
from bot.render.board import GONE
from bot.render.lobby import CLOSED
from bot.render.text import count, dotted, lines, literal
from bot.render.voices import VOICES
from bot.strategy.review import Form
from bot.table.table import Table

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_HIGHLIGHTS: dict[str, Callable[[Run], int]] = {
    "💰 Best turn": lambda run: run.best_turn,
    "💥 Worst bust": lambda run: run.worst_bust,
    "📈 Biggest comeback": lambda run: run.comeback,
}


def headline(table: Table, game: Game) -> str:
    if game.winner is None:
        deserted = "everyone has left" + ", which counts as a loss" * (not game.practice)
        return f"## Game over\nNobody wins: {CLOSED[table.closed] if table.closed else deserted}."
    name, seat = literal(table.players[game.winner].name), game.seats[game.winner]
    if game.practice:
        return f"## 🎯 Practice done!\n**{name}** made **{seat.score:,}** in **{count(seat.turns, 'turn')}**."
    tied = sum(game.seats[index].score == seat.score for index in game.playing) > 1
    return lines(
        f"# 🏆 {name} wins!",
        "A tie goes to whoever got there first." if tied else None,
        f"-# 🤖 “{VOICES[seat.computer].won}”" if seat.computer else None,
    )


def standings(table: Table, game: Game, forms: Sequence[Form]) -> str:
    rows = []
    for place, index in enumerate(game.standings, 1):
        seat, player = game.seats[index], table.players[index]
        medal = MEDALS.get(place) if game.winner is not None and not seat.gone else None
        name = f"{medal or f'`{place}.`'} **{literal(player.name)}**"
        rows.append(dotted(name, f"{seat.score:,}", GONE[seat.gone] if seat.gone else None))
        if details := dotted(_form(forms[index]) if forms and seat.turns else None, _rating(player.rating)):
            rows.append(f"-# {details}")
    return lines(*rows)


def _form(form: Form) -> str:
    skill = f"skill {form.sound / form.decisions:.0%}" if form.decisions else None
    return dotted(skill, f"luck {form.luck:+,}" if skill or form.luck else None)


def _rating(change: tuple[int, int] | None) -> str | None:
    return f"rating {change[1]:,} ({change[1] - change[0]:+})" if change else None


def highlights(table: Table, runs: Sequence[Run]) -> str:
    rows = []
    for title, measure in _HIGHLIGHTS.items():
        figures = [*map(measure, runs)]
        if best := max(figures, default=0):
            rows.append(f"{title}: **{best:,}**, {literal(table.players[figures.index(best)].name)}")
    return lines(*rows)


def footer(table: Table, game: Game, *, exact: bool) -> str:
    unranked = "Unranked." if not (table.ranked and game.winner is not None) and not game.practice else None
    skill = "Skill is the share of best moves" + ("" if exact else " (estimate)")
    return lines(
        "-# " + " ".join(filter(None, (unranked, f"{skill}; luck is points from the dice."))),
        "-# A win by walkover is not rated." if table.ranked and game.winner is not None and game.walkover else None,
        f"-# Dice key: `{table.secret}`",
        f"-# Salt: `{table.salt}`. To check the dice, see /farkle history.",
    )
