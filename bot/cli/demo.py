"""faarkle demo: the real bot, on a simulated Discord in the browser."""

import logging
import threading
import webbrowser
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.chat.components import BLUE, card
from bot.chat.screen import Screen
from bot.cli import demo_page
from bot.cli.common import chosen_language
from bot.client import EMOJIS, FarkleBot, create_bot
from bot.host.loop import run_until_stopped
from bot.settings import Settings, SettingsError
from bot.words.language import Language
from bot.words.markup import lines
from cogs.guidance import start_buttons

try:
    import simcord
except ModuleNotFoundError:
    raise SettingsError("The demo needs an extra: run pip install '.[demo]' in the FAARKLE folder.") from None

DISCORD_LOCALES = {"en": "en-US", "es": "es-ES", "pt_BR": "pt-BR"}  # where they differ from ours


def _instructions(say: Language) -> str:
    return lines(
        say('Press {New game}. On your own? Press {Add computer} in the lobby. To be Bob or Cleo, use "Viewing as".'),
        say("With three seats, the lobby offers {All at once}, where everyone rolls together."),
        say(
            "Or type /farkle start, choose it from the list, and press the Send arrow. /farkle rules teaches the game."
        ),
    )


def main(args: Namespace) -> None:
    """Serve the demo until it is stopped. Raise SettingsError if the port is out of range."""
    if not 0 <= (args.port or 0) <= 65535:
        raise SettingsError("--port must be a port from 1 to 65535: leave it out to use any free one.")
    run_until_stopped(_serve(args.port, chosen_language(args), browser=not args.no_browser))


async def _serve(port: int | None, say: Language, *, browser: bool) -> None:
    """Run the bot on a simulated server with a temporary database, and serve the page that shows it."""
    logging.basicConfig(level=logging.ERROR)
    locale = DISCORD_LOCALES.get(say.locale, say.locale)
    with TemporaryDirectory(prefix="faarkle-demo-") as folder:
        # The page shows nothing until the bot is still, and its clock does not move: so no pauses and no timers.
        database = str(Path(folder, "demo.db"))
        bot = create_bot(Settings(token="demo", database=database, pace=0, timers=False, threads=False, backup_days=0))
        try:
            async with simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=30) as env:
                channel, seats = _create_server(env, locale)
                _force_locale(bot, locale)
                welcome = card(BLUE, say("### 👋 Welcome to FAARKLE!"), start_buttons.buttons(say), _instructions(say))
                await bot.get_partial_messageable(channel.id).send(**Screen([welcome]).to_send())
                assets = await emoji_assets(bot)
                page = env.preview(channel, viewers=seats, layout="channel", assets=assets, port=port, locale=locale)
                demo_page.patch(page)
                async with page as preview:
                    print(f"The demo is at {preview.url}\n{_instructions(say)}\nCtrl-C stops it.", flush=True)
                    if browser:  # in a thread, since a text-mode browser would hold this one
                        threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
                    await preview.wait_closed()
        except simcord.SetupError as error:
            raise SettingsError(f"The demo could not start: {error}") from None
        finally:
            await bot.close()


def _force_locale(bot: FarkleBot, locale: str) -> None:
    """Make every interaction carry this locale. SimCord always sends en-US, and has no setting for it."""
    parsers = bot._connection.parsers
    parse = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = lambda data: parse(data | {"locale": locale, "guild_locale": locale})


def _create_server(env: simcord.Env, locale: str) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Create the demo's server, and return its channel and its three members. Alice is a manager."""
    env.backend.bot_user.name = "FAARKLE"
    guild = env.create_guild("Farkle night", preferred_locale=locale)
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    roles = {"Alice": [managers], "Bob": [], "Cleo": []}
    seats = [guild.add_member(env.create_user(name), roles=held) for name, held in roles.items()]
    return guild.create_text_channel("farkle"), seats


async def emoji_assets(bot: FarkleBot) -> dict[str, tuple[str, bytes]]:
    """Return the file name and image of each emoji that the bot uploaded, keyed by the URL that the page requests."""
    emojis = await bot.fetch_application_emojis()
    kinds = {emoji: "gif" if emoji.animated else "png" for emoji in emojis}
    return {
        f"https://cdn.simcord.invalid/emojis/{emoji.id}.{kind}": (f"{emoji.name}.{kind}", EMOJIS[emoji.name]())
        for emoji, kind in kinds.items()
    }
