"""faarkle demo: the real bot, on a simulated Discord in the browser."""

import logging
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import create_bot
from bot.game.scoring import FACES
from bot.render import art
from bot.settings import Settings, SettingsError

SEATS = ("Alice", "Bob", "Cleo")
WELCOME = """FAARKLE demo: {url}
To begin, type /farkle start in the message box. Switch seats with the viewer menu to Join as Bob and Cleo.
On your own? Press Add computer in the lobby, or use /farkle start computers:1. Ctrl-C stops the demo."""


async def serve(port: int | None, *, browser: bool) -> None:
    logging.basicConfig(level=logging.ERROR)
    with TemporaryDirectory(prefix="faarkle-demo-") as folder:
        # The page shows nothing until the bot is still, and its clock does not move: so no pauses and no timers.
        bot = create_bot(Settings(token="demo", database=str(Path(folder, "demo.db")), pace=0, timers=False))
        try:
            async with simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=30) as env:
                guild = env.create_guild("Farkle night")
                channel = guild.create_text_channel("farkle")
                managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
                seats = [
                    guild.add_member(env.create_user(name), roles=[managers] * (name == SEATS[0])) for name in SEATS
                ]
                emojis = {emoji.name: emoji.id for emoji in await bot.fetch_application_emojis()}
                assets = {
                    f"https://cdn.simcord.invalid/emojis/{emojis[f'die_{face}']}.png": (
                        f"die_{face}.png",
                        art.die(face),
                    )
                    for face in FACES
                }
                preview = env.preview(channel, viewers=seats, layout="channel", assets=assets, port=port)
                async with preview:
                    print(WELCOME.format(url=preview.url), flush=True)
                    if browser:  # in a thread, since a text-mode browser would hold this one
                        threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
                    await preview.wait_closed()
        except simcord.SetupError as error:
            raise SettingsError(f"The demo could not start: {error}") from None
        finally:
            await bot.close()
