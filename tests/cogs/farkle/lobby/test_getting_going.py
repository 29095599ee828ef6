"""Getting friends to a table."""

import discord

from tests.support import messages
from tests.support.club import payload, text, whispered
from tests.support.contests import enter, latest


async def test_invite_pings_one_friend_with_the_lobby(club):
    await club.slash(club.alice, "start", invite=club.bob)
    assert f"A game of Farkle, <@{club.bob.id}>?" in club.text
    assert list(map(int, club.sent()[-1]["allowed_mentions"]["users"])) == [club.bob.id]


async def test_in_quiet_mode_an_invitation_pings_nobody(club):
    await club.admin("settings", quiet=True)
    await club.slash(club.alice, "start", invite=club.bob)
    assert not club.sent()[-1]["allowed_mentions"].get("users")


async def test_a_taken_channel_offers_a_thread_with_all_that_was_asked_for(club):
    await club.start(club.alice, computers=1)
    refusal = (await club.slash(club.bob, "start", rules="quick", computers=2)).response
    await club.press(club.bob, "Start in a thread", refusal)
    (thread,) = club.channel.threads
    lobby = text(thread.history()[-1])
    assert "to 3,000" in lobby
    assert lobby.count("🤖") == 2


async def test_no_thread_is_offered_where_the_bot_cannot_make_one(club):
    closed = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    club.channel = club.guild.create_text_channel("no-threads", overwrites=closed)
    await club.start(club.alice, computers=1)
    refusal = await club.slash(club.bob, "start")
    assert "another channel" in whispered(refusal)
    assert not messages.find(payload(refusal.response), "Start in a thread")


async def test_a_races_result_offers_a_new_game(club):
    await club.slash(club.alice, "race", turns=1)
    card = latest(club, "Finish")
    await enter(club, club.alice, card, "666234")
    await club.press(club.alice, "Finish", card)
    await club.press(club.bob, "New game", latest(club, "New game"))
    assert "**Bob** ⭐ host" in club.text


async def test_a_guest_is_shown_the_hosts_changes(club):
    await club.slash(club.alice, "start", opening=1000, three_ones=1000)
    changes = [line for line in club.text.split("\n") if "✏️" in line]
    assert len(changes) == 2
    assert all("1,000" in line for line in changes)
