import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.game import PRESETS, score
from bot.words import scoring
from bot.words.escaping import escape_markdown
from bot.words.language import ENGLISH
from tests.support.rulesets import combination, rule_sets


@given(st.text("`*_~|[]()<>@#:\\/.-!htpsx1 \n\u202e\u200f\u2066", min_size=1, max_size=32))
def test_any_name_is_shown_as_plain_text(name):
    (line,) = MarkdownIt("gfm-like").parseInline(f"**{escape_markdown(name)}** banked")
    kinds = [token.type for token in line.children if token.type != "text" or token.content]
    assert kinds == ["strong_open", "text", "strong_close", "text"]
    assert not re.search("[\u202e\u200f\u2066\n]|@[^\u200b]|(?<!\\\\)[|<]", escape_markdown(name))


def test_a_right_to_left_name_is_isolated():
    assert escape_markdown("שלום\u202e") == "\u2068שלום\u2069"


EXAMPLES = {
    "Four alike": (2,) * 4,
    "Five alike": (2,) * 5,
    "Straight 1-6": (1, 2, 3, 4, 5, 6),
    "Straight 1-5": (1, 2, 3, 4, 5),
    "Straight 2-6": (2, 3, 4, 5, 6),
    "Three pairs": (2, 2, 3, 3, 4, 4),
    "Four alike with a pair": (2, 2, 2, 2, 4, 4),
    "Full house": (2, 2, 2, 3, 3),
    "Six alike": (2,) * 6,
    "Two triplets": (2, 2, 2, 3, 3, 3),
}


@given(rule_sets(nothing=st.just(0), all_alike=st.just(0)))
def test_the_help_lists_exactly_the_combinations_that_score(chosen):
    listed = dict(scoring.table(chosen, ENGLISH))
    assert set(listed) - set(EXAMPLES) == {"Each 1", "Each 5", "Three 1s", "Three 2s to 6s"}
    assert listed["Three 1s"] == f"{score(chosen, (1, 1, 1)):,}"
    for name, dice in EXAMPLES.items():
        assert (name in listed) == (len(dice) <= chosen.dice and combination(chosen, dice) > 0)
        if name in listed:
            terms = listed[name].replace("the triple", "200").replace(",", "").split(" + ")
            figure = sum(math.prod(map(int, term.split(" × "))) for term in terms)
            assert figure == combination(chosen, dice)


def test_the_help_lists_a_throw_of_nothing_only_where_it_scores():
    assert [name for name, preset in PRESETS.items() if "nothing scores" in str(scoring.table(preset, ENGLISH))] == [
        "zilch"
    ]


def test_the_help_lists_all_the_dice_alike():
    assert dict(scoring.table(PRESETS["diez-mil"], ENGLISH))["All the dice alike"] == "10,000"


@pytest.mark.parametrize(
    ("share", "places", "written"),
    [
        (0, 1, "0%"),
        (1e-9, 1, "<0.1%"),
        (0.003, 0, "0.3%"),
        (0.5, 1, "50.0%"),
        (0.997, 0, "99.7%"),
        (0.99999, 0, ">99.9%"),
        (1, 1, "100%"),
    ],
)
def test_only_a_certainty_is_written_as_one(share, places, written):
    assert ENGLISH.percent(share, places) == written
