from datetime import UTC, datetime

import discord
import pytest

from tests.support.scripted import Stage


@pytest.fixture
async def stage(monkeypatch):
    stage = Stage()
    monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(stage.now, UTC))
    yield stage
    await stage.stop()
