"""faarkle sheet: write a score sheet as a PDF."""

from argparse import Namespace

from bot.cli.common import chosen_rules
from bot.cli.language import chosen_language
from bot.cli.verify import checked
from bot.pictures import sheet


def main(given: Namespace) -> None:
    rules = chosen_rules(given)
    say = chosen_language(given)
    if given.game:
        export, _ = checked(given.game)
        given.output.write_bytes(sheet.filled(export, given.paper, say))
    else:
        given.output.write_bytes(sheet.blank(rules, given.paper, say))
    print(f"Wrote {given.output}.")
