"""What /farkle race and a race's buttons do."""

from dataclasses import dataclass

from bot.chat.components import BLUE, GOLD, GREY, Style, button, card, row
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.contest.contest import HOUR, RACE_MINUTES, RACE_TURNS, Contest, new_race
from bot.contest.refusals import TooLong
from bot.delivery.presenter import Presenter
from bot.delivery.transport import Transport
from bot.game.rules import Named
from bot.services.contests.outcomes import CARD
from bot.services.contests.seasons import Seasons
from bot.services.contests.service import ContestService
from bot.services.ids import new_id
from bot.services.servers import Servers
from bot.services.tables.actions import Actions, player, private_venue, venue_of
from bot.store.database import Duplicate
from bot.words.language import mark
from bot.words.markup import spaced
from bot.words.rules import resolve
from cogs.farkle.contest import buttons, result
from cogs.farkle.seats.buttons import PlayOn
from cogs.guidance import advice, refusals
from cogs.guidance.start_buttons import FinishRace, NewRace, PlayRace

FRESH_TOKEN_SECONDS = 300  # an older token may not last until the result


@dataclass
class RaceCommands:
    """Handles /farkle race and a race's buttons.

    `last_call` is the seconds of play left after Finish. It is 0 in the demo, whose clock stands still.
    """

    contests: ContestService
    seasons: Seasons
    servers: Servers
    actions: Actions
    cards: Presenter[Contest]
    transport: Transport
    last_call: int

    def add_routes(self, router: Router) -> None:
        router.add(NewRace, lambda reply, _: self.start(reply))
        router.add(PlayRace, self._play)
        router.add(FinishRace, self._ask_to_finish)
        router.add(buttons.FinishNow, self._finish_now)
        router.add(buttons.RaceAgain, self._race_again)
        router.add(buttons.ShowPlaces, self._places)
        router.add(buttons.TurnPlaces, self._places)

    async def start(
        self, reply: Reply, named: str | None = None, turns: int = RACE_TURNS, minutes: int = RACE_MINUTES
    ) -> None:
        """Open a race with the named rules.

        Raise TooLong if it would last over an hour and the caller is not a moderator.
        """
        server = await self.servers.get(reply.guild)
        if minutes * 60 > HOUR and not reply.is_moderator:
            raise TooLong
        await self._open(reply, resolve(server, named), turns, minutes * 60)

    async def _race_again(self, reply: Reply, pressed: buttons.RaceAgain) -> None:
        old = await self.contests.get(pressed.contest)
        seconds = old.length if reply.is_moderator else min(old.length, HOUR)
        await self._open(reply, old.origin or Named("", old.rules), old.rules.rounds, seconds)

    async def _open(self, reply: Reply, origin: Named, turns: int, seconds: int) -> None:
        """Open a race in this channel and post its card. If the channel has one already, offer that instead."""
        server = await self.servers.get(reply.guild)
        opens = now()
        if reply.chat == "direct":
            raise refusals.WordedRefusal(
                mark("A race needs a crowd. Start one in a server or a group chat, or use /farkle daily here.")
            )
        if reply.only_private:
            raise refusals.RaceOnlyPrivate
        if channels := advice.start_channels_elsewhere(server, reply):
            raise refusals.StartsElsewhere(channels)
        await self.contests.open_in(reply.channel)  # which closes any whose alarm is late
        contest = new_race(new_id(opens), venue_of(reply, server), server, origin, opens, seconds, turns)
        try:
            async with self.cards.batch(contest.id, reply):
                await self.contests.open(contest, reply.user)
        except Duplicate:
            await self._offer_existing_race(reply)
        if reply.taken_back:
            raise refusals.NotOpened
        if reply.undelivered:  # the next try finds the race, and posts its card
            raise refusals.WordedRefusal(
                mark("Discord would not take my message. The game is safe: try again in a moment.")
            )

    async def _offer_existing_race(self, reply: Reply) -> None:
        """Offer the caller the channel's race, reposting its card if need be. Refuse if it takes no entries."""
        races = [contest for contest in await self.contests.open_in(reply.channel) if not contest.traits.crowns]
        if not races:
            raise refusals.WordedRefusal(mark("The last race here has only just closed. Try again."))
        race = races[0]
        self.cards.redraw(race.id, CARD)  # in a new message, if it has been deleted
        await self.cards.deliver(race.id, reply)
        await self.cards.wait_for_calls(race.id)
        if reply.finished and not reply.message:
            return
        if reply.taken_back and not (await self.cards.view(race.id)).message(CARD):
            raise refusals.NotOpened
        if not race.taking_entries(now()):
            raise refusals.RaceClosing(race.ends)
        play = button(reply.say("Play"), PlayRace(race.id), Style.PRIMARY)
        await reply.private(Screen([card(BLUE, reply.say("This channel has a race under way."), row(play))]))

    async def repost_deleted_cards(self, reply: Reply) -> None:
        """Queue a redraw of this channel's race cards, which reposts any that was deleted."""
        for contest in await self.contests.open_in(reply.channel):
            self.cards.redraw(contest.id, CARD)

    async def _load_pressed_contest(self, reply: Reply, contest_id: int) -> Contest:
        """Return the contest that a button names.

        The click is also used to redraw the card, if that is out of date or the bot has no other way to edit it.
        """
        contest = await self.contests.current(contest_id)
        known = (await self.cards.view(contest_id)).message(CARD)
        in_reach = (
            self.transport.may_post(contest.venue) or self.cards.token_age(contest_id, known) < FRESH_TOKEN_SECONDS
        )
        if not reply.on_private_message and (contest.status != "open" or reply.message != known or not in_reach):
            self.cards.adopt(contest_id, reply.message, CARD)
            self.cards.reopen(contest_id, CARD)  # even if it was done, since it has this button still
            await self.cards.deliver(contest_id, reply)
        return contest

    async def _play(self, reply: Reply, pressed: PlayRace) -> None:
        """Send the presser their private board, entering them first if they have none. That may raise a Refusal."""
        contest = await self._load_pressed_contest(reply, pressed.contest)
        table = await self.contests.enter(contest.id, private_venue(reply), player(reply), str(reply.interaction.id))
        await self.actions.repost(reply, table)

    async def _ask_to_finish(self, reply: Reply, pressed: FinishRace) -> None:
        """Finish a race, or ask for confirmation first if someone is still playing."""
        contest = await self._load_pressed_contest(reply, pressed.contest)
        say = reply.say
        playing = sum(entry.playing for entry in await self.contests.standings(contest.id))
        if not (playing and contest.taking_entries(now())):
            await self._finish(reply, contest)
            return
        await self.contests.require_may_finish(contest, reply)
        question = spaced(
            say.plural("{count} person is still playing.", "{count} people are still playing.", playing),
            say("Finishing leaves two more minutes to play.") if self.last_call else None,
            say("Do you want to finish?"),
        )
        choices = row(
            button(say("Finish"), buttons.FinishNow(contest.id), Style.DANGER), button(say("Play on"), PlayOn())
        )
        await reply.private(Screen([card(GOLD, question, choices)]))

    async def _finish_now(self, reply: Reply, pressed: buttons.FinishNow) -> None:
        contest = await self.contests.current(pressed.contest)
        await self.contests.require_may_finish(contest, reply)
        await reply.edit(Screen([card(GREY, reply.say("It takes no more entries."))]))
        await self._finish(reply, contest)

    async def _finish(self, reply: Reply, contest: Contest) -> None:
        if contest.status == "open":
            await self.contests.require_may_finish(contest, reply)
            async with self.cards.batch(contest.id, reply):
                await self.contests.finish(contest.id, self.last_call)

    async def _places(self, reply: Reply, pressed: buttons.ShowPlaces | buttons.TurnPlaces) -> None:
        """Show a page of a contest's places in private."""
        contest = await self.contests.get(pressed.contest)
        entries = await self.contests.standings(pressed.contest)
        progress = await self.seasons.progress(contest.id, reply.user)
        if isinstance(pressed, buttons.TurnPlaces):
            await reply.edit(result.places(contest, entries, reply.user, progress, pressed.page, reply.say))
        else:
            await reply.private(result.places(contest, entries, reply.user, progress, None, reply.say))
            if contest.traits.has_card and contest.status == "closed":  # its result may be waiting for a click
                await self.cards.deliver(contest.id, reply)
