"""Clicks that overlap, which only the real process can show."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from bot.game import PRESETS, codes
from bot.game import events as e
from bot.store import games, opening
from tests.support import messages
from tests.support.fake import FakeDiscord
from tests.support.players import Pair
from tests.support.process import Bot, loaded, until

pytestmark = pytest.mark.slow


async def at_once(pair, *buttons):
    """Press buttons so that all are in flight together, which is the only way that a stale one reaches the bot."""
    clicks = await pair.burst(pair.mover, pair.board, *buttons)
    await until(lambda: all(click.answered.is_set() for click in clicks))
    return clicks


async def log(folder, button, kind):
    async with opening.connected(str(folder / "faarkle.db"), create=True) as database:
        events = await games.events(database, messages.address(button["custom_id"])[1])
    return [event for event in events if isinstance(event, kind)]


async def test_fast_taps_all_count_and_roll_honours_them(fake, tmp_path):
    async with loaded(fake, tmp_path, (1, 1, 5, 2, 3, 4)):
        await (pair := Pair(fake)).begin(rules="quick")
        await pair.press(pair.mover, "Roll")
        fake.delay = lambda *_: 0.1
        await at_once(pair, *messages.dice(pair.board)[:3])
        await until(lambda: "keeps two 1s + a 5 = **250**" in pair.text)
        assert [die["label"] for die in messages.dice(pair.board)] == ["1 kept", "1 kept", "5 kept", *"234"]
        await at_once(pair, messages.dice(pair.board)[0], roll := pair.button("Roll"))
        assert await log(tmp_path, roll, e.Kept) == [e.Kept((1, 5), 150)]


async def test_roll_and_bank_count_once(fake, tmp_path):
    async with loaded(fake, tmp_path, (1, 5, 5, 5, 2, 3)) as bot:
        await (pair := Pair(fake)).begin()
        first = pair.mover
        await at_once(pair, *[roll := pair.button("Roll")] * 2)
        bank = await until(lambda: pair.button("Bank 600"))
        await at_once(pair, *[bank] * 5)
        await until(lambda: pair.button("Bank 0") and pair.mover != first)
    assert [len(await log(tmp_path, roll, kind)) for kind in (e.Threw, e.Banked, e.Began)] == [1, 1, 1]
    assert sum(bool(messages.buttons(message)) for message in pair.channel.messages.values()) == 1
    assert "Traceback" not in bot.output


async def test_nobody_banks_a_figure_that_they_did_not_see(fake, tmp_path):
    async with loaded(fake, tmp_path, (1, 5, 5, 5, 2, 3)):
        await (pair := Pair(fake)).begin(rules="quick")
        await pair.press(pair.mover, "Roll")
        _, bank = await at_once(pair, messages.dice(pair.board)[0], button := pair.button("Bank 600"))
        await until(lambda: bank.whispers)
        assert "amount has changed" in bank.whispers[0]["content"]
        assert pair.button("Bank 100")
        assert not await log(tmp_path, button, e.Banked)


async def test_old_and_unknown_buttons_are_answered_and_change_nothing(fake, tmp_path):
    async with Bot(fake, tmp_path) as bot:
        await (pair := Pair(fake)).begin(rules="quick", target=500)
        old = dict(pair.board)
        roll = pair.button("Roll")
        who = pair.mover
        await pair.finish()
        before = await log(tmp_path, roll, object)
        for custom_id in (roll["custom_id"], "f1:abc:0:roll:", "f1:0:0:dance:", "nonsense"):
            left = roll | {"custom_id": custom_id}
            pair.channel.messages[old["id"]]["components"] = [{"type": 1, "components": [left]}]  # never edited away
            click = await fake.click(who, old, left)
            await until(lambda click=click: click.whispers)
            assert "/farkle start" in messages.text(click.whispers[0])
        assert await log(tmp_path, roll, object) == before
    assert "Traceback" not in bot.output


async def test_a_crash_between_commit_and_edit_is_mended_by_the_next_click(fake, tmp_path):
    async with loaded(fake, tmp_path, (1, 5, 5, 5, 2, 3)) as bot:
        await (pair := Pair(fake)).begin()
        fake.fault = lambda *_: (403, 50001)
        await pair.click(pair.mover, pair.board, roll := pair.button("Roll"))
        await until(lambda: "not delivered" in bot.output)
        await bot.kill()
        fake.fault = lambda *_: None
        await bot.start()
        assert not messages.dice(pair.board)
        await pair.press(pair.mover, "Roll")
        assert pair.button("Bank 600")
        assert len(await log(tmp_path, roll, e.Threw)) == 1


async def test_a_lobby_that_missed_its_redraw_is_mended_by_a_refused_click(fake, tmp_path):
    async with Bot(fake, tmp_path) as bot:
        await (pair := Pair(fake)).open()
        fake.fault = lambda *_: (403, 50001)
        await pair.click(pair.guest, pair.board, pair.button("Join"))
        await until(lambda: "not delivered" in bot.output)
        fake.fault = lambda *_: None
        assert "`2.`" not in pair.text
        await pair.press(pair.guest, "Join")
        assert "`2.`" in pair.text


async def test_a_board_left_twice_by_a_crash_plays_on_from_the_lower_one(fake, tmp_path):
    async with loaded(fake, tmp_path, (1, 5, 5, 5, 2, 3)):
        await (pair := Pair(fake)).begin()
        copy = pair.board | {"id": str(int(pair.board["id"]) + 10**6)}
        await pair.press(pair.mover, "Roll")
        pair.channel.messages[copy["id"]] = copy
        await pair.press(pair.mover, "Roll")
        assert pair.board is copy
        assert len(await log(tmp_path, pair.button("Bank 600"), e.Threw)) == 1


async def test_hammering_is_refused_while_ten_a_second_and_other_games_go_on(fake, tmp_path):
    async with loaded(fake, tmp_path, (1, 5, 5, 5, 2, 3)):
        pair = Pair(fake)
        other = Pair(fake)
        for each in (pair, other):
            await each.begin()
            await each.press(each.mover, "Roll")
        fake.delay = lambda *_: 0.3
        steady = []
        for _ in range(30):
            steady.append(await pair.click(pair.mover, pair.board, messages.dice(pair.board)[0]))
            await asyncio.sleep(0.1)
        await until(lambda: all(click.dropped or click.answered.is_set() for click in steady))
        assert sum(not click.dropped for click in steady) >= 10
        await asyncio.sleep(0.5)
        die = messages.dice(pair.board)[0]
        assert not any(click.whispers for click in steady)
        flood, _ = await asyncio.gather(at_once(pair, *[die] * 100), other.press(other.mover, "Bank"))
        assert sum("too fast" in whisper["content"] for click in flood for whisper in click.whispers) >= 40
        assert other.button("Bank 0")


async def test_a_slow_database_is_deferred_not_dropped(fake, tmp_path):
    async with Bot(fake, tmp_path):
        await (pair := Pair(fake)).begin()
        async with (
            opening.connected(str(tmp_path / "faarkle.db"), create=True) as other,
            other.transaction() as connection,
        ):
            await connection.executescript("BEGIN IMMEDIATE")
            clicks = await at_once(pair, *[pair.button("Roll")] * 3)
            await until(lambda: clicks[0].whispers)
        assert "not made" in clicks[0].whispers[0]["content"]


async def test_a_game_that_ends_while_an_earlier_edit_is_in_flight_still_gets_its_result(tmp_path):
    one_round = codes.encode(replace(PRESETS["quick"], ending="rounds", rounds=1))
    async with FakeDiscord() as fake, loaded(fake, tmp_path, (2, 2, 3, 4, 6, 6)):
        await (pair := Pair(fake)).begin(rules=one_round)
        first = pair.mover
        await pair.press(first, "Roll")
        await until(lambda: pair.button("Roll") and pair.mover != first)
        await pair.after(fake.slash(pair.channel, first, "break"))
        statuses = []  # as each message arrives: a game that counts as shown would never get its result

        def note(message):
            with closing(sqlite3.connect(tmp_path / "faarkle.db")) as database:
                statuses.extend(database.execute("SELECT status FROM games").fetchone())

        fake.on_message = note
        fake.calls.clear()
        fake.delay = lambda *_: 0.3
        await pair.click(first, pair.board, pair.button("Withdraw"))
        await until(lambda: fake.calls)
        await pair.click(pair.mover, pair.board, pair.button("Roll"))
        await until(lambda: pair.button("Rematch"))
    assert "over" not in statuses
