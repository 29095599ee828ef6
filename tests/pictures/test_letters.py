import re
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from bot.pictures.letters import PICTURES, emoji_names
from tests.support.gifs import flashing, play

LEVELS = range(4)


def shape(name):
    return np.asarray(Image.open(BytesIO(PICTURES[name]())).convert("RGBA"))[..., 3] > 0


def test_each_level_spells_the_word_in_emojis_of_its_own():
    assert emoji_names(2) == ["yell_2_f", "yell_2_a", "yell_2_a", "yell_2_r", "yell_2_k", "yell_2_l", "yell_2_e"]
    assert set(PICTURES) == {name for level in LEVELS for name in emoji_names(level)}
    assert len({draw() for draw in PICTURES.values()}) == 24


@pytest.mark.parametrize("name", PICTURES)
def test_a_letter_is_a_small_looping_emoji(name):
    gif = PICTURES[name]()
    image = Image.open(BytesIO(gif))
    assert re.fullmatch("[a-z0-9_]{2,32}", name)
    assert image.format == "GIF"
    assert image.size == (128, 128)
    assert image.info["loop"] == 0
    assert len(gif) < 15_000
    assert 0.3 < shape(name).mean() < 0.9
    (first, _), *rest = play(gif)
    assert max(np.any(first != frame, axis=2).mean() for frame, _ in rest) > 0.15


@pytest.mark.parametrize(("one", "other"), list(combinations(LEVELS, 2)))
def test_still_levels_differ_in_outline_and_in_colour(one, other):
    def tint(level):
        return np.mean([play(PICTURES[name]())[0][0][shape(name)].mean(axis=0) for name in emoji_names(level)], axis=0)

    assert np.mean([shape(a) != shape(b) for a, b in zip(emoji_names(one), emoji_names(other), strict=True)]) > 0.15
    assert np.linalg.norm(tint(one) - tint(other)) > 40


@pytest.mark.parametrize("background", ["#2b2d31", "#ffffff"])
@pytest.mark.parametrize("level", LEVELS)
def test_letters_do_not_flash(level, background):
    # WCAG allows a quarter of a field far larger than an emoji. Only edges that cross a pixel should count here.
    assert max(flashing(PICTURES[name](), background) for name in set(emoji_names(level))) < 0.1
