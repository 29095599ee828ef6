"""faarkle sheet: write a score sheet as a PDF."""

from argparse import Namespace

from bot.cli.common import chosen_language, chosen_rules
from bot.cli.verify import read_verified
from bot.pictures import sheet


def main(args: Namespace) -> None:
    rules = chosen_rules(args)
    say = chosen_language(args)
    if args.game:
        export, _ = read_verified(args.game)
        args.output.write_bytes(sheet.filled(export, args.paper, say))
    else:
        args.output.write_bytes(sheet.blank(rules, args.paper, say))
    print(f"Wrote {args.output}.")
