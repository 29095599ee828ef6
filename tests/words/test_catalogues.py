"""Each catalogue is whole, and fits the holes and limits of the English."""

import ast
import pickle
import re
from collections import Counter
from functools import cache

import pytest
from babel.messages.pofile import read_po

from bot.game import PRESETS, typed
from bot.table.server import Server
from bot.words import catalogues
from bot.words.computers import COMPUTERS
from bot.words.rules import PRESET_NAMES, menu_label, resolve
from cogs.farkle.lobby import forms
from tests.support import pseudo
from tests.support.messages import units

LONGEST_PROMPT = 28  # characters, in the demo at 390 px
FILES = sorted(catalogues.FOLDER.glob("*.po"))


def pairs(path):
    with path.open("rb") as file:
        for message in read_po(file):
            if message.pluralizable:
                yield from zip(message.id, message.string, strict=True)
            elif message.id and not message.fuzzy:
                yield message.id, message.string


def shape(text):
    """Give the holes, the markup and the commands."""
    return sorted(re.findall(r"\{[^}]*\}|\*\*|`|(?m:^-?#+ )|/farkle[-a-z]*", text))


def test_five_languages_ship():
    assert {"en", "de", "es", "fr", "pt-BR"} <= set(catalogues.CODES)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_no_message_is_missing_or_left_over_and_holes_match(path):
    translated = {english: words for english, words in pairs(path) if words}
    assert translated.keys() ^ pseudo.marked() == set()
    singular = {"{count}"}  # one language's "a die" is another's "1 die"
    assert [
        english
        for english, words in translated.items()
        if shape(english) != shape(words) and set(shape(english)) | singular != set(shape(words))
    ] == []


def test_every_quoted_button_has_a_label():
    quoted = {label for message in pseudo.marked() for label in re.findall(r"\{([A-Z][^}]*)\}", message)}
    assert {"Join", "Roll"} <= quoted <= pseudo.marked()


@pytest.mark.parametrize("code", catalogues.CODES)
def test_a_quoted_button_begins_its_label(code):
    say = catalogues.language(code)
    assert say("Roll {dice}", dice=6).startswith(say("Roll"))
    assert say("Bank {points}", points=50).startswith(say("Bank"))
    assert say("Take over {points}", points=50).startswith(say("Take over"))
    assert say("Keep {dice}, roll {rest}", dice="1", rest=5).startswith(say("Keep"))


@pytest.mark.parametrize("code", catalogues.CODES)
def test_forms_stay_within_their_limits(code):
    say = catalogues.language(code)
    made = [forms.language(1, code, say), *(forms.form(1, key, PRESETS["classic"], say) for key in forms.FORMS)]
    fields = [field for form in made for field in form.fields]
    short = [*(form.title for form in made), *(field.label for field in fields)]
    long = [text for field in fields for text in (field.about or "", *(field.choices or {}).values())]
    assert [text for text in short if units(text) > 45] + [text for text in long if units(text) > 100] == []


@pytest.mark.parametrize(
    ("locale", "code"), [("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt-BR"), ("en-GB", "en"), ("ja", "en")]
)
def test_discords_locales_find_their_language(locale, code):
    assert catalogues.language(locale) is catalogues.language(code)


@pytest.mark.parametrize(("code", "written"), [("en", "10,000"), ("de", "10.000"), ("fr", "10\u202f000")])
def test_numbers_are_read_as_they_are_written(code, written):
    assert catalogues.language(code).number(10_000) == written
    assert typed.number(written) == 10_000


def test_a_decimal_comma_is_read_only_where_it_is_clear():
    assert typed.number("2,5k") == 2500
    assert typed.number("2,5") is None
    assert typed.number("10.00") is None


def test_a_language_can_be_sent_to_the_worker():
    say = catalogues.language("de")
    assert pickle.loads(pickle.dumps(say))("Join") == say("Join") != "Join"


@pytest.mark.parametrize("code", catalogues.CODES)
def test_no_two_computers_or_presets_share_a_shown_name(code):
    say = catalogues.language(code)
    names = [*(name for computer in COMPUTERS.values() for name in computer.names), *PRESET_NAMES.values()]
    assert len({say(name) for name in names}) == len(names)


@pytest.mark.parametrize("code", catalogues.CODES)
def test_the_line_that_suggests_a_preset_is_accepted_as_its_name(code):
    say = catalogues.language(code)
    for name, rules in PRESETS.items():
        assert resolve(Server(), menu_label(name, rules, say)).name == name


@pytest.mark.parametrize("code", catalogues.CODES)
def test_no_two_buttons_share_a_label(code):
    say = catalogues.language(code)
    labels = Counter(say(label) for label in labels_given_to("button") if "{" not in label)
    assert [label for label, times in labels.items() if times > 1] == []


@pytest.mark.parametrize("code", catalogues.CODES)
def test_the_prompts_of_menus_fit_a_phone(code):
    prompts = map(catalogues.language(code), labels_given_to("menu", "channel_menu"))
    assert [prompt for prompt in prompts if len(prompt) > LONGEST_PROMPT] == []


def test_babel_finds_both_forms_of_every_plural():
    """It loses the second form where a call that takes `say` is among the arguments."""
    plurals = [call for call in calls() if ast.unparse(call.func).endswith("say.plural")]
    forms = {each.value for call in plurals for each in call.args[:2] if isinstance(each, ast.Constant)}
    assert forms
    assert forms - pseudo.marked() == set()


@cache
def calls():
    paths = (path for package in ("bot", "cogs") for path in (pseudo.ROOT / package).rglob("*.py"))
    trees = (ast.parse(path.read_text("utf-8")) for path in paths)
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]


def labels_given_to(*functions):
    """Find each plain `say("…")` that is an argument of one of these functions."""
    arguments = (each for call in calls() if getattr(call.func, "id", "") in functions for each in call.args)
    said = (each.args[0] for each in arguments if isinstance(each, ast.Call) and ast.unparse(each.func).endswith("say"))
    found = {each.value for each in said if isinstance(each, ast.Constant)}
    assert found
    return found
