"""When a table next needs attention. Times are Unix seconds."""

from msgspec.structs import replace

from bot.table import breaks, ending, refusals, seats
from bot.table.table import Change, OnBreak, Playing, Table

DAY = 86_400
TIMER_SECONDS = {"fast": 45, "normal": 120, "day": DAY}
LOBBY_LIFETIME_SECONDS = 15 * 60
DAY_LOBBY_LIFETIME_SECONDS = 2 * DAY
PAUSE_TIMER_MULTIPLE = 2  # lengths of the timer
REMINDER_LEAD_SECONDS = 3 * 3600  # before a day runs out
REPLACEABLE_AFTER_SECONDS = 5 * 60
IGNORED_DELAY_SECONDS = 3  # a delay no longer than this, such as a routine reconnection, is not made up for
SHORT_OUTAGE_SECONDS = 60  # one no longer than this is made up for only where the deadline is near
NEAR_DEADLINE_SECONDS = 3600
COMPUTER_STALL_SECONDS = 30  # a computer's turn that has not moved for this long is started again


def is_timed(table: Table) -> bool:
    """Whether a turn or a pause is on the clock. Nobody waits for a lone person, so they never are."""
    if not isinstance(table.phase, Playing) or not table.options.timer:
        return False
    return not table.computer_to_move and len(table.seated) > 1


def is_paused(table: Table) -> bool:
    return isinstance(table.phase, Playing) and table.phase.game.paused


def is_day_turn(table: Table) -> bool:
    """Whether someone has a day for this turn, and so cannot be expected to be watching."""
    return table.options.timer == "day" and is_timed(table) and not is_paused(table)


def pings_in_plain_message(table: Table) -> bool:
    """Whether the next person is pinged by a plain line, since a phone's notification for a board has no text."""
    days = table.options.timer == "day" and len(table.seated) > 1 and not is_paused(table)
    return days and bool(table.next_people) and not table.options.quiet


def timeout_needs_a_press(table: Table) -> bool:
    """Whether a timeout could not be seen, and so is played only when another player presses the board."""
    return not table.venue.bot_can_post and is_timed(table)


def time_limit(table: Table) -> int:
    if not table.game:
        return DAY_LOBBY_LIFETIME_SECONDS if table.options.timer == "day" else LOBBY_LIFETIME_SECONDS
    if table.computer_to_move:
        return COMPUTER_STALL_SECONDS
    if not table.options.timer or not is_timed(table):
        return DAY
    return TIMER_SECONDS[table.options.timer] * (PAUSE_TIMER_MULTIPLE if is_paused(table) else 1)


def restart(table: Table, now: int) -> Table:
    deadline = table.phase.closes if isinstance(table.phase, OnBreak) else now + time_limit(table)
    return replace(table, deadline=deadline, reminded=False)


def after_change(before: Table, after: Table, now: int) -> Table:
    """Set the clock after a change. An untimed table lives on while it is used."""
    if _period(before) != _period(after) or (after.active != before.active and not is_timed(after)):
        return restart(after, now)
    return after


def _period(table: Table) -> tuple[str, object]:
    """Name what the clock is running for. Each period has its own time."""
    if not (game := table.game):
        return "lobby", table.options.timer
    if isinstance(table.phase, OnBreak):
        return "break", table.phase.closes
    if not is_timed(table):
        return "untimed", game.step
    if game.paused:
        return "pause", None
    return ("turn", table.page) if table.options.timer == "day" else ("throw", game.step)


def next_alarm(table: Table) -> int:
    """Give the time of the reminder if one is to come, and else the deadline."""
    if is_day_turn(table) and table.venue.bot_can_post and not (table.reminded or table.options.quiet):
        return table.deadline - REMINDER_LEAD_SECONDS
    return table.deadline


def remind(table: Table, now: int) -> Change:
    """Note that the reminder is being sent, unless a click or another process got there first."""
    if not next_alarm(table) <= now < table.deadline:
        raise refusals.ThrowOver
    return Change(replace(table, reminded=True))


def expire(table: Table, now: int) -> Change:
    """Act on the deadline, unless a click got there first."""
    if table.over or table.deadline > now or timeout_needs_a_press(table):
        return Change(table)
    if table.computer_to_move:
        return Change(restart(table, now))
    return seats.time_out(table) if is_timed(table) else ending.suspend_or_close(table, "idle")


def may_claim_timeout(table: Table, user: int, now: int) -> bool:
    """Whether this person's press on the board plays the mover's timeout, or ends the pause."""
    if not table.game or not timeout_needs_a_press(table) or table.deadline > now:
        return False
    return user in table.seated and (table.game.paused or table.seated[user] not in table.game.movers)


def can_ignore_outage(due: int, down_since: int, now: int) -> bool:
    """Whether an outage was too short to matter to something that is due so far ahead."""
    return 0 <= now - down_since <= SHORT_OUTAGE_SECONDS and due - now > NEAR_DEADLINE_SECONDS


def credit_outage(table: Table, down_since: int, now: int) -> Change:
    """Give back the time that an outage took, and at least a normal throw's worth."""
    if not table.over and table.active > now + SHORT_OUTAGE_SECONDS:
        return Change(_rewind(table, now))
    if table.over or table.on_break or can_ignore_outage(table.deadline, down_since, now):
        return Change(table)
    left = table.deadline - max(down_since, table.active, table.credited)
    if left < 0 and timeout_needs_a_press(table):  # their time had run out before it began
        return Change(table)
    left = min(max(left, TIMER_SECONDS["normal"]), time_limit(table))
    return Change(replace(table, deadline=max(table.deadline, now + left), credited=now))


def _rewind(table: Table, now: int) -> Table:
    """Start again from now the clock of a table that was last played, by a wrong clock, in the future."""
    table = replace(table, active=now, credited=now)
    if isinstance(table.phase, OnBreak):
        table = replace(
            table, phase=replace(table.phase, closes=now + breaks.BREAK_LIFETIME_SECONDS, ready=(), called_at=0)
        )
    return restart(table, now)


def credit_delay(table: Table, seconds: int, now: int, *, new_page: bool) -> Change:
    """Give back the time for which a board could not be seen: all that has run if it is new, else these seconds."""
    whole = now + time_limit(table)
    deadline = whole if new_page else min(table.deadline + seconds, whole)
    if not is_timed(table) or deadline - table.deadline <= IGNORED_DELAY_SECONDS:
        return Change(table)
    return Change(replace(table, deadline=deadline))


def is_replaceable(table: Table, now: int) -> bool:
    if timeout_needs_a_press(table):  # nobody has come to press it
        return now - table.deadline >= max(time_limit(table), REPLACEABLE_AFTER_SECONDS)
    if not table.game and table.options.timer == "day" and table.venue.parent:
        return False  # its thread is in nobody's way
    return len(table.seated) <= 1 and now - table.active >= REPLACEABLE_AFTER_SECONDS


def with_post_permission(table: Table, *, can_post: bool) -> Table:
    """Take a click's word for whether the bot may post here, and so for whether timeouts play by themselves."""
    if table.venue.private or can_post == table.venue.bot_can_post:
        return table
    return replace(table, venue=replace(table.venue, reach="channel" if can_post else "clicks"))
