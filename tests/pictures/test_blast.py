from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from bot.pictures.blast import draw
from tests.support.gifs import flashing, play

SIX = (2, 3, 4, 6, 6, 2)


def changed(one, other, frame=0):
    return np.any(play(one)[frame][0] != play(other)[frame][0], axis=2)


def test_the_blast_is_a_small_looping_gif():
    gif = draw(SIX, "−2,000")
    image = Image.open(BytesIO(gif))
    assert image.format == "GIF"
    assert image.size == (600, 300)
    assert image.info["loop"] == 0
    assert len(gif) < 250_000
    (first, _), *rest = play(gif)
    assert len(rest) == 11
    assert all(np.any(first != frame, axis=2).mean() > 0.05 for frame, _ in rest)


@pytest.mark.parametrize("place", range(6))
def test_every_die_shows(place):
    assert draw((*SIX[:place], 5, *SIX[place + 1 :]), "−2,000") != draw(SIX, "−2,000")


@pytest.mark.parametrize(("dice", "caption"), [((4,), "−2,000"), (SIX, "−12.350"), (SIX, "")])
def test_the_dice_and_the_caption_are_whole_from_the_first_frame_to_the_last(dice, caption):
    one = draw(SIX, "−2,000")
    other = draw(dice, caption)
    first = changed(one, other)
    assert first.sum() > 3000
    assert np.array_equal(first, changed(one, other, -1))


def test_a_long_caption_shrinks_to_fit():
    columns = np.flatnonzero(changed(draw(SIX, ""), draw(SIX, "W" * 14)).any(axis=0))
    assert 20 < columns[0] < 60
    assert 540 < columns[-1] < 580


def test_the_blast_does_not_flash():
    # WCAG allows a quarter of 341 by 256 pixels.
    assert flashing(draw(SIX, "−2,000")) * 600 * 300 < 341 * 256 / 4


@pytest.mark.parametrize(
    ("colours", "duration", "share"),
    [
        (("black", "white"), 140, 1),
        (("black", "white"), 170, 0),  # just under three flashes a second
        (("#ff0000", "#7f7f7f"), 100, 1),  # equally bright, so only the red rule sees it
        (("#808080", "#888888"), 50, 0),
        (("#595959", "#6c6c6c", "#7c7c7c", "#6c6c6c"), 50, 1),  # each step is too small to count alone
    ],
)
def test_the_flash_measure_catches_a_strobe(colours, duration, share):
    first, *rest = (Image.new("RGB", (8, 8), colour) for colour in colours)
    first.save(gif := BytesIO(), "GIF", save_all=True, append_images=rest, duration=duration, loop=0)
    assert flashing(gif.getvalue()) == share
