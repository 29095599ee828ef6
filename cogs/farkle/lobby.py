"""The buttons, menus and forms of a lobby."""

import secrets
from collections.abc import Callable
from functools import partial

from bot.game.refusal import Refusal
from bot.game.rules import PRESETS
from bot.render.text import lines
from bot.table import clock, lobby
from bot.table.sitting import Sitting
from cogs.farkle import forms
from cogs.farkle.moves import move
from cogs.farkle.stage import Stage
from cogs.farkle.summary import solution
from cogs.layout import Address
from cogs.reply import Reply

Change = Callable[[Sitting, Reply, Address], object]


async def _click(change: Change, stage: Stage, reply: Reply, address: Address, *, anyone: bool = False) -> None:
    def decide(sitting: Sitting) -> None:
        lobby.require_open(sitting.table)
        if not anyone:
            lobby.require_host(sitting.table, reply.user)
        change(sitting, reply, address)
        clock.wind(sitting.table, sitting.now)

    table = await move(stage, reply, address, decide)
    if table.game and (table.hints or table.computers):
        solution(stage.bot, table.game)


def _join(sitting: Sitting, reply: Reply, address: Address) -> None:
    sitting.join(reply.player)


def _leave(sitting: Sitting, reply: Reply, address: Address) -> None:
    sitting.leave(reply.user)


def _cancel(sitting: Sitting, reply: Reply, address: Address) -> None:
    if not reply.moderator:
        lobby.require_host(sitting.table, reply.user)
    sitting.close("cancelled")


def _start(sitting: Sitting, reply: Reply, address: Address) -> None:
    # Discord makes the click's id, so the bot could not know it when it chose the key.
    sitting.start(reply.user, str(reply.interaction.id), secrets.randbits(64))


def _first(sitting: Sitting, reply: Reply, address: Address) -> None:
    sitting.table.first = None if reply.choice == "random" else lobby.find(sitting.table, reply.choice)


def _computer(sitting: Sitting, reply: Reply, address: Address) -> None:
    lobby.add_computer(sitting.table, "perfect")


def _swap(sitting: Sitting, reply: Reply, address: Address) -> None:
    wanted, _, name = reply.choice.partition(":")
    lobby.unseat(sitting.table, lobby.find(sitting.table, name))
    for character in lobby.COMPUTER_NAMES:
        if character == wanted:
            lobby.add_computer(sitting.table, character)


def _hints(sitting: Sitting, reply: Reply, address: Address) -> None:
    sitting.table.hints = address.detail == "on"


def _edit(sitting: Sitting, reply: Reply, address: Address) -> None:
    sitting.table.editing = address.detail == "on"


def _preset(sitting: Sitting, reply: Reply, address: Address) -> None:
    sitting.table.rules = PRESETS[reply.choice]


async def open_form(stage: Stage, reply: Reply, address: Address) -> None:
    table = await stage.bot.sessions.load(reply.channel, address.game)
    lobby.require_host(table, reply.user)
    await reply.form(forms.modal(table.id, address.detail, table.rules))


async def read_form(stage: Stage, reply: Reply, address: Address) -> None:
    problems: list[str] = []

    def amend(sitting: Sitting, reply: Reply, address: Address) -> None:
        sitting.table.rules, problems[:] = forms.amend(sitting.table.rules, dict(forms.answers(reply.data)))

    await _click(amend, stage, reply, address)
    if problems:
        raise Refusal(lines(*problems))


CLICKS = {
    "join": partial(_click, _join, anyone=True),
    "leave": partial(_click, _leave, anyone=True),
    "cancel": partial(_click, _cancel, anyone=True),
    "start": partial(_click, _start),
    "first": partial(_click, _first),
    "computer": partial(_click, _computer),
    "swap": partial(_click, _swap),
    "hints": partial(_click, _hints),
    "edit": partial(_click, _edit),
    "preset": partial(_click, _preset),
    "form": open_form,
    "rules_form": read_form,
}
