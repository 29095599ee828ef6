"""The computers' turns."""

from tests.support import messages
from tests.support.club import running, said, text, yells


async def test_a_computers_turn_shrinks_to_a_line_above_the_next_board(club):
    await club.start(club.alice, computers=1)
    club.load("223466", "123346", "66623")
    await club.press(club.alice, "Roll")
    line, scores, *_ = club.text.splitlines()
    assert line.startswith("💰 **Sigma** banked **700**")
    assert line.count("<:die_") == 1 + 3
    assert scores.startswith("🎲 **Farkle")  # with no remark between, as nothing has happened
    assert await club.mover() is club.alice


async def test_a_computer_remarks_on_a_big_turn(club):
    await club.start(club.alice, computers=1)
    club.load("223466", "666623")
    await club.press(club.alice, "Roll")
    assert club.text.splitlines()[1].startswith("-# Sigma: “")


async def test_a_computers_bust_says_faarkle_but_is_not_spoken(club):
    await club.start(club.alice, computers=1)
    club.load("666234", "223466")
    await club.press(club.alice, "Roll")
    await club.press(club.alice, "Bank")
    assert club.text.startswith("💥 **FAARKLE!** **Sigma** throws nothing")
    assert not yells(club.transcript)
    assert not [body for body in club.sent() if body.get("tts")]


async def test_computers_play_in_the_message_that_calls_the_next_person_whose_clock_waits(tmp_path):
    async with running(tmp_path / "games.db", pace=20) as club:
        await club.slash(club.alice, "start")
        await club.press(club.alice, "Add computer")
        await club.press(club.bob, "Join")
        await club.choose(club.alice, "first", str(club.alice.id))
        await club.press(club.alice, "Start")
        club.load("223466", "666234")
        await club.press(club.alice, "Roll")
        posted = club.sent()[-1]
        assert f"<@{club.bob.id}>, you are next" in messages.text(posted)
        assert list(map(int, posted["allowed_mentions"]["users"])) == [club.bob.id]
        assert not posted["flags"] & messages.SILENT
        shared = club.history[-1].id
        await club.env.advance_time(46)  # Sigma takes 45 seconds
        assert club.board.id == shared
        await club.env.advance_time(110)
        assert await club.mover() is club.bob


async def test_the_result_is_edited_in_below_a_computers_last_turn(tmp_path):
    async with running(tmp_path / "games.db", pace=20) as club:
        await club.start(club.alice, rules="quick", computers=1)
        await club.turn(club.alice, "666666")
        shared = club.history[-1]
        assert "you are next" not in text(shared)
        club.load("223466")
        await club.env.advance_time(16)
        assert club.board.id == shared.id
        assert club.text.index("**Sigma** throws nothing") < club.text.index("Alice wins")
        assert club.board.attachments[0].filename == "race.png"


async def test_all_three_characters_play_a_whole_unranked_game(club):
    await club.slash(club.alice, "start", rules="quick")
    for swap in ("timid:Sigma", "gambler:Sigma", None):
        await club.press(club.alice, "Add computer")
        if swap:
            await club.choose(club.alice, "swap", swap)
    await club.press(club.bob, "Join")
    await club.press(club.alice, "Start")
    await club.play_out()
    assert all(name in club.text for name in ("Timid Tam", "Lucky Lou", "Sigma", "Unranked"))
    assert "Nobody is here yet" in said(await club.slash(club.alice, "leaderboard"))
    assert "vs Lucky Lou" in said(await club.slash(club.alice, "stats"))


async def test_computers_stop_when_the_only_person_leaves(club):
    await club.start(club.alice, computers=2)
    await club.confirm(club.alice, "leave")
    await club.env.advance_time(3600)
    assert club.throws == 0
    assert "**Alice** resigned" in club.text


async def test_a_paced_turn_resumes_after_a_restart(tmp_path):
    async with running(tmp_path / "games.db", pace=20) as club:
        await club.start(club.alice, computers=1)
        club.load("223466", "123346", "66623")
        await club.press(club.alice, "Roll")
        await club.env.advance_time(16)
        assert "Sigma** is playing" in text(club.history[-1])
        assert club.throws == 2
        await club.restart()
        await club.env.advance_time(61)
        assert "**Sigma** banked **700**" in club.transcript


async def test_a_computers_turn_is_shown_without_the_bots_token(club):
    await club.start(club.alice, computers=1)
    before = len(club.env.http_requests)
    await club.turn(club.alice, "666234")
    assert await club.mover() is club.alice
    assert not [request for request in club.env.http_requests[before:] if request.path.startswith("/channels")]
