"""Dice as pictures, as digits and in words."""

from collections.abc import Iterable, Mapping

from bot.game.scoring import FACES
from bot.words.language import Language

Emojis = Mapping[str, str]  # the markup that shows each of the application's emojis, by name
KEYCAPS = {f"die_{face}": f"{face}\ufe0f\u20e3" for face in FACES}  # stand in where those cannot be used
GLYPHS = {f"die_{face}_dim": glyph for face, glyph in zip(FACES, "⚀⚁⚂⚃⚄⚅", strict=True)}  # the same, for dim dice


def picture(face: int, emojis: Emojis) -> str:
    """Return the emoji markup for one die face."""
    return emojis[f"die_{face}"]


def pictures(dice: Iterable[int], emojis: Emojis) -> str:
    """Return the dice as emojis, separated by spaces."""
    return " ".join([picture(face, emojis) for face in dice])


def scoring_first(dice: Iterable[int], scoring: Iterable[int], emojis: Emojis) -> str:
    """Return a throw as emojis with no spaces: the dice that score, and then the others, dimmed."""
    others = sorted(dice)
    bright = []
    for face in scoring:
        others.remove(face)
        bright.append(picture(face, emojis))
    dim = [f"die_{face}_dim" for face in others]
    return "".join([*bright, *[emojis.get(name, GLYPHS[name]) for name in dim]])


def digits(dice: Iterable[int]) -> str:
    """Return the dice as digits, such as "1 5 5"."""
    return " ".join(map(str, dice))


def dice_count(count: int, say: Language) -> str:
    """Return a translated count of dice, such as "1 die" or "5 dice"."""
    return say.plural("{count} die", "{count} dice", count)
