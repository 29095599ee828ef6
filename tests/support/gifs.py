"""Play a GIF as a viewer sees it, and measure its flashes by WCAG 2.3.1."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageSequence

_SRGB = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_SRGB <= 0.04045, _SRGB / 12.92, ((_SRGB + 0.055) / 1.055) ** 2.4)


def play(gif, background="black"):
    """Give each frame as RGB values over a background, with its milliseconds."""
    frames = []
    for frame in ImageSequence.Iterator(Image.open(BytesIO(gif))):
        seen = Image.alpha_composite(Image.new("RGBA", frame.size, background), frame.convert("RGBA"))
        frames.append((np.asarray(seen)[..., :3], frame.info["duration"]))
    return frames


def flashing(gif, background="black"):
    """Give the share of the picture that flashes more than three times in some second, in brightness or in red."""
    pictures, durations = zip(*play(gif, background), strict=True)
    red, green, blue = np.moveaxis(_LINEAR[np.stack(pictures)[:, ::2, ::2]], -1, 0)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    redness = 320 * np.maximum(red - green - blue, 0)
    saturated = (red > 0) & (red >= 0.8 * (red + green + blue))
    return np.mean(_restless(luminance, 0.1, luminance < 0.8, durations) | _restless(redness, 20, saturated, durations))


def _restless(values, step, risky, durations):
    """Mark the pixels with over six opposing changes in a second. A change spans a step, and has a risky end."""
    peak = values[0]
    peak_risky = risky[0]
    heading = np.zeros_like(peak)
    worst = np.zeros_like(peak)
    now = 0
    recent = []
    loops = 3 + 1000 // sum(durations)  # one to settle, then a second from each frame
    for value, value_risky, duration in list(zip(values, risky, durations, strict=True)) * loops:
        change = value - peak
        onward = change * heading > 0
        turned = ~onward & (abs(change) >= step) & (value_risky | peak_risky)
        heading = np.where(turned, np.sign(change), heading)
        peak = np.where(onward | turned, value, peak)
        peak_risky = np.where(onward | turned, value_risky, peak_risky)
        recent = [(time, turns) for time, turns in recent if now - time < 1000] + [(now, turned)]
        worst = np.maximum(worst, np.sum([turns for _, turns in recent], axis=0, dtype=np.uint8))
        now += duration
    return worst > 6
