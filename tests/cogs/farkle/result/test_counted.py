"""The result says what counted, and why."""

import re


def rated(club):
    return len(re.findall(r"rating [\d,]+ \(", club.text))


async def test_a_pairs_fourth_game_in_a_day_says_why_it_is_not_rated(club):
    for _ in range(3):
        await club.win(club.alice, club.bob)
        assert rated(club) == 2
        assert "not rated" not in club.text
    await club.win(club.alice, club.bob)
    assert rated(club) == 0
    assert "not rated for Alice and Bob: the same rivals move a rating in at most 3 games a day" in club.text


async def test_a_leavers_lost_rating_does_not_stand_beside_unranked(club):
    await club.start(club.alice, club.bob, club.cleo, rules="quick")
    for member in (club.alice, club.bob, club.cleo):
        await club.turn(member, "155234")
    await club.confirm(club.cleo, "leave")
    await club.confirm(club.mod, "end")
    assert rated(club)
    assert "only as a loss for whoever left" in club.text
    assert "Unranked" not in club.text


async def test_a_game_that_nobody_won_is_unranked(club):
    await club.start(club.alice, club.bob)
    await club.slash(club.alice, "end")
    assert rated(club) == 0
    assert "Unranked, as nobody won" in club.text


async def test_a_game_with_hints_is_unranked(club):
    await club.slash(club.alice, "start", rules="quick")
    await club.press(club.bob, "Join")
    await club.option(club.alice, "Allow hints")
    await club.press(club.alice, "Start")
    await club.turn(await club.mover(), "666666")
    await club.turn(await club.mover(), "223466")
    assert rated(club) == 0
    assert "Unranked, with hints" in club.text


async def test_a_walkover_says_whose_rating_moved(club):
    await club.start(club.alice, club.bob)
    await club.turn(club.alice, "555234")
    await club.confirm(club.bob, "leave")
    assert rated(club) == 1
    assert "moves the rating only of whoever left: Bob." in club.text
    assert "not rated" not in club.text
