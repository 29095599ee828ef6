import random
from functools import partial
from io import BytesIO
from itertools import pairwise

import font_roboto
import numpy as np
import pytest
from PIL import Image, ImageColor
from pypdf import PdfReader
from reportlab.pdfbase.ttfonts import TTFontFile

from bot.game import PRESETS, audit
from bot.league.story import SeatStory, story
from bot.pictures import charts, dice, sheet
from bot.pictures.printable import fit_names, printable
from bot.table import lobby, seats
from bot.words.language import ENGLISH
from tests.support import simulation
from tests.support.tables import ANN, BEN, CY, banking, rolling, waiting

NAMES = ["Zoë", "Наталья", "山田太郎", "<b>&amp;", "🎲🎲", "محمد", "W" * 32, "Łukasz", "Nguyễn", "\u202eAnn"]
PEOPLE = [(name, "") for name in NAMES]


def played(seats, preset="quick"):
    return simulation.play(PRESETS[preset], [partial(simulation.careless, random.Random(1))] * seats, 1)


def test_the_six_dice_differ_and_suit_discord():
    pictures = {dice.die(face) for face in range(1, 7)}
    assert len(pictures) == 6
    assert all(Image.open(BytesIO(png)).size == (128, 128) and len(png) < 256 * 1024 for png in pictures)


@pytest.mark.parametrize(("seats", "preset"), [(1, "quick"), (2, "ten-rounds"), (10, "classic")])
def test_the_race_shows_every_seat_on_an_opaque_ground(seats, preset):
    game, log = played(seats, preset)
    image = Image.open(BytesIO(charts.score_chart(PEOPLE[:seats], story(log), game.rules, ENGLISH))).convert("RGBA")
    colours = {colour for _, colour in image.getcolors(1 << 16)}
    assert {colour[3] for colour in colours} == {255}
    drawn = [(*ImageColor.getrgb(colour), 255) in colours for colour in charts.COLOURS]
    assert drawn == [True] * seats + [False] * (10 - seats)


@pytest.mark.parametrize("score", [0, 1500, 3000])
def test_ten_level_rivals_each_have_a_whole_label_on_a_low_chart(score):
    people = [("Hg", f"Hg{seat}") for seat in range(10)]
    image = Image.open(
        BytesIO(charts.score_chart(people, [SeatStory(0, [score])] * 10, PRESETS["quick"], ENGLISH))
    ).convert("RGB")
    assert image.height <= 0.55 * image.width
    column = np.asarray(image)[:, -charts.NAME_WIDTH - 20 :]
    rows = [(column == ImageColor.getrgb(colour)).all(2).any(1).nonzero()[0] for colour in charts.COLOURS]
    assert all(len(each) >= 0.8 * charts.FONT_SIZE for each in rows)
    assert all(upper[-1] < lower[0] for upper, lower in pairwise(rows))


def test_labels_keep_the_order_of_their_lines_and_move_only_when_crowded():
    assert charts.label_heights([400, 101, 100], 50, 600) == [400, 100 + charts.ROW, 100]


def test_the_username_stands_in_for_a_name_that_cannot_be_drawn_or_told_apart():
    people = [("田中さくら", "sakura"), ("🎲", "dicey"), ("\u3164", "ghost"), ("Zoë", "zoe"), ("🎲", "")]
    assert fit_names(people, 10, len) == ["sakura", "dicey", "ghost", "Zoë", "?"]
    assert fit_names([("Alexandra", "al1"), ("Alexandra", "al2")], 10, len) == ["al1", "al2"]
    assert fit_names([("Alexandra", ""), ("Alexandra", "")], 10, len) == ["Alexa… (1)", "Alexa… (2)"]


def test_every_printed_character_is_in_both_fonts():
    printed = set(printable("".join(map(chr, range(0x3000)))))
    for font in (font_roboto.Roboto, font_roboto.RobotoBold):
        assert not {ord(char) for char in printed} - TTFontFile(font).charToGlyph.keys()


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_blank_sheet_is_one_page_with_the_scoring(paper, size, preset):
    (page,) = PdfReader(BytesIO(sheet.blank(PRESETS[preset], paper, ENGLISH))).pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    assert ("Two triplets" in page.extract_text()) == bool(PRESETS[preset].two_triplets)


def test_a_filled_sheet_prints_names_as_text_and_every_total():
    game, log = played(10)
    export = audit.Export("faarkle-1", "", "", "", NAMES, [], log)
    text = "".join(page.extract_text() for page in PdfReader(BytesIO(sheet.filled(export, "a4", ENGLISH))).pages)
    assert all(name in text for name in ("Zoë", "Наталья", "ShanTianTaiLang", "<b>&amp;", "Łukasz", "Nguyễn", "WW…"))
    assert f"{game.seats[game.winner].score:,} (winner)" in text
    assert text.count("FAARKLE") == game.farkles + 1


@pytest.mark.parametrize("name", ["🎲 Zoë", "Zoë ❤️", "Zoë👩🏽‍🚀", "Zoë 🇫🇷"])
def test_an_emoji_is_dropped_from_a_name(name):
    assert fit_names([(name, "username")], 10, len) == ["Zoë"]


def test_equal_scores_are_drawn_a_cross_apart_and_others_stay_put():
    first, second = charts.spread_shared_points([[(100, 100), (200, 50)], [(100, 100), (200, 80)]])
    assert second[0][0] - first[0][0] == charts.SHARED_POINT_OFFSET[0]
    assert first[1] == (200, 50)


def sheet_after(*moves):
    table, log = lobby.start(waiting(ANN, BEN, CY, penalty=500), ANN, "salt", 0)
    for move in moves:
        table, events = move(table)
        log = [*log, *events]
    export = audit.Export("faarkle-1", "", "", "", NAMES[:3], [], log)
    return PdfReader(BytesIO(sheet.filled(export, "a4", ENGLISH))).pages[0].extract_text()


def test_a_filled_sheet_shows_a_penalty():
    assert "FAARKLE -500 (100)" in sheet_after(rolling("666234"), banking, *[rolling("223466")] * 9)


def test_a_filled_sheet_tells_the_kicked_from_those_who_left():
    printed = sheet_after(partial(seats.kick, by=9, user=BEN, moderator=True), partial(seats.leave, user=CY))
    assert printed.index("(removed)") < printed.index("(left)")
