"""A table's revision: a number on its message that grows whenever what a shared button would do has changed.

Several people press a lobby's and a round's buttons, so their ids cannot say which state they were drawn for.
Discord sends the message's revision back with each press instead.
"""

from bot.table.table import Lobby, Table

ASKED = 1  # the lobby has asked whether to start without those who were invited
_FIRST_STEP = 2


def current(table: Table) -> int:
    """Return the revision of the table as it is now."""
    if table.game:
        return _FIRST_STEP + table.game.step
    return ASKED if isinstance(table.phase, Lobby) and table.phase.asking else 0


def step(revision: int) -> int:
    """Return the step of the game that a message of this revision shows. A lobby's is negative."""
    return revision - _FIRST_STEP


def last_change_for(table: Table, user: int) -> int | None:
    """Return the revision that first showed what this person's press acts on: their throw, or the lobby's question.

    Return None if they have nothing that they must see before they press.
    """
    if not table.game:
        return current(table) or None
    turn = table.game.turn_of(table.seated.get(user))
    return _FIRST_STEP + turn.since if turn else None
