"""A game at one moment, and what can be read from it."""

from functools import cached_property
from math import inf
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.game.events import Absence, Character, Departure
from bot.game.odds import farkle_chance
from bot.game.rules import STEP, Rules
from bot.game.scoring import Dice, Keep, keeps

MAX_SEATS = 10
PENALTY_RUN = 3  # farkles running


class Seat(Struct, frozen=True, omit_defaults=True):
    computer: Character | None = None
    score: int = 0
    opened: bool = False
    turns: int = 0
    scored_at: int = 0  # the step at which this score was reached, which breaks ties
    run: int = 0  # farkles running
    missed: int = 0  # timeouts running
    gone: Departure | None = None


class Throw(Struct, frozen=True, omit_defaults=True):
    dice: Dice
    kept: Dice = ()
    points: int = 0


class Turn(Struct, frozen=True, omit_defaults=True):
    seat: int
    in_hand: int  # dice for the next throw, or in the one on the table
    points: int = 0  # from earlier throws
    throws: tuple[Throw, ...] = ()
    taken_over: int = 0
    timed_out: bool = False
    end: Literal["banked", "farkled", "passed"] | None = None
    penalty: int = 0
    since: int = 0  # the step at which it last changed, where others move beside it

    @property
    def dice(self) -> Dice:
        """The throw on the table."""
        return self.throws[-1].dice if self.throws else ()


class Offer(Struct, frozen=True):
    """A banked turn that the next player may take over."""

    seat: int
    points: int
    dice: int


class Game(Struct, frozen=True, omit_defaults=True, dict=True):  # the dict holds its cached properties
    """A game at one moment.

    "The mover" is the seat of `turn`. In an all-at-once game several seats have a turn, so call `seen_by` first to
    choose one.
    """

    rules: Rules
    seats: tuple[Seat, ...]
    first: int
    turn: Turn
    round: int = 1
    step: int = 0  # counts throws and changes of turn; a button is good for one step
    thrown: int = 0
    farkles: int = 0
    offer: Offer | None = None
    out: int | None = None  # the seat that went out
    owed: tuple[int, ...] = ()  # the seats that still have a last turn to finish
    over: bool = False
    winner: int | None = None
    absence: Absence = "out"
    away: tuple[int, ...] = ()  # the seats whose turns pass until they come back
    unseen: tuple[int, ...] = ()  # the people who have not moved since someone else began to miss turns
    left_behind: tuple[int, ...] = ()  # those of the away whom nobody waits for, since they did not return from a break
    short_handed: bool = False  # whether play has ever gone on without such a seat
    all_at_once: bool = field(default=False, name="together")  # whether everyone plays each round together
    beside: tuple[Turn, ...] = ()  # the round's other turns, if so, in seat order
    runner_up_last: bool = False  # whether, all at once, the runner-up takes the last turn alone
    runner_up: int | None = None  # the seat that does so, which is settled when someone goes out

    @property
    def mover(self) -> Seat:
        return self.seats[self.turn.seat]

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The turns that are in play, or have just ended."""
        return (self.turn, *self.beside)

    @cached_property
    def movers(self) -> list[int]:
        """The seats that may move: not someone who is away, even with a turn of this round to come back to."""
        return [
            turn.seat for turn in self.turns if not (turn.end or turn.seat in self.away or self.seats[turn.seat].gone)
        ]

    @cached_property
    def computer_to_move(self) -> int | None:
        return next((seat for seat in self.movers if self.seats[seat].computer), None)

    def turn_of(self, seat: int | None) -> Turn | None:
        return next((turn for turn in self.turns if turn.seat == seat), None)

    def seen_by(self, seat: int | None) -> "Game":
        """Return the game with this seat as the mover, or unchanged if the seat has no turn in this round."""
        if seat == self.turn.seat or not (turn := self.turn_of(seat)):
            return self
        others = sorted((each for each in self.turns if each is not turn), key=lambda each: each.seat)
        return replace(self, turn=turn, beside=tuple(others))

    def shown_at(self, step: int, seat: int | None) -> bool:
        """Return whether a board that was drawn at `step` is still up to date for this seat."""
        if not self.all_at_once:
            return step == self.step
        turn = self.turn_of(seat)
        return (turn.since if turn else 0) <= step <= self.step

    @property
    def as_the_round_opened(self) -> "Game":
        """The game as if no turn beside the mover's had ended."""
        seats = list(self.seats)
        ended = [turn for turn in self.beside if turn.end and not seats[turn.seat].gone]
        for turn in ended:
            seat = seats[turn.seat]
            gained = turn.points if turn.end == "banked" else -turn.penalty
            seats[turn.seat] = replace(seat, score=seat.score - gained, turns=seat.turns - 1)
        owed = () if self.out is None else (*self.owed, *(turn.seat for turn in ended))
        return replace(self, seats=tuple(seats), owed=owed, beside=())

    @property
    def practice(self) -> bool:
        return len(self.seats) == 1

    @cached_property
    def playing(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if not seat.gone]

    @property
    def people(self) -> list[int]:
        return [index for index in self.playing if not self.seats[index].computer]

    @property
    def present(self) -> list[int]:
        return [index for index in self.people if index not in self.away]

    @property
    def paused(self) -> bool:
        """Whether the one person left is waiting for those who are away."""
        return len(self.away) > len(self.left_behind) and len(self.present) == 1

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that lose out unless they say that they are back."""
        if self.paused and self.present[0] in self.unseen:
            return (*self.away, *self.present)
        return self.away

    @property
    def standings(self) -> list[int]:
        """Every seat, best first. Those who are away come after the rest, and those who have gone come last."""

        def order(index: int) -> tuple[bool, bool, int, int]:
            seat = self.seats[index]
            if seat.gone:
                return True, True, -seat.turns, 0
            return False, index in self.away, -seat.score, seat.scored_at

        return sorted(range(len(self.seats)), key=order)

    def place(self, index: int) -> int:
        """Return a seat's place, from 1. Equal scores below the winner share a place."""
        seat = self.seats[index]
        order = self.standings
        if seat.gone or index == self.winner:
            return order.index(index) + 1
        level = (other for other in order if other != self.winner and self.seats[other].score == seat.score)
        return order.index(next(level)) + 1

    @property
    def anyone_banked(self) -> bool:
        return any(seat.opened for seat in self.seats)

    @property
    def halfway(self) -> bool:
        if self.rules.end.fixed_rounds:
            return self.round * 2 > self.rules.rounds
        return self.out is not None or any(seat.score * 2 >= self.rules.target for seat in self.seats)

    @property
    def walkover(self) -> bool:
        """Whether the others walked away before halfway."""
        return len(self.playing) <= 1 and not self.halfway

    def turns_left(self, index: int) -> int | None:
        """Count a seat's turns, the one in play included, once the end is fixed."""
        if self.rules.end.fixed_rounds:
            return self.rules.rounds - self.seats[index].turns
        return None if self.out is None else int(index in self.owed)

    @cached_property
    def last_turn(self) -> bool:
        return self.turns_left(self.turn.seat) == 1

    @property
    def in_finale(self) -> bool:
        """Whether play has reached the runner-up's last turn, which is taken alone."""
        return self.turn.seat == self.runner_up and not self.beside

    @property
    def settles_with_round(self) -> bool:
        """Whether a bank that reaches the target decides nothing until the others have finished the round."""
        return self.all_at_once and not self.last_turn

    @property
    def rival_reached_target(self) -> bool:
        """Whether a rival has reached the target in this all-at-once round, which has yet to end and send them out."""
        return self.out is None and self.rules.end.has_target and self.best_rival_score >= self.rules.goal

    @property
    def last_round(self) -> bool:
        if self.rules.end.first_out_wins:
            return self.best_score >= self.rules.goal
        return any(self.turns_left(seat) == 1 for seat in self.movers)

    @property
    def best_score(self) -> int:
        return max([self.seats[seat].score for seat in self.playing], default=0)

    @property
    def best_rival_score(self) -> int:
        return max([self.seats[seat].score for seat in self.playing if seat != self.turn.seat], default=0)

    @property
    def to_lead(self) -> int:
        """The points that the mover must bank to beat, not tie, the best of the others."""
        if self.standings[0] == self.turn.seat:
            return 0
        return self.seats[self.standings[0]].score - self.mover.score + STEP

    def least_bank(self, seat: Seat) -> int:
        return max(self.rules.least_bank, 0 if seat.opened else self.rules.opening, STEP)

    @property
    def opening_applies(self) -> bool:
        """Whether it is the opening that sets the least that the mover may bank."""
        return not self.mover.opened and self.rules.opening > self.rules.least_bank

    @property
    def penalty_at_stake(self) -> int:
        """What a farkle would take off the mover's score."""
        return min(self.rules.penalty, self.mover.score) if (self.mover.run + 1) % PENALTY_RUN == 0 else 0

    @property
    def piggyback(self) -> Offer | None:
        """The turn that the mover may take over now."""
        offer = self.offer
        opened = self.mover.opened or not self.rules.opening
        if not offer or not opened or self.turn.throws:
            return None
        return offer if offer.seat != self.turn.seat and offer.points < self.room else None

    @cached_property
    def room(self) -> float:
        """The points that this turn may still gain. Only an exact finish limits them."""
        if not self.rules.end.exact:
            return inf
        return self.rules.target - self.mover.score - self.turn.points

    @cached_property
    def keeps(self) -> tuple[Keep, ...]:
        return keeps(self.rules, self.turn.dice, self.room)

    @cached_property
    def finish(self) -> Keep | None:
        """The keep that lands exactly on the target."""
        return next((keep for keep in self.keeps if keep.points == self.room), None)

    @property
    def least_keep(self) -> Keep | None:
        """The keep of fewest dice, and on a tie the most points, if it has fewer dice than the best keep."""
        least = min(self.keeps, key=lambda keep: (len(keep.dice), -keep.points), default=None)
        return least if least and len(least.dice) < len(self.keeps[0].dice) else None

    def is_hot(self, keep: Keep) -> bool:
        return len(keep.dice) == self.turn.in_hand

    def dice_after(self, keep: Keep) -> int:
        return self.turn.in_hand - len(keep.dice) or self.rules.dice

    def may_bank(self, keep: Keep) -> bool:
        if keep.points == self.room:
            return True
        enough = self.turn.points + keep.points >= self.least_bank(self.mover)
        return enough and not (self.rules.must_roll_hot and self.is_hot(keep))

    @cached_property
    def best_bank(self) -> Keep | None:
        return next(filter(self.may_bank, self.keeps), None)

    @property
    def at_stake(self) -> int:
        """What the mover could bank now or, where they may not, the turn's total with the best keep."""
        keep = self.best_bank or next(iter(self.keeps), None)
        return self.turn.points + (keep.points if keep else 0)

    def farkle_chance(self, keep: Keep | Offer | None = None) -> float:
        """Return the chance that the next throw farkles, after this keep or offer if one is given."""
        if keep is None:
            return farkle_chance(self.rules, self.turn.in_hand, self.room)
        dice = keep.dice if isinstance(keep, Offer) else self.dice_after(keep)
        return farkle_chance(self.rules, dice, self.room - keep.points)
