"""Small pieces of wording, and making a person's text safe to show."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.game.scoring import Keep

Faces = tuple[str, ...]  # the emoji for each face, from 1
KEYCAPS: Faces = tuple(f"{face}\ufe0f\u20e3" for face in range(1, 7))
_JOINERS = "\u200c\u200d"  # invisible, but emoji and some scripts need them
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def visible(text: str) -> str:
    """Drop the control and direction marks that could disorder a line."""
    kept = (char for char in text if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split()) or "?"


def label(text: str) -> str:
    """Prepare a person's text for a place that has no markdown, such as a menu."""
    text = visible(text)
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text


@lru_cache(maxsize=1024)
def literal(text: str) -> str:
    """Prepare a person's text for a message, where it must not format, link or ping."""
    return _PUNCTUATION.sub(r"\\\g<0>", label(text)).replace("@", "@\u200b")


def pictures(dice: Iterable[int], faces: Faces) -> str:
    return " ".join(faces[face - 1] for face in dice)


def digits(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def explain(keep: Keep) -> str:
    """Say what kept dice are, as "three 5s + a 1"."""
    names = [part.name for part in keep.parts]
    return " + ".join(_repeated(name, names.count(name)) for name in dict.fromkeys(names))


def _repeated(name: str, times: int) -> str:
    return f"two {name[2:]}s" if times == 2 and name.startswith("a ") else " + ".join([name] * times)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def dice_count(number: int) -> str:
    return count(number, "die", "dice")


def listing(items: Iterable[str]) -> str:
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


def countdown(time: int) -> str:
    return f"<t:{time}:R>"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
