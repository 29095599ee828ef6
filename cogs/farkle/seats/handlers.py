"""What /farkle join, leave, kick, end and board do, and the buttons that stand in for them."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat.components import GOLD, GREY, Style, button, card, row
from bot.chat.failures import FAILURES
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.services.tables.flow import TableFlow
from bot.services.tables.moves import Moves, player
from bot.services.tables.sessions import Sessions
from bot.table import checks, ending, seats
from bot.table.refusals import NothingToLeave, OfferLapsed, WouldResign
from bot.table.table import Change, Playing, Table, TableMove
from bot.words import players
from bot.words.language import mark
from cogs.farkle.seats import buttons, menu
from cogs.guidance import sentences
from cogs.guidance.advice import link


class SeatCommands:
    def __init__(self, sessions: Sessions, moves: Moves, flow: TableFlow) -> None:
        self._sessions = sessions
        self._moves = moves
        self._flow = flow

    def add_routes(self, router: Router) -> None:
        router.add(buttons.Resign, self._resign)
        router.add(buttons.PlayOn, self._play_on)
        router.add(buttons.AgreeOnCard, self._agree_on_card)
        router.add(buttons.More, self._more)
        router.add(buttons.Choice, self._choose)

    async def board(self, reply: Reply) -> None:
        await self._flow.show(await self._sessions.in_channel(reply.channel), reply, repost=True)

    async def join(self, reply: Reply) -> None:
        news = mark("👋 **{name}** has joined the game.")
        await self._announce(reply, partial(seats.join, player=player(reply)), news, reply.user)

    async def leave(self, reply: Reply) -> None:
        news = mark("🚪 **{name}** has left the game.")
        await self._announce(reply, partial(seats.leave, user=reply.user), news, reply.user)

    async def kick(self, reply: Reply, player: discord.abc.User) -> None:
        news = mark("🚪 **{name}** was removed from the game.")
        await self._announce(
            reply, partial(seats.kick, by=reply.user, user=player.id, moderator=reply.moderator), news, player.id
        )

    async def _announce(self, reply: Reply, move: TableMove, sentence: str, user: int) -> None:
        """Change the channel's game, and tell the channel unless the turn's own record will."""
        before = await self._sessions.in_channel(reply.channel)
        table = await self._moves.make(reply, before.id, move)
        seating = table if user in table.seated else before
        say = reply.say if table.options.quiet else reply.languages(table.place.language)
        news = say(sentence, name=players.name(seating, seating.seated[user], say))
        if table.options.quiet:
            await reply.private(news)
        elif set(table.display.records) <= set(before.display.records):
            with suppress(*FAILURES):  # the board matters more than the news
                await reply.post(Screen(text=news, silent=True))
        await self._flow.show(table, reply)

    async def end(self, reply: Reply) -> None:
        before = await self._sessions.in_channel(reply.channel)
        say = reply.say
        try:
            table = await self._moves.make(
                reply, before.id, partial(ending.end, user=reply.user, moderator=reply.moderator)
            )
        except WouldResign as refusal:
            resign = button(say("Resign"), buttons.Resign(before.id), Style.DANGER)
            choices = row(resign, button(say("Play on"), buttons.PlayOn()))
            await reply.private(Screen([card(GOLD, sentences.explain(refusal, say), choices)]))
            return
        first_offer = isinstance(before.phase, Playing) and not before.phase.agreed and not table.over
        await self._flow.show(table, reply, repost=first_offer and not table.options.quiet)
        if reply.finished or reply.undelivered:
            return
        if not table.over:
            await reply.private(
                say("You have agreed to end the game. The vote is on the board: {link}", link=link(table))
            )
        else:
            await reply.private(say("The game is over.") if table.game else say("The lobby is closed."))

    async def _more(self, reply: Reply, more: buttons.More) -> None:
        checks.in_play(table := await self._moves.table(reply, more.table))
        await reply.private(menu.screen(table, reply.user, reply.say, moderator=reply.moderator))

    async def _choose(self, reply: Reply, choice: buttons.Choice) -> None:
        checks.in_play(table := await self._moves.table(reply, choice.table))  # so an old menu spares the next game
        match choice.action:
            case "join":
                await self.join(reply)
            case "end":
                await self.end(reply)
            case "board":
                await self.board(reply)
            case "leave" if reply.user in table.seated:
                await reply.edit(menu.leaving(table, reply.say))
            case "leave":
                raise NothingToLeave

    async def _resign(self, reply: Reply, choice: buttons.Resign) -> None:
        table = await self._moves.make(reply, choice.table, partial(seats.leave, user=reply.user))
        await _close_card(reply, reply.say("You have resigned."))
        await self._flow.show(table, reply)

    async def _play_on(self, reply: Reply, choice: buttons.PlayOn) -> None:
        await _close_card(reply, reply.say("Nothing has changed."))

    async def _agree_on_card(self, reply: Reply, choice: buttons.AgreeOnCard) -> None:
        def agree(table: Table) -> Change:
            if checks.in_play(table).game.round != choice.round:
                raise OfferLapsed
            return ending.vote(table, reply.user, agrees=True)

        table = await self._moves.make(reply, choice.table, agree)
        say = reply.languages(table.place.language)
        await _close_card(
            reply, say("✋ Everyone agreed to end the game.") if table.over else say("✋ The vote is on the board.")
        )
        await self._flow.show(table, reply)


async def _close_card(reply: Reply, words: str) -> None:
    with suppress(*FAILURES):  # the board matters more
        await reply.edit(Screen([card(GREY, words)]))
