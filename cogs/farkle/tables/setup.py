"""Giving the presenter its tables."""

from cogs.farkle.contest.private import PrivateScreens
from cogs.farkle.play.buttons import Yell
from cogs.farkle.tables.busts import BustCards
from cogs.farkle.tables.screens import TableScreens
from cogs.farkle.tables.wanted import TableMessages
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    languages = parts.languages
    private = PrivateScreens(parts.contests, parts.dailies, parts.seasons, parts.emojis)
    screens = TableScreens(parts.database, parts.analyst, parts.seasons, private, languages, parts.emojis)
    busts = BustCards(
        parts.database,
        parts.sessions,
        parts.actions,
        parts.yells,
        parts.tables,
        screens,
        parts.worker,
        parts.background,
        languages,
        parts.emojis,
    )
    parts.router.add(Yell, busts.yell)
    parts.tables.wanted = TableMessages(parts.database, parts.sessions, parts.servers, busts, languages).wanted
