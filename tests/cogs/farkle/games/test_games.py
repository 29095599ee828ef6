"""The buttons and pages of /farkle games."""

from tests.support.club import labels, text, whispered


async def listed(club, member):
    return (await club.slash(member, "games")).response


async def test_a_break_is_resumed_from_another_channel_and_plays_on_in_its_own(club):
    await club.start(club.alice, club.bob)
    for member in (club.alice, club.bob):
        await club.slash(member, "break")
    home = club.channel
    club.channel = club.guild.create_text_channel("elsewhere")
    assert "You are ready" in whispered(await club.press(club.alice, "Resume", await listed(club, club.alice)))
    assert f"/{home.id}/" in whispered(await club.press(club.bob, "Resume", await listed(club, club.bob)))
    assert not club.history
    club.channel = home
    assert f"<@{club.alice.id}>, your turn" in club.text


async def test_play_brings_back_a_private_board_that_works(club):
    await club.slash(club.alice, "daily")
    board = (await club.press(club.alice, "Play", await listed(club, club.alice))).response
    assert board.ephemeral
    club.load("666234")
    await club.press(club.alice, "Roll", board)
    assert "three 6s" in text(board)


async def test_ten_rows_make_a_page(club):
    for number in range(11):
        club.channel = club.guild.create_text_channel(f"table-{number}")
        await club.slash(club.alice, "start")
        await club.env.advance_time(5)
    page = await listed(club, club.alice)
    assert labels(page) == ["Open"] * 10 + ["Previous", "Next"]
    await club.press(club.alice, "Next", page)
    assert labels(page) == ["Open", "Previous", "Next"]
