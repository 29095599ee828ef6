"""The --language option."""

from argparse import Namespace

from bot.cli.arguments import BadInput
from bot.words import catalogues
from bot.words.language import Language


def chosen_language(given: Namespace) -> Language:
    """Read --language, as de, DE, pt_BR, pt or es-419."""
    wanted = given.language.strip().casefold().replace("_", "-").partition("-")[0]
    for code in catalogues.CODES:
        if code.partition("-")[0] == wanted:
            return catalogues.language(code)
    raise BadInput(f"--language must be one of {', '.join(catalogues.CODES)}.")
