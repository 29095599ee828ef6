"""The leaderboards, and a player's statistics."""

from functools import partial
from typing import NamedTuple, cast

import discord
from discord import ui

from bot.client.time import now
from bot.game.refusal import Refusal
from bot.game.rules import PRESETS
from bot.league.ledger import FIRST_RATING
from bot.league.periods import Period, periods
from bot.league.standing import Board
from bot.render import charts
from bot.render import league as words
from bot.render.text import dotted, lines
from bot.store import boards, servers
from cogs.layout import BLUE, GOLD, RED, Address, Screen, button, card, menu, picture, row
from cogs.reply import Reply

BOARDS = {
    "wins": "Wins",
    "rating": "Rating",
    "best_turn": "Best turn",
    "fewest_turns": "Fewest turns",
    "shame": "Hall of Shame",
}
RACES = [name for name, rules in PRESETS.items() if rules.ending != "rounds"]
_SHAME: tuple[Board, ...] = ("worst_bust", "farkles", "longest_run")


class Query(NamedTuple):
    board: str
    period: str
    preset: str
    page: int = 0

    def at(self, action: str, page: int = 0) -> Address:
        return Address(action, 0, page, ",".join(self[:3]))


async def leaderboard(reply: Reply, query: Query) -> None:
    if not reply.guild:
        raise Refusal("Leaderboards belong to servers. Use /farkle leaderboard in one, or /farkle stats here.")
    await reply.post(await _screen(reply, query))


async def browse(reply: Reply, address: Address) -> None:
    board, period, preset = address.detail.split(",")
    asked = {"board": board, "period": period, "race": preset, address.action: reply.choice}
    await reply.edit(await _screen(reply, Query(asked["board"], asked["period"], asked["race"], address.step)))


async def _screen(reply: Reply, query: Query) -> Screen:
    database, period = reply.bot.database, cast(Period, query.period)
    shame, preset = query.board == "shame", query.preset if query.board == "fewest_turns" else ""
    size = boards.PAGE // 2 if shame else boards.PAGE
    pages = {
        board: await boards.page(
            database, reply.guild, board, periods(now())[period], preset, query.page, reply.user, size
        )
        for board in (_SHAME if shame else (cast(Board, query.board),))
    }
    number, last = max(page.number for page in pages.values()), max(page.pages for page in pages.values()) - 1
    server = await servers.load(database, reply.guild)
    scope = dotted(
        words.PERIODS[period], preset, f"counted from <t:{server.since_time}:d>" if server.since_time else None
    )
    turning = row(
        button("Previous", query.at("previous", max(number - 1, 0)), enabled=number > 0),
        button(f"Page {number + 1:,} of {last + 1:,}", query.at("page", number), enabled=False),
        button("Next", query.at("next", number + 1), enabled=number < last),
    )
    shown = card(
        RED if shame else GOLD,
        lines(f"## {'💥' if shame else '🏆'} {BOARDS[query.board]}", f"-# {scope}"),
        *(words.leaderboard(board, page) for board, page in pages.items()),
        ui.Separator(),
        words.own_place(pages, reply.player.name) if any(page.standings for page in pages.values()) else None,
        turning if last else None,
        menu(query.at("board"), "Board", BOARDS, query.board),
        menu(query.at("period"), "Period", {str(key): name for key, name in words.PERIODS.items()}, period),
        menu(query.at("race"), "Rules", {name: name for name in RACES}, preset) if preset else None,
    )
    return Screen([shown])


async def stats(reply: Reply, player: discord.abc.User | None) -> None:
    player = player or reply.interaction.user
    if not reply.guild and player.id != reply.user:
        raise Refusal("In a direct message I can show only your own statistics. Ask in a server that you share.")
    career = await boards.career(reply.bot.database, reply.guild, player.id, reply.user)
    text = words.stats(career, player.display_name, reply.player.name)
    if not career.ratings:
        await reply.post(Screen([card(BLUE, text)]))
        return
    ratings = [FIRST_RATING, *career.ratings] if len(career.ratings) < boards.RATING_POINTS else career.ratings
    chart = await reply.bot.chores.compute(partial(charts.rating, ratings), user=reply.user)
    shown = card(BLUE, text, picture("rating.png", "Their rating after each game"))
    await reply.post(Screen([shown], files={"rating.png": chart}))


CLICKS = dict.fromkeys(("board", "period", "race", "previous", "page", "next"), browse)
