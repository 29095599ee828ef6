"""Dice, numbers, names and codes as people type and paste them."""

import pytest

from bot.game import PRESETS, codes, typed
from bot.game.refusals import NotAThrow
from bot.table.server import Server

CLASSIC = PRESETS["classic"]
ZILCH = PRESETS["zilch"]


@pytest.mark.parametrize(
    ("text", "rules", "dice"),
    [
        ("1-6", "classic", (1, 2, 3, 4, 5, 6)),
        ("1 – 6", "classic", (1, 2, 3, 4, 5, 6)),
        ("1-5", "classic", (1, 5)),
        ("1-5", "five", (1, 2, 3, 4, 5)),
        ("2-6", "classic", (2, 3, 4, 5, 6)),
        ("2-6", "five", (2, 3, 4, 5, 6)),
        ("1-6-6", "classic", (1, 6, 6)),
        ("1\ufe0f\u20e3 5\u20e3", "classic", (1, 5)),
        ("⚀⚄ ⚅", "classic", (1, 5, 6)),
        ("<:die_1:1456074443980800010> :die_5:", "classic", (1, 5)),
    ],
)
def test_dice(text, rules, dice):
    assert typed.dice(text, PRESETS[rules]) == dice


@pytest.mark.parametrize("text", ["1-6", "<:cat:12345>", "7\ufe0f\u20e3"])
def test_what_is_no_throw_of_five_dice(text):
    with pytest.raises(NotAThrow):
        typed.dice(text, PRESETS["five"])


def test_thousands():
    assert [typed.number(text) for text in ("10k", "2.5K", "2,55 k")] == [10_000, 2500, 2550]
    assert {typed.number(text) for text in ("k", "1.2345k", "1kk", "9" * 5000 + "k")} == {None}


@pytest.mark.parametrize("form", ["Rules code: `{}`", "{}.", "code {}!", "**Code:** “{}”."])
def test_a_code_is_found_in_what_was_copied_with_it(form):
    assert codes.find(form.format(codes.encode(ZILCH))) == ZILCH


def test_either_apostrophe_finds_a_saved_name():
    for saved, asked in (("Gran's", "gran’s"), ("Gran’s", "gran's")):
        assert codes.find(asked, {saved: ZILCH}) == ZILCH
        assert Server({saved: ZILCH}).without_saved_rules(asked).saved == {}


def test_older_names_that_differ_only_in_an_apostrophe_stay_apart():
    both = {"Gran's": CLASSIC, "Gran’s": ZILCH}
    assert {name: codes.find(name, both) for name in both} == both
    assert Server(both).without_saved_rules("Gran's").saved == {"Gran’s": ZILCH}
