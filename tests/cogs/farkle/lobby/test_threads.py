"""A thread for each game: its name, its notice, and doing without one."""

import discord

from tests.support.club import said, text, whispered


async def test_a_thread_is_named_for_its_host_and_rules_and_its_notice_stays_true(club):
    await club.admin("settings", threads=True)
    await club.slash(club.alice, "start", rules="quick")
    parent = club.channel
    (club.channel,) = club.channel.threads

    def notice():
        (message,) = (message for message in parent.history() if f"<#{club.channel.id}>" in text(message))
        return text(message)

    assert club.channel.name == "🎲 Alice's Farkle · Quick"
    assert "Press **Join**" in notice()
    await club.press(club.bob, "Join")
    await club.choose(club.alice, "first", str(club.alice.id))
    await club.press(club.alice, "Start")
    assert "under way" in notice()
    await club.turn(club.alice, "666666")
    await club.turn(club.bob, "223466")
    assert "Alice won" in notice()


async def test_the_notice_of_a_cancelled_lobby_invites_nobody(club):
    await club.admin("settings", threads=True)
    await club.slash(club.alice, "start")
    await club.alice.slash(club.channel.threads[0], "farkle end")
    assert "is over" in club.transcript
    assert "Join" not in club.transcript


async def test_a_thread_that_discord_refuses_is_explained(club):
    await club.admin("settings", threads=True)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    assert "would not make a thread" in whispered(await club.slash(club.alice, "start"))
    assert club.button("Start")


async def test_a_thread_that_is_not_permitted_names_the_permission(club):
    await club.admin("settings", threads=True)
    denied = {club.guild.me: discord.PermissionOverwrite(create_public_threads=False)}
    club.channel = club.guild.create_text_channel("flat", overwrites=denied)
    assert "Create Public Threads" in whispered(await club.slash(club.alice, "start"))
    assert club.button("Start")


async def test_score_and_save_in_the_parent_channel_use_the_threads_game(club):
    await club.admin("settings", threads=True)
    await club.slash(club.alice, "start", three_ones=1000)
    thread = f"<#{club.channel.threads[0].id}>"
    scored = said(await club.slash(club.bob, "score", dice="111234"))
    assert all(part in scored for part in ("1,000", thread))
    assert thread in whispered(await club.admin("save", name="Ours"))
    assert "Three 1s: **1,000**" in whispered(await club.slash(club.bob, "rules", rules="Ours"))


async def test_a_seat_that_was_left_is_not_one_of_the_five_games(club):
    await club.admin("settings", threads=True)
    for _ in range(5):
        await club.slash(club.alice, "start")
    assert "5 games" in whispered(await club.slash(club.alice, "start"))
    parent = club.channel
    club.channel = club.channel.threads[0]
    for member, label in ((club.bob, "Join"), (club.cleo, "Join"), (club.alice, "Start")):
        await club.press(member, label)
    await club.confirm(club.alice, "leave")
    assert await club.table()
    await club.alice.slash(parent, "farkle start")
    assert len(parent.threads) == 6
