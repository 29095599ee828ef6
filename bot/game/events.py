"""A game's log. Events record outcomes and name seats, so replay needs neither scoring nor personal data."""

from typing import Literal

from msgspec import Struct, field

from bot.game.rules import Rules
from bot.game.scoring import Dice

Departure = Literal["left", "absent", "kicked"]
Absence = Literal["out", "away"]  # what becomes of someone who misses two turns running
Character = Literal["perfect", "gambler", "timid"]


class _Event(Struct, frozen=True, tag_field="event", forbid_unknown_fields=True):
    pass


class Started(_Event, frozen=True, omit_defaults=True, tag="started"):
    rules: Rules
    seats: tuple[Character | None, ...]  # None is a person
    first: int
    absence: Absence = "out"
    all_at_once: bool = field(default=False, name="together")  # whether everyone plays each round together
    runner_up_last: bool = False  # whether, all at once, the runner-up takes the last turn alone


class Joined(_Event, frozen=True, tag="joined"):
    pass


class Began(_Event, frozen=True, tag="began"):
    seat: int
    round: int


class RoundBegan(_Event, frozen=True, tag="round_began"):
    """These seats begin a turn together."""

    seats: tuple[int, ...]
    round: int


class Switched(_Event, frozen=True, tag="switched"):
    """Of the turns that are played together, the events that follow are this seat's."""

    seat: int


class TookOver(_Event, frozen=True, tag="took_over"):
    points: int
    dice: int


class Threw(_Event, frozen=True, tag="threw"):
    dice: Dice


class Kept(_Event, frozen=True, tag="kept"):
    dice: Dice
    points: int


class Banked(_Event, frozen=True, tag="banked"):
    points: int


class Farkled(_Event, frozen=True, tag="farkled"):
    lost: int
    penalty: int


class TimedOut(_Event, frozen=True, omit_defaults=True, tag="timed_out"):
    only_chance: bool = False  # whether this one miss is enough to be away


class Passed(_Event, frozen=True, tag="passed"):
    pass


class WentOut(_Event, frozen=True, tag="went_out"):
    seat: int


class Left(_Event, frozen=True, tag="left"):
    seat: int
    how: Departure


class WentAway(_Event, frozen=True, tag="went_away"):
    seat: int


class StayedAway(_Event, frozen=True, tag="stayed_away"):
    """The others went on after a break without this seat."""

    seat: int


class CameBack(_Event, frozen=True, tag="came_back"):
    seat: int


class PauseRanOut(_Event, frozen=True, tag="pause_ran_out"):
    pass


class Ended(_Event, frozen=True, tag="ended"):
    winner: int | None


TurnEnd = Banked | Farkled | Passed
Presence = Joined | Left | WentAway | StayedAway | CameBack | PauseRanOut
Event = (
    Started | Began | RoundBegan | Switched | TookOver | Threw | Kept | TurnEnd | TimedOut | WentOut | Presence | Ended
)
