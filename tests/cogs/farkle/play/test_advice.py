"""What the bot says at the moments that decide a game, and that its advice can be followed."""

from tests.support.club import said, whispered

GREEN = 3
GREY = 2


async def roll(club, member, dice):
    club.load(dice)
    await club.press(member, "Roll")


async def test_the_board_says_when_banking_goes_out_leads_loses_or_wins(club):
    await club.start(club.alice, club.bob, club.cleo, rules="quick", target=500)
    await roll(club, club.alice, "555234")
    assert "Bank to go out" in club.text
    await club.press(club.alice, "Bank")
    await roll(club, club.bob, "666234")
    assert "Bank to take the lead" in club.text
    await club.press(club.bob, "Bank")
    await roll(club, club.cleo, "666234")
    assert "not enough to win" in club.text
    assert club.button("Bank")["style"] == GREY
    await roll(club, club.cleo, "235")
    assert "Bank to win!" in club.text
    assert club.button("Bank")["style"] == GREEN


async def test_a_tie_is_explained(club):
    await club.start(club.alice, club.bob, rules="quick", target=500)
    await club.turn(club.alice, "555234")
    await club.turn(club.bob, "555234")
    assert "Alice wins a tie with Bob\nA tie goes to whoever got there first" in club.text


async def test_an_onlooker_is_sent_to_join_only_where_they_could(club):
    await club.start(club.alice, computers=1)
    told = await club.press(club.bob, "Roll")
    assert "another channel" in whispered(told)
    assert "join" not in whispered(told)
    await club.press(club.alice, "End", (await club.slash(club.alice, "start")).response)
    await club.start(club.alice, club.bob)
    assert "There is a seat for you" in whispered(await club.press(club.cleo, "Roll"))


async def test_a_first_turn_offers_the_rules_beside_the_hint(club):
    await club.start(club.alice)
    assert club.button("Hint")
    assert "How to play" in whispered(await club.press(club.alice, "Rules"))


async def test_a_walkover_is_explained_and_no_wins_get_no_medal(club):
    await club.start(club.alice, club.bob)
    await club.turn(club.alice, "555234")
    await club.confirm(club.bob, "leave")
    assert "walkover" in club.text
    assert "`2.` **Bob** · 0 wins" in said(await club.slash(club.alice, "leaderboard"))
