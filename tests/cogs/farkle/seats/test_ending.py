"""The vote to end a game, resigning, and starting again."""

from tests.support import messages
from tests.support.club import payload, text, whispered

BUST = "223466"


async def second_round(club, *people):
    await club.start(*people, rules="quick")
    for member in people:
        await club.turn(member, "155234")


def votes(club):
    """Give who is waited for, on every message that has a live Agree."""
    cards = [message for message in club.channel.history() if messages.find(payload(message), "Agree")]
    return [text(card).split("Waiting for: ")[1].splitlines()[0] for card in cards]


async def test_an_offer_cannot_void_the_win_of_someone_who_played_on(club):
    await second_round(club, club.alice, club.bob)
    await club.slash(club.alice, "end")
    club.load("666666")
    await club.press(club.alice, "Roll")
    agree = club.button("Agree")["custom_id"]
    await club.press(club.alice, "Bank")
    assert votes(club) == []
    await club.slash(club.bob, "end")
    assert votes(club) == ["Alice"]
    assert club.button("Agree")["custom_id"] == agree
    await club.turn(club.bob, BUST)
    assert "Alice wins" in club.text


async def test_banking_takes_back_only_the_bankers_agreement(club):
    await second_round(club, club.alice, club.bob, club.cleo)
    for member in (club.alice, club.cleo):
        await club.slash(member, "end")
    await club.turn(club.alice, "155234")
    assert votes(club) == ["Alice and Bob"]


async def test_every_agreement_lapses_when_anyone_goes_out(club):
    await second_round(club, club.alice, club.bob, club.cleo)
    await club.slash(club.cleo, "end")
    assert votes(club) == ["Alice and Bob"]
    await club.turn(club.alice, "666666")
    assert votes(club) == []


async def test_an_agreement_can_be_withdrawn(club):
    await second_round(club, club.alice, club.bob, club.cleo)
    await club.slash(club.alice, "end")
    assert "have not agreed" in whispered(await club.press(club.bob, "Withdraw"))
    await club.press(club.bob, "Agree")
    await club.press(club.alice, "Withdraw")
    await club.press(club.cleo, "Agree")
    assert votes(club) == ["Alice"]
    for member in (club.bob, club.cleo):
        await club.press(member, "Withdraw")
    assert votes(club) == []
    assert await club.table()


async def test_there_is_one_vote_which_follows_the_seats_and_closes(club):
    dan = club.member("Dan")
    eve = club.member("Eve")
    await second_round(club, club.alice, club.bob, club.cleo, dan)
    for member, command, waiting in (
        (club.alice, "end", ["Bob, Cleo, and Dan"]),
        (club.bob, "end", ["Cleo and Dan"]),
        (eve, "join", ["Cleo, Dan, and Eve"]),
        (club.cleo, "leave", ["Dan and Eve"]),
        (dan, "end", ["Eve"]),
        (eve, "end", []),
    ):
        await club.confirm(member, command)
        assert votes(club) == waiting
    assert "ended early" in club.text


async def test_start_names_the_invited_who_have_no_seat_and_asks_first(club):
    await club.start(club.alice, club.bob, club.cleo)
    await club.slash(club.alice, "end")
    await club.press(club.alice, "Rematch")
    await club.press(club.alice, "Start")
    assert f"Not seated yet: <@{club.bob.id}> and <@{club.cleo.id}>." in club.text
    await club.press(club.bob, "Join")
    assert f"Not seated yet: <@{club.cleo.id}>." in club.text
    await club.press(club.alice, "Start anyway")
    assert len((await club.table()).game.seats) == 2


async def test_ending_against_a_computer_asks_first_and_says_who_resigned(club):
    await club.start(club.alice, rules="quick", computers=1)
    await club.turn(club.alice, BUST)
    asked = await club.slash(club.alice, "end")
    assert "counts as a loss" in whispered(asked)
    await club.press(club.alice, "Play on", asked.response)
    assert (await club.table()).game.round == 2
    await club.press(club.alice, "End", (await club.slash(club.alice, "end")).response)
    assert "**Alice** resigned" in club.text
    assert "everyone has left" not in club.text
