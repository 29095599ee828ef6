"""Opening a lobby: /farkle start, and Rematch."""

from contextlib import suppress

import discord

from bot.client.failures import FAILURES
from bot.game import codes
from bot.game.refusal import Refusal
from bot.game.rules import adjust
from bot.game.state import MAX_SEATS
from bot.sessions import Busy
from bot.store import people, servers
from bot.table import clock, lobby
from bot.table.server import Server
from bot.table.table import Table, Timer
from cogs.farkle.stage import Stage
from cogs.layout import Address, Screen
from cogs.reply import Reply

MOST_THREADS = 5  # live games that one person may be in and still open a thread


async def start(
    stage: Stage, reply: Reply, name: str | None, timer: Timer | None, computers: int, **options: int | None
) -> None:
    server = await _server(reply)
    rules = adjust(server.rules if name is None else codes.find(name, server.saved), **options)
    if computers not in range(MAX_SEATS):
        raise Refusal(f"Computers must be a whole number from 0 to {MAX_SEATS - 1}.")
    table = stage.bot.sessions.new_table(reply.guild, reply.channel, reply.player, rules)
    table.timer = timer or server.timer
    for _ in range(computers):
        lobby.add_computer(table, "perfect")
    if server.threads and await _move_to_thread(reply, table):
        await _open(stage, reply, table, server)
        await reply.post(Screen(text=f"🎲 A game of Farkle is starting in <#{table.channel}>. Press Join there!"))
    else:
        await _open(stage, reply, table, server)


async def rematch(stage: Stage, reply: Reply, address: Address) -> None:
    server, old = await _server(reply), await stage.bot.sessions.load(reply.channel, address.game)
    table = stage.bot.sessions.new_table(reply.guild, reply.channel, reply.player, old.rules)
    table.timer, table.hints = old.timer, old.hints
    seats = zip(old.players, old.game.seats if old.game else (), strict=False)
    table.invited = [
        player.user for player, seat in seats if player.user not in (0, reply.user) and seat.gone != "kicked"
    ]
    for character in old.computers:
        lobby.add_computer(table, character)
    await _open(stage, reply, table, server)


async def _server(reply: Reply) -> Server:
    """Load the server's settings, and refuse if games may not start here."""
    server = await servers.load(reply.bot.database, reply.guild)
    here = {reply.channel, getattr(reply.interaction.channel, "parent_id", None)}
    if server.channels and here.isdisjoint(server.channels):
        raise Refusal(f"Games on this server start in {', '.join(f'<#{channel}>' for channel in server.channels)}.")
    return server


async def _move_to_thread(reply: Reply, table: Table) -> bool:
    """Give the game a thread of its own, where the bot may. Otherwise it is played in the channel."""
    channel, allowed = reply.interaction.channel, reply.interaction.app_permissions
    may = allowed.view_channel and allowed.create_public_threads and allowed.send_messages_in_threads
    if isinstance(channel, discord.TextChannel) and may:
        if await people.live_games(reply.bot.database, reply.user, reply.guild) >= MOST_THREADS:
            raise Refusal(f"You are in {MOST_THREADS} games on this server already. Finish or leave one first.")
        with suppress(*FAILURES):
            table.channel = (await channel.create_thread(name="🎲 Farkle", type=discord.ChannelType.public_thread)).id
    return table.channel != reply.channel


async def _open(stage: Stage, reply: Reply, table: Table, server: Server) -> None:
    table.quiet = server.quiet
    table.timer = table.timer if stage.bot.settings.timers else None
    try:
        replaced = await stage.bot.sessions.open(table)
    except Busy as busy:
        return await _occupied(stage, reply, busy.table)
    if replaced:
        stage.bot.chores.start(stage.show(replaced, None))
    await stage.show(table, reply, fresh=True)
    return None


async def _occupied(stage: Stage, reply: Reply, table: Table) -> None:
    link = f"https://discord.com/channels/{table.guild or '@me'}/{table.channel}/{table.message or ''}".rstrip("/")
    if reply.message and reply.user in table.invited:  # the second person to press Rematch means to play too
        await stage.act(table.channel, table.id, lambda sitting: sitting.join(reply.player), reply)
        return await reply.private(f"You have a seat in the rematch: {link}")
    if reply.user in table.seated:
        advice = "Use `/farkle board` to bring it back, or `/farkle end` to close it."
    else:
        advice = lobby.way_in(table, reply.user)
    minutes = clock.REPLACEABLE_AFTER // 60
    wait = f" With one person in it, it can be replaced once idle for {minutes} minutes." * (len(table.seated) == 1)
    raise Refusal(f"This channel already has a game: {link}\n{advice}{wait}")


CLICKS = {"rematch": rematch}
