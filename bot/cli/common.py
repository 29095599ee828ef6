"""What several subcommands share: reading the rules and language options, and solving with a progress bar."""

from argparse import Namespace

from tqdm import tqdm

from bot.cli.arguments import BadInput
from bot.game import codes, typed
from bot.game.rules import STEP, Rules, adjust
from bot.services.analysis import solutions
from bot.strategy import solver
from bot.strategy.plan import Floats
from bot.words import catalogues
from bot.words.language import Language


def chosen_rules(args: Namespace) -> Rules:
    """Return the rules named by --rules, adjusted by --target, --opening and --three-ones."""
    texts = {name: getattr(args, name) for name in ("target", "opening", "three_ones")}
    options = {name: typed.value(text, name) for name, text in texts.items() if text is not None}
    return adjust(codes.find(args.rules), **options)


def chosen_language(args: Namespace) -> Language:
    """Return the language named by --language, such as de, DE, pt_BR, pt or es-419, or raise BadInput."""
    wanted = args.language.strip().casefold().replace("_", "-").partition("-")[0]
    for code in catalogues.CODES:
        if code.partition("-")[0] == wanted:
            return catalogues.language(code)
    raise BadInput(f"--language must be one of {', '.join(catalogues.CODES)}.")


def load_or_solve(rules: Rules) -> Floats:
    """Return the solved strategy for these rules from the cache, or else solve it with a progress bar."""
    return solutions.load_or_solve(rules, _solve)


def _solve(rules: Rules) -> Floats:
    with tqdm(total=(rules.goal // STEP) ** 2, desc="Solving", unit=" positions", mininterval=0.5) as bar:
        return solver.solve(rules, bar.update)
