"""Faults in delivery that only real HTTP shows: rate limits, lost answers, and what Discord leaves out."""

import asyncio

import pytest

from tests.support import messages
from tests.support.fake import MEMBER, SEND
from tests.support.players import Pair, Racer, boards, open_race
from tests.support.process import Bot, until

pytestmark = pytest.mark.slow


def once(fake, method, start, fault):
    """Have the next such call meet a fault. Give a list that then holds its path."""
    met = []

    def meet(used, path):
        if used == method and path.startswith(start) and not met:
            met.append(path)
            return fault
        return None

    fake.fault = meet
    return met


async def test_a_click_does_not_wait_out_an_edits_rate_limit_and_that_edit_is_never_made(fake, tmp_path):
    async with Bot(fake, tmp_path):
        pair = Pair(fake)
        await pair.begin()
        limited = once(fake, "PATCH", "channels", (429, 0, 3))
        await fake.slash(pair.channel, 5, "join")
        await until(lambda: limited)
        sent = []
        fake.on_request = lambda method, path, body: sent.append(path)
        await (await fake.click(pair.mover, pair.board, pair.button("Roll"))).answered.wait()
        await fake.slash(pair.channel, pair.host, "board")  # its edit of the old board waits behind the first
        await until(lambda: len(boards(pair.channel)) == 1 and "moved down" in str(pair.channel.messages))
    assert sent.count(limited[0]) <= 1


async def test_the_bots_post_whose_answer_is_lost_is_made_once(fake, tmp_path):
    async with Bot(fake, tmp_path):
        pair = Pair(fake)
        await pair.open()
        faults = {"webhooks": (404, 10015), "channels": "lost"}
        fake.fault = lambda method, path: faults.pop(path.split("/")[0], None) if method == "POST" else None
        await pair.press(pair.host, "Start")
        await until(lambda: not faults and boards(pair.channel))
        await pair.finish()
    assert not boards(pair.channel)


async def test_a_thread_that_comes_late_is_removed_and_the_bots_token_still_works(fake, tmp_path):
    async with Bot(fake, tmp_path):
        channel = fake.channel()
        await fake.add_bot_with(channel)
        await (await fake.admin(channel, 1, "settings", threads=True)).answered.wait()
        fake.global_limits = [3]
        await fake.slash(channel, 1, "start")
        await until(lambda: channel.messages)
        await until(lambda: fake.threads == ["made as 11", "deleted"])


async def test_a_thread_in_an_announcement_channel_has_its_type(fake, tmp_path):
    async with Bot(fake, tmp_path):
        channel = fake.channel()
        channel.kind = 5
        await fake.add_bot_with(channel)
        await (await fake.admin(channel, 1, "settings", threads=True)).answered.wait()
        await fake.slash(channel, 1, "start")
        assert await until(lambda: fake.threads) == ["made as 10"]


async def test_a_race_whose_card_is_refused_stops_asking_until_the_gateway_shows_a_change(fake, tmp_path):
    async with Bot(fake, tmp_path) as bot:
        channel = fake.channel()
        await fake.add_bot_with(channel)
        card = await open_race(fake, channel, turns=2)
        refused = []
        fake.fault = lambda method, path: (refused.append(path), (403, 50001))[1] if "channels" in path else None
        await Racer(fake, card, 1).step()
        await until(lambda: "not delivered" in bot.output)
        await asyncio.gather(*(Racer(fake, card, number).finish() for number in range(2, 6)))
        assert len(refused) == 1
        fake.fault = lambda *_: None
        await fake.dispatch(channel.guild, "CHANNEL_UPDATE", channel.for_gateway() | {"guild_id": str(channel.guild)})
        await until(lambda: "4 done" in messages.text(card))


async def test_a_private_answer_is_noticed_though_the_callback_does_not_say(fake, tmp_path):
    fake.terse = True
    async with Bot(fake, tmp_path):
        channel = fake.chat(installer=1, guild=5)
        channel.overrides[1] = MEMBER - SEND
        asked = await fake.slash(channel, 1, "start")
        await until(lambda: any("No game was opened" in messages.text(each) for each in asked.whispers))
