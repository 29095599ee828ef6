"""Accumulating results into totals and ratings, one game at a time. A rebuild starts from an empty ledger."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, permutations

from msgspec import Struct
from openskill.models import PlackettLuce

from bot.league.periods import periods
from bot.league.results import Result
from bot.table.clock import DAY

MODEL = PlackettLuce()
INITIAL_RATING = 1000
PROVISIONAL_GAMES = 5  # rated games before a rating is established
MAX_RATED_MEETINGS_PER_DAY = 3  # games a day in which the same two people move each other's rating


class Total(Struct):
    """One person's sums in one period. A row that names a preset holds only their fewest turns under it."""

    guild_id: int
    period: str
    preset: str
    user_id: int
    name: str = ""
    games: int = 0
    wins: int = 0
    best_turn: int = 0
    farkles: int = 0
    worst_bust: int = 0
    fair_farkles: int = 0
    longest_run: int = 0
    fewest_turns: int = 0
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    rated: int = 0
    username: str = ""

    @property
    def rating(self) -> int:
        # The mean alone: taking off the uncertainty would let a rating climb by merely playing.
        return round(INITIAL_RATING + 40 * (self.mu - MODEL.mu))


class Rating(Struct):
    """A point in someone's rating history."""

    guild_id: int
    user_id: int
    number: int
    rating: int


class Ledger:
    def __init__(self, totals: Iterable[Total] = (), recent: Iterable[Result] = ()) -> None:
        """Start from the players' existing totals, and their results from the last 24 hours."""
        self.totals = {(total.period, total.preset, total.user_id): total for total in totals}
        self.ratings: list[Rating] = []
        self._meeting_times: dict[tuple[int, int], list[int]] = defaultdict(list)
        for game in group_by_game(recent):
            self._record_meetings(game)

    def add(self, game: Sequence[Result]) -> dict[int, tuple[int, int]]:
        """Add one game's results to the totals. Return each rated seat's rating before and after."""
        changes = self._rate(game) if game[0].ranked else {}
        self._record_meetings(game)
        for result in game:
            for period in periods(result.date):
                if result.preset:
                    total = self._total(result, period, result.preset)
                    total.fewest_turns = min(total.fewest_turns or result.turns, result.turns)
                if result.ranked and result.outcome != "void":
                    self._count(result, self._total(result, period))
        return changes

    def _total(self, result: Result, period: str = "all", preset: str = "") -> Total:
        """Return the player's total for a period and preset, creating it if needed and updating its name."""
        key = (period, preset, result.user_id)
        if key not in self.totals:
            self.totals[key] = Total(result.guild_id, *key)
        total = self.totals[key]
        total.name = result.name
        return total

    def _count(self, result: Result, total: Total) -> None:
        """Add a result to a total, and copy the player's current rating into it."""
        current = self._total(result)
        total.mu = current.mu
        total.sigma = current.sigma
        total.rated = current.rated
        total.games += 1
        if result.outcome == "won":
            total.wins += 1
        total.farkles += result.farkles
        if result.fair:
            total.fair_farkles += result.farkles
            total.best_turn = max(total.best_turn, result.best_turn)
            total.worst_bust = max(total.worst_bust, result.worst_bust)
            total.longest_run = max(total.longest_run, result.longest_run)

    def _record_meetings(self, game: Sequence[Result]) -> None:
        """Record when each pair of players in a ranked game met, keeping only their latest meetings."""
        for one, other in permutations(game, 2):
            if one.ranked and {one.outcome, other.outcome} != {"void"}:
                times = self._meeting_times[one.user_id, other.user_id]
                times[:] = [*times[1 - MAX_RATED_MEETINGS_PER_DAY :], one.ended]

    def _under_meeting_limit(self, one: Result, other: Result) -> bool:
        """Return whether two players have met few enough times in the last 24 hours for this game to be rated."""
        return (
            sum(one.ended - time < DAY for time in self._meeting_times.get((one.user_id, other.user_id), ()))
            < MAX_RATED_MEETINGS_PER_DAY
        )

    def _rate(self, game: Sequence[Result]) -> dict[int, tuple[int, int]]:
        """Update the ratings of a game's players, and return each rated seat's rating before and after."""
        after = {}
        for result in game:
            quit_ = result.outcome == "left"
            if not quit_ and (result.outcome == "void" or not result.contested):
                continue
            # Quitting loses to all who stayed, and never beats another quitter.
            rivals = [other for other in game if other is not result and not (quit_ and other.outcome == "left")]
            if not quit_:
                rivals = [other for other in rivals if self._under_meeting_limit(result, other)]
            if rivals:
                field = [result, *rivals]
                teams = [[MODEL.rating(total.mu, total.sigma)] for total in map(self._total, field)]
                after[result.seat] = MODEL.rate(teams, ranks=[player.place for player in field])[0][0]
        changes = {}
        for result in game:
            if new := after.get(result.seat):
                total = self._total(result)
                before = total.rating
                total.mu = new.mu
                total.sigma = new.sigma
                total.rated = total.rated + 1
                changes[result.seat] = before, total.rating
                self.ratings.append(Rating(result.guild_id, result.user_id, result.number, total.rating))
        return changes


def group_by_game(results: Iterable[Result]) -> Iterable[list[Result]]:
    """Yield a list of results for each game. The results must be sorted by game number."""
    return (list(game) for _, game in groupby(results, key=lambda result: result.number))
