"""The presenter through any order of changes, refusals, waits, stalls, lost and late answers, and restarts."""

import asyncio
import random
from collections import Counter

import pytest

from tests.support.scripted import MOVED, SUBJECT, Click


class Story:
    """A subject like a table: finished pages, a ping for each, and one live page."""

    def __init__(self, stage, seed, losing_answers):
        self.faults = ["busy", "forbidden", *["lost"] * losing_answers]
        self.stage = stage
        self.chat = stage.chat
        self.random = random.Random(seed)
        self.page = 0
        self.step = 0
        self.gates = []  # at which clicks' calls hang
        self._want()

    def _want(self):
        self.stage.want(f"page:{self.page}", f"page {self.page} step {self.step}")
        self.stage.want(f"ping:{self.page}", f"ping {self.page}", "once")

    def move(self):
        self.step += 1
        if self.random.random() < 0.4:
            self.stage.want(f"page:{self.page}", f"page {self.page} done", "final")
            self.page += 1
        self._want()

    async def change(self):
        self.move()
        await self.stage.change()

    async def click(self, gate=None):
        """Press the lowest message that looks live, as a person would."""
        live = [message for message, screen in self.chat.messages.items() if "step" in screen.text]
        self._adopt(max(live, default=0))
        self.move()
        await self.stage.click(Click(max(live, default=0), gate=gate))

    def _adopt(self, message):
        if message:
            is_current = f"page {self.page} step" in self.chat.messages[message].text
            self.stage.presenter.adopt(SUBJECT, message, f"page:{self.page}" if is_current else None)

    async def stalled_click(self):
        self.gates.append(asyncio.Event())
        await self.click(self.gates[-1])

    async def late_answer(self):
        if self.gates:
            self.gates.pop(self.random.randrange(len(self.gates))).set()
        await self.stage.settle()

    async def fault(self):
        self.chat.faults.append(self.random.choice(self.faults))

    async def stall(self):
        self.chat.gate.clear() if self.chat.gate.is_set() else self.chat.gate.set()
        await self.stage.settle()

    async def wait(self):
        await self.stage.wait(self.random.choice([1, 3, 10, 100]))

    async def fill_disk(self):
        self.stage.disk.full = not self.stage.disk.full

    async def restart(self):
        """What could not be noted is in memory alone, so it is noted first."""
        self.stage.disk.full = False
        await self.stage.wait(60)
        await self.stage.restart()
        await self.stage.change()

    async def quieten(self):
        self.chat.faults.clear()
        for gate in (self.chat.gate, *self.gates):
            gate.set()
        self.stage.disk.full = False
        await self.stage.settle()
        self.chat.reopen()
        for _ in range(4):
            await self.stage.wait(3600)

    async def press_whatever_looks_live(self):
        for message, screen in list(self.chat.messages.items()):
            if "step" in screen.text:
                self._adopt(message)
                await self.stage.click(Click(message))


async def tell(stage, seed, *, losing_answers):
    story = Story(stage, seed, losing_answers)
    stage.chat.on_the_wire = bool(seed % 2)
    steps = [story.change, story.change, story.click, story.click, story.fault, story.stall, story.wait, story.wait]
    steps += [story.stalled_click, story.late_answer, story.fill_disk, story.restart]
    await stage.change()
    for _ in range(40):
        await story.random.choice(steps)()
    await story.quieten()
    return story


def desired_pages(stage):
    return [each.version for each in stage.wants.values() if each.life != "once"]


@pytest.mark.parametrize("seed", range(50))
async def test_once_things_are_quiet_the_chat_shows_what_is_desired_and_nothing_twice(stage, seed):
    await tell(stage, seed, losing_answers=False)
    texts = Counter(text for text in stage.chat.texts if text != MOVED)
    assert [text for text in texts if "page" in text and text not in desired_pages(stage)] == []
    assert {text: texts[text] for text in desired_pages(stage)} == dict.fromkeys(desired_pages(stage), 1)
    assert set(texts.values()) == {1}
    assert stage.outcomes[-1].complete


@pytest.mark.parametrize("seed", range(50))
async def test_a_board_that_a_lost_answer_doubled_is_shrunk_by_a_press_and_no_ping_is_doubled(stage, seed):
    story = await tell(stage, seed, losing_answers=True)
    await story.press_whatever_looks_live()
    texts = Counter(stage.chat.texts)
    assert [text for text in texts.elements() if "step" in text] == desired_pages(stage)[-1:]
    assert set(desired_pages(stage)) <= set(texts)
    assert all(count == 1 for text, count in texts.items() if "ping" in text)
    assert stage.outcomes[-1].complete
