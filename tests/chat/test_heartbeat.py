"""discord.py's own gateway code, on a clock that the test moves, warns only of a bot that really is behind."""

import asyncio
import json
from types import SimpleNamespace

import pytest
from discord import gateway

from bot.chat import heartbeat
from bot.client import create_bot
from bot.settings import Settings

INTERVAL = 41.25
HELLO = json.dumps({"op": 10, "d": {"heartbeat_interval": 1}})  # in real milliseconds
ACK = json.dumps({"op": 11})


class Connection:
    """Answers two heartbeats, each before the thread that asked for it has heard that it was sent."""

    def __init__(self):
        self.now = 0.0
        self.sent = 0
        self.answered = asyncio.Event()

    async def run(self, round_trip):
        self.round_trip = round_trip
        self.websocket = gateway.DiscordWebSocket(self, loop=asyncio.get_running_loop())
        self.websocket.shard_id = 0
        self.websocket._max_heartbeat_timeout = 60
        await self.websocket.received_message(HELLO)
        await self.answered.wait()
        await asyncio.to_thread(self.websocket._keep_alive.join)

    async def send_str(self, _heartbeat):
        self.sent += 1
        if self.sent == 1:  # the answer to Hello, which the event loop sends by itself
            await self.websocket.received_message(ACK)
            self.now += INTERVAL
        else:
            self.now += self.round_trip
            await self.websocket.received_message(ACK)
            self.websocket._keep_alive.stop()
            self.answered.set()


@pytest.fixture
def connection(monkeypatch):
    connection = Connection()
    for module in (gateway, heartbeat):
        monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=lambda: connection.now, time=lambda: 0))
    monkeypatch.setattr(gateway, "KeepAliveHandler", heartbeat._KeepAliveHandler.__base__)  # as in a new process
    return connection


@pytest.fixture
def bot(connection):
    return create_bot(Settings(token="test"))


async def test_discord_py_alone_takes_a_quick_answer_for_a_late_one(connection, caplog):
    """When this fails, discord.py has been fixed, and bot/chat/heartbeat.py can go."""
    await connection.run(round_trip=0.02)
    assert caplog.messages == ["Can't keep up, shard ID 0 websocket is 41.3s behind."]


async def test_a_quick_answer_brings_no_warning(connection, bot, caplog):
    await connection.run(round_trip=0.02)
    assert caplog.messages == []
    assert connection.websocket.latency == pytest.approx(0.02)


@pytest.mark.parametrize("late", [12.0, 41.3])
async def test_a_host_whose_bot_is_behind_is_told_by_how_much(connection, bot, caplog, late):
    await connection.run(round_trip=late)
    assert [(record.levelname, record.message) for record in caplog.records] == [
        ("WARNING", f"Can't keep up, shard ID 0 websocket is {late}s behind.")
    ]
