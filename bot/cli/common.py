"""What the subcommands for a real table share: their rules, and solving them in plain sight."""

from argparse import Namespace

from tqdm import tqdm

from bot.game import codes, typed
from bot.game.rules import STEP, Rules, adjust
from bot.services.analysis import solutions
from bot.strategy import solver
from bot.strategy.plan import Floats


def chosen_rules(given: Namespace) -> Rules:
    texts = {name: getattr(given, name) for name in ("target", "opening", "three_ones")}
    options = {name: typed.value(text, name) for name, text in texts.items() if text is not None}
    return adjust(codes.find(given.rules), **options)


def solution(rules: Rules) -> Floats:
    return solutions.obtain(rules, _solve)


def _solve(rules: Rules) -> Floats:
    with tqdm(total=(rules.goal // STEP) ** 2, desc="Solving", unit=" positions", mininterval=0.5) as bar:
        return solver.solve(rules, bar.update)
