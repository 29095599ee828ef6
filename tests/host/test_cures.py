"""Mistakes in the Portal and on the machine, and the sentence that cures each."""

import asyncio
import re
import shutil
import ssl
import subprocess
import time
from email.utils import formatdate

import pytest

from tests.support.process import ROOT, Bot

pytestmark = pytest.mark.slow


async def command(fake, folder, name, **environment):
    bot = Bot(fake, folder, ("-m", "bot", name), **environment).launch()
    return await bot.ended(), bot.output


def install(*scopes):
    return {"scopes": scopes, "permissions": "0"}


async def test_doctor_finds_a_fast_clock_and_a_link_without_the_bot(fake, tmp_path):
    fake.headers["Date"] = formatdate(time.time() - 20 * 60, usegmt=True)
    fake.application["install_params"] = install("applications.commands")
    status, output = await command(fake, tmp_path, "doctor")
    assert status == 1
    assert re.search("^FIX .*clock is 2[01] minutes fast", output, re.MULTILINE)
    assert re.search("^FIX .*add bot to the scopes", output, re.MULTILINE)
    fake.headers.clear()
    fake.application["integration_types_config"] = {"0": {"oauth2_install_params": install("bot")}}
    status, output = await command(fake, tmp_path, "doctor")
    assert status == 0
    assert "clock is within" in output
    assert "link adds the bot" in output


async def test_a_test_server_that_lacks_the_bot(fake, tmp_path):
    shutil.copy(ROOT / "tests/store/formats/1.sqlite", tmp_path / "faarkle.db")
    fake.fault = lambda method, path: (403, 50001) if "guilds/77" in path else None
    async with Bot(fake, tmp_path, DISCORD_GUILD_ID="77") as bot:
        assert re.search("not in the server of DISCORD_GUILD_ID.*invite it.*oauth2/authorize", bot.output, re.DOTALL)
        assert "Opened the existing database" in bot.output


@pytest.fixture
def untrusted(tmp_path):
    """A server's side of TLS, with a certificate that Python does not know."""
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    return context


@pytest.mark.skipif(not shutil.which("openssl"), reason="OpenSSL is not installed")
async def test_missing_certificates(fake, tmp_path, untrusted):
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=untrusted) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/v10"
        commands = (command(fake, tmp_path, name, DISCORD_API_URL=url) for name in ("run", "doctor"))
        for status, output in await asyncio.gather(*commands):
            assert status == 1
            assert "Install Certificates.command" in output.splitlines()[-1]
