"""faarkle score: explain a throw."""

from argparse import Namespace

from bot.cli.common import chosen_rules
from bot.game import typed
from bot.words import scoring
from bot.words.language import ENGLISH
from bot.words.markup import lines


def main(args: Namespace) -> None:
    rules = chosen_rules(args)
    text = " ".join(args.dice)
    print(
        lines(
            scoring.interpretation_note(text, rules, ENGLISH),
            scoring.explain_throw(rules, typed.dice(text, rules), ENGLISH),
        )
    )
