"""What /farkle rules, /farkle score and a table's Rules button do."""

from dataclasses import dataclass

from bot.chat.components import BLUE, card, text
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.game import typed
from bot.services.tables.actions import Actions
from bot.words import scoring
from bot.words.dice import Emojis
from bot.words.markup import lines
from cogs.farkle.rules.buttons import ShowKey, ShowRules
from cogs.farkle.rules.lesson import commands_overview, finale_note, key_hash_line, lesson, proof
from cogs.farkle.rules.lookup import RulesLookup
from cogs.guidance.advice import Advice


@dataclass
class RulesCommands:
    actions: Actions
    lookup: RulesLookup
    advice: Advice
    emojis: Emojis

    def add_routes(self, router: Router) -> None:
        router.add(ShowRules, self._show_rules)
        router.add(ShowKey, self._show_key)

    async def teach(self, reply: Reply, named: str | None) -> None:
        rules, origin, whose, ties, table = await self.lookup.find(reply, named)
        taught = text(lines(lesson(rules, reply.say, origin, ties=ties), finale_note(table, reply.say), whose))
        await reply.private(Screen([taught, await self.advice.ways_to_play(commands_overview(reply.say), reply)]))
        if table:
            await self.actions.sessions.record_presence(table, reply.user)

    async def score(self, reply: Reply, dice: str, named: str | None) -> None:
        rules, origin, whose, *_ = await self.lookup.find(reply, named)
        words = scoring.explain_throw(rules, typed.dice(dice, rules), reply.say, self.emojis, origin)
        await reply.private(Screen([card(BLUE, scoring.interpretation_note(dice, rules, reply.say), words, whose)]))

    async def _show_rules(self, reply: Reply, button: ShowRules) -> None:
        table = await self.actions.table(reply, button.table)
        taught = lesson(table.rules, reply.say, table.origin, ties=not table.contest)
        await reply.private(
            Screen([text(lines(taught, finale_note(table, reply.say), key_hash_line(table.dice, reply.say)))])
        )

    async def _show_key(self, reply: Reply, button: ShowKey) -> None:
        table = await self.actions.table(reply, button.table)
        await reply.private(
            proof(table.dice, table.rules, reply.say)
            if table.over and not table.contest
            else key_hash_line(table.dice, reply.say)
        )
