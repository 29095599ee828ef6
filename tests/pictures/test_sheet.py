"""What a filled score sheet says of turns that were cut short, and of a game all at once."""

from functools import partial, reduce
from io import BytesIO

import pytest
from pypdf import PdfReader

from bot.game import PRESETS, audit, engine
from bot.game.events import Started
from bot.game.replay import apply, begin
from bot.pictures import sheet
from bot.words.language import ENGLISH


def roll(game):
    return engine.roll(game, (), lambda *_: (1, 2, 3, 3, 4, 6))


def printed(*moves, preset="classic", **way):
    log = [Started(PRESETS[preset], (None,) * 3, 0, absence="away", **way)]
    game = begin(log[0])
    for move in moves:
        log += (events := move(game))
        game = reduce(apply, events, game)
    export = audit.Export("faarkle-1", "", "", "", ["Ann", "Ben", "Cy"], [], log)
    return " ".join(PdfReader(BytesIO(sheet.filled(export, "a4", ENGLISH))).pages[0].extract_text().split())


@pytest.mark.parametrize("all_at_once", [False, True])
@pytest.mark.parametrize(
    ("interruption", "cell"),
    [
        (partial(engine.leave, seat=0, how="left"), "left (0)"),
        (partial(engine.leave, seat=0, how="kicked"), "removed (0)"),
        (engine.time_out, "timed out (0)"),
        (partial(engine.go_on_without, seat=0), "away (0)"),
        (lambda _: [], "game over (0)"),
    ],
)
def test_a_turn_that_was_cut_short_says_why(interruption, cell, all_at_once):
    assert f"Cy 1 {cell}" in printed(roll, interruption, lambda _: engine.close(), all_at_once=all_at_once)


@pytest.mark.parametrize(
    ("preset", "runner_up_last", "mentioned"),
    [("classic", True, True), ("classic", False, False), ("tavern", True, False), ("ten-rounds", True, False)],
)
def test_the_runner_up_is_said_to_go_last_only_where_they_do(preset, runner_up_last, mentioned):
    text = printed(roll, lambda _: engine.close(), preset=preset, all_at_once=True, runner_up_last=runner_up_last)
    assert "played all at once" in text
    assert ("the runner-up goes last" in text) == mentioned
