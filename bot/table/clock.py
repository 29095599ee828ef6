"""A table's deadlines: turn timers, reminders, expiry and credit for outages. Times are Unix seconds."""

from msgspec.structs import replace

from bot.table import breaks, ending, refusals, seats
from bot.table.table import Change, OnBreak, Playing, Table

DAY = 86_400
TIMER_SECONDS = {"fast": 45, "normal": 120, "day": DAY}
STRAGGLER_SECONDS = 30
LOBBY_LIFETIME_SECONDS = 15 * 60
DAY_LOBBY_LIFETIME_SECONDS = 2 * DAY
PAUSE_TIMER_MULTIPLE = 2  # a pause lasts this many times as long as the turn timer
REMINDER_LEAD_SECONDS = 3 * 3600  # how long before a day game's deadline the reminder is sent
REPLACEABLE_AFTER_SECONDS = 5 * 60
IGNORED_DELAY_SECONDS = 3  # a delay no longer than this, such as a routine reconnection, is not made up for
SHORT_OUTAGE_SECONDS = 60  # an outage no longer than this is credited only if the deadline is near
NEAR_DEADLINE_SECONDS = 3600
COMPUTER_STALL_SECONDS = 30  # a computer's turn that has not moved for this long is started again


def is_timed(table: Table) -> bool:
    """Return whether a turn or a pause has a timer running.

    A computer's turn has none, and nor has a game with only one person, whom nobody waits for.
    """
    if not isinstance(table.phase, Playing) or not table.options.timer:
        return False
    return not table.computer_to_move and len(table.seated) > 1


def is_paused(table: Table) -> bool:
    return isinstance(table.phase, Playing) and table.phase.game.paused


def is_day_turn(table: Table) -> bool:
    """Return whether the mover has a whole day for this turn, and so cannot be expected to be watching."""
    return table.options.timer == "day" and is_timed(table) and not is_paused(table)


def waits_for_stragglers(table: Table) -> bool:
    """Return whether most of the people in a round have finished it, so that the rest have a short timer.

    That is never so in the first round, while they learn, nor with a day's timer.
    """
    game = table.game
    if not game or game.round == 1 or game.paused or table.options.timer == "day":
        return False
    turns = [turn for turn in game.turns if turn.seat in game.present]
    finished = [turn for turn in turns if turn.end]
    return len(finished) * 2 > len(turns)


def pings_in_plain_message(table: Table) -> bool:
    """Return whether the next people to move are pinged in a plain message, as in a day game that is not quiet.

    A phone's notification for a board has no text.
    """
    is_day_game = table.options.timer == "day" and len(table.seated) > 1
    if not is_day_game or is_paused(table) or not table.layout.notifies:
        return False
    return bool(table.next_people)


def timeout_needs_a_press(table: Table) -> bool:
    """Return whether a timer is running where the bot cannot post.

    Nobody could see a timeout there, so it is played only when another player presses the board.
    """
    return not table.venue.bot_can_post and is_timed(table)


def time_limit(table: Table) -> int:
    """Return the seconds that the table may wait in its present state before its deadline."""
    if not table.game:
        return DAY_LOBBY_LIFETIME_SECONDS if table.options.timer == "day" else LOBBY_LIFETIME_SECONDS
    if table.computer_to_move:
        return COMPUTER_STALL_SECONDS
    if not table.options.timer or not is_timed(table):
        return DAY
    if waits_for_stragglers(table):
        return STRAGGLER_SECONDS
    return TIMER_SECONDS[table.options.timer] * (PAUSE_TIMER_MULTIPLE if is_paused(table) else 1)


def restart(table: Table, now: int) -> Table:
    """Return the table with a full time limit from `now`, and no reminder sent. A break keeps its closing time."""
    deadline = table.phase.closes if isinstance(table.phase, OnBreak) else now + time_limit(table)
    return replace(table, deadline=deadline, reminded=False)


def after_change(before: Table, after: Table, now: int) -> Table:
    """Return the table `after`, with its clock restarted if the change calls for that.

    The clock restarts for a new throw, turn, pause or phase, when someone arrives in a round, and whenever a person
    acts at an untimed table.
    """
    if _someone_arrived_in_round(before, after):
        return restart(replace(after, arrivals=after.arrivals + 1), now)
    new_period = _period(before) != _period(after)
    used_while_untimed = after.active != before.active and not is_timed(after)
    if new_period or used_while_untimed:
        return restart(after, now)
    return after


def _someone_arrived_in_round(before: Table, after: Table) -> bool:
    """Return whether someone has joined an all-at-once game or come back to it, and has a turn to play."""
    if not (before.game and after.game and after.all_at_once):
        return False
    arrived = [seat for seat in after.game.present if seat not in before.game.present]
    return any(seat in after.game.movers for seat in arrived)


def _period(table: Table) -> tuple[str, object]:
    """Return a value that changes whenever the table's clock must restart."""
    if not (game := table.game):
        return "lobby", table.options.timer
    if isinstance(table.phase, OnBreak):
        return "break", table.phase.closes
    if not is_timed(table):
        return "untimed", game.step
    if game.paused:
        return "pause", None
    if table.options.timer == "day":
        return "turn", table.page
    return "stragglers" if waits_for_stragglers(table) else "throw", game.step


def next_alarm(table: Table) -> int:
    """Return the time of the turn's reminder if one is still to be sent, or else the table's deadline."""
    if is_day_turn(table) and table.venue.bot_can_post and table.layout.notifies and not table.reminded:
        return table.deadline - REMINDER_LEAD_SECONDS
    return table.deadline


def remind(table: Table, now: int) -> Change:
    """Mark the turn's reminder as sent, or raise ThrowOver if no reminder is due at `now`."""
    if not next_alarm(table) <= now < table.deadline:
        raise refusals.ThrowOver
    return Change(replace(table, reminded=True))


def expire(table: Table, now: int) -> Change:
    """Act on a deadline that has passed: time the mover out, or suspend or close an idle table.

    A stalled computer's clock is restarted. The table is unchanged if it is over, its deadline is still ahead, or its
    timeout needs a press.
    """
    if table.over or table.deadline > now or timeout_needs_a_press(table):
        return Change(table)
    if table.computer_to_move:
        return Change(restart(table, now))
    return seats.time_out(table) if is_timed(table) else ending.suspend_or_close(table, "idle")


def may_claim_timeout(table: Table, user: int, now: int) -> bool:
    """Return whether this user's press on the board plays an overdue timeout, where the bot cannot post by itself.

    The user must be seated, and either not be a mover or be waiting out a pause.
    """
    if not table.game or not timeout_needs_a_press(table) or table.deadline > now:
        return False
    return user in table.seated and (table.game.paused or table.seated[user] not in table.game.movers)


def can_ignore_outage(due: int, down_since: int, now: int) -> bool:
    """Return whether the outage from `down_since` to `now` was short, and the time `due` is still far off."""
    return 0 <= now - down_since <= SHORT_OUTAGE_SECONDS and due - now > NEAR_DEADLINE_SECONDS


def credit_outage(table: Table, down_since: int, now: int) -> Change:
    """Extend the deadline to restore the time that was left when an outage began.

    At least a normal timer's worth is restored, up to the table's time limit. A table that was last played in the
    future, by a wrong clock, has its clock restarted instead.
    """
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
    """Restart the clock of a table whose times are in the future, because the machine's clock was wrong."""
    table = replace(table, active=now, credited=now)
    if isinstance(table.phase, OnBreak):
        table = replace(
            table, phase=replace(table.phase, closes=now + breaks.BREAK_LIFETIME_SECONDS, ready=(), called_at=0)
        )
    return restart(table, now)


def credit_delay(table: Table, seconds: int, now: int, *, new_page: bool) -> Change:
    """Extend a running timer to make up for a board that was slow to appear.

    A new page gets the full time limit from `now`, and an edit gets `seconds` more, up to that limit. A very small
    extension is ignored.
    """
    whole = now + time_limit(table)
    deadline = whole if new_page else min(table.deadline + seconds, whole)
    if not is_timed(table) or deadline - table.deadline <= IGNORED_DELAY_SECONDS:
        return Change(table)
    return Change(replace(table, deadline=deadline))


def is_replaceable(table: Table, now: int) -> bool:
    """Return whether the table is idle enough for a new game to take its channel."""
    if timeout_needs_a_press(table):  # nobody has come to press it
        return now - table.deadline >= max(time_limit(table), REPLACEABLE_AFTER_SECONDS)
    if not table.game and table.options.timer == "day" and table.venue.parent:
        return False  # its thread is in nobody's way
    return len(table.seated) <= 1 and now - table.active >= REPLACEABLE_AFTER_SECONDS


def with_post_permission(table: Table, *, can_post: bool) -> Table:
    """Return the table with its venue updated to say whether the bot may post there. A private table is unchanged."""
    if table.venue.private or can_post == table.venue.bot_can_post:
        return table
    return replace(table, venue=replace(table.venue, reach="channel" if can_post else "clicks"))
