"""A rule set as a short code that survives being pasted.

An F2 code lists only the rules that differ from their defaults, each as its permanent number and its value.
So a rule that is added later changes no code, and is off in all those that were made without it.
"""

import base64
import binascii
import re
import struct
from collections.abc import Mapping, Sequence
from typing import Any

from bot.game.refusals import DamagedCode, NewerCode, Refusal, UnknownRules
from bot.game.rules import PRESETS, RULES, Named, Rules, check

PREFIX = "F2-"
_VALUES = 1024  # each rule takes 16 bits: 6 for its number, and 10 for its value
_LOOKALIKES = str.maketrans("018", "OIB")
_POINTS = range(0, 5001, 50)
_THRESHOLD = range(0, 2001, 50)
_SWITCH = (False, True)
# An F1 code is one number, which counts through exactly these. They are frozen.
_F1: dict[str, Sequence[Any]] = {
    "dice": (5, 6),
    "three_ones": (300, 1000),
    "alike": ("off", "flat", "doubling", "adding"),
    "straight": _POINTS,
    "low_straight": _POINTS,
    "high_straight": _POINTS,
    "three_pairs": _POINTS,
    "four_with_pair": _SWITCH,
    "two_triplets": _POINTS,
    "nothing": _POINTS,
    "opening": _THRESHOLD,
    "least_bank": _THRESHOLD,
    "must_roll_hot": _SWITCH,
    "penalty": _POINTS,
    "piggyback": _SWITCH,
    "ending": ("last_turn", "at_once", "rounds"),
    "target": range(500, 50_001, 50),
    "pass_target": _SWITCH,
    "rounds": range(1, 51),
}


def encode(rules: Rules) -> str:
    defaults = Rules()
    pairs = []
    for name, rule in RULES.items():
        if (value := getattr(rules, name)) != getattr(defaults, name):
            pairs.append(rule.number * _VALUES + _pack(rule.values, value))
    return PREFIX + _seal(b"".join(pair.to_bytes(2) for pair in sorted(pairs)))


def decode(code: str) -> Rules:
    text = re.sub(r"[\s-]", "", code.upper())
    body = _unseal(text[2:].translate(_LOOKALIKES))
    values = _read_f1(body) if text.startswith("F1") else _read_f2(body)
    try:
        return check(Rules(**values))
    except Refusal:
        raise DamagedCode from None


def _pack(values: Sequence[Any], value: Any) -> int:
    """Encode a rule's value as a number.

    The number stays the same when the rule's range grows (up to 1,023 steps), or a choice is added at the end.
    """
    return int(value // values.step) if isinstance(values, range) else values.index(value)


def _read_f2(body: bytes) -> dict[str, Any]:
    if len(body) % 2:
        raise DamagedCode
    known = {
        rule.number * _VALUES + _pack(rule.values, value): (name, value)
        for name, rule in RULES.items()
        for value in rule.values
    }
    try:
        return dict(known[pair] for (pair,) in struct.iter_unpack(">H", body))
    except KeyError:
        raise NewerCode from None


def _read_f1(body: bytes) -> dict[str, Any]:
    number = int.from_bytes(body)
    values = {}
    for name, choices in reversed(_F1.items()):
        number, index = divmod(number, len(choices))
        values[name] = choices[index]
    if len(body) != 11 or number:
        raise DamagedCode
    return values


def _seal(body: bytes) -> str:
    return base64.b32encode(body + binascii.crc_hqx(body, 1).to_bytes(2)).decode().rstrip("=")


def _unseal(letters: str) -> bytes:
    try:
        body = base64.b32decode(letters + "=" * (-len(letters) % 8))[:-2]
    except ValueError:
        raise DamagedCode from None
    if _seal(body) != letters:
        raise DamagedCode
    return body


def fold(name: str) -> str:
    """Reduce a typed name to the form in which names are compared."""
    name = re.sub("[‘’ʼ]", "'", name)  # a phone curls an apostrophe, and a keyboard does not
    return re.sub(r"[\s_-]+", "-", name.strip().strip("\"'`“”").strip().casefold())


def _bare(text: str) -> str:
    """Drop the label before a pasted code, and the punctuation after it."""
    start = re.search(r"\bf[12]-", text, re.IGNORECASE)
    return fold(text[start.start() :] if start else text).rstrip(".,;:!?)*`'\"”")


def is_code(text: str) -> bool:
    return _bare(text).startswith(("f1-", "f2-"))


def named(text: str, saved: Mapping[str, Rules] | None = None) -> Named:
    """Look up a preset, a saved set or a code."""
    known = {**PRESETS, **(saved or {})}
    folded = {fold(name): name for name in known}
    if name := text if text in known else folded.get(fold(text)):  # two older names may differ only in an apostrophe
        return Named(name, known[name])
    if is_code(text):
        rules = decode(_bare(text))
        return Named(next((name for name, each in known.items() if each == rules), ""), rules)
    raise UnknownRules


def find(text: str, saved: Mapping[str, Rules] | None = None) -> Rules:
    return named(text, saved).rules
