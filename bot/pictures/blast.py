"""The animated picture of the loudest bust: the word exploding above the dice that did it.

Only the sky moves, and it is the same for every bust, so its frames are encoded once and a call encodes only the first.
"""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import combinations
from math import cos, sin, tau

from PIL import GifImagePlugin, Image, ImageDraw

from bot.pictures import cartoon
from bot.pictures.cartoon import INK, ORANGE, PINK, PURPLE, RED, WORD, YELLOW
from bot.pictures.dice import die

WIDTH = 600
HEIGHT = 300  # any taller, and a phone cannot show it together with the next board
SKY_HEIGHT = 150  # the animated part, above the dice
FRAMES = 12
FRAME_MILLISECONDS = 80
_SUPERSAMPLING = 2  # the scene is drawn this much larger, then reduced, for smooth edges
_DICE_TOP = 146  # the sprites have a clear margin, so no die reaches the sky
_TILTS = (-14, 9, -6, 16, -11, 7)
_MAX_FONT_SIZE = 60  # of the caption
_MAX_CAPTION_WIDTH = 520


def _rgb(colour: int) -> tuple[int, ...]:
    """Return the (red, green, blue) values of an index into the cartoon palette."""
    return tuple(cartoon.PALETTE[3 * colour : 3 * colour + 3])


@cache
def _palette() -> Image.Image:
    """Return a palette image with the cartoon colours, and two blends of each pair for anti-aliasing."""
    colours = [_rgb(colour) for colour in range(INK, PURPLE + 1)]
    tones = [
        tuple((a * thirds + b * (3 - thirds)) // 3 for a, b in zip(one, other, strict=True))
        for one, other in combinations(colours, 2)
        for thirds in (1, 2)
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette([value for colour in colours + tones for value in colour])
    return palette


def _quantize(image: Image.Image) -> Image.Image:
    """Convert an RGB image to the shared GIF palette, without dithering."""
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


def _encode_frame(frame: Image.Image) -> bytes:
    """Encode a GIF frame that is drawn over the previous one. Pillow's save() would encode every frame on each call."""
    return b"".join(GifImagePlugin.getdata(frame, duration=FRAME_MILLISECONDS, disposal=1))


def _scene(beat: float, height: int) -> Image.Image:
    """Draw the top `height` pixels of the background and the word, at the animation phase `beat` from 0 to 1."""
    image = Image.new("L", (WIDTH * _SUPERSAMPLING, height * _SUPERSAMPLING), INK)
    pen = ImageDraw.Draw(image)
    centre = x, y = image.width / 2, 150
    for ray in range(18):
        edges = tau * (ray + 0.25) / 18, tau * (ray + 0.75) / 18
        pen.polygon([centre, *((x + 999 * cos(edge), y + 999 * sin(edge)) for edge in edges)], PURPLE)
    for colour, size in ((INK, (1640, 350)), (ORANGE, (1560, 326)), (PINK, (1400, 280))):
        pen.polygon(cartoon.star(centre, size, 20, 0.3, beat), colour)
    pen.polygon([(0, 478), (1200, 436), (1200, 600), (0, 600)], INK)
    pen.polygon([(0, 490), (1200, 448), (1200, 600), (0, 600)], RED)
    for place, letter in enumerate(WORD):
        along = place - len(WORD) // 2
        wave = beat - place / len(WORD)
        shape = cartoon.screaming_letter(letter, YELLOW, ORANGE, wave)
        spot = x + 157 * along, y + 2 * along**2
        width = 206 if letter == "A" else 178
        tall = 246 - 4 * along**2 + 18 * cos(tau * wave)
        cartoon.stamp(image, shape, spot, (width, tall), 2.5 * along + 4 * sin(tau * wave))
    image.putpalette(cartoon.PALETTE)
    return image.convert("RGB").reduce(_SUPERSAMPLING)


@cache
def _poster() -> Image.Image:
    """Return the cached background of the first frame, without dice or caption."""
    return _scene(0, HEIGHT)


@cache
def _later_frames() -> bytes:
    """Return the encoded GIF frames after the first, which cover only the sky."""
    return b"".join(_encode_frame(_quantize(_scene(number / FRAMES, SKY_HEIGHT))) for number in range(1, FRAMES))


@cache
def _die(face: int, tilt: int) -> Image.Image:
    """Draw a die with a dark outline, rotated by `tilt` degrees."""
    image = Image.new("RGBA", (192, 192))
    ImageDraw.Draw(image).rounded_rectangle((25, 25, 166, 172), 32, _rgb(INK))
    image.alpha_composite(Image.open(BytesIO(die(face))), (32, 32))
    return image.rotate(tilt, Image.Resampling.BICUBIC).resize((100, 100))


def _lettering(caption: str) -> Image.Image:
    """Draw a mask of the caption, shrunk to fit and sloped like its ribbon."""
    length = cartoon.font(_MAX_FONT_SIZE).getlength(caption)
    font = cartoon.font(int(_MAX_FONT_SIZE * _MAX_CAPTION_WIDTH / max(length, _MAX_CAPTION_WIDTH)))
    mask = Image.new("L", (WIDTH, 100))
    ImageDraw.Draw(mask).text((WIDTH / 2, 50), caption, 255, font, "mm")
    return mask.rotate(2, Image.Resampling.BILINEAR)


def draw(dice: Sequence[int], caption: str) -> bytes:
    """Draw a GIF of one to six dice and a short caption. Its first frame holds everything."""
    image = _poster().copy()
    for place, face in enumerate(dice):
        sprite = _die(face, _TILTS[place])
        along = place - (len(dice) - 1) / 2
        image.paste(sprite, (round((WIDTH - sprite.width) / 2 + 86 * along), round(_DICE_TOP - 3 * along)), sprite)
    lettering = _lettering(caption)
    image.paste(_rgb(INK), (3, 216), lettering)
    image.paste("white", (0, 213), lettering)
    first = _quantize(image)
    header, _ = GifImagePlugin.getheader(first, info={"loop": 0})
    return b"".join([*header, _encode_frame(first), _later_frames(), b";"])
