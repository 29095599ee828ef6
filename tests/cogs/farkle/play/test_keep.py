"""The Keep button, and what else a phone finds one button away."""

import hashlib
import re

import pytest

from tests.support import messages
from tests.support.club import payload, whispered


async def thrown(club, throw, **options):
    await club.start(club.alice, club.bob, **{"rules": "quick"} | options)
    club.load(throw)
    await club.press(club.alice, "Roll")


def last_rows(club):
    rows = [part["components"] for part in messages.walk(payload(club.board)["components"]) if part["type"] == 1]
    return [[button["label"].split()[0] for button in row] for row in rows[-2:]]


@pytest.mark.parametrize(
    ("throw", "label", "points"), [("115234", "Keep a 1, roll 5", 100), ("222534", "Keep a 5, roll 5", 50)]
)
async def test_keep_takes_the_fewest_dice_and_rolls(club, throw, label, points):
    await thrown(club, throw)
    club.load("66623")
    await club.press(club.alice, label)
    turn = (await club.table()).game.turn
    assert turn.points == points
    assert turn.dice == (6, 6, 6, 2, 3)
    assert not club.button("Keep")  # three 6s is the only keep, and Roll takes that


async def test_keep_goes_while_a_die_is_tapped(club):
    await thrown(club, "115234")
    assert last_rows(club) == [["Roll", "Bank"], ["More", "Keep"]]
    await club.tap(club.alice, 2)
    assert last_rows(club) == [["Roll", "Bank"], ["More"]]
    await club.tap(club.alice, 2)
    assert club.button("Keep a 1")


async def test_the_fingerprint_is_public_from_the_start_and_the_key_is_in_review(club):
    await club.slash(club.alice, "start")
    await club.press(club.alice, "Start")
    (fingerprint,) = re.findall("fingerprint `(.+?)`", club.transcript)
    await club.slash(club.alice, "end")
    key = await club.press(club.bob, "Dice key", (await club.press(club.bob, "Review")).response)
    figures = dict(re.findall("^(.+): `(.+)`$", whispered(key), re.MULTILINE))
    assert list(figures) == ["Hash", "Key", "Salt", "Rules code"]
    assert hashlib.sha256(bytes.fromhex(figures["Key"])).hexdigest() == figures["Hash"]
    assert figures["Hash"].startswith(fingerprint)
    assert not any(figure in club.transcript for figure in figures.values())
