"""The dice, and checking a game against its key."""

import json
import re
import secrets
from collections import Counter
from functools import partial, reduce
from pathlib import Path

import pytest

from bot.cli import main
from bot.game import PRESETS, audit, dice, engine
from bot.game import events as e
from bot.game.replay import apply, begin
from tests.support import simulation

SECRET = bytes(range(32))
SALT = "1234567890"


def test_60000_dice_are_even():
    key = dice.mix(SECRET, SALT)
    counts = Counter(face for number in range(10_000) for face in dice.throw(key, number + 1, 6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 10_000) < 365 for count in counts.values())  # four standard deviations


def test_a_retried_throw_is_the_same_and_another_key_gives_others():
    key = secrets.token_bytes(32)
    other = secrets.token_bytes(32)
    assert dice.throw(key, 7, 60) == dice.throw(key, 7, 60) != dice.throw(other, 7, 60)


def test_the_documented_vectors():
    page = (Path(__file__).parents[2] / "docs/dice.md").read_text("utf-8")
    key = dice.mix(SECRET, SALT)
    assert all(value in page for value in (SECRET.hex(), dice.commitment(SECRET), key.hex()))
    vectors = re.findall(r"^\| (\d+) \| `([1-6 ]+)`", page, re.MULTILINE)
    assert len(vectors) == 4
    assert all(dice.throw(key, int(number), 6) == tuple(map(int, faces.split())) for number, faces in vectors)


@pytest.fixture
def export():
    log = [e.Started(PRESETS["quick"], (None, None), 0)]
    game = begin(log[0])
    cup = partial(dice.throw, dice.mix(SECRET, SALT))
    while not game.over:
        events = engine.time_out(game) if game.step == 5 else simulation.make(game, simulation.most_points(game), cup)
        game = reduce(apply, events, game)
        log = log + events
    scores = [seat.score for seat in game.seats]
    return json.loads(
        audit.write(audit.Export("faarkle-1", dice.commitment(SECRET), SECRET.hex(), SALT, ["A", "B"], scores, log))
    )


@pytest.fixture
def refusal(tmp_path, capsys):
    def refusal(data):
        (tmp_path / "game.json").write_bytes(data)
        assert main(["verify", str(tmp_path / "game.json")]) == 1
        return capsys.readouterr().err

    return refusal


def first(export, kind):
    return next(event for event in export["events"] if event["event"] == kind)


def test_an_honest_game_verifies_even_after_an_editor_has_saved_it(export):
    saved = json.dumps(export, indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    assert audit.verify(audit.read(saved)).over


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (lambda export: export.update(secret="0" * 64), "The hash differs"),
        (lambda export: export.update(salt="1"), r"Event 2 \(round 1, throw 1\)"),
        (lambda export: first(export, "threw").update(dice=[1] * 6), "Event 2 .*threw"),
        (lambda export: first(export, "kept").update(points=5000), "kept.*5000"),
        (lambda export: first(export, "banked").update(points=5000), "banked.*5000"),
        (lambda export: first(export, "ended").update(winner=7), "ended"),
        (lambda export: first(export, "started")["rules"].update(dice=10**9), "Dice must be"),
        (lambda export: export["events"].pop(), "has nothing"),
        (lambda export: export["events"].append({"event": "passed"}), "nothing more"),
        (lambda export: export.update(scores=[1, 2]), "final scores"),
        (lambda export: export.update(events=[]), "not the start"),
    ],
)
def test_the_first_difference_is_named(refusal, export, tamper, named):
    tamper(export)
    assert re.search(named, refusal(json.dumps(export).encode()))


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff\xfe", b"[" * 10**5, b" " * (10**7 + 1)], ids=len)
def test_a_malformed_or_huge_file_is_refused(refusal, data):
    assert "The file is" in refusal(data)
