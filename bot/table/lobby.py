"""The moves in a lobby, most of which only its host may make."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.game import events as e
from bot.game.replay import begin
from bot.game.rules import SIX_DICE, Named, Rules
from bot.game.state import MAX_SEATS
from bot.table import checks, clock, seats
from bot.table.refusals import PlayerLeft
from bot.table.table import Change, Lobby, Player, Playing, Table, Timer

HOST_IDLE_SECONDS = 5 * 60


def set_rules(table: Table, user: int, rules: Rules) -> Change:
    """Set the lobby's rules, as its host. Going back from five dice to six restores the combinations that need six."""
    lobby = checks.require_host(table, user)
    with_six = lobby.rules if rules.dice < lobby.rules.dice else lobby.with_six
    if with_six and rules.dice > lobby.rules.dice:
        rules = replace(rules, **{name: getattr(with_six, name) for name in SIX_DICE})
    return Change(replace(table, phase=replace(lobby, rules=rules, with_six=with_six)))


def set_origin(table: Table, user: int, origin: Named) -> Change:
    """Replace the lobby's rules with a preset or a saved set, and remember that they began from it."""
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
    """Choose who begins, by the player's handle from `handle_of`. None leaves it to chance."""
    lobby = checks.require_host(table, user)
    lobby = replace(lobby, first=None if handle is None else _seat(table, handle), to_begin=0)
    return Change(replace(table, phase=lobby, options=replace(table.options, first_chosen=True)))


def add_computer(table: Table, user: int, character: e.Character, names: Iterable[str]) -> Change:
    """Seat a computer under the first of these names that is free."""
    checks.require_host(table, user)
    taken = {player.name for player in table.players}
    free_name = next(name for name in names if name not in taken)
    return seats.join(table, Player(0, free_name, character))


def remove_computer(table: Table, user: int, handle: str) -> Change:
    checks.require_host(table, user)
    return Change(seats.unseat(table, _seat(table, handle)))


def decline(table: Table, user: int) -> Change:
    """Turn down a user's invitation, so that the lobby stops waiting for them. They may still join."""
    checks.in_lobby(table)
    return Change(seats.uninvite(table, user))


def record_press(table: Table, user: int, now: int) -> Table:
    """Return the table with the time of its host's last press up to date. Only a lobby keeps that time."""
    if not isinstance(table.phase, Lobby):
        return table
    return replace(table, host_active=now if user == table.host else _host_last_pressed(table))


def may_start(table: Table, user: int, now: int) -> bool:
    """Return whether this user may start the lobby: its host, or anyone seated once the host has been idle."""
    limit = clock.DAY if table.options.timer == "day" else HOST_IDLE_SECONDS
    host_is_idle = now - _host_last_pressed(table) >= limit
    return user == table.host or (user in table.seated and host_is_idle)


def _host_last_pressed(table: Table) -> int:
    return table.host_active or table.active


def take_over(table: Table, user: int, now: int) -> Table:
    """Return the lobby with this user as its host if they may start it, and otherwise unchanged."""
    checks.in_lobby(table)
    return replace(table, host=user, host_active=now) if may_start(table, user, now) else table


def start(
    table: Table, user: int, salt: str, lot: int, *, anyway: bool = False, all_at_once: bool | None = None
) -> Change:
    """Start the game, as its host.

    `lot` is a large random number, which picks who begins unless the host has. If invited people have not joined, the
    lobby only asks the host whether to start, unless `anyway` is set.
    """
    lobby = checks.require_host(table, user)
    if all_at_once is not None:
        table = replace(table, options=replace(table.options, all_at_once=all_at_once))
    if lobby.invited and not anyway:
        return Change(replace(table, phase=replace(lobby, asking=True)))
    first = lot % len(table.players) if lobby.first is None else lobby.first
    options = replace(table.options, first_chosen=table.options.first_chosen and lobby.first is not None)
    rules = lobby.rules
    if table.all_at_once:
        rules = replace(rules, piggyback=False)
        options = replace(options, hints=False, first_chosen=False)
    characters = tuple(player.computer for player in table.players)
    all_at_once = table.all_at_once
    started = e.Started(rules, characters, first, absence="away", all_at_once=all_at_once, runner_up_last=all_at_once)
    playing = Playing(begin(started), worst_busts=(0,) * MAX_SEATS)
    dice = replace(table.dice, salt=salt)
    return Change(replace(table, phase=playing, options=options, dice=dice, host_active=0), [started])


def rematch(new: Table, old: Table) -> Table:
    """Return the lobby `new`, which already seats its host and computers, set up as a rematch of `old`.

    It invites the other people, except any who were kicked. Whoever came last begins, unless the host chose who began
    the old game.
    """
    game = old.game
    if not game:
        return new
    kept = [seat for seat in game.standings if game.seats[seat].gone != "kicked"]
    users = [old.players[seat].user for seat in sorted(kept)]
    invited = tuple(user for user in users if user not in (0, new.host))
    seat = game.first if old.options.first_chosen or not kept else kept[-1]
    user = old.players[seat].user
    first = None
    if old.players[seat].computer:
        first = 1 + sum(bool(player.computer) for player in old.players[:seat])
    elif user == new.host:
        first = 0
    lobby = replace(checks.in_lobby(new), invited=invited, first=first, to_begin=user if user in invited else 0)
    return replace(new, phase=lobby, series=old.series or old.id)


def handle_of(player: Player) -> str:
    """Return a string that identifies a player in a menu.

    Seat numbers would not do, since they shift as people leave.
    """
    return str(player.user or player.name)


def _seat(table: Table, handle: str) -> int:
    """Return the seat of the player with this handle, or raise PlayerLeft if there is none."""
    for seat, player in enumerate(table.players):
        if handle == handle_of(player):
            return seat
    raise PlayerLeft
