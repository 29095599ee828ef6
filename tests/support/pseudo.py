"""A made-up language, in which every word that is marked for translation has no Latin letter left."""

import re
from functools import cache
from gettext import NullTranslations
from pathlib import Path
from string import ascii_letters

from babel.messages.extract import extract_from_dir

from bot.words.language import Language

KEYWORDS = {"say": None, "plural": (1, 2), "mark": None}  # as docs/architecture.md gives them to pybabel
ROOT = Path(__file__).parents[2]
_GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπθρστυωςχύζ" * 2)


@cache
def marked():
    """Give every message that Babel finds in the source, as a translator would get them."""
    found = [each[2] for package in ("bot", "cogs") for each in extract_from_dir(ROOT / package, keywords=KEYWORDS)]
    return {text for message in found for text in (message if isinstance(message, tuple) else [message])}


class Pseudo(NullTranslations):
    def __init__(self):
        super().__init__()
        self._marked = marked()

    def gettext(self, message):
        if message not in self._marked:
            return message
        words = re.sub(
            r"\{[^}]+\}|[^{]+", lambda part: part[0] if "{" in part[0] else part[0].translate(_GREEK), message
        )
        return re.sub(r"(?<=\d),(?=\d)", ".", words)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


@cache
def language():
    return Language("el", Pseudo())  # Greek, so that Babel's lists and dates have no Latin letters either
