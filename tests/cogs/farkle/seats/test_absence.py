"""People who come, go and fall silent."""

import discord
import pytest

from tests.support.club import said, whispered

HOUR = 3600


@pytest.mark.parametrize(("timer", "seconds"), [("fast", 45), ("normal", 120)])
async def test_each_throw_has_its_time_then_the_best_keep_is_banked(club, timer, seconds):
    await club.start(club.alice, club.bob, timer=timer)
    await club.env.advance_time(seconds - 2)
    club.load("155523")
    await club.press(club.alice, "Roll")
    assert f"<t:{int(club.env.now().timestamp()) + seconds}:R>" in club.text
    await club.tap(club.alice, 0)
    await club.env.advance_time(seconds - 2)
    assert await club.mover() is club.alice
    await club.env.advance_time(3)
    assert "**Alice** ran out of time, so I banked **600**" in club.transcript
    assert [user.id for user in club.board.mentions] == [club.bob.id]


async def test_two_missed_turns_running_and_a_pause_lose_the_game(club):
    await club.start(club.alice, club.bob)
    for play in (False, True, False):
        await (club.turn(club.alice, "223466") if play else club.env.advance_time(121))
        await club.turn(club.bob, "223466")
    assert "the turn passes" in club.transcript
    assert "**Alice** is away" not in club.transcript
    await club.env.advance_time(121)
    assert "**Alice** is away" in club.transcript
    await club.env.advance_time(235)
    assert "If not, **Bob** wins" in club.text
    await club.env.advance_time(5)
    assert "Bob wins" in club.text
    assert "walkover" in club.text
    assert "**Alice** · 0 wins\n-# 1 game" in said(await club.slash(club.bob, "leaderboard"))


async def test_a_game_that_nobody_attends_has_no_winner_and_no_rating(club):
    await club.start(club.alice, club.bob)
    for _ in range(5):
        await club.env.advance_time(121)
    assert "Nobody wins: everyone had stopped playing" in club.text
    assert "rating" not in club.text
    assert "Alice" not in said(await club.slash(club.mod, "leaderboard"))


async def test_computers_wait_out_a_pause_and_then_play_on(club):
    await club.start(club.alice, club.bob, computers=1)
    await club.env.advance_time(121)
    await club.turn(club.bob, "223466")
    await club.env.advance_time(121)
    assert "**Bob** plays on without them" in club.text
    thrown = club.throws
    await club.env.advance_time(230)
    assert club.throws == thrown
    await club.env.advance_time(10)
    assert list((await club.table()).seated) == [club.bob.id]
    assert club.button("Roll")


async def test_by_buttons_alone_people_join_find_the_board_leave_and_end_a_pause(club):
    denied = {club.guild.me: discord.PermissionOverwrite(view_channel=False)}
    club.channel = club.guild.create_text_channel("closed", overwrites=denied)

    async def more(member, label):
        return await club.press(member, label, (await club.press(member, "More")).response)

    await club.start(club.alice, club.bob, timer="day")
    assert "There is a seat for you" in whispered(await club.press(club.cleo, "Roll"))
    await more(club.cleo, "Join")
    assert "Cleo" in club.text
    old = club.board.id
    await more(club.bob, "Show the board")
    assert club.board.id > old
    assert "You can give up your seat" in whispered(await more(club.bob, "End"))
    question = (await more(club.cleo, "Leave")).response
    assert club.cleo.id in (await club.table()).seated
    await club.press(club.cleo, "Leave", question)
    assert "Cleo · left" in club.text
    await club.env.advance_time(25 * HOUR)
    await club.press(club.bob, "Roll")
    await club.turn(club.bob, "223466")
    await more(club.bob, "End")
    assert "Waiting for: Alice" in club.text
    await club.press(club.bob, "Withdraw")
    await club.env.advance_time(25 * HOUR)
    await club.press(club.bob, "Roll")
    assert "paused" in whispered(await club.press(club.bob, "Stop waiting"))
    await club.env.advance_time(49 * HOUR)
    await club.press(club.bob, "Stop waiting")
    assert "Bob wins" in club.text
    assert not [request for request in club.env.http_requests if request.path.startswith("/channels")]


async def test_a_silent_lobby_expires_unless_it_is_clicked(club):
    await club.slash(club.alice, "start")
    await club.env.advance_time(800)
    await club.press(club.bob, "Join")
    await club.env.advance_time(800)
    assert await club.table()
    await club.env.advance_time(101)
    assert "lobby has closed" in club.transcript
    await club.slash(club.cleo, "start")
    assert "**Cleo** ⭐" in club.text


async def test_practice_can_be_replaced_when_idle_and_closes_after_a_day(club):
    await club.start(club.alice)
    await club.env.advance_time(290)
    assert "already has a game" in whispered(await club.slash(club.bob, "start"))
    await club.env.advance_time(11)
    await club.slash(club.bob, "start")
    assert "took its place" in club.transcript
    await club.press(club.bob, "Start")
    await club.env.advance_time(23 * HOUR)
    assert await club.table()
    await club.env.advance_time(2 * HOUR)
    assert not await club.table()


async def test_an_hour_of_downtime_leaves_the_dice_and_a_fresh_clock(club):
    await club.start(club.alice, club.bob)
    club.load("155523")
    await club.press(club.alice, "Roll")
    await club.env.advance_time(100)
    await club.restart(down=HOUR)
    assert f"<t:{int(club.env.now().timestamp()) + 120}:R>" in club.text
    await club.env.advance_time(118)
    assert club.button("Bank 600")
    await club.env.advance_time(3)
    assert await club.mover() is club.bob


async def test_a_restart_does_not_rewind_a_day_timer(club):
    await club.start(club.alice, club.bob, timer="day")
    await club.env.advance_time(20 * HOUR)
    await club.restart(down=10 * HOUR)
    await club.env.advance_time(3.9 * HOUR)
    assert await club.mover() is club.alice
    await club.env.advance_time(0.2 * HOUR)
    assert await club.mover() is club.bob


async def test_latecomers_join_at_zero_until_someone_is_halfway(club):
    await club.start(club.alice, club.bob)
    await club.turn(club.alice, "666666")
    assert "**Cleo** has joined" in said(await club.slash(club.cleo, "join"))
    assert "    0` Cleo" in club.text
    await club.turn(club.bob, "666666", "666666")
    assert await club.mover() is club.cleo
    assert "halfway" in whispered(await club.slash(club.mod, "join"))


async def test_nobody_joins_a_game_that_began_with_one_person(club):
    await club.start(club.alice, computers=1)
    assert "began with one person" in whispered(await club.slash(club.bob, "join"))


@pytest.mark.parametrize(("leaver", "plays"), [("bob", "cleo"), ("alice", "bob")])
async def test_leaving_keeps_the_order_and_the_dice(club, leaver, plays):
    await club.start(club.alice, club.bob, club.cleo)
    await club.turn(club.alice, "223466")
    club.load("155523")
    await club.press(club.bob, "Roll")
    await club.tap(club.bob, 0)
    assert (await club.confirm(getattr(club, leaver), "leave")).response
    assert await club.mover() is getattr(club, plays)
    assert f"**{leaver.title()}**" in club.transcript
    assert [die["label"] for die in club.dice] == (["1 kept", *"55523"] if plays == "bob" else [])
    assert "cannot rejoin" in whispered(await club.slash(getattr(club, leaver), "join"))
    assert (await club.table()).host == (club.alice if leaver == "bob" else club.bob).id


async def test_a_trailing_host_cannot_end_the_game_and_leaving_is_a_loss(club):
    await club.start(club.alice, club.bob)
    await club.turn(club.alice, "66666" + "2")
    await club.turn(club.bob, "666666", "666666", "666666")
    assert "Waiting for: Bob" in said(await club.slash(club.alice, "end"))
    assert await club.table()
    await club.confirm(club.alice, "leave")
    assert "**Alice** · 0 wins\n-# 1 game" in said(await club.slash(club.bob, "leaderboard"))


async def test_an_agreed_end_is_unranked_but_whoever_left_keeps_the_loss(club):
    await club.start(club.alice, club.bob, club.cleo)
    for member in (club.alice, club.bob, club.cleo):
        await club.turn(member, "223466")
    await club.confirm(club.cleo, "leave")
    vote = (await club.slash(club.bob, "end")).response
    assert "seated" in whispered(await club.press(club.cleo, "Agree", vote))
    await club.press(club.alice, "Agree", vote)
    assert "ended early" in club.text
    board = said(await club.slash(club.mod, "leaderboard"))
    assert [name in board for name in ("Alice", "Bob", "Cleo")] == [False, False, True]


async def test_an_offer_to_end_lapses_with_its_round(club):
    await club.start(club.alice, club.bob)
    for number in range(4):
        await club.turn(await club.mover(), "223466")
        if number == 1:
            await club.slash(club.bob, "end")
        assert bool(club.button("Agree")) == (number in (1, 2))


@pytest.mark.parametrize(("who", "ends"), [("alice", True), ("mod", True), ("bob", False), ("cleo", False)])
async def test_who_may_end_a_game_in_its_first_round(club, who, ends):
    await club.start(club.alice, club.bob)
    result = await club.slash(getattr(club, who), "end")
    assert (await club.table() is None) == ends != bool(whispered(result))


async def test_the_host_kicks_in_the_lobby_and_a_moderator_at_any_time(club):
    extra = club.member("Dee")
    await club.slash(club.alice, "start", rules="quick")
    for member in (club.bob, club.cleo, extra):
        await club.press(member, "Join")
    await club.slash(club.alice, "kick", player=extra)
    assert "cannot rejoin" in whispered(await club.press(extra, "Join"))
    await club.press(club.alice, "Start")
    assert "Manage Messages" in whispered(await club.slash(club.alice, "kick", player=club.bob))
    await club.slash(club.mod, "kick", player=club.bob)
    await club.play_out()
    board = said(await club.slash(club.mod, "leaderboard"))
    assert [name in board for name in ("Alice", "Bob", "Cleo")] == [True, False, True]


async def test_the_vote_passes_when_the_last_holdout_leaves(club):
    await club.start(club.alice, club.bob, club.cleo)
    for member in (club.alice, club.bob, club.cleo):
        await club.turn(member, "223466")
    for member, command in ((club.alice, "end"), (club.bob, "end"), (club.cleo, "leave")):
        assert await club.table()
        await club.confirm(member, command)
    assert "ended early" in club.text


async def test_ending_against_a_computer_is_resigning(club):
    await club.start(club.alice, computers=1)
    club.load("223466", "223466")
    await club.press(club.alice, "Roll")
    question = (await club.slash(club.alice, "end")).response
    assert await club.table()
    await club.press(club.alice, "End", question)
    assert "**Alice** resigned" in club.text
    assert "**0** ahead, **1** behind" in said(await club.slash(club.alice, "stats"))
