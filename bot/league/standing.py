"""What the leaderboards and a player's statistics are made of."""

from collections.abc import Iterable
from itertools import groupby
from math import ceil
from typing import Literal, NamedTuple

from bot.league.ledger import Total


class Ranking(NamedTuple):
    """How a leaderboard orders the totals, in the names of their fields."""

    listed: str  # whoever has this above 0 is on the board
    order: tuple[str, ...]  # highest first, or with a minus sign lowest first
    provisional_last: bool = False


TallyKind = Literal["daily", "streak", "races", "crowns"]


class Tally(NamedTuple):
    """One person's figure on a board that comes from contests."""

    user_id: int
    name: str
    username: str
    figure: int


class ContestCareer(NamedTuple):
    races: int
    wins: int
    crowns: int
    dailies: int
    today: int | None  # their score in today's daily
    streak: int
    longest: int


class Standing(NamedTuple):
    place: int
    total: Total | Tally


class Page(NamedTuple):
    number: int
    pages: int
    standings: list[Standing]
    caller: Standing | None


def ranked(tallies: Iterable[Tally]) -> list[Standing]:
    """Return the tallies as standings, highest figure first. Equal figures share a place."""
    places: dict[int, int] = {}
    ordered = sorted(tallies, key=lambda tally: (-tally.figure, tally.user_id))
    return [Standing(places.setdefault(tally.figure, at), tally) for at, tally in enumerate(ordered, 1)]


def page_of(tallies: Iterable[Tally], number: int, user: int, size: int) -> Page:
    """Rank the tallies and return one page of them, with `user`'s own standing.

    The page number counts from 0, and is clamped to the pages that exist.
    """
    standings = ranked(tallies)
    pages = max(1, ceil(len(standings) / size))
    number = min(max(number, 0), pages - 1)
    caller = next((standing for standing in standings if standing.total.user_id == user), None)
    return Page(number, pages, standings[number * size : (number + 1) * size], caller)


class Career(NamedTuple):
    """One person's games in one server. The sums include practice and games against computers."""

    games: int
    judged: int  # of those, for skill and luck
    turns: float
    banked: float
    farkles: float
    throws: float
    expected_farkles: float
    decisions: float
    sound: float
    luck: float
    won: list[bool]  # one for each game that had a rival
    wins: list[bool]  # one for each ranked game, oldest first
    beat: list[str]  # a computer, once for each game in which they finished ahead of it
    lost_to: list[str]
    ratings: list[int]
    rated: int
    skill_is_estimate: bool  # whether any game that counts for skill was judged by an estimate

    @property
    def streaks(self) -> tuple[int, int]:
        """The lengths of the current and the longest winning streak in ranked games."""
        runs = [len(list(run)) if won else 0 for won, run in groupby(self.wins)] or [0]
        return runs[-1], max(runs)
