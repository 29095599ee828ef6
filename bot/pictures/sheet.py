"""A printable score sheet: blank for a real table, or filled in from a finished game."""

from collections.abc import Sequence
from functools import partial
from html import escape
from io import BytesIO
from itertools import zip_longest
from math import inf
from typing import Any

import font_roboto
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, KeepTogether, Paragraph, SimpleDocTemplate, Spacer, Table

from bot.game.audit import Export
from bot.game.replay import replay
from bot.game.rules import Named, Rules
from bot.league.story import Interruption, SeatStory, story
from bot.pictures.printable import fit_names
from bot.words import rules as rules_words
from bot.words import scoring as scoring_words
from bot.words.dice import dice_count
from bot.words.language import Language, mark
from bot.words.markup import dotted
from bot.words.players import GONE

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 36  # points
FIRST_COLUMN = 52
ROW = 22
BLANK_SEATS = 6
BLANK_ROUNDS = 20
PER_GRID = 5  # seats side by side, which leaves room for their names
INTERRUPTIONS: dict[Interruption, str] = {
    "left": GONE["left"],
    "kicked": GONE["kicked"],
    "absent": GONE["absent"],
    "timed_out": GONE["absent"],
    "away": mark("away"),
    "game_over": mark("game over"),
}
registerFont(TTFont("Roboto", font_roboto.Roboto))
registerFont(TTFont("Roboto-Bold", font_roboto.RobotoBold))
_TITLE = ParagraphStyle("title", fontName="Roboto-Bold", fontSize=22, leading=28)
_BODY = ParagraphStyle("body", fontName="Roboto", fontSize=9.5, leading=13)


def blank(rules: Rules, paper: str, say: Language, origin: Named | None = None) -> bytes:
    """Return a PDF of an empty score sheet for these rules. `paper` is "a4" or "letter"."""
    rounds = rules.rounds if rules.end.fixed_rounds else BLANK_ROUNDS
    rows = [[label, *[""] * BLANK_SEATS] for label in (say("Name"), *map(str, range(1, rounds + 1)), say("Total"))]
    return _document(rules, paper, [rows], say, origin=origin)


def filled(export: Export, paper: str, say: Language, origin: Named | None = None) -> bytes:
    """Return a PDF score sheet that is filled in from an exported game. `paper` is "a4" or "letter"."""
    game = replay(export.events)
    runs = story(export.events)
    rounds = max(run.joined + _turns_begun(run) for run in runs)
    labels = [say("Round"), *map(str, range(1, rounds + 1)), say("Total")]
    room = (PAPERS[paper][0] - 2 * MARGIN - FIRST_COLUMN) / min(len(runs), PER_GRID) - 12
    people = [
        (say(name) if seat.computer else name, username)
        for (name, username), seat in zip(export.people, game.seats, strict=True)
    ]
    names = fit_names(people, room, partial(stringWidth, fontName="Roboto-Bold", fontSize=10))
    columns = []
    for index, (name, run, seat) in enumerate(zip(names, runs, game.seats, strict=True)):
        total = say.number(seat.score)
        if index == game.winner and not game.practice:
            total = say("{score} (winner)", score=total)
        elif seat.gone:
            total = f"{total} ({say(GONE[seat.gone])})"
        columns.append([name, *(_cell(run, number - run.joined, say) for number in range(rounds)), total])
    groups = (columns[start : start + PER_GRID] for start in range(0, len(columns), PER_GRID))
    grids = [[*map(list, zip(labels, *group, strict=True))] for group in groups]
    date = say.moment(export.ended) if export.ended else None
    return _document(game.rules, paper, grids, say, date, origin, rules_words.all_at_once_sentences(game, say))


def _turns_begun(run: SeatStory) -> int:
    """Count a seat's turns, including a last one that never ended."""
    ended = len(run.scores)
    return ended + 1 if ended in run.interruptions else ended


def _cell(run: SeatStory, turn: int, say: Language) -> str:
    """Return a turn's outcome and the score after it, such as "+350 (1,200)", or "" if the turn was not played."""
    if turn not in range(_turns_begun(run)):
        return ""
    before = run.scores[turn - 1] if turn else 0
    if turn in run.interruptions:
        return f"{say(INTERRUPTIONS[run.interruptions[turn]])} ({say.number(before)})"
    gain = run.scores[turn] - before
    outcome = say.signed(gain)
    if turn in run.busts:
        outcome = f"FAARKLE {outcome}" if gain else "FAARKLE"  # a loss is the penalty
    return f"{outcome} ({say.number(run.scores[turn])})"


def _document(
    rules: Rules,
    paper: str,
    grids: list[list[list[str]]],
    say: Language,
    date: str | None = None,
    origin: Named | None = None,
    notes: Sequence[str] = (),
) -> bytes:
    """Return a PDF with a title, the scoring table, the rules in words, and the given score grids."""
    title = say("FAARKLE score sheet")
    named = say("Rules: {rules}", rules=rules_words.title(rules, say, origin, _paragraph_text))
    if rules.nothing:
        bust = say("A roll of fewer than {dice} dice in which nothing scores loses the turn's points.", dice=rules.dice)
    else:
        bust = say("A roll in which nothing scores loses the turn's points.")
    sentences = [bust, *rules_words.play_sentences(rules, say), *notes]
    width = PAPERS[paper][0] - 2 * MARGIN
    parts: list[Flowable] = [
        Paragraph(title, _TITLE),
        Paragraph(dotted(date, named, dice_count(rules.dice, say), rules_words.goal_phrase(rules, say)), _BODY),
        Spacer(0, 6),
        _scoring(scoring_words.table(rules, say), width),
        Spacer(0, 6),
        Paragraph(" ".join(sentences), _BODY),
    ]
    for index, rows in enumerate(grids):
        grid = _grid(rows, width)
        parts.append(Spacer(0, 10))
        parts.append(grid if index == 0 else KeepTogether([grid]))
    edge = MARGIN - 6  # reportlab pads its frame by 6
    margins: dict[str, Any] = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), edge)
    pdf = BytesIO()
    SimpleDocTemplate(pdf, pagesize=PAPERS[paper], title=title, **margins).build(parts)
    return pdf.getvalue()


def _paragraph_text(name: str) -> str:
    """Make a user's text printable, and escape it for a ReportLab paragraph."""
    return escape(fit_names([(name, "")], inf, len)[0])


def _scoring(scoring: list[tuple[str, str]], width: float) -> Table:
    """Lay out the (combination, points) rows as a table in two halves, side by side."""
    half = (len(scoring) + 1) // 2
    rows = [[*left, *right] for left, right in zip_longest(scoring[:half], scoring[half:], fillvalue=("", ""))]
    style: list[Any] = [
        ("FONT", (0, 0), (-1, -1), "Roboto", 9.5),
        *(("FONT", (column, 0), (column, -1), "Roboto-Bold", 9.5) for column in (1, 3)),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("BOX", (0, 0), (-1, -1), 0.5, "#777777"),
    ]
    return Table(rows, [width * share for share in (0.3, 0.2, 0.3, 0.2)], 15, style)


def _grid(rows: list[list[str]], width: float) -> Table:
    """Lay out score rows as a ruled table, with its first and last rows bold and shaded."""
    seats = len(rows[0]) - 1
    style: list[Any] = [
        ("FONT", (0, 0), (-1, -1), "Roboto", 10),
        *(("FONT", (0, row), (-1, row), "Roboto-Bold", 10) for row in (0, -1)),
        *(("BACKGROUND", (0, row), (-1, row), "#eeeeee") for row in (0, -1)),
        ("ALIGN", (1, 0), (-1, -1), "CENTER"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("GRID", (0, 0), (-1, -1), 0.5, "#777777"),
    ]
    return Table(rows, [FIRST_COLUMN, *[(width - FIRST_COLUMN) / seats] * seats], ROW, style, repeatRows=1)
