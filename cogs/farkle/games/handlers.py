"""What /farkle games does."""

from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.services.contests.service import ContestService
from bot.store import games, people
from bot.store.database import Database
from cogs.farkle.games.screen import screen
from cogs.guidance.advice import Advice


class GamesCommand:
    def __init__(self, database: Database, contests: ContestService, advice: Advice) -> None:
        self._database = database
        self._contests = contests
        self._advice = advice

    async def show(self, reply: Reply) -> None:
        """List this server's, or outside a server, all."""
        held = await people.tables(self._database, reply.user)
        here = [game for game in held if reply.chat != "server" or reply.guild == game.guild_id]
        live = await games.by_ids(self._database, [game.id for game in here if game.status in ("live", "private")])
        tables = [table for table in live if reply.user in table.seated and not table.contest]
        entries = [(table, await self._contests.get(table.contest.id)) for table in live if table.contest]
        if tables or entries:
            await reply.private(screen(tables, entries, reply.user, reply.say))
        else:
            none = reply.say("You have no game under way here.")
            await reply.private(Screen([await self._advice.ways_to_play(none, reply)]))
