"""Every word that a player reads is marked for translation."""

import ast
import re

import pytest

from bot.game import audit
from bot.game.refusals import Refusal
from bot.table.refusals import Stale
from cogs.guidance.sentences import explain
from tests.support import pseudo
from tests.support.pseudo import NAMES, escaped
from tests.support.tables import playing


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
