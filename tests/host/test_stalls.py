"""Calls that Discord never answers, answers late, or carries out and reports as failed, over real HTTP."""

import asyncio
import signal
import time

import pytest

from tests.support import load, messages
from tests.support.players import Pair, Party, boards
from tests.support.process import LOADED, Bot, loaded, until

pytestmark = pytest.mark.slow
SCORING = (1, 5, 5, 5, 2, 3)


def afflict_the_next_callback(fake, trouble):
    """Have one click's callback hang, or fail on each of discord.py's tries."""
    paths = []

    def is_afflicted(path):
        if path.endswith("callback") and not paths:
            paths.append(path)
        return path in paths

    if trouble == "hangs":
        fake.delay = lambda _method, path: 600 if is_afflicted(path) else 0
    else:
        fake.fault = lambda _method, path: trouble if is_afflicted(path) else None


@pytest.mark.parametrize("trouble", ["hangs", (429, 0, 600), (503, 0)], ids=["no answer", "429", "503"])
@pytest.mark.parametrize("in_a_group_chat", [False, True], ids=["channel", "group chat"])
async def test_one_stuck_callback_does_not_freeze_the_card(fake, tmp_path, trouble, in_a_group_chat):
    async with loaded(fake, tmp_path, SCORING):
        party = Party(fake, 3)
        if in_a_group_chat:
            party.channel = fake.chat(party.host)
        await party.begin()
        afflict_the_next_callback(fake, trouble)
        for who in party.people[:2]:
            await party.click(who, party.board, party.button("Roll"))
        await until(lambda: party.text.count("Bank +600") == 2, 15)  # discord.py alone would take 25 s at least


async def test_a_card_that_a_late_edit_has_set_back_is_put_right(fake, tmp_path):
    async with loaded(fake, tmp_path, SCORING):
        party = Party(fake, 3)
        await party.begin()
        delays = [2.8]
        fake.delay = lambda _method, path: delays.pop() if delays else 0
        counts = []
        fake.on_message = lambda card: counts.append(messages.text(card).count("Bank +600"))
        for who in party.people[:2]:
            await party.click(who, party.board, party.button("Roll"))
            await until(lambda: not delays)
        await until(lambda: counts[-2:] == [1, 2] and 2 in counts[:-2])


@pytest.mark.parametrize("case", ["502", "lost in a group chat", "killed"])
async def test_a_press_on_an_extra_board_shrinks_it_and_loses_no_move(fake, tmp_path, case):
    async with loaded(fake, tmp_path, SCORING) as bot:
        pair = Pair(fake)
        if case == "lost in a group chat":
            pair.channel = fake.chat(pair.host)
        await pair.open()
        await pair.press(pair.guest, "Join")
        lobby = pair.board
        start = pair.button("Start")
        faults = [{"502": "502", "killed": "late"}.get(case, "lost")]
        fake.fault = lambda method, path: faults.pop() if faults and path.startswith("webhooks") else None
        await pair.click(pair.host, lobby, start)
        await until(lambda: not faults)
        if case == "killed":
            await bot.kill()
            await bot.start()
        await until(lambda: len(boards(pair.channel)) > 1)
        extra = boards(pair.channel)[0]
        await pair.click(pair.mover, extra, messages.find(extra, "Roll"))
        await until(lambda: "moved down" in messages.text(extra))
        await until(lambda: pair.button("Bank 600"))
    assert boards(pair.channel) == [pair.board]


SHORT_LEASE = """
from bot.store import claims
claims.TRUSTED_SECONDS = 2
claims.RENEW_SECONDS = 0.5
from bot.cli import main
main(["run"])
"""


async def test_a_process_that_wakes_without_its_claim_sends_nothing(fake, tmp_path, postgres):
    async with Bot(fake, tmp_path, ("-c", SHORT_LEASE), FARKLE_DATABASE=postgres.create()) as bot:
        pair = Pair(fake)
        await pair.begin()
        await pair.after(fake.slash(pair.channel, 5, "join"))  # an edit, so the board's id is stored by now
        bot.process.send_signal(signal.SIGSTOP)
        await pair.click(pair.mover, pair.board, pair.button("Roll"))
        await fake.slash(pair.channel, pair.host, "board")
        await asyncio.sleep(2.2)
        paths = []
        fake.on_request = lambda _method, path, _body: paths.append(path)
        bot.process.send_signal(signal.SIGCONT)
        await until(lambda: "users/@me" in paths)  # it has taken the claim again, and logs in afresh
    assert paths[0] == "users/@me"
    assert len(boards(pair.channel)) == 1


SHORT_TIMER = """
from bot.table import clock
clock.TIMER_SECONDS["fast"] = {seconds}
"""


async def test_nobody_times_out_for_the_time_that_the_card_was_behind(fake, tmp_path):
    timer = round(load.stretch(4))
    too_little_to_open = (1, 2, 3, 4, 6, 6)  # with enough to bank, the timeout would put the game on a break instead
    program = SHORT_TIMER.format(seconds=timer) + LOADED.format(faces=too_little_to_open)
    async with Bot(fake, tmp_path, ("-c", program)):
        party = Party(fake, 3)
        await party.begin(timer="fast")
        shown = []
        fake.on_message = lambda message: shown.append((time.monotonic(), "Out of time" in messages.text(message)))
        thaw = time.monotonic() + timer + 3
        fake.delay = lambda *_: max(thaw - time.monotonic(), 0)
        await party.click(party.host, party.board, party.button("Roll"))
        timed_out = await until(lambda: next((when for when, is_timeout in shown if is_timeout), None))
    assert timed_out >= thaw + 2.5
