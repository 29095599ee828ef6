"""A contest as one immutable value."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.contest import kinds
from bot.contest.refusals import EntriesClosed, RaceFull
from bot.game.rules import PRESETS, Named, Rules, edits
from bot.table import lobby
from bot.table.calendar import Day
from bot.table.keys import ContestKey
from bot.table.server import Server
from bot.table.table import Change, ContestKind, ContestRef, Lobby, Options, Table, Venue

RACE_TURNS = 10  # unless its host says otherwise
RACE_MINUTES = 10
DAILY_TURNS = 10
HOUR = 3600
FINISH_GRACE_SECONDS = 120  # for those still playing after Finish is pressed
DAILY_GRACE_SECONDS = 1800  # for those still playing a daily at midnight

# Taking entries or moves; stopped, but not counted yet; counted.
Status = Literal["open", "closing", "closed"]


class Contest(Struct, frozen=True, omit_defaults=True):
    id: int
    kind: ContestKind
    venue: Venue = field(name="place")
    rules: Rules
    day: Day  # on which it opened
    length: int  # seconds, as a race was set up
    closes: int  # to new entries
    ends: int  # for those still playing
    origin: Named | None = None
    secret: str = ""  # the daily's key
    par: int | None = None
    role: int = 0  # to ping as it opens
    quiet: bool = False
    status: Status = "open"
    shouts: tuple[tuple[int, int], ...] = ()  # when a bust was given a message of its own, and whose table's
    version: int = 0

    @property
    def traits(self) -> kinds.Traits:
        return kinds.traits(self.kind)

    @property
    def key(self) -> ContestKey:
        """The dice key that all of a daily's entrants share."""
        return ContestKey(self.secret, f"day {self.day.number}", self.ends)

    @property
    def named(self) -> Named | None:
        """The rule set that the contest came from, or None.

        It carries the contest's ending, so that this is not shown as an edit.
        """
        if not self.origin:
            return None
        own = replace(self.origin.rules, ending=self.rules.ending, rounds=self.rules.rounds, piggyback=False)
        return Named(self.origin.name or edits(self.origin.rules, None)[0], own)

    def taking_entries(self, now: int) -> bool:
        return self.status == "open" and now < self.closes

    def taking_moves(self, now: int) -> bool:
        return self.status == "open" and now < self.ends


def new_race(
    contest_id: int, venue: Venue, server: Server, origin: Named, now: int, seconds: int, turns: int = RACE_TURNS
) -> Contest:
    """Build a race that is open for `seconds`, in which each entrant plays `turns` turns alone.

    The rules keep their scoring, opening score and penalties.
    """
    rules = replace(origin.rules, ending="rounds", rounds=turns, piggyback=False)
    ends = now + seconds
    day = server.calendar.day_at(now)
    return Contest(contest_id, "race", venue, rules, day, seconds, ends, ends, origin, quiet=server.quiet)


def new_daily(contest_id: int, venue: Venue, day: Day, secret: str) -> Contest:
    """Build a day's daily: ten turns of Classic with no opening score, with dice that come from `secret`."""
    origin = Named("classic", PRESETS["classic"])
    rules = replace(origin.rules, opening=0, ending="rounds", rounds=DAILY_TURNS)
    return Contest(contest_id, "daily", venue, rules, day, 0, day.ends, day.ends + DAILY_GRACE_SECONDS, origin, secret)


def check_entry(contest: Contest, entrants: int, now: int) -> None:
    """Raise EntriesClosed or RaceFull if the contest cannot take another entrant."""
    if not contest.taking_entries(now):
        raise EntriesClosed
    if contest.traits.has_card and entrants >= kinds.MAX_ENTRANTS:
        raise RaceFull


def start_entry(contest: Contest, fresh: Table, salt: str) -> Change:
    """Start a new one-player table as an entry in this contest, and return the table with its first events."""
    table = replace(
        fresh,
        phase=Lobby(contest.rules),
        options=Options(timer=None, quiet=True),
        origin=contest.named,
        contest=ContestRef(contest.id, contest.kind),
    )
    table, events = lobby.start(table, table.host, salt, 0)
    return Change(replace(table, dice=contest.key) if contest.secret else table, events)


def finish(contest: Contest, now: int, grace: int) -> Contest:
    """Return the contest closed to new entries, with `grace` seconds left for those still playing.

    A contest that is already closed to entries is returned unchanged.
    """
    if not contest.taking_entries(now):
        return contest
    return replace(contest, closes=now, ends=now + grace)


def correct_future_deadline(contest: Contest, now: int) -> Contest:
    """Return the contest with its deadline no further from now than its length, as a wrong clock may have set it.

    A daily is returned unchanged.
    """
    if not contest.traits.has_card or contest.closes <= now + contest.length:
        return contest
    return replace(contest, closes=now + contest.length, ends=now + contest.length)
