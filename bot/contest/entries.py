"""Who entered a contest, how they placed, and what that counts for."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.contest.contest import Contest
from bot.league.results import has_standard_scoring
from bot.table.table import ContestKind

MIN_FINISHERS = 3  # for a contest to award a win or a crown
MIN_TURNS_FOR_WIN = 10


class Entry(Struct, frozen=True):
    contest_id: int
    user_id: int  # negative once the person has been forgotten
    game_id: int
    guild_id: int
    kind: ContestKind
    date: int
    day: int  # the day's number
    name: str
    username: str
    streak: int = 0  # consecutive dailies, this one included
    score: int = 0
    turns: int = 0
    playing: int = 1
    best_turn: int = 0
    worst_bust: int = 0
    last_bust: int = 0
    last_bust_at: int = 0
    place: int = 0  # this and the rest are set when the contest is counted
    won_at: int = 0
    crowned_at: int = 0
    started: int = 0  # whether they have thrown
    points: int = 0  # for the season, from when the contest closed


def assign_places(entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries with `place` set, highest score first. Equal scores share a place."""
    ordered = sorted(entries, key=lambda entry: (-entry.score, entry.game_id))
    places: dict[int, int] = {}
    return [replace(entry, place=places.setdefault(entry.score, at)) for at, entry in enumerate(ordered, 1)]


def standings(entries: Iterable[Entry], hidden: Collection[int]) -> list[Entry]:
    """Return the public ranking, without hidden users and entries that ended before their first throw."""
    return assign_places(entry for entry in entries if entry.user_id not in hidden and (entry.started or entry.playing))


def can_count_as_win(contest: Contest) -> bool:
    """Return whether a contest's kind, length and scoring let its winner be credited with a race win."""
    return (
        contest.traits.counts_as_win
        and contest.rules.rounds >= MIN_TURNS_FOR_WIN
        and has_standard_scoring(contest.rules)
    )


def finishers(contest: Contest, entries: Iterable[Entry]) -> int:
    """Count the entries that played all of the contest's turns."""
    return sum(entry.turns == contest.rules.rounds for entry in entries)


def finalize(contest: Contest, entries: Sequence[Entry], hidden: Collection[int], now: int) -> list[Entry]:
    """Return every entry with its final place (0 if unranked), and with the win and the crown where they are earned.

    Someone who is hidden still counts as a finisher, so that hiding them only ever moves the others up.
    """
    enough = finishers(contest, entries) >= MIN_FINISHERS
    won_at = now if enough and can_count_as_win(contest) else 0
    crowned_at = now if enough and contest.traits.crowns else 0
    final = {entry.game_id: replace(entry, playing=0, place=0, won_at=0, crowned_at=0) for entry in entries}
    for entry in standings(final.values(), hidden):
        wins = entry.place == 1 and entry.score > 0
        final[entry.game_id] = replace(entry, won_at=won_at, crowned_at=crowned_at) if wins else entry
    return list(final.values())
