"""/farkle race, and the weekly night."""

import re

from bot.contest import kinds
from bot.game import audit, dice
from tests.support import messages
from tests.support.club import attached, board, payload, said, text, whispered, yells
from tests.support.contests import BUST, enter, latest, play_out, turns

HOUR = 3600
DAY = 86_400


async def race(club, **options):
    await club.slash(club.alice, "race", **options)
    return club.history[-1]


async def three_finish(club, card):
    for member, faces in ((club.alice, "666234"), (club.bob, "555234"), (club.cleo, BUST)):
        await enter(club, member, card, faces, *[BUST] * 9)


async def test_a_race_from_its_card_to_its_result(club):
    await club.start(club.mod)
    card = await race(club, turns=2)
    assert all(
        part in text(card) for part in ("classic · 2 turns each", "ending and piggyback do not apply", "not count")
    )
    alice = await enter(club, club.alice, card, "666234")
    assert alice.ephemeral
    assert messages.find(payload(alice), "Hint") is None
    bob = await enter(club, club.bob, card, BUST)
    assert "turn 2 of 2\nScore **0** · place 2 of 2" in text(bob)
    await turns(club, club.bob, bob, "666234")
    await enter(club, club.cleo, card)
    await club.env.advance_time(5)
    shown = text(latest(club, "Finish"))
    assert all(part in shown for part in ("`1.` **Alice** · 600 · 1 turn left", "2 playing", "FAARKLE! Bob"))
    await club.env.advance_time(600)
    result = club.history[-1]
    assert "🥇 **Alice** · 600\n🥇 **Bob** · 600\n🥉 **Cleo** · 0" in text(result)
    assert "Your place: **3** of 3" in whispered(await club.press(club.cleo, "All places", result))
    await club.press(club.alice, "Roll", alice)
    assert "It closed before" in text(alice)
    assert "🔍" in whispered(await club.press(club.alice, "Review", alice))
    await club.press(club.bob, "Rematch", result)
    assert "2 turns each" in text(club.history[-1])
    assert await club.table()


async def test_play_brings_a_board_back_after_a_restart_and_gives_no_second_try(club):
    card = await race(club, turns=1)
    first = await enter(club, club.bob, card)
    club.load("155523")
    await club.press(club.bob, "Roll", first)
    await club.restart()
    second = await enter(club, club.bob, card)
    assert messages.find(payload(second), "Bank 600")
    await club.press(club.bob, "Bank", first)
    await club.press(club.bob, "Bank", second)
    assert ["You scored **600**" in text(each) for each in (first, second, await enter(club, club.bob, card))] == [
        True
    ] * 3


async def test_finish_stops_entries_and_gives_two_more_minutes(club):
    card = await race(club, turns=2)
    bob = await enter(club, club.bob, card, "666234")
    assert "Only the host" in whispered(await club.press(club.bob, "Finish", card))
    await club.press(club.alice, "Finish", card)
    assert "no more entries" in whispered(await club.press(club.cleo, "Play", card))
    await club.restart()
    await club.env.advance_time(100)
    assert len(club.history) == 1
    await turns(club, club.bob, bob, "555234")
    assert "🥇 **Bob** · 1,100" in text(club.history[-1])
    await club.press(club.mod, "Finish", await race(club))
    assert "Nobody played" in text(club.history[-1])


async def test_the_limits(club, monkeypatch):
    assert "Manage Messages" in whispered(await club.slash(club.alice, "race", minutes=61))
    card = await race(club)
    assert card.jump_url in whispered(await club.slash(club.bob, "race"))
    monkeypatch.setattr(kinds, "MOST_ENTRANTS", 2)
    told = [whispered(await club.press(member, "Play", card)) for member in (club.alice, club.bob, club.cleo)]
    assert ["is full" in each for each in told] == [False, False, True]


async def test_the_card_is_redrawn_at_a_pace_and_only_the_loudest_bust_is_posted(club):
    card = await race(club)
    for member in (club.alice, club.bob):
        own = await enter(club, member, card, BUST)
        club.load("666623", "23")
        for _ in range(2):
            await club.press(member, "Roll", own)
    edits = [request for request in club.env.http_requests if request.path.endswith(f"/messages/{card.id}")]
    assert len(edits) <= 1
    assert yells(club.transcript) == 1
    assert len(club.history[-1].attachments) == 1


async def test_a_win_is_recorded_moves_no_rating_and_its_export_verifies(club):
    await three_finish(club, card := await race(club))
    await club.press(club.alice, "Finish", card)
    assert "It counts as a win." in text(club.history[-1])
    await club.admin("leaderboards", action="rebuild")
    assert "🥇 **Alice** · 1 win" in await board(club, board="races")
    assert "Nobody is here yet" in await board(club, board="rating")
    assert "**1 race win**" in said(await club.slash(club.alice, "stats"))
    club.thrower = dice.throw
    await club.restart()
    await play_out(club, club.mod, await enter(club, club.mod, await race(club, turns=3)))
    history = (await club.slash(club.mod, "history")).response
    (option,) = messages.menus(payload(history))[0]["options"]
    assert "race" in option["label"]
    export = await attached(club, await club.choose(club.mod, "export", option["value"], history))
    assert audit.verify(audit.read(export)).over


async def test_a_night_opens_once_pings_its_role_and_crowns_its_winner(club):
    role = club.guild.create_role("Rollers")
    assert "Friday at 20:00" in whispered(await club.admin("night", weekday=4, time="8pm", role=role))
    await club.env.advance_time(DAY + 19.9 * HOUR)  # the simulation begins on a Thursday, at midnight
    own = await race(club, minutes=30)
    await club.env.advance_time(0.2 * HOUR)
    await club.restart()
    await club.env.advance_time(10)
    (card,) = [message for message in club.history if message.id != own.id]
    assert [body["allowed_mentions"]["roles"] for body in club.sent() if "roles" in body["allowed_mentions"]] == [
        [role.id]
    ]
    await three_finish(club, card)
    await club.env.advance_time(HOUR)
    assert "now champion" in text(club.history[-1])
    assert "**Alice 👑** · 1 championship" in await board(club, board="crowns")
    await club.admin("night", action="run")
    await club.env.advance_time(5)
    await enter(club, club.bob, club.history[-1], "666234")
    await club.env.advance_time(HOUR)
    assert "crown stays" in text(club.history[-1])
    await club.start(club.alice, club.bob)
    assert re.findall(r"(\w+) 👑", club.text) == ["Alice"]
    notice = (await club.slash(club.alice, "privacy")).response
    for label in ("Delete my data", "Yes, delete"):
        await club.press(club.alice, label, notice)
    await club.slash(club.alice, "start")
    assert "👑" not in club.text


async def test_a_night_missed_by_hours_is_skipped_and_a_lost_channel_is_reported(club):
    room = club.guild.create_text_channel("night")
    await club.admin("night", weekday=3, time="12:00", channel=room)
    await club.restart(down=16 * HOUR)
    await club.env.advance_time(10)
    assert not room.history()
    assert "was skipped" in whispered(await club.admin("night"))
    await club.bot.get_channel(room.id).delete()
    await club.env.settle()
    assert "channel is gone" in whispered(await club.admin("settings"))
    assert "is off" in whispered(await club.admin("night", action="off"))
    assert "both a weekday and a time" in whispered(await club.admin("night", time="20:00"))


async def test_games_lists_an_unfinished_race_and_daily(club):
    await club.slash(club.alice, "race")
    card = club.history[-1]
    await club.press(club.alice, "Play", card)
    await club.slash(club.alice, "daily")
    listed = whispered(await club.slash(club.alice, "games"))
    assert all(part in listed for part in ("Your race is unfinished", f"/{card.id}", "Your daily is unfinished"))
    assert "no game" in whispered(await club.slash(club.bob, "games"))


async def test_someone_who_plays_only_dailies_can_be_hidden(club):
    await club.slash(club.alice, "daily")
    assert "is off the leaderboards" in whispered(await club.admin("hide", player="Alice"))
