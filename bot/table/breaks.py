"""Suspending a game for a break, and resuming it."""

from typing import Literal

from msgspec.structs import replace

from bot.game import engine
from bot.game.events import Event
from bot.table import checks, pages, play, refusals
from bot.table.table import Change, OnBreak, Ready, Table, Timer

DAY = 86_400
BREAK_LIFETIME_SECONDS = 30 * DAY  # from the last move
READY_SECONDS = 15 * 60
DAY_GAME_READY_SECONDS = 2 * DAY
MAX_SOLO_BREAKS = 5  # breaks that a person keeps from games alone or against computers


def begin(table: Table, why: Literal["asked", "idle", "replaced"]) -> Change:
    """Suspend the game for a break.

    Everyone who is away comes back first, so that a break which is never resumed costs nobody a loss.
    """
    events: list[Event] = []
    game = checks.in_play(table).game
    # Whoever waited through a pause must come back first. Seats with a turn come next, or their round could end
    # without them.
    for seat in sorted(game.awaited, key=lambda seat: (seat in game.away, not game.turn_of(seat))):
        table, came_back = play.advance(table, engine.come_back(checks.in_play(table).game, seat))
        events += came_back
    playing = replace(checks.in_play(table), agreed=(), lapsed=False)
    return Change(replace(table, phase=OnBreak(playing, table.active + BREAK_LIFETIME_SECONDS, why)), events)


def ready_seats(on_break: OnBreak, now: int) -> list[int]:
    """List the seats of the people who have pressed Resume, and whose press has not expired."""
    return [each.seat for each in on_break.ready if each.until > now and each.seat in on_break.game.people]


def unready_seats(on_break: OnBreak, now: int) -> list[int]:
    """List the seats of the people who have not pressed Resume, or whose press has expired."""
    return [seat for seat in on_break.game.people if seat not in ready_seats(on_break, now)]


def may_resume_without_unready(on_break: OnBreak, now: int) -> bool:
    """Return whether some people are ready and some are not, and two seats or more could play without the latter."""
    absent = unready_seats(on_break, now)
    would_play = len(on_break.game.playing) - len(absent)
    return bool(absent and ready_seats(on_break, now)) and would_play >= 2


def mark_ready(table: Table, user: int, now: int) -> Change:
    """Record that a seated user has pressed Resume, and keep the break open until that press expires.

    Raise a Refusal if the game is not on a break or the user has no seat.
    """
    on_break = checks.on_break(table)
    if user not in table.seated:
        raise refusals.NotSeated
    seat = table.seated[user]
    until = now + (DAY_GAME_READY_SECONDS if table.options.timer == "day" else READY_SECONDS)
    others = (each for each in on_break.ready if each.seat != seat and each.until > now)
    ready = (*others, Ready(seat, until))
    return Change(replace(table, phase=replace(on_break, ready=ready, closes=max(on_break.closes, until))))


def mark_unready_pinged(table: Table, now: int) -> Change:
    """Record now as the time at which the people who are not ready were pinged.

    The table is unchanged if everyone is ready, the game is quiet, or they were pinged within the last day.
    """
    on_break = checks.on_break(table)
    if not unready_seats(on_break, now) or now - on_break.called_at < DAY or not table.layout.notifies:
        return Change(table)
    return Change(replace(table, phase=replace(on_break, called_at=now)))


def resume(table: Table, now: int) -> Change:
    """End the break on a new page, marking as away whoever is not ready. Raise TooFewReady if too few would play."""
    on_break = checks.on_break(table)
    absent = unready_seats(on_break, now)
    if absent and not may_resume_without_unready(on_break, now):
        raise refusals.TooFewReady
    table = pages.move_to_new_page(replace(table, phase=on_break.playing))
    events: list[Event] = []
    for seat in sorted(absent, key=on_break.game.movers.count):  # the movers last, whose turns then pass
        table, went_on = play.advance(table, engine.go_on_without(checks.in_play(table).game, seat))
        events += went_on
    return Change(table, events)


def set_timer(table: Table, user: int, timer: Timer) -> Change:
    """Let the host change the timer during a break. Everyone who had pressed Resume must then press it again.

    Raise a Refusal if the game is not on a break or the user is not the host.
    """
    on_break = checks.on_break(table)
    if user != table.host:
        raise refusals.NotHostOfBreak
    if timer == table.options.timer:
        return Change(table)
    return Change(replace(table, phase=replace(on_break, ready=()), options=replace(table.options, timer=timer)))
