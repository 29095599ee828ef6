"""Bringing a table of format 2 up to date."""

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from bot.table.table import Playing, Table


class _Display(Struct):
    shared_in: int = 0  # only the last channel was kept


class _Table(Struct):
    display: _Display = field(default_factory=_Display)


def upgrade(table: Table, snapshot: str) -> Table:
    if table.contest and (channel := msgspec.json.decode(snapshot, type=_Table).display.shared_in):
        table = replace(table, display=replace(table.display, shared_to=(channel,)))
    if not isinstance(table.phase, Playing):
        return table
    page = 1 + sum(seat.turns for seat in table.phase.game.seats)  # it was not stored, and computers had pages too
    return replace(table, phase=replace(table.phase, page=page))
