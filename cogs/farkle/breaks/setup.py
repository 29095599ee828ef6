"""The buttons of a game on a break."""

from cogs.farkle.breaks.handlers import BreakButtons
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    BreakButtons(parts.actions, parts.breaks).add_routes(parts.router)
