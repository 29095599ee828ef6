"""Deleting one's data buys no second try."""

from tests.support.club import said, whispered
from tests.support.contests import daily, delete_data, enter

REFUSED = "You had your one try"


async def test_the_daily_refuses_someone_who_threw_and_deleted_their_data(club):
    await daily(club, club.alice, "666234")
    await delete_data(club, club.alice)
    await club.restart()
    assert REFUSED in whispered(await club.slash(club.alice, "daily"))
    assert REFUSED not in said(await club.slash(club.bob, "daily"))


async def test_so_does_a_race(club):
    await club.slash(club.bob, "race")
    card = club.history[-1]
    await enter(club, club.alice, card, "666234")
    await delete_data(club, club.alice)
    assert REFUSED in whispered(await club.press(club.alice, "Play", card))


async def test_someone_who_never_threw_may_enter_again(club):
    await daily(club, club.alice)
    await delete_data(club, club.alice)
    assert REFUSED not in said(await club.slash(club.alice, "daily"))


async def test_the_hash_holds_no_id_and_goes_at_the_close(club):
    await daily(club, club.alice, "666234")
    await delete_data(club, club.alice)
    (row,) = await club.bot.database.fetch("SELECT * FROM spent_tries")
    assert str(club.alice.id) not in str(row)
    await club.env.advance_time(86_400 + 1801)
    assert not await club.bot.database.fetch("SELECT 1 FROM spent_tries")
