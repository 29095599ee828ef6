"""What /farkle games and its buttons do."""

from dataclasses import dataclass

import discord

from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.chat.shards import serves
from bot.contest.contest import Contest
from bot.delivery.presenter import Presenter
from bot.services.contests.outcomes import CARD
from bot.services.contests.service import ContestService
from bot.services.tables.actions import Actions
from bot.store import contests, games, people
from bot.store.database import Database
from bot.table.table import Venue
from bot.words.markup import message_link
from cogs.farkle.games import screen
from cogs.guidance.advice import Advice
from cogs.guidance.buttons import AllGames


@dataclass
class GamesCommand:
    client: discord.AutoShardedClient
    database: Database
    contests: ContestService
    actions: Actions
    cards: Presenter[Contest]
    advice: Advice

    def add_routes(self, router: Router) -> None:
        router.add(screen.GamesPage, self._turn_page)
        router.add(AllGames, self._show_all)
        router.add(screen.BringBack, self._bring_back)

    async def show(self, reply: Reply) -> None:
        await reply.private(await self._page(reply, 0))

    async def _turn_page(self, reply: Reply, button: screen.GamesPage) -> None:
        await reply.edit(await self._page(reply, button.page))

    async def _show_all(self, reply: Reply, button: AllGames) -> None:
        await reply.edit(await self._page(reply, button.page, everything=True))

    async def _page(self, reply: Reply, page: int, *, everything: bool = False) -> Screen:
        """Return a page of the caller's unfinished games: this server's, or all of them outside a server.

        With `everything`, it lists all that counts towards their limit, races that they host included.
        """
        theirs = await people.under_way(self.database, reply.user)
        here = [game.id for game in theirs if everything or reply.chat != "server" or reply.guild == game.guild_id]
        listed = [
            screen.ListedGame(
                table,
                await self.contests.get(table.contest.id) if table.contest else None,
                await self.actions.link(table),
                serves(self.client, table.venue.guild),
            )
            for table in await games.by_ids(self.database, here)
            if reply.user in table.seated
        ]
        hosted = await contests.races_hosted(self.database, reply.user) if everything else []
        entered = {each.contest.id for each in listed if each.contest}
        races = [(race, await self._card_link(race)) for race in hosted if race.id not in entered]
        if not (listed or races):
            return Screen([await self.advice.ways_to_play(reply.say("You have no game under way here."), reply)])
        rows = screen.rows(listed, races, reply.user, Venue(reply.guild, reply.channel), reply.say)
        return screen.screen(rows, page, AllGames if everything else screen.GamesPage, reply.say)

    async def _card_link(self, race: Contest) -> str:
        return message_link(race.venue.guild, race.venue.channel, (await self.cards.view(race.id)).message(CARD))

    async def _bring_back(self, reply: Reply, button: screen.BringBack) -> None:
        if contest := (await self.actions.table(reply, button.table)).contest:
            await self.contests.current(contest.id)
        await self.actions.repost(reply, await self.actions.table(reply, button.table))
