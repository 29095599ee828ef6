"""Which throw a table asks its dice for."""

from bot.game import dice
from bot.table.keys import ContestKey, OwnKey
from tests.support.tables import playing

SECRET = "ab" * 32


def test_a_tables_own_dice_are_numbered_through_the_game():
    key = dice.mix(bytes.fromhex(SECRET), "salt")
    assert OwnKey(SECRET, "salt").cup(playing().game, dice.throw)(7, 6) == dice.throw(key, 7, 6)


def test_a_contests_dice_are_numbered_by_turn():
    key = dice.mix(bytes.fromhex(SECRET), "salt")
    assert ContestKey(SECRET, "salt").cup(playing().game, dice.throw)(7, 6) == dice.throw(key, 1001, 6)
