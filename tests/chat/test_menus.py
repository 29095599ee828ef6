"""Discord sends nothing for a pick that a menu still shows, so every pick must redraw the menu's message.

`club.choose` fails on any pick that does not.
"""

import pytest

from bot.game import audit
from bot.store.database import statement
from tests.support import messages
from tests.support.club import attached, payload, text, whispered


@pytest.fixture
async def history(club):
    await club.win(club.alice, club.bob)
    return (await club.slash(club.alice, "history")).response


def first_option(message):
    return messages.menus(payload(message))[0]["options"][0]["value"]


async def export(club, history):
    return await club.choose(club.alice, "export", first_option(history), history)


async def test_the_same_game_can_be_exported_twice(club, history):
    listed = payload(history)
    first = await attached(club, await export(club, history))
    second = await attached(club, await export(club, history))
    assert audit.read(first).hash
    assert second == first
    assert payload(history) == listed


async def test_a_refused_pick_is_explained_and_can_be_made_again(club):
    await club.start(club.alice, club.bob, club.cleo)
    menu = (await club.press(club.mod, "More")).response
    await club.press(club.mod, "Kick", menu)
    await club.confirm(club.cleo, "leave")
    asked = payload(menu)
    for _ in range(2):
        (refusal,) = (await club.choose(club.mod, "kick", str(club.cleo.id), menu)).followups
        assert refusal.ephemeral
    assert payload(menu) == asked


async def test_a_setting_that_is_refused_goes_back_to_what_it_was(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    options = await club.options(club.alice)
    await club.press(club.alice, "Start")
    before = payload(options)
    (refusal,) = (await club.choose(club.alice, "timer", "day", options)).followups
    assert refusal.ephemeral
    assert payload(options) == before


@pytest.mark.logs_errors
async def test_a_menu_is_reset_when_its_work_fails(club, history):
    await club.bot.database.write(statement("ALTER TABLE games RENAME TO lost"))
    result = await export(club, history)
    await club.bot.database.write(statement("ALTER TABLE lost RENAME TO games"))
    assert "faarkle-" not in whispered(result)
    assert audit.read(await attached(club, await export(club, history))).hash


async def test_the_answer_still_comes_if_discord_refuses_the_reset(club, history):
    club.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    result = await club.alice.select(history.message, [first_option(history)])
    assert audit.read(await attached(club, result)).hash


async def test_a_menu_that_redraws_its_message_is_not_put_back_and_costs_one_call(club):
    await club.win(club.alice, club.bob)
    shown = (await club.slash(club.alice, "leaderboard")).response
    before = text(shown)
    calls = len(club.env.http_requests)
    await club.choose(club.alice, "board", "shame", shown)
    assert text(shown) != before
    assert len(club.env.http_requests) == calls + 1


async def test_the_simulated_client_will_not_pick_what_a_menu_shows(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    await club.choose(club.alice, "timer", "day")
    with pytest.raises(AssertionError, match="already shows this"):
        await club.choose(club.alice, "timer", "day")


async def test_the_simulated_client_notices_a_menu_that_was_not_reset(club, history):
    club.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    with pytest.raises(AssertionError, match="was not reset"):
        await export(club, history)
