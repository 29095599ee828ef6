"""faarkle score: explain a throw."""

from argparse import Namespace

from bot.cli.common import chosen_rules
from bot.game import typed
from bot.words import scoring
from bot.words.language import ENGLISH
from bot.words.markup import lines


def main(given: Namespace) -> None:
    rules = chosen_rules(given)
    text = " ".join(given.dice)
    print(lines(scoring.reading(text, rules, ENGLISH), scoring.throw(rules, typed.dice(text, rules), ENGLISH)))
