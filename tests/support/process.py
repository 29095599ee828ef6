"""`faarkle` as a real process, pointed at the loopback fake."""

import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path

from tests.support import load, slow
from tests.support.forks import Fork

ROOT = Path(__file__).parents[2]


async def until(condition, seconds=60):
    began = time.monotonic()
    while not (found := condition()):
        assert time.monotonic() - began < load.stretch(seconds), "waited too long"
        await asyncio.sleep(0.02)
    return found


class Bot:
    """With `fresh` it is a new interpreter, for whatever imports, memory or the way that Python exits bear on."""

    def __init__(self, fake, folder, command=("-m", "bot", "run"), *, fresh=False, **environment):
        self.fake = fake
        self.folder = Path(folder)
        self.command = command
        self.fresh = fresh
        self.environment = fake.environment | {"FARKLE_PACE": "0", "PYTHONPATH": str(ROOT)} | environment
        self._log = self.folder / f"output-{id(self)}.log"

    def launch(self):
        slow.require_mark("the bot")
        environment = os.environ | self.environment
        with self._log.open("a") as log:
            if self.fresh:
                command = [sys.executable, *self.command]
                self.process = subprocess.Popen(command, cwd=self.folder, env=environment, stdout=log, stderr=log)
            else:
                self.process = Fork(self.command, self.folder, environment, self._log)
        return self

    async def start(self):
        shards = {int(shard) for shard in self.environment.get("DISCORD_SHARD_IDS", "0").split(",")}
        before = {shard: self.fake.sockets.get(shard) for shard in shards}
        self.launch()

        def connected():
            assert self.process.poll() is None, self.output
            return all(self.fake.sockets.get(shard) not in (None, old) for shard, old in before.items())

        try:
            await until(connected)
        except BaseException:
            self.process.kill()
            raise
        return self

    async def ended(self):
        await until(lambda: self.process.poll() is not None)
        return self.process.returncode

    async def stop(self):
        self.process.terminate()
        return await self.ended()

    async def kill(self):
        self.process.kill()
        await self.ended()

    @property
    def output(self):
        return self._log.read_text()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop()


# The real bot, on a machine whose clock is ahead by as many seconds as a file says.
AHEAD = """
import datetime, pathlib, discord
from bot.cli import main
real = discord.utils.utcnow
discord.utils.utcnow = lambda: real() + datetime.timedelta(seconds=int(pathlib.Path("ahead").read_text() or 0))
main(["run"])
"""
LOADED = """
import os
from bot import client, settings
from bot.host import guards, loop

async def main():
    chosen = settings.load(os.environ)
    guards.use_configured_urls(chosen)
    async with client.create_bot(chosen, throw=lambda key, number, count: {faces}[:count]) as bot:
        await bot.start(chosen.token)

loop.run_until_stopped(main())
"""


def loaded(fake, folder, faces, **options):
    return Bot(fake, folder, ("-c", LOADED.format(faces=faces)), **options)
