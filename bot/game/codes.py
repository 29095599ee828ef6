"""A rule set as a short code that survives being pasted."""

import base64
import binascii
import re
from contextlib import suppress

from bot.game.refusal import Refusal
from bot.game.rules import FIELDS, PRESETS, Rules, check

PREFIX = "F1-"
_BYTES = 11
_LOOKALIKES = str.maketrans("018", "OIB")


def encode(rules: Rules) -> str:
    number = 0
    for name, field in FIELDS.items():
        number = number * len(field.values) + field.values.index(getattr(rules, name))
    body = number.to_bytes(_BYTES)
    return PREFIX + base64.b32encode(body + binascii.crc_hqx(body, 1).to_bytes(2)).decode().rstrip("=")


def decode(code: str) -> Rules:
    letters = re.sub(r"[\s-]", "", code.upper())[2:].translate(_LOOKALIKES)
    with suppress(ValueError, Refusal):
        number = int.from_bytes(base64.b32decode(letters + "===")[:_BYTES])
        values = {}
        for name, field in reversed(FIELDS.items()):
            number, index = divmod(number, len(field.values))
            values[name] = field.values[index]
        rules = check(Rules(**values))
        if encode(rules) == PREFIX + letters:
            return rules
    raise Refusal("That rules code is damaged. Copy the whole of it again, from the lobby or from /farkle rules.")


def fold(name: str) -> str:
    """Reduce a typed name to the form in which names are compared."""
    return re.sub(r"[\s_-]+", "-", name.strip().strip("\"'`“”‘’").strip().casefold())


def is_code(text: str) -> bool:
    return fold(text).startswith(PREFIX.lower())


def find(text: str, saved: dict[str, Rules] | None = None) -> Rules:
    """Look up a preset, a saved set or a code."""
    known = {fold(name): rules for name, rules in (PRESETS | (saved or {})).items()}
    if rules := known.get(fold(text)):
        return rules
    if is_code(text):
        return decode(fold(text))
    raise Refusal(f"Those rules are unknown. Choose {', '.join(PRESETS)}, a saved set, or a code that starts {PREFIX}")
