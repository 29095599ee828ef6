from msgspec.structs import replace

from bot.table import lobby, play, revisions
from tests.support.tables import ANN, BEN, CY, waiting


def inviting():
    table = waiting()
    return replace(table, phase=replace(table.phase, invited=(CY,)))


def test_it_grows_from_the_lobby_through_its_question_to_the_game():
    asked = lobby.start(inviting(), ANN, "salt", 0).table
    started = lobby.start(asked, ANN, "salt", 0, anyway=True).table
    assert revisions.current(inviting()) < revisions.current(asked) < revisions.current(started)
    assert revisions.step(revisions.current(started)) == started.game.step


def test_a_lobby_has_nothing_to_see_first_until_it_asks():
    assert revisions.last_change_for(inviting(), ANN) is None
    assert revisions.last_change_for(lobby.start(inviting(), ANN, "salt", 0).table, ANN) == revisions.ASKED


def test_a_throw_is_a_change_for_its_thrower_alone():
    table = lobby.start(waiting(), ANN, "salt", 0, all_at_once=True).table
    thrown = play.roll_best(table, BEN, 0, lambda *_: (1, 2, 3, 4, 6, 6)).table
    assert revisions.last_change_for(thrown, BEN) == revisions.current(thrown)
    assert revisions.last_change_for(thrown, ANN) == revisions.current(table)
    assert revisions.last_change_for(thrown, CY) is None
