"""The Dockerfile, built and played with buildah, which needs no engine. Run it as root, with buildah and debootstrap.

The base is a stand-in, so that no registry of images is needed: a minimal Debian with Debian's own Python.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from tests.support.fake import FakeDiscord
from tests.support.players import Pair
from tests.support.postgres import Postgres, free_port
from tests.support.process import ROOT, until

USER = 10001
CERTIFICATES = "etc/ssl/certs/ca-certificates.crt"


class Buildah:
    """Keeps its images and containers in one folder, and so leaves nothing behind."""

    def __init__(self, folder):
        self.folder = folder
        self.command = ["buildah", f"--root={folder}/images", f"--runroot={folder}/run", "--storage-driver=vfs"]

    def __call__(self, *arguments):
        return subprocess.run([*self.command, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()

    def stand_in(self, name):
        container = self("from", "scratch")
        root = Path(self("mount", container))
        packages = "--include=python3,python3-venv,ca-certificates"
        subprocess.run(
            ["debootstrap", "--variant=minbase", packages, "bookworm", root], check=True, stdout=subprocess.DEVNULL
        )
        (root / "usr/local/bin/python").symlink_to("/usr/bin/python3")
        shutil.copy(f"/{CERTIFICATES}", root / CERTIFICATES)  # so that pip trusts whatever mirror this machine does
        self("config", f"--env=PIP_CERT=/{CERTIFICATES}", "--env=PATH=/usr/local/bin:/usr/sbin:/usr/bin", container)
        self("commit", "--quiet", "--rm", "--format=docker", container, f"docker.io/library/{name}")

    def build(self):
        self.stand_in(re.search(r"FROM (\S+)", (ROOT / "Dockerfile").read_text())[1])
        self("build", "--quiet", "--isolation=chroot", "--format=docker", "--pull-never", "--tag=faarkle", ROOT)
        return json.loads(self("inspect", "--type=image", "faarkle"))["Docker"]["config"]


class Container:
    """A new container of the image. buildah leaves its command and health check to us, so they come from `config`."""

    def __init__(self, buildah, config, fake, volume, **more):
        name = buildah("from", "--pull-never", "faarkle")
        settings = fake.environment | {"FARKLE_PACE": 0, "FARKLE_METRICS_PORT": free_port()} | more
        options = [f"--env={key}={value}" for key, value in settings.items()]
        options += [f"--volume={volume}:/data"] if volume else []
        self._run = [*buildah.command, "run", "--isolation=chroot", *options, name, "--"]
        self._config = config
        self._fake = fake
        self._log = buildah.folder / f"{name}.log"

    @property
    def output(self):
        return self._log.read_text()

    async def launch(self):
        command = [*self._run, *self._config["Entrypoint"], *self._config["Cmd"]]
        with self._log.open("w") as log:
            return await asyncio.create_subprocess_exec(*command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    async def healthy(self):
        command = [*self._run, *self._config["Healthcheck"]["Test"][1:]]
        check = await asyncio.create_subprocess_exec(*command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return await check.wait() == 0

    @asynccontextmanager
    async def running(self):
        before = self._fake.sockets.get(0)
        process = await self.launch()
        try:
            await until(lambda: process.returncode is not None or self._fake.sockets.get(0) not in (None, before))
            assert process.returncode is None, self.output
            yield
        finally:
            if process.returncode is None:  # signal the bot, as an engine does: buildah's own processes would kill it
                inside = psutil.Process(process.pid).children(recursive=True)
                bot = next(each for each in inside if each.name() == "faarkle")
                assert bot.uids().real == USER
                bot.terminate()
            await process.wait()
        assert process.returncode == 0, self.output
        assert "Traceback" not in self.output, self.output


async def trial(folder):
    if os.geteuid() or not shutil.which("buildah") or not shutil.which("debootstrap"):
        print("Skipped: this needs root, buildah and debootstrap.")
        return
    began = time.monotonic()
    buildah = Buildah(folder)
    config = buildah.build()
    assert not config["Volumes"]
    print(f"Built in {time.monotonic() - began:.0f} s.")
    volume = folder / "volume"
    volume.mkdir()
    async with asyncio.timeout(600), FakeDiscord() as fake:
        refused = Container(buildah, config, fake, volume)
        assert await (await refused.launch()).wait() == 1
        assert f"chown -R {USER}" in refused.output, refused.output
        print(f"With a volume that belongs to root: {refused.output.splitlines()[0]}")

        os.chown(volume, USER, -1)
        first = Container(buildah, config, fake, volume)
        assert not await first.healthy()
        async with first.running():
            pair = Pair(fake)
            await pair.begin(rules="quick", target=2000)
            await pair.step()
            assert await first.healthy()
            await until(lambda: list(volume.glob("faarkle.db.daily.*")))
        print("After chown: a game began, the health check went from failing to passing, and SIGTERM gave status 0.")

        second = Container(buildah, config, fake, volume)
        async with second.running():
            await pair.finish()
            assert await second.healthy()
        assert "Opened the existing database" in second.output
        assert not pair.rescues
        print(f"A new container on that volume finished the game from its old buttons, in {pair.clicks} clicks in all.")

        bare = Container(buildah, config, fake, None)
        assert await (await bare.launch()).wait() == 1
        assert "mount a volume" in bare.output, bare.output
        print(f"Without a volume: {bare.output.splitlines()[0]}")

        async with Container(buildah, config, fake, None, FARKLE_VOLUME="none").running():
            await Pair(fake).begin()
        print("With FARKLE_VOLUME=none and no volume, a game began.")

        with Postgres() as server:
            async with Container(buildah, config, fake, None, FARKLE_DATABASE=server.create()).running():
                await Pair(fake).begin()
        print("With PostgreSQL and no volume, a game began.")
