"""A table as one immutable value, which is what the store keeps as a snapshot."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, field

from bot import chat_ids
from bot.game.engine import Action
from bot.game.events import Character, Event
from bot.game.rules import Named, Rules
from bot.game.scoring import Dice
from bot.game.state import MAX_SEATS, Game, Seat, Turn
from bot.table.keys import ContestKey, OwnKey

Timer = Literal["fast", "normal", "day"]
Closing = Literal["cancelled", "expired", "ended", "replaced", "crowded_out", "lost"]
Motion = Literal["end", "break"]  # what a vote is about
Cheer = Literal["comeback", "lead", "six", "five", "hot", "big"]
# Where the bot may post; where only answers to clicks work; and one person's private board.
Reach = Literal["channel", "clicks", "private"]
ContestKind = Literal["race", "night", "daily"]  # bot/contest/kinds.py says what each is like
LOBBY = 0  # the first page


class Venue(Struct, frozen=True, omit_defaults=True):
    """Where a table is played, and how the bot can reach its players there."""

    guild: int  # as bot.chat_ids describes
    channel: int
    reach: Reach = "channel"
    parent: int = 0  # for a thread that was made for the game
    language: str = "en"  # of the messages there

    @property
    def chat(self) -> chat_ids.ChatKind:
        return chat_ids.kind(self.guild)

    @property
    def home(self) -> int:
        """The id of whatever has one daily a day: the server, the group chat or the direct message."""
        return self.channel if self.chat == "direct" else self.guild

    @property
    def bot_can_post(self) -> bool:
        return self.reach == "channel"

    @property
    def private(self) -> bool:
        return self.reach == "private"

    @property
    def shared(self) -> bool:
        """Whether anyone else could join."""
        return self.chat != "direct" and not self.private


class Player(Struct, frozen=True, omit_defaults=True):
    """Who sits in a seat. A computer has user 0. So has a person who deleted their data, and no name either."""

    user: int
    name: str
    computer: Character | None = None
    username: str = ""  # for when the name is shared, or a font cannot draw it


class Options(Struct, frozen=True, omit_defaults=True):
    """How a table is run, as opposed to the rules of its game."""

    timer: Timer | None = "normal"
    quiet: bool = False
    hints: bool = False
    language: str = ""  # if the host chose one, for a rematch to keep
    first_chosen: bool = False  # whether the host chose who begins, for a rematch to keep
    all_at_once: bool = field(default=False, name="together")  # whether it is played all at once


class ContestRef(Struct, frozen=True):
    """The contest that a table is an entry in."""

    id: int
    kind: ContestKind


class Lobby(Struct, frozen=True, omit_defaults=True, tag="lobby"):
    rules: Rules
    first: int | None = None  # the seat chosen to begin
    invited: tuple[int, ...] = ()
    to_begin: int = 0  # the invited user who goes first, if they take a seat
    asking: bool = False  # whether the host has been asked about starting without them
    with_six: Rules | None = None  # the rules as they were before going down to five dice


class Cancelled(Struct, frozen=True, tag="cancelled"):
    """A lobby that closed without a game."""

    rules: Rules
    why: Closing


class HintedMove(Struct, frozen=True):
    action: Action
    keep: Dice
    value: float  # the chance of winning; in practice, the expected points
    exact: bool


class Playing(Struct, frozen=True, omit_defaults=True, tag="playing"):
    game: Game
    held: tuple[int, ...] = ()  # the positions of the tapped dice
    agreed: tuple[int, ...] = ()  # the seats that are for the motion, beginning with the one that asked
    deficits: tuple[int, ...] = (0,) * MAX_SEATS  # the furthest behind that each has ended a round, since they last led
    page: int = 1
    motion: Motion = "end"
    lapsed: bool = False  # whether a vote has lapsed since a person last moved
    hint: HintedMove | None = None  # for the throw on the table
    latecomers: tuple[int, ...] = ()  # the seats that were taken after the start
    worst_busts: tuple[int, ...] = ()  # by seat; a game that began before format 4 has none


class Ready(Struct, frozen=True):
    seat: int
    until: int


class OnBreak(Struct, frozen=True, omit_defaults=True, tag="break"):
    """A game that is suspended exactly as it stood. It has no timer, and does not occupy its channel."""

    playing: Playing
    closes: int
    why: Literal["asked", "idle", "replaced"]
    ready: tuple[Ready, ...] = ()  # who has pressed Resume
    called_at: int = 0  # when the others were last pinged

    @property
    def game(self) -> Game:
        return self.playing.game


class RatingChange(Struct, frozen=True):
    seat: int
    before: int
    after: int


class Finished(Struct, frozen=True, omit_defaults=True, tag="finished"):
    game: Game
    why: Closing | None = None  # set if it was cut short
    ratings: tuple[RatingChange, ...] = ()
    after_break: bool = False  # whether it was closed, unplayed, while on a break
    page: int = 1


class Record(Struct, frozen=True, omit_defaults=True):
    """A finished turn, with what its message needs to describe it."""

    turn: Turn
    seat: Seat
    farkles: int  # in the game so far
    went_out: bool = False
    lead: int = 0  # over the best of the others, afterwards; all at once, it follows the rest of the round
    beaten: bool = False  # whether it was their last turn, and someone else is sure to finish above them
    forced: bool = False  # a bust with no bank to take instead
    too_many: bool = False  # a bust that scored, but only past an exact finish
    cheer: Cheer | None = None
    worst: bool = False  # a bust that is known to be their worst of the game
    chance: float = 0.0  # for a bust, the chance that its throw had of being one
    went_away: bool = False
    page: int = 0  # on which it was played
    took_lead: bool = False  # whether this bank made them the leader
    yelled: bool = False  # whether a round's card has yells to load for this bust


class Pick(Struct, frozen=True):
    """The dice that a seat has tapped in an all-at-once game. `since` is the step of the throw that they belong to."""

    seat: int
    since: int
    held: tuple[int, ...]


class Layout(NamedTuple):
    """How a table is laid out in a chat."""

    has_pages: bool  # whether each page has a message of its own; if not, one message is edited throughout
    notifies: bool  # whether it may ping people, and post lines that call them
    is_public: bool  # whether anyone but its host sees it


PAGES = Layout(has_pages=True, notifies=True, is_public=True)
ONE_MESSAGE = Layout(has_pages=False, notifies=False, is_public=True)
PRIVATE_BOARD = Layout(has_pages=False, notifies=False, is_public=False)


class Table(Struct, frozen=True, omit_defaults=True):
    id: int
    venue: Venue = field(name="place")
    host: int
    players: tuple[Player, ...]  # in seat order
    dice: OwnKey | ContestKey
    phase: Lobby | Cancelled | Playing | OnBreak | Finished
    options: Options = Options()
    origin: Named | None = None  # the set that the host began from
    contest: ContestRef | None = None
    barred: tuple[int, ...] = ()  # the users who were kicked from the lobby
    records: tuple[Record, ...] = ()  # of the last few pages
    picks: tuple[Pick, ...] = ()  # in a game all at once, where dice are tapped in private
    series: int = 0  # for a rematch, the table that its chain began with
    active: int = 0  # when a person last acted
    host_active: int = 0  # in a lobby, when its host last pressed anything; if 0, `active` stands in
    deadline: int = 0
    credited: int = 0  # outages up to this time have been credited to the deadline
    version: int = 0
    reminded: bool = False  # whether the reminder for this deadline has been sent
    arrivals: int = 0  # how often an arrival has restarted a round's clock, which then needs a reminder of its own

    @property
    def game(self) -> Game | None:
        return None if isinstance(self.phase, (Lobby, Cancelled)) else self.phase.game

    @property
    def rules(self) -> Rules:
        return self.phase.rules if isinstance(self.phase, (Lobby, Cancelled)) else self.phase.game.rules

    @property
    def over(self) -> bool:
        return isinstance(self.phase, (Cancelled, Finished))

    @property
    def all_at_once(self) -> bool:
        return self.options.all_at_once and len(self.players) > 1

    @property
    def layout(self) -> Layout:
        if self.venue.private:
            return PRIVATE_BOARD
        return ONE_MESSAGE if self.options.quiet else PAGES

    @property
    def page(self) -> int:
        """Return the page that play has reached, even on a break or after the finish.

        In any other phase, return LOBBY.
        """
        if isinstance(self.phase, (Playing, Finished)):
            return self.phase.page
        if isinstance(self.phase, OnBreak):
            return self.phase.playing.page
        return LOBBY

    @property
    def seated(self) -> dict[int, int]:
        """The people who are still in, as user: seat."""
        game = self.game
        players = self.players
        seats = game.playing if game else range(len(players))
        return {players[seat].user: seat for seat in seats if players[seat].user}

    @property
    def users(self) -> set[int]:
        """Everyone whose id this table holds."""
        invited = self.phase.invited if isinstance(self.phase, Lobby) else ()
        return {self.host, *[player.user for player in self.players], *invited, *self.barred} - {0}

    @property
    def computers(self) -> list[Character]:
        return [player.computer for player in self.players if player.computer]

    @property
    def solo(self) -> bool:
        """Whether only one person sat down, alone or with computers."""
        return len(self.players) - len(self.computers) <= 1

    @property
    def ranked(self) -> bool:
        """Whether the game counts for ratings.

        It needs two people or more who were not kicked, in a server or group chat, with no hints or computers, and must
        never have gone on without someone after a break.
        """
        kicked = sum(seat.gone == "kicked" for seat in self.game.seats) if self.game else 0
        helped = self.options.hints or self.computers
        if self.game and self.game.short_handed:
            return False
        return self.venue.chat != "direct" and not helped and len(self.players) - kicked > 1

    @property
    def on_break(self) -> bool:
        return isinstance(self.phase, OnBreak)

    @property
    def next_people(self) -> list[int]:
        """The users who may move or, while a computer plays alone, the one who will be next."""
        if not isinstance(self.phase, Playing):
            return []
        game = self.phase.game
        to_come = [seat for seat in game.present if game.turns_left(seat) != 0]
        to_come.sort(key=lambda seat: (seat - game.turn.seat) % len(game.seats))
        seats = [seat for seat in game.movers if seat in to_come] or to_come[:1]
        return [self.players[seat].user for seat in seats]

    @property
    def computer_to_move(self) -> bool:
        phase = self.phase
        return isinstance(phase, Playing) and phase.game.computer_to_move is not None and not phase.game.paused


class Change(NamedTuple):
    """The result of a move: the next table, and the events to append to its log."""

    table: Table
    events: Sequence[Event] = ()


Transition = Callable[[Table], Change]  # a pure move, which may be retried; it refuses by raising a Refusal
