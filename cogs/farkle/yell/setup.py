"""Adding the Yell button."""

from cogs.farkle.yell.buttons import Yell, YellInRound
from cogs.farkle.yell.counting import Yells
from cogs.farkle.yell.handlers import YellButton
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    yells = Yells(parts.database, parts.sessions, parts.alarm_clock, parts.announcements)
    handlers = YellButton(parts.actions, parts.tables, yells)
    parts.router.add(Yell, handlers.press)
    parts.router.add(YellInRound, handlers.press_in_round)
