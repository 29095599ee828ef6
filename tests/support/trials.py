"""The crash and chaos trials. The tests run them small, and `python -m benchmarks trials` in full."""

import asyncio
import random
import re
from collections import Counter, defaultdict

from bot.game import audit
from bot.game import events as e
from bot.game.replay import moments
from bot.store import contests, games, opening
from bot.table import revisions
from bot.words.language import ENGLISH
from cogs.farkle.play import words
from cogs.farkle.result.screen import standings
from tests.support import messages
from tests.support.fake import FakeDiscord
from tests.support.players import Pair, Party, Racer, open_race
from tests.support.process import Bot, until

PARTY = 4
THINKS = (0.4, 1.2)  # seconds to read a throw and press, for someone quick
FAULTS = [(500, 0), (502, 0), (503, 0), (429, 0), "reset", "lost", "502", "late"]


def _faces(message):
    return tuple(int(re.search("[1-6]", die["emoji"]["name"])[0]) for die in messages.dice(message))


class Witness:
    """Notes every board that is shown, to compare with the database afterwards."""

    def __init__(self, fake):
        self.shown = defaultdict(set)
        fake.on_message = self._note

    def _note(self, message):
        if roll := messages.find(message, "Roll"):
            _, table, step = messages.address(roll["custom_id"])
            faces = _faces(message)
            self.shown[table].add((step, faces, message["components"][0]["components"][0]["content"]))

    async def check(self, address, pairs):
        """Every shown move is stored, every stored move was asked for once, and the last message is the truth."""
        pressed = {messages.address(custom_id) for pair in pairs for custom_id in pair.pressed}
        last = {messages.address(pair.button("Rematch")["custom_id"])[1]: pair.text for pair in pairs}
        tally = Counter(games=len(self.shown), clicks=sum(pair.clicks for pair in pairs))
        async with opening.connected(address, create=True) as database:
            assert not await database.integrity_errors()
            assert not await games.live_count(database)
            for game_id, shown in self.shown.items():
                table = await games.by_id(database, game_id)
                log = await games.events(database, game_id)
                stored = set()
                for before, event, after in moments(log):
                    stored.add((after.step, after.turn.dice, words.scores(table, after, ENGLISH)))
                    if isinstance(event, e.Threw | e.Banked) and not before.turn.timed_out:
                        assert ("roll" if isinstance(event, e.Threw) else "bank", game_id, before.step) in pressed
                        tally["moves"] += 1
                assert shown <= stored
                _verify(table, log)
                for line in standings(table, table.phase, ENGLISH).splitlines() if game_id in last else ():
                    assert line.removeprefix("-# ") in last[game_id]
        return tally


def _table_of(custom_id):
    return int(custom_id.split(":")[1], 16)


class RoundWitness:
    """The same for games all at once, where each move needs a press made while Discord showed that person's throw."""

    def __init__(self, fake):
        self.shown = defaultdict(set)
        self.last_turns = defaultdict(set)  # the runner-up's boards
        others = fake.on_message

        def note(message):
            roll = messages.find(message, "Roll")
            if messages.find(message, "Keep fewest"):
                self._note(message)
            elif roll and _table_of(roll["custom_id"]) in self.shown:
                _, table, step = messages.address(roll["custom_id"])
                self.last_turns[table].add((step, _faces(message)))
            else:
                others(message)

        fake.on_message = note

    def _note(self, card):
        table = _table_of(messages.find(card, "Roll")["custom_id"])
        step = revisions.step(messages.revision(card))
        seats = re.findall(r"(?m)^`([ \d,]+)` (?:\*\*.*\n-# (\S*))?", messages.text(card))
        shown = tuple((int(score.replace(",", "")), _faces_in_line(dice)) for score, dice in seats)
        self.shown[table].add((step, shown))

    async def check(self, address, parties):
        presses = {
            (who, custom_id.split(":")[-1], _table_of(custom_id), revisions.step(revision))
            for party in parties
            for who, custom_id, revision in party.arrived
        }
        tally = Counter({"games all at once": len(self.shown), "clicks": sum(party.clicks for party in parties)})
        async with opening.connected(address, create=True) as database:
            for game_id, shown in self.shown.items():
                table = await games.by_id(database, game_id)
                log = await games.events(database, game_id)
                stored = set()
                for before, event, after in moments(log):
                    thrown = {turn.seat: tuple(sorted(turn.dice)) for turn in after.turns if not turn.end}
                    stored.add(
                        (
                            after.step,
                            tuple((seat.score, thrown.get(at, ())) for at, seat in enumerate(after.seats)),
                        )
                    )
                    if isinstance(event, e.Threw | e.Banked) and not before.in_finale:
                        press = (
                            table.players[before.turn.seat].user,
                            "roll" if isinstance(event, e.Threw) else "bank",
                            game_id,
                        )
                        assert any((*press, step) in presses for step in range(before.turn.since, before.step + 1))
                        tally["moves"] += 1
                assert shown <= stored
                assert self.last_turns[game_id] <= {(after.step, after.turn.dice) for *_, after in moments(log)}
                _verify(table, log)
        return tally


def _faces_in_line(dice):
    """Read the faces of a line of dice, bright or dim, as emojis or their stand-ins, and return them in order."""
    digits = re.sub(r"<:die_(\d)(?:_dim)?:\d+>", r"\1", dice).translate(str.maketrans("⚀⚁⚂⚃⚄⚅", "123456"))
    return tuple(sorted(map(int, re.findall(r"\d", digits))))


def _verify(table, log):
    scores = [seat.score for seat in table.game.seats]
    key = table.dice
    assert (
        audit.verify(audit.Export("faarkle-1", key.hash, key.secret, key.salt, [""] * len(scores), scores, log))
        == table.game
    )


def _groups(fake, count, guilds, thinks=(0, 0), **manner):
    """Return pairs who take turns, and a fifth as many parties who play all at once."""
    pairs = [Pair(fake, number % guilds + 1, number, **manner) for number in range(count)]
    parties = [Party(fake, PARTY, number % guilds + 1, number, thinks=thinks, **manner) for number in range(count // 5)]
    return pairs, parties


async def _check(folder, witness, rounds, pairs, parties):
    address = str(folder / "faarkle.db")
    async with opening.connected(address, create=True) as database:
        ((results,),) = await database.fetch("SELECT count(*) FROM results")
    assert results == 2 * len(witness.shown) + PARTY * len(rounds.shown)
    return await witness.check(address, pairs) + await rounds.check(address, parties)


async def keep_playing(pair, stop, **options):
    await pair.play(**options)
    while not stop.done():
        await pair.play(**options)


async def crash(folder, at_once, kills, seed=1):
    chance = random.Random(seed)
    async with FakeDiscord() as fake, Bot(fake, folder) as bot:
        witness = Witness(fake)
        rounds = RoundWitness(fake)
        pairs, parties = _groups(fake, at_once, at_once, patience=0.5)

        async def killer():
            for _ in range(kills):
                await asyncio.sleep(chance.uniform(0.3, 1.2))
                await bot.kill()
                await bot.start()

        stop = asyncio.create_task(killer())
        await asyncio.gather(stop, *(keep_playing(pair, stop, rules="quick", timer="day") for pair in pairs + parties))
    assert "Traceback" not in bot.output
    return await _check(folder, witness, rounds, pairs, parties) + Counter(kills=kills)


async def _let_calls_land(fake, pairs):
    """A board that was overtaken may land below the result, and a stop would leave no time to shrink it."""
    await until(lambda: not fake.in_flight and all(pair.button("Rematch") for pair in pairs))


async def chaos(folder, count, at_once, seed=1, **options):
    chance = random.Random(seed)
    room = asyncio.Semaphore(at_once)
    failed = Counter()

    def fault(method, path):
        failed["calls"] += 1
        if chance.random() < 0.05:
            failed["failed calls"] += 1
            return chance.choice(FAULTS)
        return None

    def delay(method, path):
        stalls = chance.random() < 0.01
        failed["stalled calls"] += stalls
        return chance.uniform(2, 6) if stalls else chance.uniform(0, 0.4)

    async def play(pair):
        async with room:
            await pair.play(timer="day", **options)

    async with FakeDiscord(lag=0.25, seed=seed) as fake, Bot(fake, folder, FARKLE_PACE="1") as bot:
        fake.fault = fault
        fake.delay = delay
        witness = Witness(fake)
        rounds = RoundWitness(fake)
        pairs, parties = _groups(fake, count, 7, THINKS, patience=8, clumsy=0.15)
        await asyncio.gather(*map(play, parties + pairs))
        fake.fault = fake.delay = lambda *_: None
        await _let_calls_land(fake, pairs)
    assert "Traceback" not in bot.output
    rescues = Counter({"uses of /farkle board": sum(pair.rescues for pair in pairs)})
    tally = await _check(folder, witness, rounds, pairs, parties) + failed + rescues
    tally["presses dropped"] = fake.dropped.total()
    tally["presses dropped on a round's card, by someone who had a move"] = sum(party.dropped for party in parties)
    return tally


async def presses(folder, size, lag, count, seed=1, *, target=3000, **bot_options):
    """Play games all at once on a Discord that never fails. Count the presses that were meant, dropped and ignored."""
    async with FakeDiscord(lag, seed) as fake, Bot(fake, folder, FARKLE_PACE="1", **bot_options) as bot:
        parties = [Party(fake, size, number + 1, seed + number, thinks=THINKS, clumsy=0.15) for number in range(count)]
        await asyncio.gather(*(party.play(rules="quick", target=target) for party in parties))
    assert "Traceback" not in bot.output
    moves = 0
    async with opening.connected(str(folder / "faarkle.db"), create=True) as database:
        for party in parties:
            moves += await _moves_made(database, int(party.game, 16))
    meant = sum(party.meant.total() for party in parties)
    dropped = sum(party.dropped for party in parties)
    return Counter(meant=meant, dropped=dropped, ignored=meant - dropped - moves)


async def _moves_made(database, game_id):
    """Count the moves that were made on a round's card, and so not the runner-up's last turn."""
    log = await games.events(database, game_id)
    return sum(isinstance(event, e.Threw | e.Banked) and not before.in_finale for before, event, _ in moments(log))


async def crowd(folder, entrants, turns, seed=1):
    """Race a crowd through a `kill -9` and failing calls, with the rate limits enforced."""
    chance = random.Random(seed)
    tally = Counter(entrants=entrants)
    shown = defaultdict(set)

    def fault(method, path):
        tally["calls"] += 1
        tally["failed calls"] += (failing := chance.random() < 0.05)
        return chance.choice(FAULTS) if failing else None

    def note(message):
        if roll := messages.find(message, "Roll"):
            _, table, step = messages.address(roll["custom_id"])
            shown[table].add((step, _faces(message)))

    async with FakeDiscord() as fake, Bot(fake, folder) as bot:
        channel = fake.channel()
        card = await open_race(fake, channel, turns=turns, minutes=60)
        fake.limited = True
        fake.fault = fault
        fake.on_message = note
        racers = [Racer(fake, card, number, pause=0.4) for number in range(1, entrants + 1)]
        racing = asyncio.gather(*(racer.finish() for racer in racers))
        await until(lambda: sum(racer.clicks for racer in racers) > entrants * turns)
        await bot.kill()
        await bot.start()
        await racing
        while not (result := next((m for m in channel.messages.values() if messages.find(m, "All places")), None)):
            if finish := messages.find(card, "Finish"):
                await fake.click(1, card, finish)
            await asyncio.sleep(1)
    assert "Traceback" not in bot.output
    pressed = {messages.address(each) for racer in racers for each in racer.pressed}
    async with opening.connected(str(folder / "faarkle.db"), create=True) as database:
        entries = await contests.entries(database, int((await database.fetch("SELECT id FROM contests"))[0][0]))
        assert sorted(entry.user_id for entry in entries) == [racer.user for racer in racers]
        for entry in entries:
            stored = set()
            log = await games.events(database, entry.game_id)
            for before, event, after in moments(log):
                stored.add((after.step, after.turn.dice))
                if isinstance(event, e.Threw | e.Banked):
                    assert ("roll" if isinstance(event, e.Threw) else "bank", entry.game_id, before.step) in pressed
                    tally["moves"] += 1
            assert shown[entry.game_id] <= stored
            assert after == (await games.by_id(database, entry.game_id)).game
            assert entry.score == after.mover.score
            assert entry.turns == turns
            assert entry.place == 1 + sum(other.score > entry.score for other in entries)
            assert f"You scored **{entry.score:,}**" in messages.text(racers[entry.user_id - 1].board)
            assert entry.place > 1 or f"**player{entry.user_id}** · {entry.score:,}" in messages.text(result)
    assert len(channel.messages) < 20
    counts = {"messages": len(channel.messages), "rate-limited calls": fake.calls["429"]}
    return tally + Counter(
        counts | {"clicks": sum(r.clicks for r in racers), "repeated": sum(r.repeats for r in racers)}
    )
