"""Adding the Yell button."""

from cogs.farkle.yell.buttons import Yell
from cogs.farkle.yell.counting import Yells
from cogs.farkle.yell.handlers import YellButton
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    yells = Yells(parts.database, parts.sessions, parts.alarm_clock, parts.announcements)
    parts.router.add(Yell, YellButton(parts.actions, parts.tables, yells).press)
