"""One house rule, from the lobby's form to everything that derives from it."""

import json
import re
from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from bot.cli import main
from bot.game import PRESETS, codes, score
from bot.league.results import has_standard_scoring
from tests.support.club import attached, text, whispered


@pytest.mark.parametrize("preset", ["classic", "five"])
@pytest.mark.parametrize(
    ("bonus", "dice", "points"),
    [(250, (3, 3, 3, 2, 2), 550), (250, (4, 4, 4, 6, 6), 650), (50, (3, 3, 3, 1, 1), 500), (0, (3, 3, 3, 2, 2), None)],
)
def test_the_worked_examples(preset, bonus, dice, points):
    assert score(replace(PRESETS[preset], full_house=bonus), dice) == points


async def test_it_reaches_codes_saved_sets_the_lesson_the_sheet_and_the_board(club):
    await club.slash(club.alice, "start", rules="quick")
    editor = await club.editor(club.alice)
    form = await club.press(club.alice, "Combinations", editor)
    kept = {"three_pairs": "1500", "four_with_pair": ["True"], "two_triplets": "2500"}
    await club.alice.submit_modal(form, kept | {"full_house": "250"})
    assert "Full house: 250" in text(editor)
    await club.admin("save", name="ours")
    lesson = whispered(await club.slash(club.bob, "rules", rules="ours"))
    assert re.search(r"Full house\W+the triple \+ 250", lesson)
    assert codes.find(re.search("F2-[A-Z2-7]+", lesson)[0]) == replace(PRESETS["quick"], full_house=250)
    sheet = await attached(club, await club.slash(club.bob, "sheet", rules="ours"))
    assert "the triple + 250" in PdfReader(BytesIO(sheet)).pages[0].extract_text()
    await club.press(club.alice, "Start")
    club.load("333224")
    await club.press(club.alice, "Roll")
    assert "a full house = **550**" in club.text


def test_it_reaches_the_odds_and_the_solver_and_sets_no_records(capsys):
    plain = replace(PRESETS["quick"], target=1000)
    for rules in (plain, replace(plain, full_house=1000)):
        main(["odds", "--json", "--rules", codes.encode(rules)])
    without, bonus = map(json.loads, capsys.readouterr().out.splitlines())
    assert bonus["points_per_turn"] > without["points_per_turn"]
    assert bonus["first_player"] != without["first_player"]
    assert not has_standard_scoring(replace(plain, full_house=250))
