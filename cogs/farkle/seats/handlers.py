"""What /farkle join, leave, kick, end, break and board do, and the buttons that stand in for them."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot.chat.components import GREY, card
from bot.chat.failures import FAILURES
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.services.contests.service import ContestService
from bot.services.tables.actions import Actions, player, starting
from bot.services.tables.sessions import Sessions
from bot.table import checks, ending, lobby, modes, pages, seats
from bot.table.refusals import GameOver, MayNotKick, NoGame, NothingToLeave, WouldResign
from bot.table.table import Lobby, Playing, Table, Transition
from bot.words import players
from bot.words.language import mark
from cogs.farkle.seats import buttons, menu
from cogs.guidance import sentences
from cogs.guidance.buttons import SeatChoice


@dataclass
class SeatCommands:
    sessions: Sessions
    contests: ContestService
    actions: Actions

    def add_routes(self, router: Router) -> None:
        router.add(buttons.Resign, self._resign)
        router.add(buttons.PlayOn, self._play_on)
        router.add(buttons.EndNow, self._end_now)
        router.add(buttons.AskWhomToKick, self._ask_whom_to_kick)
        router.add(buttons.Kick, self._kick_chosen)
        router.add(buttons.More, self._more)
        router.add(SeatChoice, self._choose)

    async def board(self, reply: Reply) -> None:
        await self.actions.repost(reply, await self._table_of(reply.user, reply))

    async def join(self, reply: Reply) -> None:
        await self._join(reply, await self.sessions.in_channel(reply.channel))

    async def leave(self, reply: Reply) -> None:
        """Remove the caller from the game, asking for confirmation first if they have anything to lose."""
        table = await self._table_of(reply.user, reply)
        game = table.game
        if isinstance(table.phase, Lobby) and reply.user in table.phase.invited:
            await self.actions.make(reply, table.id, partial(lobby.decline, user=reply.user))
            await reply.private(Screen([card(GREY, reply.say("You have declined. The lobby will not wait for you."))]))
        elif reply.user in table.seated and game and (game.anyone_banked or not game.practice):
            await reply.private(menu.leave_prompt(table, reply.say))
        else:
            await self._leave(reply, table)

    async def _leave(self, reply: Reply, table: Table) -> None:
        news = mark("🚪 **{name}** has left the game.")
        await self._announce(reply, table, partial(seats.leave, user=reply.user), news, reply.user)

    async def kick(self, reply: Reply, player: discord.abc.User) -> None:
        await self._kick(reply, await self._table_of(player.id, reply), player.id)

    async def _kick(self, reply: Reply, table: Table, user: int) -> None:
        move = partial(seats.kick, by=reply.user, user=user, moderator=reply.is_moderator)
        await self._announce(reply, table, move, mark("🚪 **{name}** was removed from the game."), user)

    async def _ask_whom_to_kick(self, reply: Reply, pressed: buttons.AskWhomToKick) -> None:
        """Replace the menu with the players whom the caller may kick.

        Raise MayNotKick if there are none, and refuse if the game is not in play.
        """
        table = await self.actions.table(reply, pressed.table)
        checks.in_play(table)
        if not (users := menu.kickable(table, reply.user, moderator=reply.is_moderator)):
            raise MayNotKick
        await reply.edit(menu.kick_prompt(table, users, reply.say))

    async def _kick_chosen(self, reply: Reply, chosen: buttons.Kick) -> None:
        await reply.defer()  # which keeps the menu within reach, whatever is said next
        await self._kick(reply, await self.actions.table(reply, chosen.table), int(reply.choice))
        await _close_card(reply, reply.say("Done."))

    async def end(self, reply: Reply) -> None:
        await self._end(reply, await self._table_of(reply.user, reply))

    async def take_break(self, reply: Reply) -> None:
        await self._take_break(reply, await self._table_of(reply.user, reply))

    async def _table_of(self, user: int, reply: Reply) -> Table:
        """Return the game that a command about `user` refers to, or raise NoGame.

        A game on a break is chosen only if nothing else is being played in the channel.
        """
        live = None
        with suppress(NoGame):
            live = await self.sessions.in_channel(reply.channel)
        if live and user in live.seated:
            return live
        others = []
        if reply.only_private:
            others = await self.sessions.private_tables_of(reply.user)
        elif not live and not await self.contests.open_in(reply.channel):
            others = await self.sessions.breaks_in(reply.channel)
        if table := next((table for table in others if user in table.seated), live):
            return table
        raise NoGame

    async def _join(self, reply: Reply, table: Table) -> None:
        news = mark("👋 **{name}** has joined the game.")
        async with self.actions.taking_seat(reply, table.id):
            await self._announce(reply, table, partial(seats.join, player=player(reply)), news, reply.user)

    async def _announce(self, reply: Reply, before: Table, move: Transition, sentence: str, user: int) -> None:
        """Apply a change of seats, and announce it with `sentence` unless the turn's own card already does."""
        table = await self.actions.make(reply, before.id, move)
        seating = table if user in table.seated else before
        say = reply.languages(table.venue.language) if table.layout.has_pages else reply.say
        news = say(sentence, name=players.name(seating, seating.seated[user], say))
        if not table.layout.has_pages or _round_card_tells_departure(table, seating.seated[user]):
            await _tell_unless_shown(reply, news)
        elif table.on_break or not pages.ended_since(before, table):
            with suppress(*FAILURES):  # the move is made, and shown
                await reply.post(Screen(text=news, silent=True))

    async def _end(self, reply: Reply, before: Table, *, sure: bool = False) -> bool:
        """End a game or vote to end it. Return False if the caller was asked to confirm instead."""
        say = reply.say
        ask = reply.edit if reply.on_private_message else reply.private
        try:
            if not sure and ending.would_end_a_scored_game(before, reply.user, moderator=reply.is_moderator):
                await ask(menu.end_with_no_winner_prompt(before, reply.user, say))
                return False
            table = await self._vote(reply, before, partial(ending.end, user=reply.user, moderator=reply.is_moderator))
        except WouldResign as refusal:
            await ask(
                menu.end_prompt(before, reply.user, sentences.explain(refusal, say), buttons.Resign(before.id), say)
            )
            return False
        if table.over:
            news = say("The game is over.") if table.game else say("The lobby is closed.")
        else:
            news = say(
                "You have agreed to end the game. The vote is on the board: {link}", link=await self.actions.link(table)
            )
        if sure:
            await _close_card(reply, news)
        else:
            await _tell_unless_shown(reply, news)
        return True

    async def _end_now(self, reply: Reply, pressed: buttons.EndNow) -> None:
        await self._end(reply, await self.actions.table(reply, pressed.table), sure=True)

    async def _take_break(self, reply: Reply, before: Table) -> None:
        """Cast the caller's vote for a break, which starts only if the vote carries."""
        say = reply.say
        table = await self._vote(reply, before, partial(ending.ask_for_break, user=reply.user))
        if table.on_break:
            news = say("The game is on a break. /farkle games resumes it.")
        else:
            news = say(
                "You have agreed to a break. The vote is on the board: {link}", link=await self.actions.link(table)
            )
        await _tell_unless_shown(reply, news)

    async def _vote(self, reply: Reply, before: Table, move: Transition) -> Table:
        """Apply a vote and return the table. A new vote or a break reposts the board at the bottom of the chat."""

        def is_new(table: Table) -> bool:
            began = isinstance(before.phase, Playing) and (table.on_break or not before.phase.agreed)
            return began and not table.over and table.layout.has_pages

        return await self.actions.make(reply, before.id, move, reposts=is_new)

    async def _more(self, reply: Reply, more: buttons.More) -> None:
        table = await self.actions.table(reply, more.table)
        checks.in_play(table)
        await reply.private(menu.screen(table, reply.user, reply.say, moderator=reply.is_moderator))

    async def _choose(self, reply: Reply, choice: SeatChoice) -> None:
        """Carry out the action of a button on a private menu or on advice."""
        table = await self.actions.table(reply, choice.table)
        if table.over:
            raise GameOver
        match choice.action:
            case "join":
                await self._join(reply, table)
            case "end":
                if not await self._end(reply, table):
                    return
            case "break":
                await self._take_break(reply, table)
            case "board":
                await self.actions.repost(reply, table)
            case "back":
                await self.actions.make(reply, table.id, partial(seats.come_back, user=reply.user))
            case "start":
                await self.actions.make(reply, table.id, starting(reply))
            case "leave":
                if reply.user not in table.seated:
                    raise NothingToLeave
                await reply.edit(menu.leave_prompt(table, reply.say))
                return
        if reply.can_edit(reply.message):  # or its words and buttons would outlast their truth
            await _close_card(reply, reply.say("Done."))

    async def _resign(self, reply: Reply, choice: buttons.Resign) -> None:
        table = await self.actions.table(reply, choice.table)
        await reply.defer()  # which keeps the question within reach, whatever is said next
        await self._leave(reply, table)
        await _close_card(reply, reply.say("You have resigned.") if table.game else reply.say("Done."))

    async def _play_on(self, reply: Reply, choice: buttons.PlayOn) -> None:
        await _close_card(reply, reply.say("Nothing has changed."))


def _round_card_tells_departure(table: Table, seat: int) -> bool:
    """Return whether this seat has gone during the round that the card shows, whose record will then say so."""
    departed = [record.turn.seat for record in table.records if record.page == table.page and record.seat.gone]
    return modes.shows_round_card(table) and seat in departed


async def _tell_unless_shown(reply: Reply, news: str) -> None:
    """Send the news in private, unless the interaction has had its answer or that answer failed."""
    if not (reply.finished or reply.undelivered):
        await reply.private(news)


async def _close_card(reply: Reply, words: str) -> None:
    """Replace the clicked message with a grey card of these words, ignoring any failure."""
    with suppress(*FAILURES):  # the board matters more
        await reply.edit(Screen([card(GREY, words)]))
