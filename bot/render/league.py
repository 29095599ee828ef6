"""Leaderboards, statistics and history in words."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from bot.league.ledger import PROVISIONAL, Total
from bot.league.periods import Period
from bot.league.results import Result
from bot.league.standing import Board, Career, Page, Standing
from bot.render.ending import MEDALS
from bot.render.text import count, dotted, lines, literal
from bot.table.lobby import COMPUTER_NAMES

PERIODS: dict[Period, str] = {"all": "All time", "month": "This month", "week": "This week"}
_OUTCOMES = {"won": "won", "lost": "lost", "left": "left", "practice": "practice", "void": "unfinished"}


def _wins(total: Total) -> str:
    details = dotted(
        count(total.games, "game"),
        f"{total.wins / total.games:.0%} won",
        f"best turn {total.best_turn:,}",
        count(total.farkles, "farkle"),
    )
    return f"{count(total.wins, 'win')}\n-# {details}"


def _rating(rating: int, rated: int) -> str:
    return f"{rating:,}" + " (provisional)" * (rated < PROVISIONAL)


_FIGURES: dict[Board, Callable[[Total], str]] = {
    "wins": _wins,
    "rating": lambda total: _rating(total.rating, total.rated),
    "best_turn": lambda total: f"{total.best_turn:,}",
    "fewest_turns": lambda total: count(total.fewest_turns, "turn"),
    "worst_bust": lambda total: f"{total.worst_bust:,}",
    "farkles": lambda total: f"{total.fair_farkles:,}",
    "longest_run": lambda total: f"{total.longest_run} running",
}
_SHAME: dict[Board, str] = {
    "worst_bust": "Most points lost in one farkle",
    "farkles": "Most farkles",
    "longest_run": "Longest run of farkles",
}


def _row(board: Board, standing: Standing) -> str:
    medal = MEDALS.get(standing.place) if board != "wins" or standing.total.wins else None
    place = medal or f"`{standing.place}.`"
    return f"{place} **{literal(standing.total.name)}** · {_FIGURES[board](standing.total)}"


def _how_to_get_on(board: Board) -> str:
    if board == "fewest_turns":
        return "Reach the target under these rules, unchanged, with `/farkle start`. Practice counts."
    deed = "Farkle in" if board in _SHAME else "Finish"
    return f"{deed} a game of two or more people, without hints or computers: `/farkle start`."


def leaderboard(board: Board, page: Page) -> str:
    heading = f"### {_SHAME[board]}" if board in _SHAME else None
    if not page.standings:
        return lines(heading, f"Nobody is here yet. {_how_to_get_on(board)}")
    return lines(heading, *(_row(board, standing) for standing in page.standings))


def own_place(pages: dict[Board, Page], name: str) -> str:
    places = {board: page.caller for board, page in pages.items() if page.caller}
    if not places:
        return f"-# {literal(name)}, you are not on this board yet. {_how_to_get_on(next(iter(pages)))}"
    rows = (
        dotted(f"{_SHAME.get(board, 'Place')}: **#{own.place:,}**", _FIGURES[board](own.total))
        for board, own in places.items()
    )
    return lines(f"**Your place, {literal(name)}**", *rows)


def stats(career: Career, name: str, caller: str) -> str:
    heading = f"## 📊 {literal(name)}"
    if not career.games:
        return f"{heading}\nNo finished games here yet. Use `/farkle start` to play one."
    wins, (streak, longest), throws = career.wins, career.streaks, max(career.throws, 1)
    skill = f"**{career.sound / career.decisions:.0%}** best moves" if career.decisions else "no decisions yet"
    ahead = career.ahead_of_caller
    return lines(
        heading,
        dotted(f"**{count(career.games, 'game')}**", f"{len(wins):,} ranked", f"**{count(sum(wins), 'win')}**"),
        f"Winning streak: **{streak}** now, **{longest}** at best",
        f"Rating: **{_rating(career.ratings[-1], career.rated)}**" if career.ratings else None,
        f"Points per turn: **{career.banked / max(career.turns, 1):,.0f}**",
        f"Farkles: **{career.farkles / throws:.1%}** of throws; the odds say {career.expected_farkles / throws:.1%}",
        f"Skill: {skill}",
        f"Luck: **{career.luck / career.games:+,.0f}** points a game",
        *_against_computers(career),
        f"Against {literal(caller)}: **{sum(ahead)}** ahead, **{ahead.count(False)}** behind" if ahead else None,
    )


def _against_computers(career: Career) -> list[str]:
    rows = []
    for character, name in COMPUTER_NAMES.items():
        if games := [won for computers, won in career.against if character in computers.split()]:
            rows.append(f"Against {name} 🤖: **{sum(games)}** won, **{games.count(False)}** lost")
    return rows


def outcome(result: Result) -> str:
    return dotted(_OUTCOMES[result.outcome], f"{result.score:,} in {count(result.turns, 'turn')}")


def game_label(result: Result) -> str:
    """Name a game where Discord cannot show the reader's own time."""
    return dotted(f"{datetime.fromtimestamp(result.ended, UTC):%d %b %Y %H:%M} UTC", outcome(result))


def history(results: Sequence[Result]) -> str:
    if not results:
        return "You have no finished games here yet. Use `/farkle start` to play one."
    return lines(
        "## 📜 Your games",
        *(dotted(f"<t:{result.ended}:f>", outcome(result)) for result in results),
        "-# An export holds every throw and the dice key. `faarkle verify FILE` checks that the dice were straight.",
    )
