"""Numbers and dice as people type them."""

import re
import unicodedata

from bot.game.refusals import BadValue, NotAThrow
from bot.game.rules import Rules
from bot.game.scoring import Dice

_PICTURES = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456", "\ufe0f\u20e3")  # a keycap is its digit and these two marks
_STRAIGHTS = {"1-5": "12345", "2-6": "23456", "1-6": "123456"}
_EMOJI = re.compile(r"<?:die_([1-6])(?:_dim)?:(?:[0-9]+>)?")  # the bot's own dice, as they are copied from a message


def number(text: str) -> int | None:
    """Read 1500, 1,500, 1.500, 1 500 or 1.5k. A blank, "off" and "none" are 0."""
    text = unicodedata.normalize("NFKC", text).strip().strip("\"'“”").strip().casefold()
    if text in ("", "off", "none", "no"):
        return 0
    if thousands := re.fullmatch(r"([0-9]{1,6})(?:[.,]([0-9]{1,3}))? ?k", text):
        return int(thousands[1] + (thousands[2] or "").ljust(3, "0"))
    if not re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}([,. '’][0-9]{3}){1,2}", text):
        return None
    return int(re.sub(r"\D", "", text))


def value(text: str, rule: str) -> int:
    """Read the number that was given for a rule."""
    if (found := number(text)) is None:
        raise BadValue(rule)
    return found


def dice(text: str, rules: Rules) -> Dice:
    """Read a throw, whatever stands between the dice."""
    text = _EMOJI.sub(r"\1", unicodedata.normalize("NFKC", text)).translate(_PICTURES)
    faces = _STRAIGHTS.get(_run_name(text)) or re.sub(r"[\s,.;/+'\"`“”()\[\]–—-]", "", text)
    if _run_name(text) == "1-5" and not rules.low_straight:
        faces = "15"  # two dice that score, which is likelier than five of which only they do
    if not re.fullmatch(f"[1-6]{{1,{rules.dice}}}", faces):
        raise NotAThrow(rules.dice)
    return tuple(map(int, faces))


def is_ambiguous(text: str, rules: Rules) -> bool:
    """Whether this could be two dice or a run of five, with no straight in the rules to settle it."""
    return not {"1-5": rules.low_straight, "2-6": rules.high_straight}.get(_run_name(text), True)


def _run_name(text: str) -> str:
    return re.sub("[–—]", "-", re.sub(r"[\s'\"`“”]", "", unicodedata.normalize("NFKC", text)))
