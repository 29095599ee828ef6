"""Channels that the bot cannot enter: hidden ones, full ones, and those of a server with only its commands."""

import asyncio
import itertools
import time

import pytest
import pytest_asyncio

from tests.support import messages
from tests.support.fake import EVERYTHING, FakeDiscord
from tests.support.process import AHEAD, Bot, until
from tests.support.voice import MOVE_MEMBERS, FakeVoice

pytestmark = pytest.mark.asyncio(loop_scope="module")
ANN = 11
DAY = 86_400
SERVERS = itertools.count(1)
MISSING = "Only my commands were added to this server"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unseen")
    (folder / "ahead").write_text("")
    async with FakeDiscord() as fake, Bot(fake, folder, ("-c", AHEAD)) as bot:
        await asyncio.sleep(3)  # until discord.py stops taking new servers for those that it began with
        yield bot
    assert "Traceback" not in bot.output
    assert "not delivered" not in bot.output


@pytest.fixture
def fake(bot):
    return bot.fake


@pytest_asyncio.fixture(loop_scope="module")
async def channels(fake):
    """A server's system channel, which is hidden from the bot, and one that is not."""
    number = next(SERVERS)
    hidden = fake.hidden_channel(number)
    visible = fake.channel(number)
    await fake.add_bot_with(hidden, visible, system_channel_id=str(hidden.id))
    return hidden, visible


async def told(interaction, answers=1):
    await until(lambda: len([each for each in interaction.whispers if messages.text(each)]) >= answers, 20)
    return messages.text(interaction.whispers[-1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "option", "others"),
    [("setup", "channel", {"timezone": "UTC"}), ("settings", "morning", {}), ("night", "channel", {})],
)
async def test_a_channel_option_where_only_the_commands_are_names_the_missing_bot(fake, command, option, others):
    here = fake.commands_only(next(SERVERS))
    assert MISSING in await told(await fake.admin(here, ANN, command, **{option: here}, **others))


@pytest.mark.slow
@pytest.mark.parametrize(("command", "options"), [("setup", {"timezone": "UTC"}), ("night", {"action": "run"})])
async def test_so_does_a_command_that_would_use_this_channel(fake, command, options):
    assert MISSING in await told(await fake.admin(fake.commands_only(next(SERVERS)), ANN, command, **options))


@pytest.mark.slow
async def test_the_greeting_passes_over_a_hidden_channel(channels):
    _, visible = channels
    (greeting,) = await until(lambda: list(visible.messages.values()), 20)
    assert "Play Farkle here" in messages.text(greeting)


@pytest.mark.slow
async def test_setting_up_in_a_hidden_channel_names_the_permission(fake, channels):
    hidden, visible = channels
    report = await told(await fake.admin(visible, ANN, "setup", timezone="UTC", channel=hidden))
    assert f"In <#{hidden.id}> I lack View Channel" in report


@pytest.mark.slow
async def test_check_does_not_take_the_morning_posts_hidden_channel_for_deleted(fake, channels):
    hidden, visible = channels
    await told(await fake.admin(visible, ANN, "settings", morning=hidden))
    assert f"I cannot post in <#{hidden.id}>" in await told(await fake.admin(visible, ANN, "check"), 2)


@pytest.mark.slow
async def test_a_hidden_channel_stays_in_the_menu_and_has_games_by_clicks(fake, channels):
    hidden, visible = channels
    await told(settings := await fake.admin(visible, ANN, "settings"))
    panel = settings.whispers[-1]
    await fake.click(ANN, panel, messages.menus(panel)[0], str(hidden.id))
    await until(lambda: messages.menus(panel)[0].get("default_values"), 20)
    assert f"start in <#{hidden.id}>" in await told(await fake.slash(visible, ANN, "start"))
    await fake.slash(hidden, ANN, "start")
    await until(lambda: hidden.messages, 20)


@pytest.mark.slow
async def test_check_says_that_a_voice_channel_is_full(fake, tmp_path):
    number = next(SERVERS)
    room = await FakeVoice(fake, tmp_path).room(number, [ANN], int(EVERYTHING) - MOVE_MEMBERS, limit=1)
    here = fake.channel(number)
    await told(await fake.admin(here, ANN, "settings", voice=True))
    assert f"no room for me in <#{room.id}>" in await told(await fake.admin(here, ANN, "check"), 2)


@pytest.mark.slow
async def test_no_morning_post_is_sent_to_a_hidden_channel(bot, fake, channels):
    hidden, visible = channels
    witness = fake.channel(next(SERVERS))
    await fake.add_bot_with(witness)
    await told(await fake.admin(visible, ANN, "settings", morning=hidden))
    await told(await fake.admin(witness, ANN, "settings", morning=witness, morning_time="09:30"))
    paths = []
    fake.on_request = lambda method, path, body: paths.append(path)
    await bot.stop()
    fake.ahead = DAY - int(time.time()) % DAY + 10 * 3600  # 10:00 tomorrow
    (bot.folder / "ahead").write_text(str(fake.ahead))
    await bot.start()
    await until(lambda: any("dice are ready" in messages.text(each) for each in witness.messages.values()), 30)
    assert not [path for path in paths if str(hidden.id) in path]
