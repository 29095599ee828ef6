"""People in a channel of the loopback fake, who know only what the messages show."""

import asyncio
import itertools
import random
import re
from collections import Counter
from contextlib import suppress

from tests.support import load, messages
from tests.support.process import until

_people = itertools.count(10**17)


def boards(channel):
    """Return the messages in a channel that have a Roll button."""
    return [message for message in channel.messages.values() if messages.find(message, "Roll")]


class Pair:
    def __init__(self, fake, guild=1, seed=0, *, patience=5.0, clumsy=0.0, pause=0.0):
        self.fake = fake
        self.channel = fake.channel(guild)
        self.random = random.Random(seed)
        self.host = next(_people)
        self.guest = next(_people)
        self.patience = patience
        self.clumsy = clumsy
        self.pause = pause
        self.game = ""
        self.pressed = set()
        self.earlier = []
        self.clicks = 0
        self.rescues = 0

    @property
    def board(self):
        """The latest message with buttons, among the last few. An earlier game's ending may be posted late."""
        for message in itertools.islice(reversed(self.channel.messages.values()), 4):
            buttons = [each for each in messages.buttons(message) if each["label"] != "Yell"]
            if buttons and self.game in buttons[0]["custom_id"]:
                return message
        return None

    def button(self, label):
        return (board := self.board) and messages.find(board, label)

    @property
    def text(self):
        return messages.text(self.board or {})

    @property
    def mover(self):
        return int(re.search(r"<@(\d+)>", self.text)[1])

    async def after(self, sending):
        """Send something, and wait for a different board. Say whether one came."""
        seen = (board := self.board) and board["components"]
        await sending
        with suppress(TimeoutError):
            async with load.timeout(self.patience):
                while not (board := self.board) or board["components"] == seen:
                    self.channel.changed.clear()
                    await self.channel.changed.wait()
                return True
        return False

    async def click(self, who, message, button):
        self.pressed.add(button["custom_id"])
        self.clicks += 1
        return await self.fake.click(who, message, button)

    async def burst(self, who, message, *buttons):
        self.pressed.update(button["custom_id"] for button in buttons)
        self.clicks += len(buttons)
        return await self.fake.burst(who, message, *buttons)

    async def press(self, who, label):
        return await self.after(self.click(who, self.board, self.button(label)))

    def _choose(self):
        if self.button("Show the board"):
            return self.host, self.button("Show the board")
        if self.button("Start"):
            return (self.host, self.button("Start")) if "`2.`" in self.text else (self.guest, self.button("Join"))
        bank = self.button("Bank")
        dice = messages.dice(self.board)
        free = [die for die in dice if not die.get("disabled")]
        if free and all(die["label"].isdigit() for die in dice) and self.random.random() < 0.3:
            return self.mover, self.random.choice(free)
        content = not bank.get("disabled") and int(bank["label"][5:].replace(",", "")) >= 350
        return self.mover, bank if content else self.button("Roll")

    async def _fumble(self, *click):
        """Click as a thumb on a bad connection does: perhaps twice, or along with a click from a while ago."""
        clicks = [self.click(*click)]
        if self.random.random() < self.clumsy:
            clicks.append(self.click(*click))
        if self.earlier and self.random.random() < self.clumsy:
            clicks.append(self.click(*self.random.choice(self.earlier)))
        self.earlier = [*self.earlier[-5:], click]
        await asyncio.gather(*clicks)

    async def step(self):
        """Make one move. If nothing comes of it and no buttons are left, ask for the board as a person would."""
        if board := self.board:
            who, button = self._choose()
            if await self.after(self._fumble(who, board, button)) or self.board:
                return
        self.rescues += 1
        await self.after(self.fake.slash(self.channel, self.host, "board"))

    async def open(self, **options):
        self.game = ""
        while not (start := self.button("Start")):
            await self.after(self.fake.slash(self.channel, self.host, "start", **options))
            if not self.button("Start"):
                await self.after(self.fake.slash(self.channel, self.host, "board"))
        self.game = start["custom_id"].split(":")[1]

    async def begin(self, **options):
        await self.open(**options)
        while not self.button("Roll"):
            await self.step()

    async def finish(self):
        while not self.button("Rematch"):
            await self.step()
            if self.pause:
                await asyncio.sleep(self.pause)

    async def play(self, **options):
        await self.open(**options)
        await self.finish()


class Party(Pair):
    """Several people who bank from 350. All at once, each plays at their own speed, and `thinks` so long for a tap."""

    def __init__(self, fake, size, guild=1, seed=0, *, all_at_once=True, thinks=(0, 0), **manner):
        super().__init__(fake, guild, seed, **manner)
        self.people = [self.host, *(next(_people) for _ in range(size - 1))]
        self.all_at_once = all_at_once
        self.thinks = thinks
        self.arrived = set()  # each press on a round's card, as (person, button id, the card's revision in Discord)
        self.meant = Counter()  # by person: their presses on a round's card when they had a move, less double taps
        self.dropped = 0  # of those

    def _choose(self):
        if self.button("Start"):
            seated = len(re.findall(r"`\d+\.`", self.text))
            if seated < len(self.people):
                return self.people[seated], self.button("Join")
            return self.host, self.button("All at once" if self.all_at_once else "Start")
        if self.button("Show the board"):
            return super()._choose()
        bank = self.button("Bank")
        content = not bank.get("disabled") and int(bank["label"][5:].replace(",", "")) >= 350
        return self.mover, bank if content and "not enough to win" not in self.text else self.button("Roll")

    def _lines(self, who):
        """Return a person's line on the card, and the line of dice that is under it while they have a move."""
        return re.findall(r"(?m)^`[ \d,]+` (.*)(?:\n-# (.*))?", self.text)[self.people.index(who)]

    def _has_a_move(self, who):
        return self.button("Keep fewest") and self._lines(who)[0].startswith("**")

    def _awaits(self, who, dice):
        """Return whether the card still shows a person with these dice to play."""
        return self._has_a_move(who) and self._lines(who)[1] == dice

    async def _tap(self, who):
        """Think, press Roll or Bank, and wait to see what came of it."""
        await asyncio.sleep(self.random.uniform(*self.thinks))
        if not self._has_a_move(who):
            return
        card = self.board
        heading, dice = self._lines(who)
        stake = re.search(r"\+([\d,]+)", heading)
        button = self.button("Bank" if stake and int(stake[1].replace(",", "")) >= 350 else "Roll")
        double_tap = self.random.random() < self.clumsy
        presses = await self.burst(who, card, *[button] * (1 + double_tap))
        self.meant[who] += 1
        self.dropped += presses[0].dropped
        if presses[0].dropped:
            return
        self.arrived.add((who, button["custom_id"], presses[0].revision))
        with suppress(TimeoutError):
            async with load.timeout(self.patience):
                while not self.board or (self.board is card and self._awaits(who, dice)):
                    self.channel.changed.clear()
                    await self.channel.changed.wait()

    async def _play_turn(self, who):
        card = self.board
        while self.board is card and self._has_a_move(who):
            await self._tap(who)

    async def step(self):
        """Make one move or, all at once, one tap for everyone who has a move."""
        if self.button("Keep fewest"):
            await asyncio.gather(*map(self._tap, filter(self._has_a_move, self.people)))
        else:
            await super().step()

    async def finish(self):
        """Play on, with nobody waiting for anyone else's tap."""
        while not self.button("Rematch"):
            if self.button("Keep fewest"):
                await asyncio.gather(*map(self._play_turn, self.people))
            else:
                await self.step()


async def open_race(fake, channel, host=1, **options):
    """Start a race, and give its card."""
    await fake.slash(channel, host, "race", **options)
    return await until(lambda: next((m for m in channel.messages.values() if messages.find(m, "Finish")), None))


class Racer:
    """One entrant, who knows only their private board, and presses again if nothing comes of a press."""

    def __init__(self, fake, card, user, pause=0.0):
        self.fake = fake
        self.card = card
        self.user = user
        self.pause = pause
        self.random = random.Random(user)
        self.board = None
        self.pressed = set()
        self.clicks = 0
        self.repeats = 0

    @property
    def done(self):
        return bool(self.board and messages.find(self.board, "Review"))

    async def step(self):
        if not self.board:
            message = self.card
            button = messages.find(self.card, "Play")
        else:
            bank = messages.find(self.board, "Bank")
            content = not bank.get("disabled") and int(bank["label"][5:].replace(",", "")) >= 350
            message = self.board
            button = bank if content else messages.find(self.board, "Roll")
            self.pressed.add(button["custom_id"])
        seen = message["components"]
        self.clicks = self.clicks + 1
        click = await self.fake.click(self.user, message, button)
        if click.dropped:
            self.repeats += 1
            return

        def changed():
            self.board = self.board or next((each for each in click.whispers if messages.buttons(each)), None)
            return self.board and (message is self.card or self.board["components"] != seen)

        try:
            async with load.timeout(4):
                await click.answered.wait()
                while not changed():  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        except TimeoutError:
            self.repeats += 1

    async def finish(self):
        while not self.done:
            await asyncio.sleep(self.random.uniform(0, 2 * self.pause))
            if not self.done:
                await self.step()
