"""A server's saved sets of rules, and its default."""

import pytest
from msgspec.structs import replace

from bot.game import PRESETS, codes
from bot.game.rules import Named
from bot.table import refusals
from bot.table.server import Server

HOUSE = replace(PRESETS["classic"], target=7000)
OTHER = replace(PRESETS["classic"], target=8000)
SAVED = Server().with_saved_rules("Our Rules", HOUSE)
DEFAULTING = SAVED.with_default(Named("Our Rules", HOUSE))
FULL = Server(saved={f"set {number}": HOUSE for number in range(20)})


def test_a_saved_set_is_found_however_it_is_typed():
    assert SAVED.find("our-rules") == Named("Our Rules", HOUSE)


def test_saving_under_a_like_name_replaces_the_set():
    assert SAVED.with_saved_rules("our rules", OTHER).saved == {"our rules": OTHER}


def test_saving_another_set_leaves_the_default():
    assert DEFAULTING.with_saved_rules("other", OTHER).default == Named("Our Rules", HOUSE)


def test_saving_over_the_default_changes_it():
    assert DEFAULTING.with_saved_rules("our rules", OTHER).default == Named("our rules", OTHER)


@pytest.mark.parametrize("name", ["", "  ", "x" * 33])
def test_a_blank_or_long_name_is_refused(name):
    with pytest.raises(refusals.BadName):
        SAVED.with_saved_rules(name, HOUSE)


def test_a_name_may_have_thirty_two_characters():
    assert "x" * 32 in SAVED.with_saved_rules("x" * 32, HOUSE).saved


@pytest.mark.parametrize("name", ["Classic", codes.encode(HOUSE)])
def test_a_preset_or_a_code_is_no_name(name):
    with pytest.raises(refusals.ReservedName):
        SAVED.with_saved_rules(name, HOUSE)


def test_a_twenty_first_set_is_refused():
    with pytest.raises(refusals.TooManySets):
        FULL.with_saved_rules("more", HOUSE)


def test_a_full_server_may_still_replace_a_set():
    assert FULL.with_saved_rules("set 0", OTHER).saved["set 0"] == OTHER


def test_deleting_removes_only_that_set():
    assert SAVED.with_saved_rules("other", OTHER).without_saved_rules("OUR RULES").saved == {"other": OTHER}


def test_deleting_the_default_goes_back_to_classic():
    assert DEFAULTING.without_saved_rules("Our Rules").default == Named("classic", PRESETS["classic"])


def test_deleting_an_unknown_set_is_refused():
    with pytest.raises(refusals.UnknownSet):
        SAVED.without_saved_rules("other")


def test_a_default_from_a_code_has_no_name_though_a_set_matches():
    assert SAVED.with_default(Named("", HOUSE)).default.name == ""


def test_deleting_another_set_leaves_the_default():
    assert DEFAULTING.with_saved_rules("other", OTHER).without_saved_rules("other").default == Named("Our Rules", HOUSE)


def test_the_default_keeps_its_name_when_it_is_saved_with_a_presets_rules():
    assert DEFAULTING.with_saved_rules("Our Rules", PRESETS["quick"]).default.name == "Our Rules"
