"""Reading the snapshots of format 1, in which a table was one flat record."""

import msgspec
from msgspec import Struct

from bot.game.events import Character
from bot.game.rules import Rules
from bot.game.state import Game
from bot.table import table as new
from bot.table.keys import OwnKey

_FORGOTTEN = "A former player"


class _Player(Struct):
    user: int
    name: str
    computer: Character | None = None
    rating: tuple[int, int] | None = None


class _Table(Struct):
    id: int
    guild: int
    channel: int
    host: int
    players: list[_Player]
    rules: Rules
    secret: str
    salt: str = ""
    timer: new.Timer | None = "normal"
    quiet: bool = False
    hints: bool = False
    first: int | None = None
    invited: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()
    agreed: tuple[int, ...] = ()
    game: Game | None = None
    held: tuple[int, ...] = ()
    closed: new.Closing | None = None
    active: int = 0
    deadline: int = 0
    version: int = 0


def read(snapshot: str) -> new.Table:
    """Decode a format 1 snapshot as a Table, without the pages and records, which format_3.py adds."""
    old = msgspec.json.decode(snapshot, type=_Table)
    return new.Table(
        id=old.id,
        venue=new.Venue(old.guild, old.channel),
        host=old.host,
        players=tuple(map(_player, old.players)),
        dice=OwnKey(old.secret, old.salt),
        phase=_phase(old),
        options=new.Options(old.timer, old.quiet, old.hints),
        barred=old.barred,
        active=old.active,
        deadline=old.deadline,
        version=old.version,
    )


def _player(old: _Player) -> new.Player:
    forgotten = not old.user and old.name == _FORGOTTEN
    return new.Player(old.user, "" if forgotten else old.name, old.computer)


def _phase(old: _Table) -> new.Lobby | new.Cancelled | new.Playing | new.Finished:
    if not old.game:
        if old.closed:
            return new.Cancelled(old.rules, old.closed)
        return new.Lobby(old.rules, old.first, old.invited)
    if not old.game.over:
        return new.Playing(old.game, old.held, old.agreed)
    ratings = [new.RatingChange(seat, *player.rating) for seat, player in enumerate(old.players) if player.rating]
    return new.Finished(old.game, old.closed, tuple(ratings))
