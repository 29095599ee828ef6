"""What /farkle history and /farkle sheet do."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from discord.app_commands import Choice

from bot.chat.commands import MAX_CHOICES
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.game import audit
from bot.services.analysis import jobs
from bot.services.analysis.worker import Worker
from bot.services.contests.service import ContestService
from bot.services.servers import Servers
from bot.store import boards, games
from bot.store.database import Database, StoreError
from bot.table.keys import ContestKey
from bot.table.table import Finished, Table
from bot.words.language import Language, mark
from bot.words.markup import lines
from bot.words.players import plain_names
from bot.words.rules import title
from cogs.farkle.history import screen
from cogs.farkle.rules.lookup import RulesLookup
from cogs.guidance import refusals
from cogs.guidance.advice import Advice

PAGE_SIZE = 10


@dataclass
class HistoryCommands:
    database: Database
    servers: Servers
    contests: ContestService
    lookup: RulesLookup
    advice: Advice
    worker: Worker

    def add_routes(self, router: Router) -> None:
        router.add(screen.TurnPage, self._turn_page)
        router.add(screen.ExportGame, self._export)

    async def show(self, reply: Reply) -> None:
        await reply.private(await self._page(reply, 0))

    async def _turn_page(self, reply: Reply, button: screen.TurnPage) -> None:
        await reply.edit(await self._page(reply, button.page))

    async def _page(self, reply: Reply, page: int) -> Screen:
        found = await self._entries(reply, PAGE_SIZE + 1, page * PAGE_SIZE)
        if not found:
            none = reply.say("You have no finished games here yet.")
            return Screen([await self.advice.ways_to_play(none, reply)])
        return screen.screen(found[:PAGE_SIZE], page, reply.say, more=len(found) > PAGE_SIZE)

    async def _entries(self, reply: Reply, limit: int, offset: int = 0) -> list[screen.PastGame]:
        """Return a page of the caller's past games in this chat.

        A game that cannot be read is still listed, with None for its table.
        """
        entries = []
        for result in await boards.history(self.database, reply.guild, reply.user, limit, offset):
            table = None
            with suppress(games.Unreadable):
                table = await games.by_id(self.database, result.game_id)
            entries.append(screen.PastGame(result, table))
        return entries

    async def _export(self, reply: Reply, menu: screen.ExportGame) -> None:
        """Send the chosen game as a JSON file that `faarkle verify` can check."""
        table, export = await self._find(reply, reply.choice, reply.say)
        name = f"faarkle-{table.id}.json"
        words = reply.say("Check it with `faarkle verify {file}`.", file=name)
        await reply.private(Screen(text=words, files={name: audit.write(export)}))

    async def sheet(self, reply: Reply, paper: str, named: str | None, game: str | None, language: str | None) -> None:
        """Send a PDF score sheet: filled in from `game` if that is given, and otherwise blank."""
        say = reply.say
        chosen = language or (await self.servers.get_or_default(reply.guild)).language
        printed = reply.languages(chosen) if chosen else say  # a sheet is for the whole table
        about = None
        if game is None:
            rules, origin, whose, *_ = await self.lookup.find(reply, named)
            about = lines(say("Rules: **{rules}**", rules=title(rules, say, origin)), whose)
            job = partial(jobs.blank_sheet, rules, origin, paper, printed)
        elif named is None:
            table, export = await self._find(reply, game, printed)
            job = partial(jobs.filled_sheet, export, table.origin, paper, printed)
        else:
            raise refusals.WordedRefusal(
                mark("A finished game has its own rules. Give either game or rules, not both.")
            )
        pdf = await self.worker.run(job, user=reply.user)
        await reply.private(
            Screen(text=lines(say("🖨️ Here is your score sheet."), about), files={"faarkle-sheet.pdf": pdf})
        )

    async def suggest(self, reply: Reply, typed: str) -> list[Choice[str]]:
        """Return the caller's recent games whose labels contain the typed text, or all of them for "last".

        If the database fails, return no choices.
        """
        found = []
        with suppress(StoreError):
            found = await self._entries(reply, MAX_CHOICES)
        choices = (Choice(name=screen.label(entry, reply.say), value=str(entry.result.game_id)) for entry in found)
        return [choice for choice in choices if typed.strip().casefold() in f"{choice.name} last".casefold()]

    async def _find(self, reply: Reply, text: str, say: Language) -> tuple[Table, audit.Export]:
        """Return the table and export of one of the caller's finished games in this server, by id or as "last".

        Refuse if there is no such game, or if its dice key is still secret.
        """
        database = self.database
        text = text.strip().strip("\"'").casefold()
        if text == "last" and (latest := await boards.history(database, reply.guild, reply.user, 1)):
            text = str(latest[0].game_id)
        is_id = text.isdecimal() and len(text) < 20 and int(text) < 2**63  # int() refuses thousands of digits
        table = await games.by_id(database, int(text)) if is_id else None
        if (
            table
            and isinstance(table.phase, Finished)
            and table.venue.guild == reply.guild
            and reply.user in table.users
        ):
            if await self._key_in_use(table):
                raise refusals.KeyInUse(table.dice.sealed_until)
            return table, audit.Export(
                format="faarkle-1",
                hash=table.dice.hash,
                secret=table.dice.secret,
                salt=table.dice.salt,
                players=plain_names(table.players, say),
                scores=[seat.score for seat in table.phase.game.seats],
                events=await games.events(database, table.id),
                usernames=[player.username for player in table.players],
                ended=await boards.end_time(database, table.id),
                by_turn=isinstance(table.dice, ContestKey),
            )
        raise refusals.WordedRefusal(
            mark("I have no finished game of yours like that here. Choose one from the list, or see /farkle history.")
        )

    async def _key_in_use(self, table: Table) -> bool:
        """Return whether the table's dice belong to a contest that is still open.

        This goes by the stored status and not the time, since a clock that has jumped ahead can jump back.
        """
        if not (table.contest and isinstance(table.dice, ContestKey)):
            return False
        return (await self.contests.current(table.contest.id)).status == "open"
