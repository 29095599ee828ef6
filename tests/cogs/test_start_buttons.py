"""Someone who has never seen /farkle is one tap from a game, whichever command they try first."""

import re

import pytest

from tests.support import messages
from tests.support.club import labels, payload, text, whispered


@pytest.mark.parametrize("command", ["rules", "join", "board", "games", "history", "leave", "end"])
async def test_a_first_command_offers_a_game(club, command):
    offer = (await club.slash(club.alice, command)).response
    assert offer.ephemeral
    await club.press(club.alice, "New game", offer)
    await club.press(club.bob, "Join")
    assert list((await club.table()).seated) == [club.alice.id, club.bob.id]
    assert "Your lobby is open" in whispered(await club.press(club.alice, "New game", offer))


async def test_the_lesson_opens_a_race_and_the_daily_and_names_the_rest(club):
    lesson = (await club.slash(club.alice, "rules")).response
    await club.press(club.alice, "Race", lesson)
    assert "10 turns each" in text(club.history[-1])
    assert "Daily Farkle" in whispered(await club.press(club.alice, "Daily", lesson))
    commands = {command.name for command in club.bot.tree.get_command("farkle").commands}
    at_a_table = {"join", "board", "leave", "kick", "end", "rules", "score"}
    assert set(re.findall(r"`(?:/farkle )?([a-z]+)`", text(lesson))) == commands - at_a_table


async def test_no_race_is_offered_to_someone_on_their_own(club):
    dee = club.env.create_user("Dee")
    lesson = (await dee.slash("farkle rules")).response
    assert labels(lesson) == ["New game", "Daily"]


async def test_no_game_is_offered_where_none_may_start(club):
    panel = (await club.admin("settings")).response.message
    await club.pick(club.mod, panel, [club.guild.create_text_channel("dice")])
    assert not messages.buttons(payload((await club.slash(club.alice, "join")).response))
    for command in ("rules", "games", "history"):
        answer = (await club.slash(club.alice, command)).response
        assert "Games on this server start in" in text(answer)
        assert labels(answer) == ["Daily"]


async def test_new_game_is_no_answer_to_a_rematch(club):
    offer = (await club.slash(club.bob, "rules")).response
    await club.win(club.alice, club.bob)
    await club.press(club.alice, "Rematch")
    assert "already has a game" in whispered(await club.press(club.bob, "New game", offer))
    assert list((await club.table()).seated) == [club.alice.id]


@pytest.mark.parametrize("label", ["New game", "Race"])
async def test_a_game_that_could_not_be_posted_is_owned_up_to(club, label):
    offer = (await club.slash(club.alice, "rules")).response
    for path in ("/webhooks/*", "/channels/*/messages"):
        club.env.inject_error("POST", path, status=400, code=0)
    assert "would not take my message" in whispered(await club.press(club.alice, label, offer))
