"""What may stand between the bot and a throwaway PostgreSQL, on loopback."""

import asyncio
import os
import shutil
import subprocess
from contextlib import asynccontextmanager, suppress

import pytest

from tests.support.postgres import free_port
from tests.support.process import until


class Proxy:
    """A line that can go silent: it holds back all that is sent, even a hang-up, until `release`."""

    def __init__(self, postgres):
        self._target = postgres.port
        self._lines = []
        self._tasks = []
        self.accepting = True
        self.held = 0
        self.silent_at = None
        self.silent_after = []  # once these have gone through, in order

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def url(self, direct):
        return direct.replace(f":{self._target}/", f":{self._server.sockets[0].getsockname()[1]}/")

    def silence(self):
        for line in self._lines:
            line.clear()

    def release(self):
        self.accepting = True
        for line in self._lines:
            line.set()

    async def _accept(self, near_reader, near_writer):
        self._lines.append(line := asyncio.Event())
        if self.accepting:
            line.set()
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        for ends in ((near_reader, far_writer), (far_reader, near_writer)):
            self._tasks.append(asyncio.create_task(self._carry(line, *ends)))

    async def _carry(self, line, reader, writer):
        try:
            with suppress(ConnectionError):
                while data := await reader.read(1 << 16):
                    if self.silent_at and self.silent_at in data:
                        self.silent_at = None
                        line.clear()
                    self.held += not line.is_set()
                    await line.wait()
                    writer.write(data)
                    if self.silent_after and self.silent_after[0] in data:
                        self.silent_after.pop(0)
                        if not self.silent_after:
                            line.clear()
            await line.wait()
        finally:
            writer.close()


@asynccontextmanager
async def pgbouncer(postgres):
    """Run PgBouncer in transaction mode, and give the URL of an empty database behind it."""
    if not (program := shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PgBouncer is not installed")
    port = free_port()
    settings, log = (postgres.folder / f"pgbouncer-{port}.{kind}" for kind in ("ini", "log"))
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=farkle\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nlogfile = {log}\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1\n"
    )
    process = subprocess.Popen([program, "--quiet", settings], user=postgres.user)  # noqa: ASYNC220
    try:
        await until(lambda: log.exists() and "process up" in log.read_text())
        yield postgres.create().replace(f":{postgres.port}/", f":{port}/")
    finally:
        process.kill()
        process.wait()
