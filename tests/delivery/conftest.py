import asyncio
from datetime import UTC, datetime

import discord
import pytest

from tests.support.scripted import Stage


@pytest.fixture
async def stage(monkeypatch):
    stage = Stage()
    monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(stage.now, UTC))
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: stage.now % 10**6)
    yield stage
    await stage.stop()
