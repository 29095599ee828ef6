"""The score between friends, and what a rematch keeps."""

from tests.support.club import said


async def rematch(club, host, *others):
    await club.press(host, "Rematch")
    for member in others:
        await club.press(member, "Join")


async def first_mover_wins(club):
    await club.press(club.alice, "Start")
    await club.turn(await club.mover(), "666666")
    while await club.table():
        await club.turn(await club.mover(), "223466")


async def by_lot(club, *others):
    """Play a game in which the host chose nobody to begin, and Alice wins."""
    await club.slash(club.alice, "start", rules="quick")
    for member in others:
        await club.press(member, "Join")
    await club.press(club.alice, "Start")
    while await club.table():
        mover = await club.mover()
        await club.turn(mover, {club.alice: "666666", club.cleo: "122346"}.get(mover, "223466"))


async def test_a_rematchs_lobby_and_result_show_the_series_and_all_time(club):
    await club.win(club.bob, club.alice)
    await club.win(club.alice, club.bob)
    await rematch(club, club.alice, club.bob)
    assert "Series: **Alice 1 – 0 Bob**\n-# All time: Alice 1 – 1 Bob" in club.text
    await first_mover_wins(club)
    assert "Series: **Alice 2 – 0 Bob**\n-# All time: Alice 2 – 1 Bob" in club.text


async def test_a_game_with_no_winner_adds_nothing_and_breaks_no_chain(club):
    await club.win(club.alice, club.bob)
    await rematch(club, club.alice, club.bob)
    await club.press(club.alice, "Start")
    await club.confirm(club.alice, "end")
    await rematch(club, club.alice, club.bob)
    assert "Series: **Alice 1 – 0 Bob**" in club.text


async def test_three_people_get_a_list_and_whoever_came_last_begins(club):
    await by_lot(club, club.bob, club.cleo)
    await rematch(club, club.alice, club.cleo, club.bob)
    assert "Series: Alice **1**" in club.text
    assert "Bob begins" in club.text
    await first_mover_wins(club)
    assert "Series: Alice **1** · Bob **1**" in club.text


async def test_the_hosts_choice_of_who_begins_is_kept(club):
    await club.win(club.alice, club.bob)
    await rematch(club, club.bob, club.alice)
    await club.press(club.bob, "Start")
    assert await club.mover() is club.alice


async def test_stats_names_the_rivals_met_most_first(club):
    await club.win(club.alice, club.cleo)
    await club.win(club.alice, club.bob)
    await club.win(club.bob, club.alice)
    stats = said(await club.slash(club.alice, "stats"))
    assert "vs Bob: **1** ahead, **1** behind\n-# vs Cleo: **1** ahead, **0** behind" in stats


async def test_losers_with_equal_scores_share_a_place_and_move_alike(club):
    await club.start(club.alice, club.bob, club.cleo, rules="quick")
    await club.turn(club.alice, "666666")
    await club.turn(club.bob, "122346")
    await club.turn(club.cleo, "122346")
    _, bob, cleo = (rows.split("\n")[:2] for rows in club.text.split("🥈"))
    assert bob[1] == cleo[1]
    assert "rating" in bob[1]


async def test_a_comeback_is_the_winners(club):
    await club.start(club.alice, club.bob, rules="quick")
    for member, faces in [(club.alice, "666623"), (club.bob, "223466"), (club.alice, "223466"), (club.bob, "123456")]:
        await club.turn(member, faces)
    await club.turn(club.alice, "666666")
    await club.turn(club.bob, "223466")
    review = said(await club.press(club.cleo, "Review"))
    assert "Biggest comeback: **500**, Alice" in review
    assert "The lead changed 2 times." in review


async def test_a_preset_that_sets_no_records_is_named(club):
    await club.start(club.alice, club.bob, rules="diez-mil")
    await club.turn(club.alice, "66666")
    assert "A game of Diez Mil sets no records." in club.text


async def test_a_new_rival_starts_level(club):
    await club.win(club.alice, club.bob)
    await rematch(club, club.alice, club.cleo)
    assert "Series" not in club.text
    await club.press(club.bob, "Leave")
    await first_mover_wins(club)
    assert "Series: **Alice 1 – 0 Cleo**" in club.text


async def test_a_computer_inherits_no_series(club):
    await club.win(club.alice, club.bob)
    await rematch(club, club.alice)
    await club.press(club.alice, "Add computer")
    assert "Series" not in club.text


async def test_a_series_lists_only_those_now_seated(club):
    await by_lot(club, club.bob, club.cleo)
    await rematch(club, club.bob, club.cleo)
    assert "Series: **Bob 0 – 0 Cleo**" in club.text
    await club.press(club.alice, "Join")
    assert "Series: Alice **1**" in club.text
