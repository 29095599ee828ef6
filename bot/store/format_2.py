"""Bringing a table of format 2 up to date. There a page was not stored, but was the count of all turns."""

from msgspec.structs import replace

from bot.table.table import Playing, Table


def upgrade(table: Table) -> Table:
    if not isinstance(table.phase, Playing):
        return table
    return replace(table, phase=replace(table.phase, page=1 + sum(seat.turns for seat in table.phase.game.seats)))
