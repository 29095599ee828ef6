"""Play a game against the installed `faarkle`, with no extras, from an empty folder."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1]))

from bot.words import catalogues
from cogs.admin import cities
from tests.support.fake import FakeDiscord
from tests.support.players import Pair
from tests.support.process import Bot


async def main(folder):
    script = str(Path(sys.executable).with_name("faarkle"))
    own = {"fresh": True, "PYTHONPATH": "", "XDG_CACHE_HOME": folder}
    async with asyncio.timeout(120), FakeDiscord() as fake, Bot(fake, folder, (script, "run"), **own) as bot:
        await Pair(fake).play(rules="quick", target=500)
    assert bot.process.returncode == 0, bot.output
    assert "Traceback" not in bot.output, bot.output
    assert await Bot(fake, folder, (script, "sheet"), **own).launch().ended() == 0
    assert "site-packages" in catalogues.FOLDER.parts
    assert catalogues.language("de")("Join") != "Join"
    assert cities.all_cities()
    assert cities.region_names()
    print("The installed bot played a game and printed a sheet.")


with TemporaryDirectory() as empty:
    asyncio.run(main(empty))
