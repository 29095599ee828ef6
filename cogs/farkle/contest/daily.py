"""What /farkle daily and Share do."""

from dataclasses import dataclass
from itertools import pairwise

from bot.chat.components import BLUE, Style, button, card, row
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.contest.refusals import EntriesClosed
from bot.league.story import SeatStory, story
from bot.services.contests.dailies import DailyService
from bot.services.contests.service import ContestService
from bot.services.locks import Locks
from bot.services.servers import Servers
from bot.services.tables.actions import Actions, player, private_venue, venue_of
from bot.store import games, messages
from bot.store.database import Database
from bot.store.messages import StoredMessage
from bot.table.refusals import GameOver
from bot.table.table import Table
from bot.words import players
from bot.words.language import mark
from bot.words.markup import lines
from cogs.farkle.contest import buttons, words
from cogs.guidance import advice, refusals
from cogs.guidance.start_buttons import PlayDaily

# Each key is the least that a turn must bank for its symbol. The shapes differ, not only the colours.
TURN_SYMBOLS = {1000: "⭐", 500: "🟩", 1: "🔸"}
SHARE = "share"  # the kind of stored message that records where a daily was shared
BUST = "💥"
UNPLAYED = "➖"


@dataclass
class DailyCommands:
    database: Database
    contests: ContestService
    dailies: DailyService
    servers: Servers
    actions: Actions

    def __post_init__(self) -> None:
        self._sharing = Locks()

    def add_routes(self, router: Router) -> None:
        router.add(PlayDaily, lambda reply, _: self.play(reply))
        router.add(buttons.Share, self._share)

    async def play(self, reply: Reply) -> None:
        """Enter the caller in today's daily and show their board. Raise WordedRefusal if the day has just ended."""
        server = await self.servers.get(reply.guild)
        try:
            table = await self.dailies.enter(
                venue_of(reply, server), private_venue(reply), player(reply), server.calendar
            )
        except EntriesClosed:
            raise refusals.WordedRefusal(mark("The day has just ended. Use /farkle daily for the new one.")) from None
        await self.actions.repost(reply, table)

    async def _share(self, reply: Reply, choice: buttons.Share) -> None:
        async with self._sharing[choice.table]:  # so that a double tap posts once
            await self._post(reply, await self.actions.table(reply, choice.table))
            await self.database.write(
                messages.save(SHARE, choice.table, {str(reply.channel): StoredMessage(0, final=True)})
            )

    async def _post(self, reply: Reply, table: Table) -> None:
        """Post a finished daily's score publicly. Refuse if it is already shared here, or may not be."""
        say = reply.say
        if not (table.contest and table.game and table.over):
            raise GameOver
        if str(reply.channel) in await messages.load(self.database, SHARE, table.id):
            raise refusals.WordedRefusal(mark("You have already shared it here."))
        if reply.only_private:
            raise refusals.OnlyPrivate
        server = await self.servers.get(reply.guild)
        if channels := advice.start_channels_elsewhere(server, reply):
            raise refusals.SharedElsewhere(channels)
        say = reply.public_language(server.language)
        contest = await self.contests.get(table.contest.id)
        score = table.game.mover.score
        (run,) = story(await games.events(self.database, table.id))
        told = lines(
            f"**{words.title(contest, say)}**",
            say("**{name}** scored **{score}**.", name=players.name(table, 0, say), score=score),
            _emoji_grid(run, contest.rules.rounds),
            words.against_par(score, await self.contests.par(contest.id), say),
        )
        play = button(say("Play"), PlayDaily(), Style.PRIMARY)
        await reply.publish(Screen([card(BLUE, told, row(play))], silent=True))


def _emoji_grid(run: SeatStory, turns: int) -> str:
    """Return two rows with an emoji for each turn, sorted best first so that they reveal nothing of the dice."""
    gains = sorted((after - before for before, after in pairwise([0, *run.scores])), reverse=True)
    marks = [_turn_symbol(gain) for gain in gains]
    marks += [UNPLAYED] * (turns - len(marks))
    return lines("".join(marks[: turns // 2]), "".join(marks[turns // 2 :]))


def _turn_symbol(points: int) -> str:
    return next((symbol for least, symbol in TURN_SYMBOLS.items() if points >= least), BUST)
