"""faarkle odds: a rule set's chances."""

import json
from argparse import Namespace

from bot.cli.common import chosen_rules, load_or_solve
from bot.game.odds import farkle_chance
from bot.game.rules import STEP
from bot.game.state import Game, Seat, Turn
from bot.strategy import coach, limits
from bot.strategy.turn import bank_thresholds, expected_steps
from bot.words import rules as words
from bot.words.coach import bank_table, bank_table_footnote
from bot.words.dice import dice_count
from bot.words.language import ENGLISH


def main(args: Namespace) -> None:
    rules = chosen_rules(args)
    farkles = [farkle_chance(rules, dice) for dice in range(1, rules.dice + 1)]
    per_turn = float(expected_steps(rules)[0, -1]) * STEP
    exact = limits.is_exact(rules)
    start = Game(rules, (Seat(), Seat()), 0, Turn(0, rules.dice))
    first = coach.advise(start, load_or_solve(rules))[0].value
    if args.json:
        figures = {"farkle": farkles, "points_per_turn": per_turn, "first_player": first, "exact": exact}
        print(json.dumps(figures | {"bank_from": bank_thresholds(rules)}))
        return
    print(f"Rules: {words.title(rules, ENGLISH)}, {words.goal_phrase(rules, ENGLISH)}")
    for dice, chance in enumerate(farkles, 1):
        print(f"Farkle with {dice_count(dice, ENGLISH)}: {chance:.2%}")
    print(f"Most points per turn, once opened: {per_turn:,.2f}")
    print(f"The first of two perfect players wins: {first:.2%} ({'exact' if exact else 'an estimate'})")
    print("\nWhen to bank", *bank_table(bank_thresholds(rules), ENGLISH), bank_table_footnote(ENGLISH), sep="\n")
