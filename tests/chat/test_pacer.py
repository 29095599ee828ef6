"""The queue for calls with the bot's own token, on a real HTTP session against the fake."""

import asyncio

import aiohttp
import pytest

from bot.chat.pacer import CALLS_PER_SECOND, Pacer, Priority
from bot.settings import Settings
from tests.support.fake import TOKEN, FakeDiscord


class Caller:
    def __init__(self, fake, session, pacer):
        self.url = fake.environment["DISCORD_API_URL"]
        self.session = session
        self.pacer = pacer
        self.arrived = []
        fake.on_request = lambda _method, path, _body: self.arrived.append(path)

    async def call(self, path, *, as_bot=True):
        headers = {"Authorization": f"Bot {TOKEN}"} if as_bot else {}
        async with self.session.get(f"{self.url}/{path}", headers=headers) as response:
            return response.status

    async def in_turn(self, priority, *paths):
        async with self.pacer.turn(priority):
            for path in paths:
                await self.call(path)


@pytest.fixture
async def caller(request):
    pacer = Pacer(getattr(request, "param", 1.0))
    async with FakeDiscord() as fake, aiohttp.ClientSession(middlewares=[pacer.pace]) as session:
        fake.limited = True
        yield Caller(fake, session, pacer)


one_a_second = pytest.mark.parametrize(
    "caller", [pytest.param(1 / CALLS_PER_SECOND, marks=pytest.mark.slow)], indirect=True
)


@pytest.mark.slow
async def test_a_burst_meets_no_global_429(caller):
    assert set(await asyncio.gather(*(caller.call("users/@me") for _ in range(100)))) == {200}


@one_a_second
async def test_waiting_calls_go_by_priority(caller):
    await caller.call("first")
    await asyncio.gather(*(caller.in_turn(each, each.name) for each in reversed(Priority)))
    assert caller.arrived == ["first", "URGENT", "BOARD", "CONTEST", "MORNING_POST", "EVENT", "REDRAW"]


@one_a_second
async def test_a_turns_later_calls_keep_its_place(caller):
    await asyncio.gather(caller.in_turn(Priority.BOARD, "edit", "post"), caller.in_turn(Priority.BOARD, "other"))
    assert caller.arrived == ["edit", "post", "other"]


@one_a_second
async def test_an_answer_to_a_click_does_not_wait(caller):
    await caller.call("first")
    await asyncio.gather(caller.call("second"), caller.call("interactions/1/token/callback", as_bot=False))
    assert caller.arrived == ["first", "interactions/1/token/callback", "second"]


@one_a_second
async def test_a_turn_that_is_held_up_holds_up_no_other(caller):
    async with caller.pacer.turn(Priority.BOARD):
        await asyncio.create_task(caller.in_turn(Priority.REDRAW, "other"))
    assert caller.arrived == ["other"]


def test_a_process_takes_the_share_of_its_shards():
    assert Settings("token", shard_count=8, shard_ids=(0, 1)).share_of_shards == 0.25


def test_a_process_with_every_shard_takes_it_all():
    assert Settings("token", shard_count=8).share_of_shards == 1
