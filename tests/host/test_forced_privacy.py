"""A server without the bot, where Discord holds each answer to the permissions of the person who is answered."""

import itertools

import pytest
import pytest_asyncio

from tests.support import load, messages
from tests.support.fake import ATTACH, EXTERNAL_APPS, MEMBER, SEND, FakeDiscord
from tests.support.players import Pair, Racer, open_race
from tests.support.process import Bot, until

pytestmark = pytest.mark.asyncio(loop_scope="module")
ANN = 11
BEN = 12
SERVERS = itertools.count(5)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def fake(tmp_path_factory, solved):
    async with FakeDiscord() as fake, Bot(fake, tmp_path_factory.mktemp("privacy")) as bot:
        yield fake
    assert not [call for call in fake.calls if "channels" in call or "sixth" in call]
    assert "Traceback" not in bot.output


@pytest.fixture
def pair(fake):
    pair = Pair(fake)
    pair.channel = fake.chat(ANN, next(SERVERS))
    pair.host = ANN
    pair.guest = BEN
    return pair


async def told(interaction, words):
    await until(lambda: any(words in messages.text(message) for message in interaction.whispers), 10)


def private_buttons(channel):
    return [button for message in channel.private.values() for button in messages.buttons(message)]


@pytest.mark.slow
async def test_a_board_that_one_guest_would_see_is_offered_in_public_and_the_game_keeps_to_that_message(pair):
    pair.channel.overrides[BEN] = MEMBER - EXTERNAL_APPS
    async with load.timeout(60):
        await pair.begin(rules="quick", target=3000)
        while not pair.button("Show the board"):
            await pair.step()
        await until(lambda: any("took it back" in messages.text(each) for each in pair.channel.private.values()))
        posted = list(pair.channel.messages)
        await pair.finish()
    assert list(pair.channel.messages) == posted
    assert not private_buttons(pair.channel)
    assert not pair.rescues


@pytest.mark.slow
async def test_a_vote_that_such_a_guest_asks_for_in_private_reaches_the_public_board(fake, pair):
    await pair.begin()
    board = pair.board
    await fake.click(pair.mover, board, pair.button("Roll"))
    await until(lambda: messages.dice(board) or (pair.board and pair.board is not board))
    pair.channel.overrides[BEN] = MEMBER - EXTERNAL_APPS
    more = await fake.click(BEN, pair.board, pair.button("More"))
    (menu,) = await until(lambda: more.whispers)
    await fake.click(BEN, menu, messages.find(menu, "Take a break"))
    await until(lambda: pair.button("Agree"), 10)


@pytest.mark.slow
async def test_without_attach_files_the_result_is_public_and_has_no_chart(pair):
    pair.channel.member_permissions = MEMBER - ATTACH
    async with load.timeout(60):
        await pair.play(rules="quick", target=500)
    assert "### 🏆" in pair.text
    assert "attachment://" not in str(pair.board)
    assert not private_buttons(pair.channel)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["start", "race"])
async def test_someone_who_cannot_send_is_told_why_and_leaves_the_channel_free(fake, pair, command):
    channel = pair.channel
    channel.overrides[ANN] = MEMBER - SEND
    await told(await fake.slash(channel, ANN, command), "No game was opened")
    assert not private_buttons(channel)
    await fake.slash(channel, BEN, command)
    (opened,) = await until(lambda: list(channel.messages.values()), 10)
    assert messages.find(opened, ("Join", "Play"))


@pytest.mark.slow
async def test_a_races_result_waits_for_the_click_of_someone_whose_answers_are_public(fake, pair):
    channel = pair.channel
    card = await open_race(fake, channel, ANN, turns=1)
    channel.member_permissions = MEMBER - EXTERNAL_APPS
    await (racer := Racer(fake, card, BEN)).step()
    asked = await fake.click(ANN, card, messages.find(card, "Finish"))
    (question,) = await until(lambda: asked.whispers)
    await fake.click(ANN, question, messages.find(question, "Finish"))
    await until(lambda: "No new entries" in messages.text(card))
    await racer.finish()
    await until(lambda: any("took it back" in messages.text(each) for each in channel.private.values()), 10)
    assert list(channel.messages.values()) == [card]
    channel.overrides[ANN] = MEMBER
    await fake.click(ANN, card, messages.find(card, "Play"))
    await until(lambda: any("the result" in messages.text(each) for each in channel.messages.values()), 10)


@pytest.mark.slow
async def test_a_daily_that_was_shared_with_nobody_can_be_shared_later(fake, pair):
    channel = pair.channel
    daily = await fake.slash(channel, ANN, "daily")
    (racer := Racer(fake, None, ANN)).board = (await until(lambda: daily.whispers))[0]
    await racer.finish()
    channel.overrides[ANN] = MEMBER - SEND
    await told(await fake.click(ANN, racer.board, messages.find(racer.board, "Share")), "took it back")
    channel.overrides.clear()
    await fake.click(ANN, racer.board, messages.find(racer.board, "Share"))
    await until(lambda: channel.messages, 10)


@pytest.mark.slow
async def test_someone_who_cannot_send_still_sees_the_leaderboard(fake, pair):
    pair.channel.overrides[ANN] = MEMBER - SEND
    asked = await fake.slash(pair.channel, ANN, "leaderboard")
    await until(lambda: asked.follow_ups, 10)
    await told(asked, "Nobody is here yet")
