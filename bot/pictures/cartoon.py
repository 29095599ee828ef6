"""The colours and shapes that the yell's letters and its big picture share.

A picture here is an "L" image whose values are places in PALETTE. Flat colours are quick to draw and pack small.
"""

from functools import cache
from math import cos, radians, sin, tau

import font_roboto
from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]
WORD = "FAARKLE"
PALETTE = bytes.fromhex("000000 1c0b2b ffffff ffe02e ff9d14 f5283c ff2fa8 7a1fe0 3fdcff 1490f0 b8ff2e 45c414")
CLEAR, INK, WHITE, YELLOW, ORANGE, RED, PINK, PURPLE, ICE, BLUE, LIME, GREEN = range(12)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_roboto.RobotoBlack, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(letter: str, swell: int) -> Image.Image:
    """Draw a one-bit mask of a letter, thickened by `swell` pixels."""
    mask = Image.new("L", (240, 240))
    ImageDraw.Draw(mask).text((120, 190), letter, 255, font(220), "ms", stroke_width=swell)
    return mask.convert("1", dither=Image.Dither.NONE)


@cache
def block_letter(letter: str, face: int, shade: int) -> Image.Image:
    """Draw a fat, outlined letter in the palette colours `face` and `shade`, to suit dark and light themes."""
    image = Image.new("L", (240, 240))
    for colour, swell, drop in ((INK, 17, 0), (INK, 17, 14), (shade, 2, 12), (face, 2, 0)):
        image.paste(colour, (0, drop), _glyph(letter, swell))
    return image.crop(image.getbbox()).resize((200, 200), Image.Resampling.NEAREST)


def screaming_letter(letter: str, face: int, shade: int, beat: float) -> Image.Image:
    """Draw a letter whose eyes bulge and roll once as the beat goes from 0 to 1. An A has a mouth to scream with."""
    image = Image.new("L", (200, 240))
    image.paste(block_letter(letter, face, shade), (0, 40))
    pen = ImageDraw.Draw(image)
    if letter == "A":
        jaw = 166 + 5 * cos(tau * beat)
        pen.rounded_rectangle((73, 100, 127, jaw), 24, INK)
        pen.ellipse((83, jaw - 24, 117, jaw - 6), RED)
    middle = 72 if letter == "L" else 100
    for side in (-1, 1):
        radius = 35 + 5 * side * cos(tau * beat)
        x = middle + 31 * side
        y = 41
        gaze = side * tau * beat + side + 1
        pen.circle((x, y), radius, WHITE, INK, 7)
        pen.circle((x + 0.33 * radius * cos(gaze), y + 0.33 * radius * sin(gaze)), 0.34 * radius, INK)
    return image


def opaque_mask(shape: Image.Image) -> Image.Image:
    """Return a mask that selects every pixel of a shape that is not transparent."""
    return shape.point([0] + [255] * 255)


def stamp(image: Image.Image, shape: Image.Image, centre: Point, size: Point, tilt: float = 0) -> None:
    """Paste a shape onto an image in place, stretched to `size` and rotated clockwise by `tilt` degrees."""
    across = shape.width / size[0]
    down = shape.height / size[1]
    turn = radians(tilt)
    a = across * cos(turn)
    b = across * sin(turn)
    d = -down * sin(turn)
    e = down * cos(turn)
    x, y = centre
    matrix = a, b, shape.width / 2 - a * x - b * y, d, e, shape.height / 2 - d * x - e * y
    layer = shape.transform(image.size, Image.Transform.AFFINE, matrix)
    image.paste(layer, mask=opaque_mask(layer))


def star(centre: Point, size: Point, spikes: int, depth: float, beat: float) -> list[Point]:
    """Return the corners of an explosion, whose spikes move in and out once as `beat` goes from 0 to 1."""
    points = []
    for corner in range(2 * spikes):
        reach = 1 - depth if corner % 2 else 1 - depth * 0.2 * (1 + sin(tau * beat + corner * 1.3))
        angle = tau * (corner / (2 * spikes) + 1 / 8)
        points.append((centre[0] + reach * size[0] / 2 * cos(angle), centre[1] + reach * size[1] / 2 * sin(angle)))
    return points
