"""How long a game lasts for people of mixed speed. It plays a table's real moves and clock, in simulated time.

There is no lag. Each person keeps one pace, evenly spread from the quickest tap to the slowest, and banks from
BANK_FROM unless behind on a last turn. The longest rounds are mostly those in which someone wanders off in the first
round or the last turns, where the stragglers' timer may not apply.
"""

import random
from dataclasses import dataclass
from itertools import pairwise

from bot.game import PRESETS, dice
from bot.table import clock, lobby, play, seats
from bot.table.keys import OwnKey
from bot.table.table import Lobby, Player, Table, Venue

QUICKEST_TAP_SECONDS = 1.5
SLOWEST_TAP_SECONDS = 8
WANDER_SECONDS = 180  # longer than any clock that they could hold up
BANK_FROM = 350


@dataclass
class Person:
    user: int
    seconds_a_tap: float
    wanders_at_tap: int | None = None
    taps: int = 0
    next_tap: float | None = None  # set once they have seen that they have something to press
    back_at: float = 0


class SimulatedGame:
    """One `classic` game with the default timer. The same seed gives the same people and dice key."""

    def __init__(self, size, seed, *, all_at_once):
        chance = random.Random(seed)
        spread = (SLOWEST_TAP_SECONDS - QUICKEST_TAP_SECONDS) / (size - 1)
        self.people = [Person(seat + 1, QUICKEST_TAP_SECONDS + seat * spread) for seat in range(size)]
        chance.shuffle(self.people)
        players = tuple(Player(person.user, f"Player {person.user}") for person in self.people)
        host = players[0].user
        self.table = Table(1, Venue(1, 1), host, players, OwnKey(chance.randbytes(32).hex()), Lobby(PRESETS["classic"]))
        self.now = 0.0
        self.page_starts = []
        self._apply(lobby.start(self.table, host, "salt", seed, all_at_once=all_at_once))

    @property
    def page_seconds(self):
        """The length of each page. All at once, a page is a round, or the runner-up's last turn."""
        return [end - start for start, end in pairwise(self.page_starts)]

    def play(self):
        while not self.table.over:
            self._plan_taps()
            person = min((each for each in self.people if each.next_tap), key=lambda each: each.next_tap)
            if person.next_tap < self.table.deadline:
                self.now = person.next_tap
                person.next_tap = None
                person.taps += 1
                self._apply(self._tap(person))
            else:
                self.now = self.table.deadline
                self._apply(clock.expire(self.table, self.now))
        assert self.table.phase.why is None, "the game was cut short"
        return self

    def _apply(self, change):
        if change.table.page != self.table.page:
            self.page_starts.append(self.now)
        self.table = clock.after_change(self.table, change.table, int(self.now))

    def _plan_taps(self):
        """Start the thinking time of each person who has something to press, and stop that of the others."""
        game = self.table.game
        for seat, person in enumerate(self.people):
            if seat not in game.movers and seat not in game.awaited:
                person.next_tap = None
            elif person.next_tap is None:
                if person.taps == person.wanders_at_tap and not person.back_at:
                    person.back_at = self.now + WANDER_SECONDS
                person.next_tap = max(self.now, person.back_at) + person.seconds_a_tap

    def _tap(self, person):
        """Press Bank from 350, unless it is a last turn that is still behind. Otherwise press Roll, or I'm back."""
        seat = self.table.seated[person.user]
        game = self.table.game.seen_by(seat)
        on_round_card = game.all_at_once and not game.in_finale and not game.paused
        if seat in game.awaited and not on_round_card:
            return seats.come_back(self.table, person.user)
        enough = max(BANK_FROM, game.to_lead) if game.last_turn else BANK_FROM
        if seat in game.movers and game.best_bank and game.at_stake >= enough:
            return play.bank_best(self.table, person.user, game.step)
        roll = seats.roll_in_round if on_round_card else play.roll
        return roll(self.table, person.user, game.step, dice.throw)


def play_with_a_wanderer(size, seed, *, all_at_once):
    """Play a game in which one person wanders off before one of their taps, each as likely as any other.

    A rehearsal with the same dice counts their taps.
    """
    rehearsal = SimulatedGame(size, seed, all_at_once=all_at_once).play()
    game = SimulatedGame(size, seed, all_at_once=all_at_once)
    wanderer = game.people[0]  # the seats are shuffled
    wanderer.wanders_at_tap = random.Random(f"wander {seed}").randrange(rehearsal.people[0].taps)
    game.play()
    assert wanderer.back_at, "nobody wandered off"
    return game
