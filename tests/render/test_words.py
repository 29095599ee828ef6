import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.game import PRESETS, score
from bot.game.state import Seat, Throw, Turn
from bot.render import records, rules, taunts
from bot.render.text import KEYCAPS, literal
from bot.table.table import Player, Record, Table
from tests.support.rulesets import combination, rule_sets

POOLS = {name: pool for name, pool in vars(taunts).items() if name.isupper() and isinstance(pool[0], str)}


@given(st.text("`*_~|[]()<>@#:\\/.-!htpsx1 \n\u202e\u200f\u2066", min_size=1, max_size=32))
def test_any_name_is_shown_as_plain_text(name):
    (line,) = MarkdownIt("gfm-like").parseInline(f"**{literal(name)}** banked")
    kinds = [token.type for token in line.children if token.type != "text" or token.content]
    assert kinds == ["strong_open", "text", "strong_close", "text"]
    assert not re.search("[\u202e\u200f\u2066\n]|@[^\u200b]|(?<!\\\\)[|<]", literal(name))


def test_a_right_to_left_name_is_isolated():
    assert literal("שלום\u202e") == "\u2068שלום\u2069"


EXAMPLES = {
    "Four alike": (2,) * 4,
    "Five alike": (2,) * 5,
    "Straight 1-6": (1, 2, 3, 4, 5, 6),
    "Straight 1-5": (1, 2, 3, 4, 5),
    "Straight 2-6": (2, 3, 4, 5, 6),
    "Three pairs": (2, 2, 3, 3, 4, 4),
    "Four alike with a pair": (2, 2, 2, 2, 4, 4),
    "Six alike": (2,) * 6,
    "Two triplets": (2, 2, 2, 3, 3, 3),
}


@given(rule_sets(nothing=st.just(0)))
def test_the_help_lists_exactly_the_combinations_that_score(chosen):
    listed = dict(rules.scoring(chosen))
    assert set(listed) - set(EXAMPLES) == {"Each 1", "Each 5", "Three 1s", "Three 2s to 6s"}
    assert listed["Three 1s"] == f"{score(chosen, (1, 1, 1)):,}"
    for name, dice in EXAMPLES.items():
        assert (name in listed) == (len(dice) <= chosen.dice and combination(chosen, dice) > 0)
        if name in listed:
            figure = int(listed[name].split()[0].replace(",", "")) * (200 if "triple" in listed[name] else 1)
            assert figure == combination(chosen, dice)


def test_the_help_lists_a_throw_of_nothing_only_where_it_scores():
    assert [name for name, preset in PRESETS.items() if "nothing scores" in str(rules.scoring(preset))] == ["zilch"]


def bust(lost, dice="234", run=1, last=False, farkles=1):
    turn = Turn(0, len(dice), lost, (Throw(tuple(map(int, dice))),), end="farkled")
    return Record(turn, Seat(run=run), farkles, last)


def test_there_are_sixty_different_short_taunts():
    lines = [line for pool in POOLS.values() for line in pool]
    assert len(set(lines)) == len(lines) >= 60
    assert max(map(len, lines)) <= 70


@pytest.mark.parametrize(
    ("pool", "moment"),
    [
        ("FULL_HAND", {"lost": 0, "dice": "223466"}),
        ("ONE_DIE", {"lost": 400, "dice": "3"}),
        ("RUN", {"lost": 400, "run": 3}),
        ("LAST_TURN", {"lost": 400, "last": True}),
        ("SMALL", {"lost": 100}),
        ("MEDIUM", {"lost": 600}),
        ("LARGE", {"lost": 1500}),
        ("HUGE", {"lost": 4000}),
    ],
)
def test_a_taunt_fits_the_moment_and_does_not_repeat_soon(pool, moment):
    heard = {taunts.taunt(bust(**moment, farkles=number), "Ann", 77) for number in range(10)}
    assert heard == {line.format(name="Ann", lost=f"{moment['lost']:,}", run=moment.get("run")) for line in POOLS[pool]}


def test_a_bigger_loss_is_louder():
    table = Table(1, 1, 1, 1, [Player(1, "Ann")], PRESETS["classic"], "")
    headings = [records.record(table, bust(lost), KEYCAPS).splitlines()[0] for lost in (50, 500, 1000, 2500)]
    assert headings == [f"# {'💥' * level} FAARKLE{'!' * level}" for level in (1, 2, 3, 4)]
