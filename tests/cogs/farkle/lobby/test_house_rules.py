"""House rules keep their names, and everything said of them is true."""

import pytest
from msgspec.structs import replace

from bot.game import PRESETS, codes
from bot.words.house_rules import WORDING
from bot.words.language import ENGLISH
from cogs.farkle.rules.lesson import lesson
from tests.support import messages
from tests.support.club import said, text, whispered


async def fill(club, title, **entries):
    """Send a form with these entries, and the rest as they were shown."""
    form = await club.press(club.alice, title, await club.editor(club.alice))
    values = {}
    for part in messages.walk(form.modal["components"]):
        if name := part.get("custom_id"):
            shown = part.get("value") or next(option["value"] for option in part["options"] if option["default"])
            values[name] = [entries.get(name, shown)] if WORDING[name].choices else entries.get(name, shown)
    return await club.alice.submit_modal(form, values)


async def edits(club):
    shown = text(await club.options(club.alice))
    return [line.removeprefix("✏️ ").split(":")[0] for line in shown.splitlines() if line.startswith("✏️")]


async def test_edits_that_come_near_another_preset_keep_the_name_of_the_first(club):
    await club.slash(club.alice, "start")
    await fill(club, "Dice", three_ones="1000", alike="doubling", nothing="500")
    await fill(club, "Turns", opening="0")
    assert "Classic, with 4 changes" in club.text
    assert await edits(club) == ["Three 1s", "Four, five, six alike", "All the dice, nothing scores", "Opening score"]
    await club.press(club.alice, "Start")
    assert "Classic, with 4 changes" in whispered(await club.press(club.bob, "Rules"))
    await club.slash(club.alice, "end")
    await club.press(club.alice, "Rematch")
    assert "Classic, with 4 changes" in club.text


async def test_a_saved_set_goes_by_its_name(club):
    await club.admin("save", name="Nana's", rules="zilch")
    await club.slash(club.alice, "start", rules="nana\u2019s", target=5000)
    assert r"Nana\'s, with 1 change" in club.text
    assert await edits(club) == ["Target"]


async def test_the_default_follows_its_set_and_the_manager_is_told(club):
    await club.admin("save", name="Ours", rules="zilch")
    await club.admin("settings", rules="Ours")
    assert "new games use it" in whispered(await club.admin("save", name="ours", rules="tavern"))
    await club.slash(club.alice, "start")
    assert (await club.table()).rules == PRESETS["tavern"]
    await club.slash(club.alice, "end")
    assert "now Classic" in whispered(await club.admin("delete", name="OURS"))
    await club.slash(club.alice, "start")
    assert (await club.table()).rules == PRESETS["classic"]


async def test_just_after_a_game_its_rules_are_meant_and_named(club):
    await club.win(club.alice, club.bob, three_ones=1000)
    for told in (await club.slash(club.bob, "score", dice="111234"), await club.slash(club.bob, "rules")):
        assert all(part in said(told) for part in ("1,000", "Quick, with 1 change", "the last game here"))
    assert "the last game here" in whispered(await club.admin("save", name="Ours"))
    await club.slash(club.alice, "start", rules="Ours")
    assert (await club.table()).rules == replace(PRESETS["quick"], three_ones=1000)


async def test_the_sixth_die_brings_its_combinations_back(club):
    await club.slash(club.alice, "start")
    await fill(club, "Straights", straight="2000")
    await fill(club, "Dice", dice="5")
    assert not (await club.table()).rules.three_pairs
    await fill(club, "Dice", dice="6")
    assert (await club.table()).rules == replace(PRESETS["classic"], straight=2000)


async def test_an_unused_field_may_be_left_empty(club):
    await club.slash(club.alice, "start")
    assert not (await fill(club, "Ending", target="5k", rounds="")).followups
    assert (await club.table()).rules == replace(PRESETS["classic"], target=5000)
    assert not (await fill(club, "Ending", ending="rounds", target="", rounds="3")).followups
    assert "3 rounds" in club.text


async def test_beside_hot_dice_that_must_be_rolled_the_board_says_what_bank_takes(club):
    await club.start(club.alice, club.bob, rules=codes.encode(replace(PRESETS["quick"], must_roll_hot=True)))
    club.load("666115")
    await club.press(club.alice, "Roll")
    assert "To keep them all, you must roll" in club.text
    assert "**Bank** would take only three 6s + two 1s = **800**" in club.text
    await club.press(club.alice, "Bank")
    assert (await club.table()).game.seats[0].score == 800


@pytest.mark.parametrize(
    ("preset", "true", "untrue"),
    [
        ("zilch", "If a roll of fewer than 6 dice scores nothing", "If a roll scores nothing"),
        ("classic", "If a roll scores nothing", "nothing scores"),
        ("tavern", "wins at once", "A tie"),
        ("ten-rounds", "A tie goes to", "last turn"),
        ("five", "all 5 can be rolled", "Three pairs"),
    ],
)
def test_the_lesson_follows_from_the_rules(preset, true, untrue):
    taught = lesson(PRESETS[preset], ENGLISH)
    assert true in taught
    assert untrue not in taught
