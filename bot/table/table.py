"""The state of one table, which is what the store keeps as a snapshot."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.game.events import Character
from bot.game.rules import Rules
from bot.game.state import Game, Seat, Turn

Timer = Literal["fast", "normal", "day"]
Closing = Literal["cancelled", "expired", "ended", "replaced", "lost"]
FORGOTTEN = "A former player"
LOBBY, END = 0, -1  # pages; each turn is a page between them


class Player(Struct, omit_defaults=True):
    """Who sits in a seat. A computer, and a person who asked to be forgotten, has user 0."""

    user: int
    name: str
    computer: Character | None = None
    rating: tuple[int, int] | None = None  # before and after this game


class Record(Struct, frozen=True, omit_defaults=True):
    """A finished turn, as the channel is told of it."""

    turn: Turn
    seat: Seat
    farkles: int  # in the game so far
    last_turn: bool = False
    went_out: bool = False


class Table(Struct, omit_defaults=True):
    id: int
    guild: int  # 0 in a direct message
    channel: int
    host: int
    players: list[Player]  # in seat order
    rules: Rules
    secret: str
    salt: str = ""
    timer: Timer | None = "normal"
    quiet: bool = False
    hints: bool = False
    first: int | None = None  # the seat chosen to begin
    editing: bool = False
    invited: list[int] = field(default_factory=list)
    barred: list[int] = field(default_factory=list)
    agreed: list[int] = field(default_factory=list)  # seats that want to end the game
    game: Game | None = None
    held: tuple[int, ...] = ()
    closed: Closing | None = None
    active: int = 0  # when a person last acted
    deadline: int = 0
    message: int = 0
    shown: int | None = None  # the page that the message shows
    untold: list[Record] = field(default_factory=list)  # in quiet mode, the turn that heads the board
    version: int = 0

    @property
    def over(self) -> bool:
        return self.game.over if self.game else self.closed is not None

    @property
    def page(self) -> int:
        if self.over:
            return END
        return 1 + sum(seat.turns for seat in self.game.seats) if self.game else LOBBY

    @property
    def seated(self) -> dict[int, int]:
        """The people who are still in, as user: seat."""
        seats = self.game.playing if self.game else range(len(self.players))
        return {self.players[seat].user: seat for seat in seats if self.players[seat].user}

    @property
    def users(self) -> set[int]:
        """Everyone whose id this table holds."""
        return {self.host, *(player.user for player in self.players), *self.invited, *self.barred} - {0}

    @property
    def computers(self) -> list[Character]:
        return [player.computer for player in self.players if player.computer]

    @property
    def solo(self) -> bool:
        """Whether only one person sat down, alone or with computers."""
        return len(self.players) - len(self.computers) <= 1

    @property
    def hints_on(self) -> bool:
        return self.hints or self.solo

    @property
    def ranked(self) -> bool:
        kicked = sum(seat.gone == "kicked" for seat in self.game.seats) if self.game else 0
        return bool(self.guild) and not (self.hints or self.computers) and len(self.players) - kicked > 1

    @property
    def computer_to_move(self) -> bool:
        return bool(self.game and not self.over and self.game.mover.computer)

    def copy(self) -> "Table":
        """Give a table that can be changed without changing this one."""
        lists = {name: [*getattr(self, name)] for name in ("invited", "barred", "agreed", "untold")}
        return replace(self, players=[*map(replace, self.players)], **lists)

    def clicked_on(self, message: int) -> None:
        """A current button proves that its message is the board, even if a crash kept that from being saved."""
        replaced = message < self.message  # ids rise with time
        if not replaced or (self.shown != self.page and not self.quiet):
            self.posted(self, message)

    def posted(self, sent: "Table", message: int) -> None:
        """Note that a message shows this table as it was when `sent`. It may have moved on since."""
        if not self.quiet:
            self.untold = [record for record in self.untold if record not in sent.untold]
        if (self.message, self.shown) == (sent.message, sent.shown):  # else a click has found the board already
            self.message, self.shown = message, sent.page
