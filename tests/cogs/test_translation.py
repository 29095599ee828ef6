"""Every word that a player reads is marked for translation."""

import ast
import re
from functools import partial

import pytest

from bot.client import FarkleBot
from bot.game import PRESETS, audit
from bot.game.refusals import Refusal
from bot.table.refusals import Stale
from bot.words import catalogues
from bot.words.computers import COMPUTERS
from cogs.guidance.sentences import explain
from tests.support import pseudo
from tests.support.club import running
from tests.support.tables import playing
from tests.support.tour import Abroad, tour, words_in

NAMES = "|".join(
    [
        *PRESETS,
        *(name for each in COMPUTERS.values() for name in each.names),
        "Alice",
        "Bob",
        "Cleo",
        "Mod",
        "Gran",
        "UTC",
        *map(catalogues.name, catalogues.CODES),
    ]
)
BUG_REPORT = r"```\nfaarkle [^`]+```"  # which is in English for everyone
NOT_WORDS = re.compile(
    rf"{BUG_REPORT}|<a?:\w+:\d+>|<t:\d+:\w>|https://\S+|F2-\w*|[0-9a-f]{{8,}}|faarkle-\d+\.json|FA+RKLE|{NAMES}"
)


def escaped(text):
    """Find English words, and numbers that were written the English way."""
    return re.findall(r"[A-Za-z]+|\d,\d{3}", NOT_WORDS.sub("", text))


async def test_no_english_reaches_a_player_in_a_made_up_language(tmp_path, solved):
    async with running(
        tmp_path / "games.db", partial(FarkleBot, languages=lambda locale: pseudo.language()), Abroad
    ) as club:
        read = await tour(club)
        (listed,) = [each.json for each in club.env.http_requests if each.method == "PUT"]
    assert len(read) > 1000
    assert {text for text in read if escaped(text)} == set()
    identifiers = {
        *map(catalogues.name, catalogues.CODES),
        *PRESETS,
        "300",
        "1000",
        "fast",
        "normal",
        "day",
        "reset",
        "undo",
        "rebuild",
        "show",
        "run",
        "off",
    }
    assert set(words_in(listed)) - pseudo.marked() <= identifiers


def test_the_search_finds_what_escapes():
    assert escaped(pseudo.language()("Not in the source") + f"{1500:,}") == ["Not", "in", "the", "source", "1,500"]


def kinds(kind):
    return [each for sub in kind.__subclasses__() for each in (sub, *kinds(sub))]


@pytest.mark.parametrize(
    "kind", [kind for kind in kinds(Refusal) if kind.__module__ != audit.__name__ and kind is not Stale]
)
def test_every_refusal_has_words(kind):
    examples = {"rule": "target", "channels": [2], "permissions": ["speak"], "table": playing(), "presets": ["classic"]}
    examples["sentence"] = "That game is over."
    facts = {name: examples.get(name, 2) for name in getattr(kind, "__dataclass_fields__", ())}
    assert not escaped(explain(kind(**facts), pseudo.language()))


def sentences(folder):
    """Find the text in a folder's source that looks like prose: neither a docstring nor marked for translation."""
    for path in (pseudo.ROOT / folder).rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        logged = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("log.")]
        errors = [node for node in nodes if isinstance(node, ast.Raise) and "Error(" in ast.unparse(node)]
        docstrings = [node for node in nodes if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)]
        excused = {inner for node in (*logged, *errors, *docstrings) for inner in ast.walk(node)}
        for node in nodes:
            if (
                isinstance(node, ast.Constant)
                and node not in excused
                and re.search(r"\b[A-Za-z]{2,} [a-z]{2,}\b", str(node.value))
            ):
                yield node.value


def test_the_screens_that_the_tour_misses_hold_no_unmarked_sentence_either():
    assert {
        text for folder in ("cogs", "bot/words", "bot/pictures") for text in sentences(folder)
    } <= pseudo.marked() | set(NAMES.split("|"))


def test_the_pure_packages_hold_no_sentence():
    assert not [
        text for package in ("game", "table", "league", "strategy", "contest") for text in sentences(f"bot/{package}")
    ]
