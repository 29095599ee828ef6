"""Finding the rules that someone means."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from discord.app_commands import Choice

from bot.chat.commands import MAX_CHOICE_LENGTH, MAX_CHOICES
from bot.chat.reply import Reply
from bot.chat.time import now
from bot.game import codes
from bot.game.refusals import Refusal
from bot.game.rules import PRESETS, Named, Rules
from bot.services.contests.service import ContestService
from bot.services.servers import Servers
from bot.services.tables.sessions import Sessions
from bot.store.database import StoreError
from bot.table.table import Table
from bot.words.language import Language, mark
from bot.words.markup import channel_link
from bot.words.rules import display_name, menu_label, presets_with_alias, resolve
from bot.words.truncation import truncate

ANY_RULES = mark("A preset, a saved set or a code")
RECENT_GAME_SECONDS = 3600  # for how long a finished game's rules are still the channel's


class FoundRules(NamedTuple):
    rules: Rules
    origin: Named | None
    whose: str | None = None  # a line that says so, where that is not obvious
    ties: bool = True  # whether they are broken, as they are not in a contest
    table: Table | None = None  # where they are being played now


@dataclass
class RulesLookup:
    sessions: Sessions
    servers: Servers
    contests: ContestService

    async def in_play(self, reply: Reply) -> FoundRules | None:
        """Return the rules being played here, or None if there are none.

        It tries the channel's game, a game in one of its threads, its race, and a game that has just ended.
        """
        say = reply.say
        last = await self.sessions.last_in(reply.channel)
        if last and not last.over:
            reply.quote_buttons_in(last.venue.language)
            return FoundRules(last.rules, last.origin, table=last)
        threads = await self.sessions.in_threads(reply.channel)
        meant = [table for table in threads if reply.user in table.seated] or (threads if len(threads) == 1 else [])
        for table in meant:
            reply.quote_buttons_in(table.venue.language)
            whose = say("-# These are the rules of the game in {thread}.", thread=channel_link(table.venue.channel))
            return FoundRules(table.rules, table.origin, whose, table=table)
        for contest in await self.contests.open_in(reply.channel):
            whose = say("-# These are the rules of the race here.")
            return FoundRules(contest.rules, contest.named, whose, ties=False)
        if last and last.game and now() - last.active < RECENT_GAME_SECONDS:
            return FoundRules(last.rules, last.origin, say("-# These are the rules of the last game here."))
        return None

    async def find(self, reply: Reply, named: str | None) -> FoundRules:
        """Return the named rules, or else those in play here, or else the server's default."""
        if named is None and (found := await self.in_play(reply)):
            return found
        server = await self.servers.get(reply.guild)
        origin = resolve(server, named)
        return FoundRules(origin.rules, origin)

    async def suggest(self, reply: Reply, typed: str) -> list[Choice[str]]:
        """Suggest the rules in a valid pasted code, or else the saved rules and presets that match the typed text."""
        with suppress(Refusal):
            if codes.is_code(typed):
                pasted = codes.find(typed)
                return _choices({codes.encode(pasted): pasted}, "", reply.say)
        saved = await self._saved(reply)
        presets = {name: rules for name, rules in PRESETS.items() if name not in saved}
        return _choices({**saved, **presets}, typed, reply.say)

    async def suggest_saved(self, reply: Reply, typed: str) -> list[Choice[str]]:
        return _choices(await self._saved(reply), typed, reply.say)

    async def _saved(self, reply: Reply) -> Mapping[str, Rules]:
        """Return the server's saved rules, or an empty mapping if they cannot be loaded."""
        with suppress(StoreError, Refusal):
            return (await self.servers.get(reply.guild)).saved
        return {}


def _choices(known: Mapping[str, Rules], typed: str, say: Language) -> list[Choice[str]]:
    return [
        Choice(name=truncate(menu_label(name, rules, say), MAX_CHOICE_LENGTH), value=name)
        for name, rules in known.items()
        if codes.fold(typed) in codes.fold(name)
        or codes.fold(typed) in codes.fold(display_name(name, say, str))
        or name in presets_with_alias(typed, partly=True)
    ][:MAX_CHOICES]
