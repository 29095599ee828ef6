"""What /farkle race and a race's buttons do."""

from functools import partial

from msgspec.structs import replace

from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.time import now
from bot.contest.contest import HOUR, LAST_CALL, RACE_MINUTES, RACE_TURNS, finish, new_race
from bot.contest.refusals import EntriesClosed, TooLong
from bot.game.rules import Named
from bot.services.contests.service import ContestService
from bot.services.ids import new_id
from bot.services.servers import Servers
from bot.services.tables.flow import TableFlow
from bot.services.tables.moves import place, player, private_place
from bot.store import contests
from bot.store.database import Database, Duplicate
from bot.words.markup import message_link
from cogs.farkle.contest import buttons, result
from cogs.farkle.contest.messages import ContestMessages
from cogs.guidance import advice, refusals
from cogs.guidance.start_buttons import NewRace


class RaceCommands:
    """Without `timers`, as in the demo, no last call could ever run out, so there is none."""

    def __init__(
        self,
        database: Database,
        contests: ContestService,
        servers: Servers,
        flow: TableFlow,
        cards: ContestMessages,
        *,
        timers: bool,
    ) -> None:
        self._database = database
        self._contests = contests
        self._servers = servers
        self._flow = flow
        self._cards = cards
        self._last_call = LAST_CALL if timers else 0

    def add_routes(self, router: Router) -> None:
        router.add(NewRace, lambda reply, _: self.start(reply))
        router.add(buttons.Play, self._play)
        router.add(buttons.Finish, self._finish)
        router.add(buttons.RaceAgain, self._race_again)
        router.add(buttons.ShowPlaces, self._places)
        router.add(buttons.TurnPlaces, self._places)

    async def start(
        self, reply: Reply, named: str | None = None, turns: int = RACE_TURNS, minutes: int = RACE_MINUTES
    ) -> None:
        server = await self._servers.get(reply.guild)
        if minutes * 60 > HOUR and not reply.moderator:
            raise TooLong
        await self._open(reply, server.default if named is None else server.find(named), turns, minutes * 60)

    async def _race_again(self, reply: Reply, button: buttons.RaceAgain) -> None:
        old = await self._contests.get(button.contest)
        seconds = old.length if reply.moderator else min(old.length, HOUR)
        await self._open(reply, old.origin or Named("", old.rules), old.rules.rounds, seconds)

    async def _open(self, reply: Reply, origin: Named, turns: int, seconds: int) -> None:
        server = await self._servers.get(reply.guild)
        opens = now()
        if reply.chat == "direct":
            raise refusals.RaceNeedsCrowd
        if reply.only_private:
            raise refusals.RaceOnlyPrivate
        if channels := advice.elsewhere(server, reply):
            raise refusals.StartsElsewhere(channels)
        if old := await contests.race_in(self._database, reply.channel):
            await self._contests.current(old.id)  # its alarm may be late
        contest = new_race(new_id(opens), place(reply, server), server, origin, opens, seconds, turns)
        try:
            async with self._cards.holding(contest.id):  # so that the card is this reply's to post
                await self._contests.open(contest, reply.user)
                await self._cards.draw(contest.id, reply)
        except Duplicate:
            await self._occupied(reply)
        if reply.undelivered:  # the next try finds the race, and posts its card
            raise refusals.CardNotPosted

    async def _occupied(self, reply: Reply) -> None:
        if not (race := await contests.race_in(self._database, reply.channel)):
            raise refusals.RaceJustClosed
        reply.quote(race.place.language)
        if not race.message:  # its card never went up
            await self._cards.update(race.id, reply)
            return
        link = message_link(race.place.guild, race.place.channel, race.message)
        if race.taking_entries(now()):
            raise refusals.RaceUnderWay(link)
        raise refusals.RaceClosing(race.ends)

    async def _play(self, reply: Reply, button: buttons.Play) -> None:
        contest = await self._contests.current(button.contest)
        if contest.status == "open" and reply.message > contest.message:  # a crash kept the card's id from being saved
            contest = await self._contests.change(contest.id, partial(replace, message=reply.message))
        try:
            table = await self._contests.enter(
                contest.id, private_place(reply), player(reply), str(reply.interaction.id)
            )
        except EntriesClosed:
            if contest.status != "open":
                await self._cards.update(contest.id, reply)
            raise
        card_needs_click = contest.status != "open" or self._cards.borrow(contest, reply)
        if card_needs_click:
            await reply.defer()  # which keeps the card within this reply's reach
        await self._flow.show_privately(table, reply)
        if card_needs_click:
            await self._cards.update(contest.id, reply)

    async def _finish(self, reply: Reply, button: buttons.Finish) -> None:
        allowed = reply.moderator or reply.user == await contests.host(self._database, button.contest)
        async with self._cards.holding(button.contest):
            if (await self._contests.get(button.contest)).status == "open":
                await self._contests.change(
                    button.contest, partial(finish, now=now(), grace=self._last_call, allowed=allowed)
                )
                await (self._contests.close_if_idle if self._last_call else self._contests.close)(button.contest)
            await self._cards.draw(button.contest, reply)

    async def _places(self, reply: Reply, button: buttons.ShowPlaces | buttons.TurnPlaces) -> None:
        contest = await self._contests.get(button.contest)
        entries = await self._contests.entries(button.contest)
        if isinstance(button, buttons.TurnPlaces):
            await reply.edit(result.places(contest, entries, reply.user, button.page, reply.say))
        else:
            await reply.private(result.places(contest, entries, reply.user, None, reply.say))
            await self._cards.post_result(contest.id, reply)
