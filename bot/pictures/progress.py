"""The picture in a person's statistics: their rating, and their dailies against par, one above the other."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from bot.league.progress import DailyScore
from bot.pictures.charts import COLOURS, INK, LEFT, RIGHT, WIDTH, Chart
from bot.words.language import Language

HEIGHT = 340  # of each, so that both fit a phone's screen with the figures
TOP = 40
LINES = 3


def draw(ratings: Sequence[int], dailies: Sequence[DailyScore], say: Language) -> bytes:
    """Return a PNG with a chart of ratings above a chart of daily scores. A chart that has no data is left out."""
    charts = []
    if ratings:
        charts.append(_rating(ratings, say))
    if dailies:
        charts.append(_dailies(dailies, say))
    whole = Image.new("RGB", (WIDTH, HEIGHT * len(charts)))
    for index, chart in enumerate(charts):
        whole.paste(chart.image.convert("RGB"), (0, HEIGHT * index))
    png = BytesIO()
    whole.save(png, "PNG", compress_level=1)
    return png.getvalue()


def _rating(ratings: Sequence[int], say: Language) -> Chart:
    """Draw a line chart of a player's rating after each game."""
    chart = Chart(HEIGHT, TOP, RIGHT, max(len(ratings) - 1, 1), min(ratings) - 10, max(ratings) + 10, say, LINES)
    path = [chart.at(*point) for point in enumerate(ratings)]
    chart.pen.line(path, COLOURS[0], 7)
    for point in path if len(path) <= 40 else path[-1:]:
        chart.pen.circle(point, 11, COLOURS[0])
    chart.write((LEFT, chart.bottom + 50), say("Rating, game by game"))
    return chart


def _dailies(dailies: Sequence[DailyScore], say: Language) -> Chart:
    """Draw a bar chart of daily scores, with a line across each bar at par. A bar over par has its own colour."""
    highest = max(500, *(max(day.score, day.par or 0) for day in dailies))
    slots = max(len(dailies), 10)
    chart = Chart(HEIGHT, TOP, RIGHT, slots, 0, highest, say, LINES)
    for index, day in enumerate(dailies):
        left, top = chart.at(index + 0.2, day.score)
        right, bottom = chart.at(index + 0.8, 0)
        chart.pen.rectangle((left, top, right, bottom), COLOURS[2] if day.over_par else COLOURS[0])
        if day.par is not None:
            chart.pen.line([chart.at(index + 0.05, day.par), chart.at(index + 0.95, day.par)], INK, 8)
    chart.write((LEFT, chart.bottom + 50), say("Dailies, with a line at par"))
    return chart
