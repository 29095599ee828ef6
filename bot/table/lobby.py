"""The host's moves in a lobby."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.game import events as e
from bot.game.replay import begin
from bot.game.rules import SIX_DICE, Named, Rules
from bot.table import checks, seats
from bot.table.refusals import PlayerLeft
from bot.table.table import Change, Player, Playing, Table, Timer


def set_rules(table: Table, user: int, rules: Rules) -> Change:
    """Take the host's edits. The combinations that going down to five dice dropped come back with the sixth."""
    lobby = checks.require_host(table, user)
    with_six = lobby.rules if rules.dice < lobby.rules.dice else lobby.with_six
    if with_six and rules.dice > lobby.rules.dice:
        rules = replace(rules, **{name: getattr(with_six, name) for name in SIX_DICE})
    return Change(replace(table, phase=replace(lobby, rules=rules, with_six=with_six)))


def begin_from(table: Table, user: int, origin: Named) -> Change:
    lobby = replace(checks.require_host(table, user), rules=origin.rules, with_six=None)
    return Change(replace(table, phase=lobby, origin=origin))


def set_hints(table: Table, user: int, *, hints: bool) -> Change:
    checks.require_host(table, user)
    return Change(replace(table, options=replace(table.options, hints=hints)))


def set_timer(table: Table, user: int, timer: Timer) -> Change:
    checks.require_host(table, user)
    return Change(replace(table, options=replace(table.options, timer=timer)))


def set_language(table: Table, user: int, language: str) -> Change:
    checks.require_host(table, user)
    venue = replace(table.venue, language=language)
    options = replace(table.options, language=language)
    return Change(replace(table, venue=venue, options=options))


def set_first(table: Table, user: int, handle: str | None) -> Change:
    """Choose who begins, or with None leave it to chance."""
    lobby = checks.require_host(table, user)
    return Change(replace(table, phase=replace(lobby, first=None if handle is None else _seat(table, handle))))


def add_computer(table: Table, user: int, character: e.Character, names: Iterable[str]) -> Change:
    """Seat a computer under the first of these names that is free."""
    checks.require_host(table, user)
    taken = {player.name for player in table.players}
    return seats.join(table, Player(0, next(name for name in names if name not in taken), character))


def remove_computer(table: Table, user: int, handle: str) -> Change:
    checks.require_host(table, user)
    return Change(seats.unseat(table, _seat(table, handle)))


def start(table: Table, user: int, salt: str, lot: int, *, anyway: bool = False) -> Change:
    """Start the game. `lot` is a large random number, which picks who begins unless the host has."""
    lobby = checks.require_host(table, user)
    if lobby.invited and not anyway:
        return Change(replace(table, phase=replace(lobby, asking=True)))
    first = lot % len(table.players) if lobby.first is None else lobby.first
    started = e.Started(lobby.rules, tuple(player.computer for player in table.players), first, absence="away")
    return Change(replace(table, phase=Playing(begin(started)), dice=replace(table.dice, salt=salt)), [started])


def handle_of(player: Player) -> str:
    """Name a player for a menu. Seats shift as people leave, so their numbers would not do."""
    return str(player.user or player.name)


def _seat(table: Table, handle: str) -> int:
    for seat, player in enumerate(table.players):
        if handle == handle_of(player):
            return seat
    raise PlayerLeft
