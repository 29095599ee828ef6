"""The memory that the bot takes in 1, 100 and 2,500 servers, at its peak during a game.

The channels are in six categories, with three or four overwrites each.
"""

import asyncio
import itertools
from contextlib import suppress
from tempfile import mkdtemp

import psutil

from benchmarks.arena import megabytes
from tests.support.fake import APPLICATION, EVERYTHING, STAMP, FakeDiscord, user
from tests.support.players import Pair
from tests.support.process import Bot

COUNTS = (1, 100, 2500)
CATEGORIES = 6
CHANNELS = 36  # in each server, a sixth of them for voice
ROLES = 30
UNTRIMMED = """
import bot.client
from bot.cli import main
bot.client.install_guild_trimming = lambda client: None
main(["run"])
"""

_ids = map(str, itertools.count(10**18))


def _server(guild):
    """A middling community. Each channel has its category's three overwrites, and every fourth has a member's too."""
    roles = [{"id": str(guild), "name": "@everyone", "permissions": EVERYTHING}]
    roles += [
        {"id": next(_ids), "name": f"Role number {at}", "permissions": "104324673", "color": 3447003}
        for at in range(ROLES - 1)
    ]
    channels = []
    for category in range(CATEGORIES):
        shared = [_overwrite(role["id"], 0) for role in (roles[0], *roles[2 * category + 1 :][:2])]
        parent = {
            "id": next(_ids),
            "type": 4,
            "name": "A category",
            "position": category,
            "permission_overwrites": shared,
        }
        channels.append(parent)
        for at in range(CHANNELS // CATEGORIES):
            own = [] if len(channels) % 4 else [_overwrite(next(_ids), 1)]
            channel = {
                "id": next(_ids),
                "type": 0,
                "name": f"💬-channel-{at}",
                "position": at,
                "parent_id": parent["id"],
            }
            channel |= {"permission_overwrites": shared + own, "last_message_id": next(_ids)}
            channel |= (
                {"topic": "What this channel is for. " * 4} if at else {"type": 2, "bitrate": 64000, "user_limit": 0}
            )
            channels.append(channel)
    members = [{"user": user(APPLICATION), "roles": [], "joined_at": STAMP, "flags": 0}]
    features = ["COMMUNITY", "NEWS", "AUTO_MODERATION", "SOUNDBOARD", "INVITE_SPLASH", "ANIMATED_ICON"]
    return {"channels": channels, "roles": roles, "members": members, "features": features, "icon": "a" * 32}


def _overwrite(who, kind):
    return {"id": who, "type": kind, "allow": "3072", "deny": "34359738368"}


async def _peaks(folder, count, command):
    async with FakeDiscord() as fake:
        for number in range(2, count + 1):
            await fake.add_bot(number << 22, **_server(number << 22))
        async with Bot(fake, mkdtemp(dir=folder), command, fresh=True, XDG_CACHE_HOME=mkdtemp(dir=folder)) as bot:
            main = psutil.Process(bot.process.pid)
            others = {}
            playing = asyncio.create_task(Pair(fake, patience=60).play(rules="quick", target=2000))
            while not playing.done() or any("solve" in " ".join(each.cmdline()) for each in main.children()):
                for child in main.children():
                    with suppress(OSError, TypeError):  # it has just ended
                        others[child.pid] = megabytes(child)
                await asyncio.sleep(0.1)
            await playing
            return megabytes(main), sum(others.values())


async def memory(folder):
    for count in COUNTS:
        main, others = await _peaks(folder, count, ("-m", "bot", "run"))
        print(f"Servers: {count:,}. Memory: {main:.0f} MB in the main process, and {main + others:.0f} MB in all")
    untrimmed, _ = await _peaks(folder, count, ("-c", UNTRIMMED))
    print(
        f"With all that discord.py would keep of {count:,}: {untrimmed:.0f} MB, which is {untrimmed / main:.2f} times"
    )
