"""A game's log. Events record outcomes and name seats, so replay needs neither scoring nor personal data."""

from typing import Literal

from msgspec import Struct

from bot.game.rules import Rules
from bot.game.scoring import Dice

Departure = Literal["left", "absent", "kicked"]
Character = Literal["perfect", "gambler", "timid"]


class _Event(Struct, frozen=True, tag_field="event", forbid_unknown_fields=True):
    pass


class Started(_Event, frozen=True, tag="started"):
    rules: Rules
    seats: tuple[Character | None, ...]  # None is a person
    first: int


class Joined(_Event, frozen=True, tag="joined"):
    pass


class Began(_Event, frozen=True, tag="began"):
    seat: int
    round: int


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


class TimedOut(_Event, frozen=True, tag="timed_out"):
    pass


class Passed(_Event, frozen=True, tag="passed"):
    pass


class WentOut(_Event, frozen=True, tag="went_out"):
    seat: int


class Left(_Event, frozen=True, tag="left"):
    seat: int
    how: Departure


class Ended(_Event, frozen=True, tag="ended"):
    winner: int | None


TurnEnd = Banked | Farkled | Passed
Event = Started | Joined | Began | TookOver | Threw | Kept | TurnEnd | TimedOut | WentOut | Left | Ended
