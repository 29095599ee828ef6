"""When a table next needs attention. Times are Unix seconds."""

from bot.table.table import Table

DAY = 86_400
TIMERS = {"fast": 45, "normal": 120, "day": DAY}
LOBBY_LIFE = 15 * 60
REPLACEABLE_AFTER = 5 * 60
COMPUTER_STALL = 30  # a computer's turn that has not moved for this long is started again


def timed(table: Table) -> bool:
    """Whether the player to move is on the clock. Nobody waits for a lone person, so they never are."""
    return bool(table.game and table.timer and len(table.seated) > 1 and not table.computer_to_move)


def allowance(table: Table) -> int:
    if not table.game:
        return LOBBY_LIFE
    if table.computer_to_move:
        return COMPUTER_STALL
    return TIMERS[table.timer] if table.timer and timed(table) else DAY


def wind(table: Table, now: int) -> None:
    table.deadline = now + allowance(table)


def make_up(table: Table, down_since: int, now: int) -> None:
    """Give back the time that an outage took, and at least a normal throw's worth."""
    full = allowance(table)
    left = min(max(table.deadline - down_since, TIMERS["normal"]), full)
    table.deadline = max(table.deadline, now + left)


def replaceable(table: Table, now: int) -> bool:
    return len(table.seated) <= 1 and now - table.active >= REPLACEABLE_AFTER
