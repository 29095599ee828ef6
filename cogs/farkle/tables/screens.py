"""Which feature draws a table in each of its phases."""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat.screen import Screen
from bot.chat.time import now
from bot.services.analysis.analyst import Analyst
from bot.services.contests.seasons import Seasons
from bot.store.database import Database, StoreError
from bot.table import clock
from bot.table.table import Cancelled, Finished, Lobby, OnBreak, Playing, Table
from bot.words.catalogues import Languages
from bot.words.dice import Emojis
from bot.words.markup import spaced
from cogs.farkle.breaks import screen as on_break
from cogs.farkle.contest.private import PrivateScreens
from cogs.farkle.lobby import screen as lobby
from cogs.farkle.play import board
from cogs.farkle.result import milestones, series
from cogs.farkle.result import screen as result


@dataclass
class TableScreens:
    database: Database
    analyst: Analyst
    seasons: Seasons
    private: PrivateScreens
    languages: Languages
    emojis: Emojis

    async def table(self, table: Table) -> Screen:
        say = self.languages(table.venue.language)
        emojis = self.emojis
        if table.contest and table.game:
            return await self.private.screen(table, table.contest, table.game, say)
        if not table.over and (marks := await self.seasons.marks(table.venue.guild)):
            table = _with_marks(table, marks)
        match phase := table.phase:
            case Playing():
                screen = board.screen(table, phase, say, emojis)
                return (
                    dataclasses.replace(screen, ping=(), silent=True) if clock.pings_in_plain_message(table) else screen
                )
            case OnBreak():
                return on_break.screen(table, phase, now(), say)
            case Lobby():
                return lobby.screen(table, phase, say, await series.words(self.database, table, say))
            case Cancelled():
                return lobby.closed(phase, say)
            case Finished():
                summary = await self.analyst.summary(table, phase.game, say)
                milestone = None
                score = None
                with suppress(StoreError):  # the result matters more
                    milestone = await milestones.of_table(self.database, table, phase, summary.runs, say)
                    score = await series.words(self.database, table, say)
                return result.screen(table, phase, summary, milestone, score, say, emojis)


def _with_marks(table: Table, marks: Mapping[int, str]) -> Table:
    players = (replace(each, name=spaced(each.name, marks.get(each.user))) for each in table.players)
    return replace(table, players=tuple(players))
