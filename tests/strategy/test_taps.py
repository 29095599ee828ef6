"""Following a hint's taps on a real table makes the move that it advised."""

from functools import partial

import pytest

from bot.game import selection
from bot.strategy.moves import Move
from bot.strategy.taps import taps
from bot.table import play
from tests.support.tables import after, mover, playing, rolling


def touch(table, face, *, hold):
    dice = table.game.turn.dice
    held = table.phase.held
    position = next(at for at, each in enumerate(dice) if each == face and (at in held) != hold)
    return after(table, partial(play.tap, **mover(table), position=position, hold=hold))


@pytest.mark.parametrize("throw", ["122245", "111555", "123456", "223344", "444415"])
def test_the_taps_make_every_move_from_any_dice_held(throw):
    fresh = after(playing(), rolling(throw))
    game = fresh.game
    held = [touch(fresh, face, hold=True) for face in selection.tappable(game.rules, game.turn.dice, ())]
    for start in (fresh, *held):
        for move in (Move(action, keep.dice) for action in ("roll", "bank") for keep in game.keeps):
            table = start
            way = taps(game, start.phase.held, move)
            for face in way.release:
                table = touch(table, face, hold=False)
            for face in way.tap:
                table = touch(table, face, hold=True)
            if way.press == "keep":
                assert not table.phase.held
                assert move == Move("roll", game.least_keep.dice)
            else:
                keep = play.keep_for_bank(table.phase) if way.press == "bank" else play.keep_for_roll(table.phase)
                assert move == Move(way.press, keep.dice)


@pytest.mark.parametrize(("throw", "least"), [("152346", (1,)), ("222534", (5,)), ("222346", None), ("133446", None)])
def test_the_least_keep(throw, least):
    keep = after(playing(), rolling(throw)).game.least_keep
    assert (keep and keep.dice) == least


@pytest.mark.parametrize(
    ("throw", "keep", "tapped", "repeats"),
    [("666665", (6,) * 5, (6, 6, 6), True), ("666665", (6,) * 3, (6,), False), ("115523", (1, 1), (1, 1), False)],
)
def test_taps_repeat_a_group_only_where_one_tap_took_several_dice(throw, keep, tapped, repeats):
    way = taps(after(playing(), rolling(throw)).game, (), Move("roll", keep))
    assert (way.tap, way.repeats_a_group(keep)) == (tapped, repeats)
