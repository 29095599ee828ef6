from gettext import NullTranslations

import pytest

from bot.words.escaping import escape_markdown
from bot.words.language import Language

SPANISH = Language("es", NullTranslations())
I_SOUNDS = ["Isabel", "iván", "Íñigo", "Hilda", "Yvonne", "**Isabel**", "🎲 Inés", escape_markdown("_<Isa>_")]


@pytest.mark.parametrize("name", I_SOUNDS)
def test_y_becomes_e_before_an_i_sound(name):
    assert SPANISH.listing(["Ana", "Bruno", name]) == f"Ana, Bruno e {name}"


@pytest.mark.parametrize("name", ["Hielo", "**Hiago**", "Yolanda", "Olga", "2 más", "<@123>", "{name}"])
def test_y_stays_before_any_other_sound(name):
    assert SPANISH.listing(["Isabel", name]) == f"Isabel y {name}"


@pytest.mark.parametrize("name", ["Olga", "**Óscar**", "Homero", "800", "11", "11.000"])
def test_o_becomes_u_before_an_o_sound(name):
    assert SPANISH.either(["Bruno", name]) == f"Bruno u {name}"


@pytest.mark.parametrize("name", ["Isabel", "Hugo", "110", "1100", "<#812>"])
def test_o_stays_before_any_other_sound(name):
    assert SPANISH.either(["Olga", name]) == f"Olga o {name}"


def test_a_conjunction_in_a_sentence_changes_too():
    assert SPANISH("Y {one} ganó, y **{other}** no.", one="Inés", other="Iker") == "E Inés ganó, e **Iker** no."


def test_a_conjunction_inside_a_name_is_left_alone():
    assert SPANISH.listing(["Pili y Isa", "Bruno"]) == "Pili y Isa y Bruno"


def test_other_languages_are_left_alone():
    assert Language("pt_BR", NullTranslations())("Vence o {name}", name="Otávio") == "Vence o Otávio"
