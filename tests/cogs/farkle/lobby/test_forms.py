"""Reading a form of house rules back."""

from functools import partial

import pytest

from bot.game import PRESETS
from bot.words import catalogues
from bot.words.language import ENGLISH
from cogs.farkle.lobby import forms

amend = partial(forms.amend, say=ENGLISH)


def test_a_form_says_what_it_dropped_and_what_has_no_effect():
    (dropped,) = amend(PRESETS["classic"], {"dice": "5"})[1]
    assert "Straight 1-6, Three pairs, and Two triplets" in dropped
    assert amend(PRESETS["classic"], {"rounds": "5"})[1][0].startswith("The number of rounds has no effect")
    assert amend(PRESETS["ten-rounds"], {"target": "500"})[1][0].startswith("Target has no effect")
    assert not amend(PRESETS["classic"], {"rounds": "5", "ending": "rounds"})[1]


@pytest.mark.parametrize("topic", forms.FORMS)
def test_no_form_holds_a_single_field_or_more_than_discord_allows(topic):
    assert 1 < len(forms.FORMS[topic]) <= 5


@pytest.mark.parametrize("code", catalogues.CODES)
def test_the_word_that_a_form_gives_for_zero_is_accepted(code):
    say = catalogues.language(code)
    fields = [field for topic in forms.FORMS for field in forms.form(1, topic, PRESETS["zilch"], say).fields]
    for field in fields:
        if not field.choices and 0 in forms.RULES[field.name].values:
            assert say("off") in field.about
            rules, remarks = forms.amend(PRESETS["zilch"], {field.name: f" {say('off').upper()} "}, say)
            assert getattr(rules, field.name) == 0
            assert not remarks
