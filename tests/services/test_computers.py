"""The computers' turns."""

from tests.support.club import running, said, text, yells


async def test_a_computer_shows_every_throw_keep_and_decision_in_one_message(club):
    await club.start(club.alice, computers=1)
    club.load("223466", "123346", "66623")
    await club.press(club.alice, "Roll")
    record = text(club.history[-2])
    assert record.startswith("💰 **Sigma** banked **700**")
    assert record.count("<:die_") == 6 + 1 + 5 + 3
    assert "for 100, rolls on" in record
    assert "for 600, banks" in record
    assert await club.mover() is club.alice


async def test_a_computer_is_faarkled_like_anyone(club):
    await club.start(club.alice, computers=1)
    await club.turn(club.alice, "223466")
    club.loaded.clear()
    club.load("223466", "223466")
    await club.press(club.alice, "Roll")
    assert "**Sigma** throws nothing" in text(club.history[-3])
    assert yells(text(club.history[-3]).splitlines()[0])


async def test_all_three_characters_play_a_whole_unranked_game(club):
    await club.slash(club.alice, "start", rules="quick")
    for swap in ("timid:Sigma", "gambler:Sigma", None):
        await club.press(club.alice, "Add computer")
        if swap:
            await club.choose(club.alice, "swap", swap)
    await club.press(club.bob, "Join")
    await club.press(club.alice, "Start")
    await club.play_out()
    assert all(name in club.text for name in ("Timid Tam", "Lucky Lou", "Sigma", "Unranked", "skill", "luck"))
    assert "Nobody is here yet" in said(await club.slash(club.alice, "leaderboard"))
    assert "Against Lucky Lou" in said(await club.slash(club.alice, "stats"))


async def test_computers_stop_when_the_only_person_leaves(club):
    await club.start(club.alice, computers=2)
    await club.slash(club.alice, "leave")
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
