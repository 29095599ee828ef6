"""Names as the font in pictures and PDFs can draw them."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from anyascii import anyascii

from bot.words.escaping import is_blank, strip_control_characters
from bot.words.truncation import distinct_short_names

# Beyond Roboto's Latin, Vietnamese, Greek and Cyrillic.
_MISSING = re.compile("[^ -~\xa1-\u017fƠơƯưȘșȚțẠ-ỹΆΈ-ΊΌΎ-ΡΣ-ώЀ-ҁҊ-ԓ‘’“”–—…]")


def printable(name: str) -> str:
    """Return a name that the font can draw, with emojis removed and missing characters transliterated.

    The result is "?" if nothing is left.
    """
    composed = _without_emojis(unicodedata.normalize("NFC", strip_control_characters(name)))
    return " ".join(_MISSING.sub(_transliterate, composed).split()) or "?"


def _transliterate(missing: re.Match[str]) -> str:
    return anyascii(missing[0])


def _without_emojis(name: str) -> str:
    return _MISSING.sub(lambda missing: "" if _is_emoji(missing[0]) else missing[0], name)


def _is_emoji(char: str) -> bool:
    if char in "\u200d\ufe0f\u20e3" or "\U000e0020" <= char <= "\U000e007f":  # the invisible parts of one
        return True
    return unicodedata.category(char) in ("So", "Sk") or anyascii(char).startswith(":")


def _drawable(name: str) -> bool:
    """Return whether a name, apart from its emojis, has visible characters and the font has them all."""
    letters = _without_emojis(unicodedata.normalize("NFC", strip_control_characters(name)))
    return not (is_blank(name) or is_blank(letters) or _MISSING.search(letters))


def fit_names(people: Sequence[tuple[str, str]], room: float, measure: Callable[[str], float]) -> list[str]:
    """Return a distinct, printable name for each (name, username) pair, no wider than `room` by `measure`.

    The username replaces a name that cannot be drawn or is shared, and names that still match are numbered.
    """
    names = [printable(name if _drawable(name) else username or name) for name, username in people]
    names = [
        printable(username or name) if names.count(name) > 1 else name
        for name, (_, username) in zip(names, people, strict=True)
    ]
    return distinct_short_names(names, room, measure)
