"""A throwaway PostgreSQL on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support import slow


def free_port():
    """Return an unused port below the ephemeral range, so that no connection takes it while its server restarts."""
    while True:
        port = 10_000 + secrets.randbelow(20_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Postgres:
    @staticmethod
    def programs():
        found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
        return found and Path(found).resolve().parent

    def __enter__(self):
        slow.require_mark("PostgreSQL")
        self.folder = Path(tempfile.mkdtemp(prefix="faarkle-pg-"))
        self.port = free_port()
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--auth=trust", "--username=farkle", "--encoding=UTF8", "--no-sync", "data")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [self.programs() / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def use_tls(self):
        """Restart with a certificate that nobody has signed, and give its path."""
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout server.key -out server.crt"
        subprocess.run(make.split(), cwd=self.folder / "data", user=self.user, check=True, capture_output=True)
        with (self.folder / "data/postgresql.conf").open("a") as settings:
            settings.write("ssl = on\n")
        self._run("pg_ctl", "restart", "-D", "data", "-l", "log")
        return self.folder / "data/server.crt"

    def processor_seconds(self):
        main = psutil.Process(int((self.folder / "data/postmaster.pid").read_text().split()[0]))
        return sum(sum(process.cpu_times()[:4]) for process in (main, *main.children()))

    def create(self):
        name = f"games_{uuid.uuid4().hex}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "farkle", name)
        return f"postgresql://farkle@127.0.0.1:{self.port}/{name}"
