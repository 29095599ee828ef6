"""The word as animated letters that become the application's emojis, at four levels of loudness.

A client may show only the first frame, and starts each loop when it likes, so no letter depends on its neighbours.
"""

from collections.abc import Callable
from functools import cache, partial
from io import BytesIO
from math import cos, pi, sin, tau

from PIL import Image, ImageDraw

from bot.pictures import cartoon
from bot.pictures.cartoon import BLUE, CLEAR, GREEN, ICE, INK, LIME, ORANGE, PINK, PURPLE, RED, WHITE, WORD, YELLOW
from bot.pictures.dice import SIZE

FRAME_MILLISECONDS = 80
_MIDDLE = SIZE // 2


def _lean(letter: str) -> int:
    """Return 1 or -1 for the direction in which a letter leans, so that different neighbours alternate."""
    return 1 if letter in "AKE" else -1


def _hop(image: Image.Image, letter: str, beat: float) -> None:
    """Draw one frame of a letter that bounces like jelly, at the phase `beat` from 0 to 1."""
    height = abs(sin(pi * (beat + WORD.index(letter) * 0.37)))
    squash = 16 * (1 - height) ** 2
    centre = _MIDDLE, 74 - 16 * height + squash / 2
    size = 104 + squash, 104 - squash
    cartoon.stamp(image, cartoon.block_letter(letter, YELLOW, ORANGE), centre, size, 7 * _lean(letter) * height)


@cache
def _halves(letter: str) -> tuple[Image.Image, Image.Image]:
    """Return the top and bottom pieces of a letter that is cracked in two."""
    whole = cartoon.block_letter(letter, ICE, BLUE)
    crack = [(0, 140), (48, 116), (70, 138), (112, 92), (138, 112), (200, 66)]
    scarred = whole.copy()
    ImageDraw.Draw(scarred).line(crack, INK, 10)
    scarred = Image.composite(scarred, whole, cartoon.opaque_mask(whole))
    top = scarred.copy()
    bottom = scarred.copy()
    ImageDraw.Draw(top).polygon([*crack, (200, 200), (0, 200)], CLEAR)
    ImageDraw.Draw(bottom).polygon([*crack, (200, 0), (0, 0)], CLEAR)
    return top, bottom


def _crack(image: Image.Image, letter: str, beat: float) -> None:
    """Draw one frame of a cracked letter whose halves chatter, at the phase `beat` from 0 to 1."""
    gap = cos(pi * beat) ** 2
    lean = _lean(letter)
    tilt = -3 * lean
    top, bottom = _halves(letter)
    cartoon.stamp(image, bottom, (_MIDDLE - 3 * gap, 67 + 3 * gap), (110, 110), tilt)
    cartoon.stamp(image, top, (_MIDDLE + 3 * gap, 67 - 7 * gap), (110, 110), tilt + 10 * lean * gap)


def _burn(image: Image.Image, letter: str, beat: float) -> None:
    """Draw one frame of a white-hot letter in flames, at the phase `beat` from 0 to 1."""
    pen = ImageDraw.Draw(image)
    for colour, width, height in ((RED, 26, 104), (ORANGE, 19, 88), (YELLOW, 11, 70)):
        for tongue, x in enumerate((27, 64, 101)):
            phase = tau * beat + 2.1 * tongue + ord(letter)
            tall = height * (0.9 + 0.1 * sin(phase))
            left = []
            right = []
            for step in range(9):
                rise = step / 8
                spine = x + 10 * rise * sin(phase - 6 * rise)
                left.append((spine - width * (1 - rise**3), 104 - tall * rise))
                right.append((spine + width * (1 - rise**3), 104 - tall * rise))
            pen.polygon(left + right[::-1], colour)
            pen.circle((x, 100), width, colour)
    shiver = 3 * sin(tau * beat + ord(letter))
    cartoon.stamp(image, cartoon.block_letter(letter, WHITE, YELLOW), (_MIDDLE, 77), (102, 98), shiver)


def _explode(image: Image.Image, letter: str, beat: float) -> None:
    """Draw one frame of a letter with popping eyes in an explosion, at the phase `beat` from 0 to 1."""
    beat += WORD.index(letter) * 0.37
    pen = ImageDraw.Draw(image)
    for colour, size in ((PURPLE, 176), (PINK, 154)):
        pen.polygon(cartoon.star((_MIDDLE, _MIDDLE), (size, size), 12, 0.42, beat), colour)
    swell = 4 * cos(tau * beat)
    shape = cartoon.screaming_letter(letter, LIME, GREEN, beat)
    cartoon.stamp(image, shape, (_MIDDLE, _MIDDLE), (108 + swell, 122 + swell), 7 * sin(tau * beat))


# Each level's drawing and its number of frames. The farther a letter moves, the slower its loop, or it would flash.
_LEVELS = ((_hop, 12), (_crack, 9), (_burn, 8), (_explode, 8))


@cache
def _draw(level: int, letter: str) -> bytes:
    """Return the animated GIF of one letter at a loudness level from 0 to 3."""
    paint, count = _LEVELS[level]
    frames = [Image.new("L", (SIZE, SIZE), CLEAR) for _ in range(count)]
    for number, frame in enumerate(frames):
        paint(frame, letter, number / count)
        frame.putpalette(cartoon.PALETTE)
    first, *rest = frames
    gif = BytesIO()
    first.save(
        gif,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=FRAME_MILLISECONDS,
        loop=0,
        transparency=CLEAR,
        disposal=2,
        optimize=False,
    )
    return gif.getvalue()


def emoji_names(level: int) -> list[str]:
    """Return the names of the emojis that spell FAARKLE at a loudness level from 0 to 3."""
    return [f"yell_{level}_{letter.lower()}" for letter in WORD]


PICTURES: dict[str, Callable[[], bytes]] = {
    name: partial(_draw, level, letter)
    for level in range(len(_LEVELS))
    for name, letter in zip(emoji_names(level), WORD, strict=True)
}
