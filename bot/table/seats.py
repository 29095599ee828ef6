"""Joining, leaving, being kicked and timing out, in a lobby or a game."""

from msgspec.structs import replace

from bot.game import engine
from bot.game.dice import Thrower
from bot.game.events import Banked, Departure, Ended, Event
from bot.table import breaks, checks, ending, pages, play, refusals
from bot.table.table import Change, Lobby, OnBreak, Player, Playing, Table

MIN_CROWD_SIZE = 3  # with this many people present, one missed turn makes a player away
MAX_ACTIVE_GAMES = 25  # tables and races, for one person


def join(table: Table, player: Player) -> Change:
    """Seat a player in a lobby, or as a latecomer in a game. Raise a Refusal if they may not join."""
    checks.require_may_join(table, player.user)
    table = replace(table, players=(*table.players, player))
    if isinstance(playing := table.phase, Playing):
        latecomers = (*playing.latecomers, len(playing.game.seats))
        return _arrive(replace(table, phase=replace(playing, latecomers=latecomers)), engine.join(playing.game))
    lobby = checks.in_lobby(table)
    if player.user and player.user == lobby.to_begin:
        table = replace(table, phase=replace(lobby, first=len(table.players) - 1))
    return Change(uninvite(table, player.user))


def come_back(table: Table, user: int) -> Change:
    """Bring a user who is away back into the game, or raise a Refusal if they are not away."""
    game = checks.in_play(table).game
    seat = table.seated.get(user)
    if seat is None:
        raise refusals.NotSeated
    if seat not in game.awaited:
        raise refusals.NotAway
    return _arrive(table, engine.come_back(game, seat))


def roll_in_round(table: Table, user: int, step: int, throw: Thrower) -> Change:
    """Roll on a round's shared card. Someone who is away comes back first, and rolls if they then have a move."""
    seat = table.seated.get(user)
    if seat not in checks.in_play(table).game.away:
        return play.roll_best(table, user, step, throw)
    back = come_back(table, user)
    phase = back.table.phase
    if not isinstance(phase, Playing) or seat not in phase.game.movers or phase.game.seen_by(seat).turn.throws:
        return back
    table, events = play.roll_best(back.table, user, phase.game.step, throw)
    return Change(table, [*back.events, *events])


def leave(table: Table, user: int) -> Change:
    """Remove a user from the table at their own request. Raise NothingToLeave if they have no seat."""
    if user not in table.seated:
        raise refusals.NothingToLeave
    return _depart(table, user, "left")


def kick(table: Table, by: int, user: int, *, moderator: bool) -> Change:
    """Remove `user` at the request of the user `by`. Someone who is kicked from a lobby cannot rejoin it.

    Raise a Refusal if `by` may not kick them or names themselves, or if `user` has no seat.
    """
    if not may_kick(table, by, user, moderator=moderator):
        raise refusals.MayNotKick
    if by == user:
        raise refusals.KickingYourself
    if user not in table.seated:
        raise refusals.NobodyToKick
    if not table.game:
        table = replace(table, barred=(*table.barred, user))
    return _depart(table, user, "kicked")


def may_kick(table: Table, by: int, user: int, *, moderator: bool) -> bool:
    return moderator or (by == table.host and _host_may_kick(table, user))


def _host_may_kick(table: Table, user: int) -> bool:
    """Return whether the host may kick this user: anyone in a lobby, or a latecomer before their second turn."""
    playing = table.phase.playing if isinstance(table.phase, OnBreak) else table.phase
    if not isinstance(playing, Playing) or user not in table.seated:
        return True
    seat = table.seated[user]
    turns_begun = playing.game.seats[seat].turns
    if seat in playing.game.movers:
        turns_begun += 1
    return seat in playing.latecomers and turns_begun < 2


def time_out(table: Table) -> Change:
    """Finish the turns of those who have run out of time, or end a pause that has run out.

    If nobody is playing any more and someone has banked, the game takes a break instead of ending.
    """
    game = checks.in_play(table).game
    only_chance = len(game.present) >= MIN_CROWD_SIZE and table.options.timer != "day"
    events = engine.time_out(game, only_chance=only_chance)
    scored = game.anyone_banked or any(isinstance(event, Banked) for event in events)
    if events[-1] == Ended(None) and scored:  # nobody is playing
        return breaks.begin(table, "idle")
    return _after_departure(play.advance(table, events))


def end_pause(table: Table, user: int, now: int) -> Change:
    """End a pause that has run out, at a seated user's press. This is for channels where the bot cannot post.

    Raise a Refusal if the game is not paused, the user has no seat or the pause has time left.
    """
    if not checks.in_play(table).game.paused:
        raise refusals.ThrowOver
    if user not in table.seated:
        raise refusals.NotSeated
    if table.deadline > now:
        raise refusals.Paused
    return time_out(table)


def rename(table: Table, player: Player) -> Table:
    """Return the table with this player in place of the one with the same user id, to update their name."""
    if player in table.players:
        return table
    return replace(table, players=tuple(player if each.user == player.user else each for each in table.players))


def leave_unnamed(table: Table, user: int) -> Change:
    """Leave, and drop the person's name in the same move, since it may end the game and so post its result."""
    return leave(rename(table, Player(user, "")), user)


def forget(table: Table, user: int) -> Change:
    """Remove a person's id and name from the table."""
    players = tuple(Player(0, "") if player.user == user else player for player in table.players)
    barred = tuple(other for other in table.barred if other != user)
    host = 0 if table.host == user else table.host
    return Change(replace(uninvite(table, user), players=players, barred=barred, host=host))


def unseat(table: Table, seat: int) -> Table:
    """Remove a seat from a lobby, and adjust the choice of who begins to match."""
    lobby = checks.in_lobby(table)
    first = lobby.first
    if first is not None and first >= seat:
        first = None if first == seat else first - 1
    return replace(table, players=table.players[:seat] + table.players[seat + 1 :], phase=replace(lobby, first=first))


def _arrive(table: Table, events: list[Event]) -> Change:
    """Apply the events of someone's joining or coming back. If they end a pause, the turn moves to a new page."""
    after = play.advance(table, events).table
    if checks.in_play(table).game.paused and isinstance(after.phase, Playing) and not after.phase.game.paused:
        after = pages.move_to_new_page(after)
    return Change(after, events)


def _depart(table: Table, user: int, how: Departure) -> Change:
    """Remove a seated user from a lobby, a game or a break. A lobby with no people left is cancelled."""
    seat = table.seated[user]
    if isinstance(pause := table.phase, OnBreak):
        table, events = _depart(replace(table, phase=pause.playing), user, how)
        if isinstance(table.phase, Playing):
            table = replace(table, phase=replace(pause, playing=table.phase))
        return Change(table, events)
    if table.game:
        return _after_departure(play.advance(table, engine.leave(checks.in_play(table).game, seat, how)))
    table = _pass_host(unseat(table, seat))
    return Change(table) if table.seated else ending.close(table, "cancelled")


def _after_departure(change: Change) -> Change:
    """Pass on the host's role if the host has gone, and carry out a vote that has now passed."""
    table, events = ending.count_votes(_pass_host(change.table))
    return Change(table, [*change.events, *events])


def _pass_host(table: Table) -> Table:
    """Make the first seated person the host, if the host is no longer seated."""
    seated = table.seated
    return table if table.host in seated else replace(table, host=next(iter(seated), table.host), host_active=0)


def uninvite(table: Table, user: int) -> Table:
    """Return the table with the user neither invited nor chosen to begin.

    A table that is not a lobby is returned unchanged.
    """
    if not isinstance(lobby := table.phase, Lobby):
        return table
    invited = tuple(other for other in lobby.invited if other != user)
    to_begin = 0 if lobby.to_begin == user else lobby.to_begin
    return replace(table, phase=replace(lobby, invited=invited, to_begin=to_begin))
