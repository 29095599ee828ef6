"""The dice pictures that become the application's emojis."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

SIZE = 128  # Discord's size for an emoji
_SUPERSAMPLING = 4  # drawn this much larger, then reduced, for smooth edges
_DIM_OPACITY = 0.3  # so that it fades into a dark theme or a light one
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # cells of a 3 by 3 grid


@cache
def die(face: int, *, dim: bool = False) -> bytes:
    """Draw a die as a PNG. The faces that score alone have red pips. A `dim` die, which does not score, is faint."""
    side = SIZE * _SUPERSAMPLING
    image = Image.new("RGBA", (side, side), (120, 124, 132, 0))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((4, 4, side - 5, side - 5), side // 5, fill="white", outline="#787c84", width=side // 36)
    for cell in map(int, _PIPS[face]):
        centre = side * (0.26 + 0.24 * (cell % 3)), side * (0.26 + 0.24 * (cell // 3))
        pen.circle(centre, side * (0.16 if face == 1 else 0.1), fill="#d42a2a" if face in (1, 5) else "#1e1f22")
    if dim:
        image.putalpha(image.getchannel("A").point(lambda alpha: alpha * _DIM_OPACITY))
    png = BytesIO()
    image.reduce(_SUPERSAMPLING).save(png, "PNG")
    return png.getvalue()
