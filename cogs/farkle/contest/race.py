"""What /farkle race and a race's buttons do."""

from functools import partial

from msgspec.structs import replace

from bot.chat.components import BLUE, GOLD, GREY, Style, button, card, row
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import HOUR, LAST_CALL, RACE_MINUTES, RACE_TURNS, Contest, finish, new_race
from bot.contest.refusals import EntriesClosed, MayNotFinish, MayNotFinishNight, TooLong
from bot.game.rules import Named
from bot.services.contests.seasons import Seasons
from bot.services.contests.service import ContestService
from bot.services.ids import new_id
from bot.services.servers import Servers
from bot.services.tables.actions import player, private_venue, venue_of
from bot.services.tables.flow import TableFlow
from bot.store import contests
from bot.store.database import Database, Duplicate
from bot.words.markup import spaced
from bot.words.rules import meant
from cogs.farkle.contest import buttons, result
from cogs.farkle.contest.messages import ContestMessages
from cogs.farkle.seats.buttons import PlayOn
from cogs.guidance import advice, refusals
from cogs.guidance.start_buttons import NewRace


class RaceCommands:
    """Without `timers`, as in the demo, no last call could ever run out, so there is none."""

    def __init__(
        self,
        database: Database,
        contests: ContestService,
        seasons: Seasons,
        servers: Servers,
        flow: TableFlow,
        cards: ContestMessages,
        *,
        timers: bool,
    ) -> None:
        self._database = database
        self._contests = contests
        self._seasons = seasons
        self._servers = servers
        self._flow = flow
        self._cards = cards
        self._last_call = LAST_CALL if timers else 0

    def add_routes(self, router: Router) -> None:
        router.add(NewRace, lambda reply, _: self.start(reply))
        router.add(buttons.Play, lambda reply, pressed: self.play(reply, pressed.contest))
        router.add(buttons.Finish, self._ask_to_finish)
        router.add(buttons.FinishNow, self._finish_now)
        router.add(buttons.RaceAgain, self._race_again)
        router.add(buttons.ShowPlaces, self._places)
        router.add(buttons.TurnPlaces, self._places)

    async def start(
        self, reply: Reply, named: str | None = None, turns: int = RACE_TURNS, minutes: int = RACE_MINUTES
    ) -> None:
        server = await self._servers.get(reply.guild)
        if minutes * 60 > HOUR and not reply.moderator:
            raise TooLong
        await self._open(reply, meant(server, named), turns, minutes * 60)

    async def _race_again(self, reply: Reply, pressed: buttons.RaceAgain) -> None:
        old = await self._contests.get(pressed.contest)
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
        await self._contests.open_in(reply.channel)  # which closes any whose alarm is late
        contest = new_race(new_id(opens), venue_of(reply, server), server, origin, opens, seconds, turns)
        try:
            async with self._cards.lock(contest.id):  # so that the card is this reply's to post
                await self._contests.open(contest, reply.user)
                await self._cards.draw(contest.id, reply)
        except Duplicate:
            await self._occupied(reply)
        if reply.taken_back:
            raise refusals.NotOpened
        if reply.undelivered:  # the next try finds the race, and posts its card
            raise refusals.CardNotPosted

    async def _occupied(self, reply: Reply) -> None:
        races = [contest for contest in await self._contests.open_in(reply.channel) if not contest.traits.crowns]
        if not races:
            raise refusals.RaceJustClosed
        await self.offer(reply, await self.refresh_card(reply, races[0]))

    async def offer(self, reply: Reply, race: Contest) -> None:
        """Give the way into a race, unless the answer was its new card."""
        if reply.finished and not reply.message:
            return
        if reply.taken_back and not race.message:
            raise refusals.NotOpened
        if not race.taking_entries(now()):
            raise refusals.RaceClosing(race.ends)
        play = button(reply.say("Play"), buttons.Play(race.id), Style.PRIMARY)
        await reply.private(Screen([card(BLUE, reply.say("This channel has a race under way."), row(play))]))

    async def refresh_card(self, reply: Reply, contest: Contest) -> Contest:
        """Draw a card again, in a new message if it has been deleted."""
        await self._cards.update(contest.id, reply)
        return await self._contests.get(contest.id)

    async def play(self, reply: Reply, contest_id: int) -> None:
        contest = await self._contests.current(contest_id)
        on_card = bool(reply.message) and not reply.on_private_message
        if on_card and contest.status == "open" and reply.message > contest.message:  # a crash lost the card's id
            contest = await self._contests.change(contest.id, partial(replace, message=reply.message))
        try:
            table = await self._contests.enter(
                contest.id, private_venue(reply), player(reply), str(reply.interaction.id)
            )
        except EntriesClosed:
            if on_card and contest.status != "open":
                await self._cards.update(contest.id, reply)
            raise
        card_needs_click = on_card and (contest.status != "open" or self._cards.keep_for_redraws(contest, reply))
        if card_needs_click:
            await reply.defer()  # which keeps the card within this reply's reach
        await self._flow.show_privately(table, reply)
        if card_needs_click:
            await self._cards.update(contest.id, reply)

    async def _ask_to_finish(self, reply: Reply, pressed: buttons.Finish) -> None:
        await self.finish(reply, await self._contests.current(pressed.contest))

    async def finish(self, reply: Reply, contest: Contest) -> None:
        """Stop new entries, but ask first if that would cut someone short."""
        say = reply.say
        playing = sum(entry.playing for entry in await self._contests.entries(contest.id))
        if not (playing and contest.taking_entries(now())):
            await self._finish(reply, contest)
            return
        await self._check_may_finish(reply, contest)
        if reply.message and self._cards.keep_for_redraws(contest, reply):
            await reply.defer()
        question = spaced(
            say.plural("{count} person is still playing.", "{count} people are still playing.", playing),
            say("Finishing leaves two more minutes to play.") if self._last_call else None,
            say("Do you want to finish?"),
        )
        choices = row(
            button(say("Finish"), buttons.FinishNow(contest.id), Style.DANGER), button(say("Play on"), PlayOn())
        )
        await reply.private(Screen([card(GOLD, question, choices)]))

    async def _finish_now(self, reply: Reply, pressed: buttons.FinishNow) -> None:
        contest = await self._contests.current(pressed.contest)
        await self._check_may_finish(reply, contest)
        await reply.edit(Screen([card(GREY, reply.say("It takes no more entries."))]))
        if contest.status == "open":
            await self._finish(reply, contest)

    async def _check_may_finish(self, reply: Reply, contest: Contest) -> None:
        host = await contests.host(self._database, contest.id)
        if not (reply.moderator or reply.user == host or (reply.manager and contest.traits.crowns)):
            raise MayNotFinishNight if contest.traits.crowns else MayNotFinish

    async def _finish(self, reply: Reply, contest: Contest) -> None:
        async with self._cards.lock(contest.id):
            if (await self._contests.get(contest.id)).status == "open":
                await self._check_may_finish(reply, contest)
                await self._contests.change(contest.id, partial(finish, now=now(), grace=self._last_call))
                await (self._contests.close_if_idle if self._last_call else self._contests.close)(contest.id)
            await self._cards.draw(contest.id, reply)

    async def _places(self, reply: Reply, pressed: buttons.ShowPlaces | buttons.TurnPlaces) -> None:
        contest = await self._contests.get(pressed.contest)
        entries = await self._contests.standings(pressed.contest)
        progress = await self._seasons.progress(contest, reply.user)
        if isinstance(pressed, buttons.TurnPlaces):
            await reply.edit(result.places(contest, entries, reply.user, progress, pressed.page, reply.say))
        else:
            await reply.private(result.places(contest, entries, reply.user, progress, None, reply.say))
            await self._cards.post_result(contest.id, reply)
