"""Making a person's text safe to show."""

import re
import unicodedata
from functools import lru_cache

_JOINERS = "\u200c\u200d"  # invisible, but emoji and some scripts need them
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and a symbol that are drawn as nothing
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


@lru_cache(maxsize=1024)
def strip_control_characters(text: str) -> str:
    """Drop the control and direction marks that could disorder a line."""
    kept = (char for char in text if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split()) or "?"


@lru_cache(maxsize=1024)
def is_blank(text: str) -> bool:
    return all(char in _BLANKS or unicodedata.category(char)[0] in "CMZ" for char in text)


def label(text: str) -> str:
    """Prepare a person's text for a place that has no markdown, such as a menu."""
    text = strip_control_characters(text)
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text


@lru_cache(maxsize=1024)
def escape_markdown(text: str) -> str:
    """Prepare a person's text for a message, where it must not format, link or ping."""
    return _PUNCTUATION.sub(r"\\\g<0>", label(text)).replace("@", "@\u200b")


def shorten(name: str, longest: int = 16) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1].rstrip()}…"
