"""Giving the presenter its tables."""

from cogs.farkle.contest.private import PrivateScreens
from cogs.farkle.play.blast import BustPictures
from cogs.farkle.tables.screens import TableScreens
from cogs.farkle.tables.wanted import TableMessages
from cogs.parts import Group, Parts


def setup(parts: Parts, farkle: Group) -> None:
    languages = parts.languages
    private = PrivateScreens(parts.contests, parts.dailies, parts.seasons, parts.emojis)
    screens = TableScreens(parts.database, parts.analyst, parts.seasons, private, languages, parts.emojis)
    pictures = BustPictures(
        parts.sessions, parts.tables, parts.worker, parts.background, screens.table, languages, parts.emojis
    )
    messages = TableMessages(parts.database, parts.sessions, parts.servers, screens, pictures, languages, parts.emojis)
    parts.tables.wanted = messages.wanted
