"""Friends yelling at a bust."""

import asyncio
import re

import pytest

from bot.store import yells
from bot.store.database import statement
from bot.words.language import ENGLISH
from cogs.farkle.yell import screen
from cogs.farkle.yell.counting import GRACE_SECONDS
from tests.support import messages
from tests.support.club import said, text, whispered
from tests.support.contests import BUST, delete_data, latest
from tests.support.fake import FakeDiscord
from tests.support.players import Pair
from tests.support.process import loaded, until


async def bust(club, **options):
    await club.start(club.alice, club.bob, **options)
    await club.turn(club.alice, BUST)
    return latest(club, "Yell")


def yelled(club, card):
    return text(next(message for message in club.history if message.id == card.id)).partition("📣 ")[2].split("\n")[0]


async def test_each_new_voice_makes_the_word_longer_and_adds_a_name(club):
    card = await bust(club)
    await club.press(club.bob, "Yell", card)
    assert yelled(club, card) == "**FAAARKLE!** Bob"
    await club.press(club.cleo, "Yell", card)
    assert yelled(club, card) == "**FAAAARKLE!** Bob and Cleo"


def test_a_crowd_is_counted_and_its_line_stays_short():
    line = screen.line(["W" * 32] * 200, ENGLISH)
    assert line.endswith("and 198 others")
    assert len(line) < 85


def test_on_a_rounds_card_names_give_way_to_a_count_when_they_would_wrap():
    assert screen.short_line(["Ada", "Bo"]) == "📣 Ada, Bo: **FAAAARKLE!**"
    assert screen.short_line(["Gwendolyn", "Emmanuel", "Ada"]) == "📣 **FAAAAARKLE!** ×3"


async def test_a_yell_that_format_4_stored_by_its_page_still_counts(club):
    card = await bust(club)
    await club.press(club.bob, "Yell", card)
    await club.bot.database.write(statement("UPDATE yells SET bust = 0"))
    assert "already" in whispered(await club.press(club.bob, "Yell", card))
    await club.press(club.cleo, "Yell", card)
    assert yelled(club, card) == "**FAAAARKLE!** Bob and Cleo"


async def test_a_yell_is_one_answer_that_pings_nobody(club):
    card = await bust(club)
    before = len(club.env.http_requests)
    await club.press(club.cleo, "Yell", card)
    (request,) = club.env.http_requests[before:]
    assert request.path.startswith("/interactions/")
    assert request.json["type"] == 7
    assert not request.json["data"]["allowed_mentions"].get("users")


async def test_a_second_yell_and_the_victims_own_are_answered_in_private(club):
    card = await bust(club)
    await club.press(club.bob, "Yell", card)
    assert "already" in whispered(await club.press(club.bob, "Yell", card))
    assert "is yours" in whispered(await club.press(club.alice, "Yell", card))
    assert yelled(club, card) == "**FAAARKLE!** Bob"


async def test_a_card_several_turns_old_takes_yells_after_a_restart(club):
    card = await bust(club, opening=0)
    await club.press(club.bob, "Yell", card)
    for _ in range(6):
        await club.turn(await club.mover(), "122346")
    await club.restart()
    await club.press(club.cleo, "Yell", card)
    assert yelled(club, card) == "**FAAAARKLE!** Bob and Cleo"


async def test_in_a_quiet_game_the_yell_is_on_the_board(club):
    await club.admin("settings", quiet=True)
    card = await bust(club)
    await club.press(club.cleo, "Yell", card)
    assert yelled(club, card) == "**FAAARKLE!** Cleo"
    assert [message.id for message in club.history] == [club.board.id]


async def test_a_computers_bust_and_a_private_one_have_no_yell(club):
    await club.start(club.alice, computers=1, opening=0)
    club.load("122346", BUST)
    await club.press(club.alice, "Roll")
    await club.press(club.alice, "Bank")
    board = (await club.slash(club.bob, "daily")).response
    club.load(BUST)
    await club.press(club.bob, "Roll", board)
    assert "FAARKLE" in club.text
    assert "FAARKLE" in text(board)
    assert not [body for body in club.sent() if messages.find(body, "Yell")]


async def test_ten_minutes_after_the_end_only_the_players_counts_are_kept(club):
    card = await bust(club)
    table = await club.table()
    await club.press(club.bob, "Yell", card)
    await club.confirm(club.mod, "end")
    await club.env.advance_time(GRACE_SECONDS - 10)
    await club.press(club.cleo, "Yell", card)
    assert "Cleo" in yelled(club, card)
    await club.restart(down=20)
    assert "too late" in whispered(await club.press(club.mod, "Yell", card))
    assert await club.bot.database.fetch("SELECT user_id, name FROM yells") == [(-2, "")]
    assert await yells.counts_by_seat(club.bot.database, table.id) == {1: 1}


async def test_a_spectator_who_deletes_their_data_leaves_no_yell(club):
    await club.press(club.cleo, "Yell", await bust(club))
    await delete_data(club, club.cleo)
    assert not await club.bot.database.fetch("SELECT 1 FROM yells")


async def test_review_names_the_loudest_heckler(club):
    await club.press(club.bob, "Yell", await bust(club, opening=0))
    for _ in range(2):
        await club.turn(club.bob, "122346")
        await club.turn(club.alice, BUST)
        await club.press(club.bob, "Yell", latest(club, "Yell"))
    await club.confirm(club.mod, "end")
    assert "Loudest heckler: Bob, with 3 yells" in said(await club.press(club.cleo, "Review"))


async def test_a_bust_comes_down_to_where_people_are_chatting(club):
    await club.start(club.alice, club.bob)
    board = club.board
    chat = await club.cleo.send(club.channel, "go on")
    await club.turn(club.alice, BUST)
    assert chat.id < latest(club, "Yell").id < club.board.id
    assert "moved down" in text(next(message for message in club.history if message.id == board.id))


async def test_a_bust_that_is_in_sight_stays_in_its_message(club):
    await club.start(club.alice, club.bob)
    board = club.board
    await club.turn(club.alice, BUST)
    assert latest(club, "Yell").id == board.id


async def test_a_computers_throws_are_told_apart(club):
    await club.start(club.alice, computers=1, opening=0)
    club.load("122346", "122346", "66623")
    await club.press(club.alice, "Roll")
    await club.press(club.alice, "Bank")
    assert re.search(r"Sigma\*\* banked \*\*700\*\* \S+ › \S+ \S+ \S+", club.text)


@pytest.mark.slow
async def test_twenty_people_in_the_same_second_all_count(tmp_path):
    async with FakeDiscord() as fake, loaded(fake, tmp_path, (2, 2, 3, 4, 6, 6), fresh=True):
        await (pair := Pair(fake)).begin()
        await pair.press(pair.mover, "Roll")
        (card,) = [each for each in pair.channel.messages.values() if messages.find(each, "Yell")]
        await asyncio.gather(*(fake.click(user, card, messages.find(card, "Yell")) for user in range(100, 120)))
        await until(lambda: "and 18 others" in messages.text(pair.channel.messages[card["id"]]))
