"""Leaderboards and statistics."""

import re

from msgspec.structs import replace

from bot.game import PRESETS, codes
from tests.support.club import attached, board, said, text, whispered

DAY = 86_400


async def test_the_wins_board_pages_and_shows_the_callers_place(club):
    assert "/farkle start" in await board(club)
    await club.win(club.alice, club.bob)
    for number in range(10):
        await club.win(club.member(f"guest{number}"), club.bob)
    await club.win(club.alice, club.cleo)
    result = await club.slash(club.bob, "leaderboard")
    assert "🥇 **Alice** · 2 wins\n-# 2 games · 100% won · best turn 3,000\n" in said(result)
    assert "**Your place, Bob**\nPlace: **#13** · 0 wins" in said(result)
    await club.press(club.bob, "Next", result.response)
    assert "`13.` **Bob**" in text(club.history[-1])
    assert "Alice" not in text(club.history[-1])


async def test_boards_and_periods_switch_by_option_and_by_menu(club):
    await club.win(club.alice, club.bob)
    await club.start(club.cleo, rules="quick")
    await club.turn(club.cleo, "666666")
    assert "(provisional)" in await board(club, board="rating")
    assert "**Alice** · 3,000" in await board(club, board="best_turn")
    assert "**Cleo** · 1 turn" in await board(club, rules="quick")
    assert "Practice counts" in await board(club, rules="classic")
    await club.choose(club.alice, "board", "shame", (await club.slash(club.alice, "leaderboard")).response)
    assert "in one farkle\n🥇 **Bob** · 200" in text(club.history[-1])
    await club.env.advance_time(8 * DAY)
    assert ["Alice**" in await board(club, period=each) for each in ("week", "month", "all")] == [False, True, True]


async def test_a_reset_deletes_nothing_and_a_rebuild_gives_the_same_ratings(club):
    for _ in range(4):
        await club.win(club.alice, club.bob)
    await club.win(club.cleo, club.alice)
    ratings = await board(club, board="rating")
    await club.admin("leaderboards", action="rebuild")
    assert await board(club, board="rating") == ratings
    await club.admin("leaderboards", action="reset")
    assert "Nobody is here yet" in await board(club)
    await club.win(club.bob, club.cleo)
    assert "🥇 **Bob** · 1 win\n-# 1 game" in await board(club)
    await club.admin("leaderboards", action="undo")
    assert "**Bob** · 1 win\n-# 5 games" in await board(club)


async def test_stats(club):
    assert "No finished games" in said(await club.slash(club.alice, "stats"))
    for winner, loser in ((club.alice, club.bob), (club.alice, club.bob), (club.bob, club.alice)):
        await club.win(winner, loser)
    result = await club.slash(club.bob, "stats", player=club.alice)
    for part in (
        "**3 games** · 3 ranked · **2 wins**",
        "**0** now, **2** at best",
        "per turn: **2,000**",
        "Skill",
        "Luck",
    ):
        assert part in said(result)
    assert "**25.0%** of throws; the odds say 8.7%" in said(result)
    assert "vs Bob: **2** ahead, **1** behind" in said(result)
    assert (await attached(club, result)).startswith(b"\x89PNG")


async def test_no_server_sees_anothers_players(club):
    await club.win(club.alice, club.bob)
    game = await club.alice.autocomplete(club.channel, "farkle sheet", "game", "")
    other = club.env.create_guild()
    alice = other.add_member(club.alice.user)
    club.channel = other.create_text_channel("games")
    for command in ("leaderboard", "stats", "history"):
        assert re.search("Nobody is here|[Nn]o finished games", said(await club.slash(alice, command)))
    assert "no finished game" in whispered(await club.slash(alice, "sheet", game=game[0]["value"]))


async def test_finishing_ahead_of_a_computer_is_not_a_loss_to_it(club):
    await club.start(club.alice, club.bob, rules="quick", computers=1)
    club.load("666666")
    await club.press(club.alice, "Roll")
    while await club.table():
        mover = await club.mover()
        club.loaded.clear()
        if mover is club.bob:
            club.load("666234")
            await club.press(mover, "Roll")
        club.load("223466")  # for the computer, whenever its turn comes
        await club.press(mover, "Bank")
    winner, second = [said(await club.slash(member, "stats")) for member in (club.alice, club.bob)]
    assert "0 ranked · **1 win**" in winner
    assert "vs Sigma 🤖: **1** ahead, **0** behind" in second


async def test_wins_and_the_hall_of_shame_count_the_same_farkles_and_say_which(club):
    await club.win(club.alice, club.bob, rules=codes.encode(replace(PRESETS["quick"], straight=5000)))
    await club.win(club.alice, club.bob)
    wins = await board(club)
    shame = await board(club, board="shame")
    assert "2 games · 0% won · 1 farkle\n" in wins
    assert "Most farkles\n🥇 **Bob** · 1\n" in shame
    assert "Best turns and farkles count only under standard scoring." in wins
    assert "under standard scoring." in shame


async def test_someone_who_never_banked_is_given_no_best_turn_and_no_reason(club):
    await club.win(club.alice, club.bob)
    assert "**Bob** · 0 wins\n-# 1 game · 0% won · 1 farkle\n" in await board(club)


async def test_a_leaderboard_remembers_its_period_through_a_board_that_has_none(club):
    await club.win(club.alice, club.bob)
    shown = (await club.slash(club.alice, "leaderboard")).response
    await club.choose(club.bob, "period", "week", shown)
    await club.choose(club.bob, "board", "rating", shown)
    await club.choose(club.bob, "board", "wins", shown)
    assert "This week" in text(shown)


async def test_a_board_opens_on_the_rules_that_have_records(club):
    await club.start(club.cleo, rules="quick")
    await club.turn(club.cleo, "666666")
    assert "**Cleo** · 1 turn" in await board(club)
    assert "**Cleo** · 1 turn" in await board(club, board="fewest_turns")


async def test_the_menu_opens_a_board_on_the_rules_that_have_records(club):
    await club.win(club.alice, club.bob)
    shown = (await club.slash(club.alice, "leaderboard")).response
    await club.choose(club.bob, "board", "fewest_turns", shown)
    assert "**Alice** · 1 turn" in text(shown)
    await club.choose(club.bob, "race", "classic", shown)
    assert "Nobody is here yet" in text(shown)
