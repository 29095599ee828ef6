"""Buttons are typed values."""

import pytest

from bot.chat.buttons import Button
from bot.chat.router import Router
from cogs.farkle.league.buttons import Next
from cogs.farkle.lobby.buttons import SetHints
from cogs.farkle.play.buttons import Bank, Roll


@pytest.mark.parametrize(
    "value", [Bank(2**62 + 10, 7, 1050), SetHints(255, "on"), Next("wins", "all", "ten-rounds", 3)]
)
def test_a_button_turns_into_an_id_and_back(value):
    kind = type(value)
    assert kind.read(kind.pattern().fullmatch(value.id)) == value


def test_a_field_that_does_not_fit_is_refused():
    with pytest.raises(ValueError, match="switch"):
        SetHints.read(SetHints.pattern().fullmatch("f1:ff:0:hints:maybe"))


def test_two_that_claim_one_id_fail_at_start_up():
    class Reroll(Button, frozen=True):
        ID = "f1:{game}:0:roll:"
        game: int

    router = Router(None, None, None, None, None, None)
    router.add(Roll, print)
    router.add(Bank, print)
    with pytest.raises(ValueError, match="Reroll and Roll"):
        router.add(Reroll, print)
