"""The chart of a game's scores. Charts have an opaque background, so they suit both of Discord's themes."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from io import BytesIO

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from bot.game.rules import Rules
from bot.league.story import SeatStory
from bot.pictures.printable import fit_names
from bot.words.language import Language

Point = tuple[float, float]
WIDTH = 1200  # a phone shows this at about a quarter of its size
FONT_SIZE = 42
ROW = 50
LEFT = 170
RIGHT = 50
TOP = 50
SCORE_CHART_HEIGHT = 630
NAME_WIDTH = 290
LEADER_LINE_WIDTH = 60  # of the line that joins a score's path to its name
SHARED_POINT_OFFSET = (34, 11)  # between equal scores: across by a cross's width, and down by a line's
PAPER = "#1e1f22"
GRID = "#3c3f45"
FAINT = "#6d7078"
INK = "#f2f3f5"
# Okabe and Ito's colours and Tol's light ones. Each line carries its name too, so colour is never the only sign.
COLOURS = ("#56b4e9", "#e69f00", "#2fc59a", "#f0e442", "#dd8fbb", "#ff7b3d", "#dddddd", "#9d9dff", "#bbcc33", "#ffc9d4")


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_roboto.Roboto, FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=256)
def _lettering(text: str, anchor: str) -> tuple[Image.Image, int, int]:
    """Return a mask of the text, and its left and top offsets from the anchor. It is cached, since labels repeat."""
    left, top, right, bottom = map(int, _font().getbbox(text, "1", anchor=anchor))
    mask = Image.new("1", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 1, _font(), anchor)
    return mask, left, top


def _grid_step(span: float, most: int) -> int:
    """Return the smallest round distance between grid lines that divides `span` into at most `most` parts."""
    steps: list[int] = [base * 10**power for power in range(9) for base in (1, 2, 5)]
    return next(step for step in steps if span / step <= most)


class Chart:
    """An image with labelled grid lines, for x values from 0 to `across` and y values from `low` to `high`."""

    def __init__(
        self, height: int, top: int, right: int, across: int, low: int, high: int, say: Language, lines: int = 6
    ) -> None:
        """Create the image and draw its labelled grid lines, with `low` rounded down to a grid step."""
        # A palette image is several times quicker to draw and to pack, and Discord smooths it when scaling down.
        self.image = Image.new("P", (WIDTH, height), PAPER)
        self.pen = ImageDraw.Draw(self.image)
        step = _grid_step(high - low, lines)
        self._low = low // step * step
        self._high = high
        self._across = across
        self.bottom = height - 2 * FONT_SIZE
        self._top = top
        self.right = WIDTH - right
        for value in range(self._low, self._high + 1, step):
            x, y = self.at(0, value)
            self.pen.line((x, y, self.right, y), GRID, 3)
            self.write((x - 20, y), say.number(value), "rm")

    def at(self, across: float, value: float) -> Point:
        """Convert a data point to pixel coordinates."""
        height = (value - self._low) / (self._high - self._low)
        return LEFT + (self.right - LEFT) * across / self._across, self.bottom - (self.bottom - self._top) * height

    def write(self, point: Point, text: str, anchor: str = "lm", colour: str = INK) -> None:
        mask, left, top = _lettering(text, anchor)
        self.pen.bitmap((round(point[0]) + left, round(point[1]) + top), mask, colour)

    def cross(self, point: Point, colour: str) -> None:
        """Draw an X, which marks a farkle, at a pixel position."""
        x, y = point
        for ink, reach, width in ((PAPER, 17, 15), (colour, 14, 7)):
            self.pen.line((x - reach, y - reach, x + reach, y + reach), ink, width)
            self.pen.line((x - reach, y + reach, x + reach, y - reach), ink, width)

    def png(self) -> bytes:
        png = BytesIO()
        self.image.save(png, "PNG", compress_type=zlib.Z_RLE)
        return png.getvalue()


def score_chart(people: Sequence[tuple[str, str]], runs: Sequence[SeatStory], rules: Rules, say: Language) -> bytes:
    """Return a PNG chart of each seat's score by round. `people` holds the seats' (name, username) pairs."""
    target = 0 if rules.end.fixed_rounds else rules.target
    rounds = max(1, *(run.joined + len(run.scores) for run in runs))
    highest = max(500, target, *(score for run in runs for score in run.scores))
    chart = Chart(SCORE_CHART_HEIGHT, TOP + ROW, LEADER_LINE_WIDTH + NAME_WIDTH + 20, rounds, 0, highest, say)
    chart.write((8, chart.bottom + 50), say("Round"), "lm")
    step = _grid_step(rounds, 7)
    for number in range(step, rounds + 1, step):
        chart.write((chart.at(number, 0)[0], chart.bottom + 50), str(number), "mm")
    key = 38
    chart.cross((LEFT + 14, key), INK)
    chart.write((LEFT + 50, key), say("Farkle"))
    if target:
        _dashes(chart, LEFT, chart.right, chart.at(0, target)[1])
        _dashes(chart, LEFT + 260, LEFT + 320, key)
        chart.write((LEFT + 340, key), say("Target {target}", target=target))
    paths = spread_shared_points(
        [[chart.at(*point) for point in enumerate([0, *run.scores], run.joined)] for run in runs]
    )
    heights = label_heights([path[-1][1] for path in paths], TOP + ROW / 2, SCORE_CHART_HEIGHT - ROW)
    for colour, name, path, y in zip(COLOURS, fit_names(people, NAME_WIDTH, _width), paths, heights, strict=False):
        # In the seat's own colour, this would read as more of their score.
        bend = max(chart.right, path[-1][0]), path[-1][1]
        chart.pen.line([path[-1], bend, (chart.right + LEADER_LINE_WIDTH - 10, y)], FAINT, 3)
        chart.write((chart.right + LEADER_LINE_WIDTH, y), name, colour=colour)
    for colour, path in zip(COLOURS, paths, strict=False):
        chart.pen.line(path, colour, 7)
        chart.pen.circle(path[-1], 9, colour)
    for colour, run, path in zip(COLOURS, runs, paths, strict=False):  # last, so that no line covers one
        for bust in run.busts:
            chart.cross(path[bust + 1], colour)
    return chart.png()


def spread_shared_points(paths: Sequence[Sequence[Point]]) -> list[list[Point]]:
    """Return the paths with shared points moved slightly apart, so that no line or cross hides another."""
    sharing: dict[Point, list[int]] = defaultdict(list)
    for seat, path in enumerate(paths):
        for point in path:
            sharing[point].append(seat)

    def moved(point: Point, seat: int) -> Point:
        middle = (len(sharing[point]) - 1) / 2
        steps = (sharing[point].index(seat) - middle) / max(middle, 1)  # one at most, to keep clear of the names
        return point[0] + steps * SHARED_POINT_OFFSET[0], point[1] + steps * SHARED_POINT_OFFSET[1]

    return [[moved(point, seat) for point in path] for seat, path in enumerate(paths)]


@lru_cache(maxsize=256)
def _width(text: str) -> float:
    return _font().getlength(text)


def _dashes(chart: Chart, left: int, right: int, y: float) -> None:
    """Draw a horizontal dashed line."""
    for x in range(left, right, 36):
        chart.pen.line((x, y, min(x + 22, right), y), INK, 4)


def label_heights(ends: Sequence[float], top: float, bottom: float) -> list[float]:
    """Return a y position for each line's label: near the line's end, in the same order, and at least a row apart."""
    order = sorted(range(len(ends)), key=lambda seat: ends[seat])
    heights = list(ends)
    for seat in order:
        heights[seat] = max(heights[seat], top)
        top = heights[seat] + ROW
    for seat in reversed(order):
        heights[seat] = min(heights[seat], bottom)
        bottom = heights[seat] - ROW
    return heights
