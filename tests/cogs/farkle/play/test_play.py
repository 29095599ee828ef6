"""Playing by buttons, from the lobby to the end."""

import discord
import pytest

from bot.game import PRESETS
from bot.game.replay import replay
from bot.store import games
from tests.support import messages
from tests.support.club import payload, said, text, whispered, yells


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_whole_game_with_a_restart_in_mid_turn(club, preset):
    shorter = {} if preset in ("classic", "ten-rounds") else {"target": 2000}
    await club.start(club.alice, club.bob, rules=preset, **shorter)
    club.load("155234"[: PRESETS[preset].dice - 1] + "2")
    await club.press(club.alice, "Roll")
    await club.tap(club.alice, 0)
    before = club.text
    game_id = (await club.table()).id
    await club.restart()
    assert club.text == before
    await club.tap(club.alice, 1)
    assert "a 1 + a 5 = **150**" in club.text
    await club.play_out()
    table = await games.by_id(club.bot.database, game_id)
    assert f"🏆 {table.players[table.game.winner].name} " in club.text
    assert replay(await games.events(club.bot.database, game_id)) == table.game
    assert yells(club.transcript) == table.game.farkles
    assert club.throws == table.game.thrown
    assert "1 win" in said(await club.slash(club.alice, "leaderboard"))


async def test_the_usual_move_is_one_tap(club):
    await club.start(club.alice, club.bob)
    assert not club.dice
    assert club.button("Bank")["disabled"]
    club.load("155523", "15")
    await club.press(club.alice, "Roll")
    assert "three 5s + a 1 = **600**" in club.text
    assert "44% to farkle with 2 dice" in club.text
    assert [button["label"] for button in map(club.button, ("Roll", "Bank"))] == ["Roll 2", "Bank 600"]
    assert [bool(die.get("disabled")) for die in club.dice] == [False] * 4 + [True] * 2
    assert [die["emoji"]["name"] for die in club.dice] == [f"die_{face}" for face in "155523"]
    await club.press(club.alice, "Roll")
    assert "Hot dice" in club.text
    await club.press(club.alice, "Bank 750")
    assert "**Alice** banked **750**" in text(club.history[-2])
    assert not messages.buttons(payload(club.history[-2]))


async def test_taps_take_and_release_whole_combinations(club):
    await club.start(club.alice, club.bob)
    club.load("222134")
    await club.press(club.alice, "Roll")
    await club.tap(club.alice, 1)
    assert [die["label"] for die in club.dice] == ["2 kept"] * 3 + [*"134"]
    assert "300 more to open" in club.text
    assert club.button("Bank 200")["disabled"]
    await club.tap(club.alice, 3, 0)
    assert [die["label"] for die in club.dice] == [*"222", "1 kept", *"34"]


async def test_each_turn_is_one_new_message_that_pings_only_its_player(club):
    await club.start(club.alice, club.bob, club.cleo)
    count = len(club.history)
    await club.turn(club.alice, "111555")
    assert len(club.history) == count + 1
    assert [user.id for user in club.board.mentions] == [club.bob.id]
    assert not club.board.flags.silent


async def test_a_farkle_leaves_a_red_card_and_is_spoken(club):
    await club.start(club.alice, club.bob)
    await club.turn(club.alice, "155523", "34")
    record, spoken, _ = club.history[-3:]
    assert yells(text(record).splitlines()[0])
    assert "die_3" in text(record)
    assert "loses **600**" in text(record)
    assert record.components[0].accent_colour.value == 0xED4245
    assert spoken.content.startswith("FAARKLE!")
    assert [body["content"] for body in club.sent() if body.get("tts")] == [spoken.content]


async def test_the_last_player_must_beat_the_leader_not_tie(club):
    await club.start(club.alice, club.bob)
    await club.turn(club.alice, "666666", "666666", "666666", "111234")
    await club.turn(club.bob, "666666", "666666", "666666")
    await club.turn(club.alice, "666555"[:3] + "234", "111")
    assert "**1,250** needed to beat Alice on 10,200" in club.text
    assert "Alice** goes out" in club.transcript
    await club.turn(club.bob, "222211"[:4] + "34", "11")
    assert "Alice wins" in club.text


async def test_bystanders_and_waiting_players_are_told_privately(club):
    await club.start(club.alice, club.bob)
    assert "not your turn" in whispered(await club.press(club.bob, "Roll"))
    assert "not in this game" in whispered(await club.press(club.cleo, "Roll"))
    assert club.throws == 0


async def test_practice_reports_the_turns_and_pings_silently(club):
    await club.start(club.alice, target=3000)
    assert club.board.flags.silent
    assert "time runs out" not in club.text
    await club.turn(club.alice, "223466")
    await club.turn(club.alice, "666666")
    assert "**3,000** in **2 turns**" in club.text
    assert "Nobody is here yet" in said(await club.slash(club.alice, "leaderboard"))


async def test_a_direct_message_is_practice(club):
    user = club.env.create_user("Dee")
    await user.slash("farkle start", target=500)
    club.channel = user.dm_channel
    assert not club.button("Join")
    await club.press(user, "Start")
    await club.turn(user, "666234")
    assert "Practice done" in club.text
    assert "belong to servers" in whispered(await user.slash("farkle leaderboard"))


async def test_games_run_in_threads_forum_posts_and_voice_chat_at_once(club):
    thread = await club.bot.get_channel(club.channel.id).create_thread(
        name="thread", type=discord.ChannelType.public_thread
    )
    forum = club.guild.create_forum_channel("forum")
    await club.bot.get_channel(forum.id).create_thread(name="post", content="hello")
    await club.env.settle()
    places = [club.channel, *club.channel.threads, *forum.threads, club.guild.create_voice_channel("voice")]
    assert thread.id in [place.id for place in places]
    for club.channel in places:
        await club.start(club.alice, club.bob)
    for club.channel in places:
        await club.turn(club.alice, "111555")
        assert "2,500" in club.text
    assert await games.live_count(club.bot.database) == 4


async def test_rematch_keeps_the_rules_seats_the_presser_and_invites_the_rest(club):
    await club.win(club.alice, club.bob, three_ones=1000)
    ending = club.board
    await club.press(club.bob, "Rematch")
    table = await club.table()
    assert table.host == club.bob.id
    assert table.rules.three_ones == 1000
    assert table.rules.target == 3000
    assert [user.id for user in club.board.mentions] == [club.alice.id]
    assert "You have a seat" in whispered(await club.press(club.alice, "Rematch", ending))
    assert "`2.` **Alice**" in club.text


async def test_board_reposts_and_retires_the_old_message(club):
    await club.start(club.alice, club.bob)
    club.load("155234")
    await club.press(club.alice, "Roll")
    old = club.board
    await club.slash(club.cleo, "board")
    assert club.board.id != old.id
    assert len(club.dice) == 6
    assert club.board.flags.silent
    assert "moved down" in text(club.history[-2])


async def test_rules_are_taught_privately_from_the_game_or_a_preset(club):
    assert "Two triplets" in whispered(await club.slash(club.alice, "rules"))
    await club.start(club.alice, club.bob, rules="five", opening=1000)
    for result in (await club.slash(club.cleo, "rules"), await club.press(club.cleo, "Rules")):
        assert "Straight 2-6" in whispered(result)
        assert "at least 1,000" in whispered(result)
    assert "Straight" not in whispered(await club.slash(club.alice, "rules", rules=" BASIC "))


@pytest.mark.parametrize("command", ["board", "leave", "end", "join"])
async def test_a_command_without_a_game_says_how_to_start_one(club, command):
    assert "/farkle start" in whispered(await club.slash(club.alice, command))
