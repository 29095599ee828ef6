"""Every leaderboard, declared once. The command's choices, the menu, the query and the rows derive from this."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from bot.chat.components import GOLD, RED
from bot.league.ledger import PROVISIONAL_GAMES, Total
from bot.league.periods import Period
from bot.league.standing import Ranking, TallyKind
from bot.words.language import Language, mark
from bot.words.markup import dotted, lines, small

PERIODS: dict[Period, str] = {
    "all": mark("All time"),
    "month": mark("This month"),
    "week": mark("This week"),
    "last_month": mark("Last month"),
    "last_week": mark("Last week"),
}


class Section(NamedTuple):
    """One ranked list."""

    ranking: Ranking | TallyKind | Literal["season"]
    figure: Callable[[Any, Language], str]  # of a Total, or of a Tally
    heading: str | None = None  # on a board that has several


class Board(NamedTuple):
    title: str
    counts: str  # which games, in a sentence
    sections: list[Section]
    how_to_enter: str = mark("Finish a game of two or more people, without hints or computers: `/farkle start`.")
    by_preset: bool = False
    by_period: bool = True
    icon: str = "🏆"
    colour: int = GOLD


def rating(value: int, games: int, say: Language) -> str:
    """Format a rating, marked as provisional if it rests on too few games."""
    return say("{rating} (provisional)", rating=value) if games < PROVISIONAL_GAMES else say.number(value)


def _wins(total: Total, say: Language) -> str:
    details = dotted(
        say.plural("{count} game", "{count} games", total.games),
        say("{share} won", share=say.percent(total.wins / total.games)),
        say("best turn {points}", points=total.best_turn) if total.best_turn else None,
        say.plural("{count} farkle", "{count} farkles", total.fair_farkles) if total.fair_farkles else None,
    )
    return lines(say.plural("{count} win", "{count} wins", total.wins), small(details))


def _section_by_highest(field: str, heading: str | None = None) -> Section:
    return Section(Ranking(field, (field,)), lambda total, say: say.number(getattr(total, field)), heading)


_STANDARD = mark("Games between people, without hints, under standard scoring.")
BOARDS = {
    "wins": Board(
        mark("Wins"),
        mark("Games between people, without hints. Best turns and farkles count only under standard scoring."),
        [Section(Ranking("games", ("wins", "-games")), _wins)],
    ),
    "season": Board(
        mark("Season"),
        mark(
            "You get a point for playing, and one for each rival whose score you beat. "
            "In the daily, par is a rival too. A Farkle night counts double."
        ),
        [Section("season", lambda tally, say: say.plural("{count} point", "{count} points", tally.figure))],
        mark("Play the daily or a Farkle night. Points are given when it closes."),
        by_period=False,
        icon="🏅",
    ),
    "rating": Board(
        mark("Rating"),
        mark("Games between people, without hints."),
        [
            Section(
                Ranking("rated", ("rating",), provisional_last=True),
                lambda total, say: rating(total.rating, total.rated, say),
            )
        ],
    ),
    "best_turn": Board(mark("Best turn"), _STANDARD, [_section_by_highest("best_turn")]),
    "fewest_turns": Board(
        mark("Fewest turns"),
        mark("Practice, and games between people without hints, under these rules unchanged."),
        [
            Section(
                Ranking("fewest_turns", ("-fewest_turns",)),
                lambda total, say: say.plural("{count} turn", "{count} turns", total.fewest_turns),
            )
        ],
        mark("Reach the target under these rules, unchanged, with `/farkle start`. Practice counts."),
        by_preset=True,
    ),
    "shame": Board(
        mark("Hall of Shame"),
        _STANDARD,
        [
            _section_by_highest("worst_bust", mark("Most points lost in one farkle")),
            _section_by_highest("fair_farkles", mark("Most farkles")),
            Section(
                Ranking("longest_run", ("longest_run",)),
                lambda total, say: say.plural("{count} in a row", "{count} in a row", total.longest_run),
                mark("Longest run of farkles"),
            ),
        ],
        mark("Farkle in a game of two or more people, without hints or computers: `/farkle start`."),
        icon="💥",
        colour=RED,
    ),
    "daily": Board(
        mark("Today's daily"),
        mark("Points banked so far today."),
        [Section("daily", lambda tally, say: say.number(tally.figure))],
        mark("Play today's dice: `/farkle daily`."),
        by_period=False,
        icon="📅",
    ),
    "streak": Board(
        mark("Daily streaks"),
        mark("Days running, up to today or yesterday."),
        [Section("streak", lambda tally, say: say.plural("{count} day", "{count} days", tally.figure))],
        mark("Play today's dice: `/farkle daily`."),
        by_period=False,
        icon="🔥",
    ),
    "races": Board(
        mark("Race wins"),
        mark("Races and nights of ten turns or more, under standard scoring, that three people finished."),
        [Section("races", lambda tally, say: say.plural("{count} win", "{count} wins", tally.figure))],
        mark("Win a race of ten turns or more that three people finish: `/farkle race`."),
        icon="🏁",
    ),
    "crowns": Board(
        mark("Farkle nights won"),
        mark("Farkle nights that three people finished."),
        [Section("crowns", lambda tally, say: say.plural("{count} crown", "{count} crowns", tally.figure))],
        mark("Win a Farkle night, which a manager sets with `/farkle-admin night`."),
        icon="🌙",
    ),
}
