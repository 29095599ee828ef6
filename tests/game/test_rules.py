"""Rule sets as people type, paste and change them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game import PRESETS, codes, typed
from bot.game.refusal import Refusal
from bot.game.rules import FIELDS, adjust, change, check, nearest
from tests.support.rulesets import rule_sets

CLASSIC = PRESETS["classic"]


@given(rule_sets())
def test_a_code_round_trips_however_it_is_pasted(rules):
    code = codes.encode(check(rules))
    assert [codes.find(form) for form in (code, f" `{code.lower()}` ", f'"{code}"\r\n')] == [rules] * 3


def test_a_released_code_keeps_its_meaning():
    assert codes.find("F1-ANF6ITLZFCQIY7FMGEMWY") == CLASSIC


@given(rule_sets(), st.integers(3, 23), st.sampled_from(["", "A", "Z", "7", "é", "AA"]))
def test_a_damaged_code_is_refused(rules, position, slip):
    code = codes.encode(rules)
    if (damaged := code[:position] + slip + code[position + 1 :]) != code:
        with pytest.raises(Refusal, match="damaged"):
            codes.find(damaged)


@pytest.mark.parametrize("name", ["ten-rounds", "Ten Rounds", " TEN_ROUNDS ", "“ten-rounds”"])
def test_a_preset_is_found_however_it_is_typed(name):
    assert codes.find(name) == PRESETS["ten-rounds"]


@pytest.mark.parametrize("text", ["1500", "1,500", "1.500", " 1 500 ", "1\u00a0500", "１５００"])
def test_numbers_as_people_type_them(text):
    assert typed.number(text, FIELDS["straight"]) == 1500


@pytest.mark.parametrize("text", ["lots", "1.5", "-50", "15,00", "1e3", "9" * 5000])
def test_nonsense_names_the_field(text):
    with pytest.raises(Refusal, match="Straight 1-6 must be a multiple of 50 from 0 to 5,000"):
        typed.number(text, FIELDS["straight"])


@pytest.mark.parametrize("text", ["1 2 4 5 5 5", "124555", "1-2-4-5-5-5", "1,2,4,5,5,5", " [1, 2, 4, 5, 5, 5] "])
def test_dice_as_people_type_them(text):
    assert typed.dice(text, CLASSIC) == (1, 2, 4, 5, 5, 5)


@pytest.mark.parametrize("text", ["", "1 2 7", "1234561", "one"])
def test_what_is_not_a_throw_is_refused(text):
    with pytest.raises(Refusal, match="Dice must be"):
        typed.dice(text, CLASSIC)


def test_contradictions_name_the_field():
    with pytest.raises(Refusal, match="Three pairs needs six dice"):
        change(PRESETS["five"], "three_pairs", 500)
    with pytest.raises(Refusal, match="Target does not apply"):
        adjust(PRESETS["ten-rounds"], target=5000)


def test_the_nearest_preset_and_what_differs():
    assert [nearest(rules) for rules in PRESETS.values()] == [(name, []) for name in PRESETS]
    assert nearest(change(PRESETS["zilch"], "piggyback", True)) == ("zilch", ["piggyback"])
