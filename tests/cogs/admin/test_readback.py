"""Comparing what Discord returns with what was sent."""

import pytest

from cogs.admin.check.readback import differences


def card(number=7, words="Round 1", button="roll"):
    section = {"components": [{"content": words}], "accessory": {"custom_id": button}}
    return [{"components": [section]} | ({"id": number} if number else {})]


@pytest.mark.parametrize(
    ("returned", "found"),
    [
        (card(), []),
        (card(number=None), ["id"]),
        (card(number=1), ["id"]),
        (card(words="Round"), ["content"]),
        (card(button="bank"), ["custom_id"]),
        (card(6, "Round 0"), ["stale"]),
        ([], ["id", "custom_id", "content"]),
    ],
)
def test_each_difference_is_named(returned, found):
    assert differences([card(6, "Round 0"), card()], returned) == found


def test_an_id_that_discord_adds_is_no_difference():
    assert differences([card(number=None)], card(number=1)) == []
