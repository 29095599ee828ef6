"""The presenter through any order of changes, refusals, waits, lost answers and restarts."""

import random
from collections import Counter

import pytest

from tests.support.scripted import MOVED, SUBJECT, Click


class Story:
    """A subject like a table: finished pages, a ping for each, and one live page."""

    def __init__(self, stage, seed):
        self.stage = stage
        self.chat = stage.chat
        self.random = random.Random(seed)
        self.page = 0
        self.step = 0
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

    async def click(self):
        """A reply's post has no nonce, and so is doubled if its answer is lost just before a restart, or if it must
        stand in for a lost post in a channel that has since closed. Nobody clicks at those two moments.
        """
        showing = await self.stage.presenter.peek(SUBJECT)
        if "lost" in self.chat.faults or (not self.chat.open and any(m.in_doubt for m in showing.messages.values())):
            return
        live = [message for message, screen in self.chat.messages.items() if f"page {self.page} step" in screen.text]
        async with self.stage.presenter.answering(SUBJECT, Click(max(live, default=0))) as showing:
            if live:
                showing.adopt(f"page:{self.page}", max(live))
            self.move()
        await self.stage.settle()

    async def fault(self):
        self.chat.faults.append(self.random.choice(["busy", "lost", "forbidden"]))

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
        self.chat.gate.set()
        self.stage.disk.full = False
        await self.stage.settle()
        self.chat.reopen()
        for _ in range(8):
            await self.stage.wait(3600)


@pytest.mark.parametrize("seed", range(60))
async def test_once_things_are_quiet_the_chat_shows_what_is_wanted_and_nothing_twice(stage, seed):
    story = Story(stage, seed)
    stage.chat.on_the_wire = bool(seed % 2)
    steps = [story.change, story.change, story.click, story.click, story.fault, story.stall, story.wait]
    steps += [story.fill_disk, story.restart]
    await stage.change()
    for _ in range(40):
        await story.random.choice(steps)()
    await story.quieten()

    texts = Counter(text for text in stage.chat.texts if text != MOVED)
    wanted = [each.version for each in stage.wants.values() if each.life != "once"]
    assert {text: count for text, count in texts.items() if "page" in text} == dict.fromkeys(wanted, 1)
    assert set(texts.values()) == {1}
    assert stage.outcomes[-1].complete
