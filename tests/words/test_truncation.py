import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.pictures.printable import fit_names, printable
from bot.table.table import Player
from bot.words.escaping import escape_markdown
from bot.words.language import ENGLISH
from bot.words.players import short_names
from bot.words.truncation import display_width, distinct_short_names, graphemes, shorten_names, truncate

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
CLUSTERS = ["🇧🇷", "👩‍👩‍👧", "👍🏽", "1️⃣", "e\u0301", "कि", "\u1112\u1161\u11ab", SCOTLAND]
names = st.lists(st.sampled_from([*CLUSTERS, *"abW[]", "a b"]), min_size=1, max_size=16).map("".join)


@pytest.mark.parametrize("cluster", CLUSTERS)
def test_truncating_keeps_as_many_whole_characters_as_fit(cluster):
    for room in range(1, 3 * len(cluster)):
        assert truncate(cluster * 3, room) == cluster * ((room - 1) // len(cluster)) + "…"


def test_text_that_just_fits_is_not_truncated():
    assert truncate("Kamala 🇧🇷", 9) == "Kamala 🇧🇷"


@pytest.mark.parametrize("cluster", CLUSTERS)
def test_escaping_keeps_a_character_whole(cluster):
    assert escape_markdown(cluster) == cluster


def test_invisible_tags_outside_a_flag_are_removed():
    assert escape_markdown("Ada" + SCOTLAND[1:]) == "Ada"


@pytest.mark.parametrize("flag", ["🇧🇷", SCOTLAND])
def test_a_picture_leaves_out_the_whole_of_a_flag(flag):
    assert printable(f"Kamala {flag}") == "Kamala"


@pytest.mark.parametrize(
    "expected",
    [
        {"Gwendolyn": "Gwendolyn", "Mohammed": "Mohammed", "[NOVA] Al": "[NOVA] Al"},
        {"Bartholomew": "Bartholo…", "Barbarossa II": "Barbaros…"},
        {"[NOVA] Ada": "Ada", "[NOVA] Adrian": "Adrian"},
        {"【NOVA】Ada": "Ada", "Adrian (he/him)": "Adrian"},
        {"[NOVA] Ada": "[NOVA] A…", "[STAR] Ada": "[STAR] A…"},
        {"NOVA | Ada": "NOVA… Ada", "NOVA | Adrian": "…Adrian"},
        {"Alexandra B": "Alexan… B", "Alexandra M": "Alexan… M", "Alexandra": "Alexandra"},
        {"[NOVA] Alexandra B [EU]": "Alexan… B", "[NOVA] Alexandra M [EU]": "Alexan… M"},
        {"Alexandra B Smith": "…B Smith", "Alexandra M Smith": "…M Smith"},
        {"Ada of the North": "Ada of t…", "Bea of the North": "Bea of t…"},
        {"Christopher": "Christo…r", "Christophe": "Christo…e"},
        {"xXDragonSlayer1Xx": "xXDra…1Xx", "xXDragonSlayer2Xx": "xXDra…2Xx"},
        {"Kamala 🇧🇷🇵🇹": "Kamala…"},
        {"Kamala 🇧🇷🇵🇹": "Kamal…🇵🇹", "Kamala 🇧🇷🇯🇵": "Kamal…🇯🇵"},
        {"山田太郎左衛門": "山田太郎…", "WWWWWWWWW": "WWWWW…", "🎲🎲🎲🎲🎲": "🎲🎲🎲…"},
    ],
)
def test_a_shortened_name_keeps_what_tells_it_apart(expected):
    assert shorten_names(list(expected), 9) == list(expected.values())


def test_equal_names_are_numbered_within_the_same_width():
    assert distinct_short_names(["Alexandra", "Bo", "alexandra"], 9) == ["Alex… (1)", "Bo", "alex… (3)"]


@given(st.lists(names, min_size=1, max_size=10))
def test_short_names_fit_and_differ_and_hold_only_whole_characters(names):
    short = distinct_short_names(names, 9)
    assert len(set(short)) == len(names)
    for name, shown in zip(names, short, strict=True):
        assert display_width(shown) <= 9
        assert set(graphemes(shown)) <= {*graphemes(name), *"… ()0123456789"}


def test_the_names_on_a_round_card_are_shortened_together_and_escaped():
    players = (Player(1, "[NOVA] Ada"), Player(2, "[NOVA] Adrian*"))
    assert short_names(players, ENGLISH) == ["Ada", "Adrian\\*"]


def test_the_names_in_a_picture_are_shortened_together():
    assert fit_names([("Alexandra B", "al1"), ("Alexandra M", "al2")], 9, len) == ["Alexan… B", "Alexan… M"]
