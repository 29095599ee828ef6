"""What people are called at a table."""

from tests.support import messages
from tests.support.club import payload

SAMS = (r"Sam \(sam1\)", r"Sam \(sam2\)")


async def test_namesakes_are_told_apart_from_the_lobby_to_the_result(club):
    one, two = (club.member(name, nick="Sam") for name in ("sam1", "sam2"))
    await club.slash(one, "start", rules="quick")
    await club.press(two, "Join")
    assert all(name in club.text for name in SAMS)
    labels = [option["label"] for option in messages.menus(payload(await club.options(one)))[1]["options"]]
    assert labels[1:] == ["Who begins: Sam (sam1)", "Who begins: Sam (sam2)"]
    await club.choose(one, "first", str(one.id))
    await club.press(one, "Start")
    await club.turn(one, "666666")
    assert all(name in club.text for name in SAMS)
    await club.turn(two, "223466")
    assert f"{SAMS[0]} wins" in club.text
    assert club.transcript.count("Sam") == sum(map(club.transcript.count, SAMS))


async def test_a_name_that_shows_nothing_gives_way_to_the_username(club):
    await club.win(club.member("ghost", nick="\u3164"), club.bob)
    assert "ghost wins" in club.text
    assert "\u3164" not in club.transcript


async def test_a_new_nickname_shows_from_that_persons_next_click(club):
    await club.start(club.alice, club.bob)
    club.guild.remove_member(club.alice)
    ada = club.guild.add_member(club.alice.user, nick="Ada")
    club.load("155234")
    await club.press(ada, "Roll")
    assert "Ada" in club.text
    assert "Alice" not in club.text
