"""The picture in a person's statistics."""

from io import BytesIO

import pytest
from PIL import Image, ImageColor

from bot.league.progress import DailyScore
from bot.pictures import charts, progress
from bot.words.language import ENGLISH


def drawn(ratings, *days):
    dailies = [DailyScore(number, score, par, 1) for number, (score, par) in enumerate(days)]
    return Image.open(BytesIO(progress.draw(ratings, dailies, ENGLISH)))


@pytest.mark.parametrize("ratings", [[1000], [1000, 1000], [-50, 2400] * 100])
def test_any_ratings_can_be_drawn(ratings):
    assert drawn(ratings).size == (charts.WIDTH, progress.HEIGHT)


@pytest.mark.parametrize("days", [[(0, None)], [(0, 0)], [(90_000, 50), (50, 9000)] * 15])
def test_any_dailies_can_be_drawn_below_a_rating(days):
    assert drawn([1000], *days).height == 2 * progress.HEIGHT


@pytest.mark.parametrize(("score", "over"), [(5000, False), (5050, True)])
def test_only_a_day_over_par_is_green(score, over):
    colours = {colour for _, colour in drawn([], (score, 5000)).getcolors(1 << 16)}
    assert (ImageColor.getrgb(charts.COLOURS[2]) in colours) == over
