"""A made-up language, in which every word that is marked for translation has no Latin letter left."""

import re
from functools import cache
from gettext import NullTranslations
from pathlib import Path
from string import ascii_letters

from babel.messages.extract import extract_from_dir

from bot.game import PRESETS
from bot.words import catalogues
from bot.words.computers import COMPUTERS
from bot.words.language import Language

KEYWORDS = {"say": None, "plural": (1, 2), "mark": None}  # as CONTRIBUTING.md gives them to pybabel
ROOT = Path(__file__).parents[2]
_GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπθρστυωςχύζ" * 2)
NAMES = "|".join(
    [
        *PRESETS,
        *(name for each in COMPUTERS.values() for name in each.names),
        "Alice",
        "Bob",
        "Cleo",
        "Mod",
        "San Salvador de Jujuy",
        "San Salvador",
        "Salvador",
        "Gran",
        "UTC",
        *map(catalogues.name, catalogues.CODES),
    ]
)
BUG_REPORT = r"```\nfaarkle [^`]+```"  # which is in English for everyone
AM_OR_PM = r"(?<=\d)\s[AP]M"  # which follows the reader's Discord locale, as a timestamp does
NOT_WORDS = re.compile(
    rf"{BUG_REPORT}|{AM_OR_PM}|<a?:\w+:\d+>|<t:\d+:\w>|https://\S+|F2-\w*|[0-9a-f]{{8,}}"
    rf"|faarkle-\d+\.json|FA+RKLE|{NAMES}"
)


def escaped(text):
    """Find English words, and numbers that were written the English way."""
    return re.findall(r"[A-Za-z]+|\d,\d{3}", NOT_WORDS.sub("", text))


@cache
def marked():
    """Give every message that Babel finds in the source, as a translator would get them."""
    found = [each[2] for package in ("bot", "cogs") for each in extract_from_dir(ROOT / package, keywords=KEYWORDS)]
    return {text for message in found for text in (message if isinstance(message, tuple) else [message])}


def in_greek_letters(text):
    return text.translate(_GREEK)


class Pseudo(NullTranslations):
    def __init__(self):
        super().__init__()
        self._marked = marked()

    def gettext(self, message):
        if message not in self._marked:
            return message
        words = re.sub(
            r"\{[^}]+\}|[^{]+", lambda part: part[0] if "{" in part[0] else in_greek_letters(part[0]), message
        )
        return re.sub(r"(?<=\d),(?=\d)", ".", words)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


@cache
def language():
    return Language("el", Pseudo())  # Greek, so that Babel's lists and dates have no Latin letters either
