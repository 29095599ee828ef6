"""What a board's buttons do."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.chat.components import GREY, card
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.screen import Screen
from bot.chat.time import now
from bot.game.dice import Thrower
from bot.services.tables.actions import Actions
from bot.table import checks, ending, play, revisions, seats, votes
from bot.table.refusals import Away, AwayInRound, GameOver, GoesLast, NoTurnLeft, RoundGoesOn, Stale
from bot.table.table import Change, Motion, Table, Transition
from bot.words import players
from bot.words.dice import Emojis
from cogs.farkle.play import board, buttons, faarkle
from cogs.farkle.seats import menu


@dataclass
class BoardButtons:
    actions: Actions
    throw: Thrower
    emojis: Emojis

    def add_routes(self, router: Router) -> None:
        router.add(buttons.Roll, self._roll)
        router.add(buttons.Bank, self._bank)
        router.add(buttons.MoveInRound, self._move_in_round)
        router.add(buttons.Format4MoveInRound, self._move_in_round)
        router.add(buttons.MoreInRound, self._more)
        router.add(buttons.Hold, self._tap)
        router.add(buttons.Release, self._tap)
        router.add(buttons.KeepLeast, self._keep_least)
        router.add(buttons.Agree, self._agree)
        router.add(buttons.AgreeToBreak, self._agree)
        router.add(buttons.Withdraw, self._withdraw)
        router.add(buttons.TakeOver, self._take_over)
        router.add(buttons.ShowBoard, self._show_board)
        router.add(buttons.ComeBack, self._come_back)
        router.add(buttons.StopWaiting, self._stop_waiting)

    async def _roll(self, reply: Reply, button: buttons.Roll) -> None:
        move = partial(play.roll, user=reply.user, step=button.step, throw=self.throw)
        await self._press(reply, button, move)

    async def _bank(self, reply: Reply, button: buttons.Bank) -> None:
        move = partial(play.bank, user=reply.user, step=button.step, amount=button.amount)
        await self._press(reply, button, move)

    async def _tap(self, reply: Reply, die: buttons.Hold | buttons.Release) -> None:
        """Keep or release the tapped die."""
        hold = isinstance(die, buttons.Hold)
        move = partial(play.tap, user=reply.user, step=die.step, position=die.position, hold=hold)
        await self._press(reply, die, move)

    async def _press(self, reply: Reply, button: buttons.TurnButton, move: Transition) -> None:
        """Make a move from a board, or from a player's private controls in an all-at-once game, and redraw it."""
        table_id = button.table
        if not (reply.on_private_message and (await self.actions.table(reply, table_id)).layout.is_public):
            await self.actions.press(reply, table_id, move)
            return
        with suppress(Stale, RoundGoesOn, GoesLast, NoTurnLeft):  # the hand, drawn again, says how things stand
            await self.actions.make(reply, table_id, move)
        table = await self.actions.table(reply, table_id)
        await reply.edit(self._after_private_move(table, reply, button.step))

    def _after_private_move(self, table: Table, reply: Reply, step: int) -> Screen:
        """Render what replaces the private controls of `step`: the player's bust since then, and any next choice."""
        say = reply.say
        cards = []
        own = [each for each in table.records if table.players[each.turn.seat].user == reply.user]
        if own and own[-1].turn.end == "farkled" and own[-1].turn.since > step:
            name = f"**{players.name(table, own[-1].turn.seat, say)}**"
            cards.append(faarkle.bust(own[-1], name, table.id, say, self.emojis))
        if hand := board.private_controls(table, reply.user, say, self.emojis):
            cards.append(hand)
        return Screen(cards or [card(GREY, say("You have nothing to choose now. The card has the scores."))])

    async def _more(self, reply: Reply, more: buttons.MoreInRound) -> None:
        table = await self.actions.table(reply, more.table)
        checks.in_play(table)
        hand = board.private_controls(table, reply.user, reply.say, self.emojis)
        rest = menu.screen(table, reply.user, reply.say, moderator=reply.is_moderator)
        await reply.private(Screen([*rest.cards, hand] if hand else rest.cards))

    async def _move_in_round(self, reply: Reply, button: buttons.MoveInRound | buttons.Format4MoveInRound) -> None:
        step = button.step if isinstance(button, buttons.Format4MoveInRound) else revisions.step(reply.revision or 0)
        moves: dict[buttons.RoundMove, Transition] = {
            "roll": partial(seats.roll_in_round, user=reply.user, step=step, throw=self.throw),
            "keep_fewest": partial(play.keep_least, user=reply.user, step=step, throw=self.throw),
            "bank": partial(play.bank_best, user=reply.user, step=step),
        }
        try:
            await self.actions.press(reply, button.table, moves[button.move], debounce=True)
        except Away:
            raise AwayInRound from None

    async def _keep_least(self, reply: Reply, button: buttons.KeepLeast) -> None:
        move = partial(play.keep_least, user=reply.user, step=button.step, throw=self.throw)
        await self.actions.press(reply, button.table, move)

    async def _agree(self, reply: Reply, button: buttons.Agree | buttons.AgreeToBreak) -> None:
        motion: Motion = "end" if isinstance(button, buttons.Agree) else "break"
        await self.actions.make(reply, button.table, partial(ending.agree, user=reply.user, motion=motion))

    async def _withdraw(self, reply: Reply, button: buttons.Withdraw) -> None:
        await self.actions.make(reply, button.table, lambda table: Change(votes.withdraw(table, reply.user)))

    async def _take_over(self, reply: Reply, button: buttons.TakeOver) -> None:
        move = partial(play.take_over, user=reply.user, step=button.step, throw=self.throw)
        await self.actions.press(reply, button.table, move)

    async def _come_back(self, reply: Reply, button: buttons.ComeBack) -> None:
        await self.actions.make(reply, button.table, partial(seats.come_back, user=reply.user))

    async def _stop_waiting(self, reply: Reply, button: buttons.StopWaiting) -> None:
        await self.actions.press(reply, button.table, partial(seats.end_pause, user=reply.user, now=now()))

    async def _show_board(self, reply: Reply, button: buttons.ShowBoard) -> None:
        table = await self.actions.table(reply, button.table)
        say = reply.say
        if await self.actions.catch_up(reply, table):
            return
        if table.over:
            raise GameOver
        if table.venue.bot_can_post:
            await reply.private(say("The board is further down now. If you cannot find it, use /farkle board."))
        else:
            await reply.private(say("The board is further down now: {link}", link=await self.actions.link(table)))
