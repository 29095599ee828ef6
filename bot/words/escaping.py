"""Making a person's text safe to show."""

import re
import unicodedata
from functools import lru_cache

_JOINERS = "\u200c\u200d"  # invisible, but emoji and some scripts need them
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and a symbol that are drawn as nothing
# The flags of England, Scotland and Wales are a black flag and six invisible tags.
_FLAG_OR_CHARACTER = re.compile("\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f|.", re.DOTALL)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


@lru_cache(maxsize=1024)
def strip_control_characters(text: str) -> str:
    """Remove control and direction characters and collapse whitespace. Return "?" if nothing is left."""
    parts = _FLAG_OR_CHARACTER.findall(text)
    kept = (part for part in parts if part in _JOINERS or unicodedata.category(part[0]) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split()) or "?"


@lru_cache(maxsize=1024)
def is_blank(text: str) -> bool:
    """Return whether text is empty or has only whitespace and invisible characters."""
    return all(char in _BLANKS or unicodedata.category(char)[0] in "CMZ" for char in text)


def label(text: str) -> str:
    """Clean a user's text for a place without markdown, such as a menu.

    Control characters are removed, and right-to-left text is isolated so that it cannot reorder the line.
    """
    text = strip_control_characters(text)
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text


@lru_cache(maxsize=1024)
def escape_markdown(text: str) -> str:
    """Clean and escape a user's text for a message, so that it cannot format, link or ping."""
    return _PUNCTUATION.sub(r"\\\g<0>", label(text)).replace("@", "@\u200b")
