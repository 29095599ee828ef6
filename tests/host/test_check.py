"""/farkle-admin check over real HTTP, against a Discord that misbehaves."""

import copy
import itertools
import re

import pytest
import pytest_asyncio

from tests.support import messages
from tests.support.fake import TOKEN, FakeDiscord
from tests.support.process import Bot, until

pytestmark = pytest.mark.asyncio(loop_scope="module")
ANN = 11
SERVERS = itertools.count(1)
KEPT = "Discord kept the last"
IMPATIENT = """
from bot.cli import main
from cogs.admin.check import command
command.TIMEOUT_SECONDS = 1
main(["run"])
"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    async with FakeDiscord() as fake, Bot(fake, tmp_path_factory.mktemp("check")) as bot:
        yield bot


@pytest.fixture
def fake(bot):
    fake = bot.fake
    fake.fault = fake.delay = fake.on_message = fake.on_request = lambda *_: None
    fake.calls_per_token = 100  # or each check would take a quarter of a minute
    return fake


async def report_of(interaction):
    return await until(lambda: next((text for text in map(messages.text, interaction.whispers) if "```" in text), ""))


async def check(fake, channel=None):
    return await report_of(await fake.admin(channel or fake.channel(next(SERVERS)), ANN, "check"))


def is_round_card(message):
    return "Bob" in messages.text(message)


def once(method, route, result):
    """Make a `fault` or `delay` hook that acts on the first such call."""
    results = [result]
    return lambda verb, path: results.pop() if results and verb == method and path.startswith(route) else None


@pytest.mark.slow
async def test_the_console_names_the_check_as_the_step_after_the_invite(bot):
    assert re.search(r"/farkle-admin check.*\n.*oauth2/authorize", bot.output)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("id", None, "the number that tells me"),
        ("id", 999, "the number that tells me"),
        ("custom_id", "other", "lost or changed a button"),
        ("content", "Bob", "some of its text"),
    ],
)
async def test_a_field_that_discord_drops_or_alters_is_reported(fake, field, value, words):
    def alter(message):
        for part in messages.walk(message["components"]) if is_round_card(message) else ():
            if field in part and value:
                part[field] = value
            else:
                part.pop(field, None)

    fake.on_message = alter
    report = await check(fake)
    assert words in report
    assert f"click FAILED {field}: all-at-once" in report
    assert KEPT not in report


@pytest.mark.slow
async def test_an_earlier_edit_that_discord_keeps_is_reported(fake):
    versions = []

    def keep_the_second_edit(message):
        if is_round_card(message):
            versions.append(copy.deepcopy(message["components"]))
            message["components"] = versions[:3][-1]

    fake.on_message = keep_the_second_edit
    report = await check(fake)
    assert "Discord kept an earlier edit" in report
    assert KEPT not in report


@pytest.mark.slow
async def test_a_card_that_cannot_be_read_back_is_reported_with_the_code(fake):
    fake.fault = once("GET", "webhooks", (404, 10008))
    assert "click FAILED read (HTTP 404, code 10008): all-at-once" in await check(fake)


@pytest.mark.slow
@pytest.mark.parametrize("route", ["webhooks", "channels"])
async def test_a_429_that_discord_py_retries_is_reported(fake, route):
    fake.fault = once("PATCH", route, (429, 0))
    report = await check(fake)
    assert "slow down 1 time (429)" in report
    assert "429 x1" in report
    assert "FAILED" not in report


@pytest.mark.slow
async def test_a_429_of_another_check_is_not_counted(fake):
    limited, other = fake.channel(next(SERVERS)), fake.channel(next(SERVERS))
    fake.fault = once("PATCH", f"channels/{limited.id}", (429, 0))
    fake.delay = once("POST", f"channels/{other.id}", 1)
    first, second = [await fake.admin(channel, ANN, "check") for channel in (other, limited)]
    assert "429 x1" in await report_of(second)
    assert "never told me to slow down" in await report_of(first)


@pytest.mark.slow
async def test_the_slowest_answer_is_reported(fake):
    fake.delay = once("GET", "webhooks", 0.6)
    assert float(re.search(r"slowest: (\S+) s", await check(fake))[1]) >= 0.6


@pytest.mark.slow
async def test_a_second_check_in_the_channel_is_told_of_the_first(fake):
    channel = fake.channel(next(SERVERS))
    fake.delay = once("GET", "webhooks", 1)
    first = await fake.admin(channel, ANN, "check")
    await until(lambda: first.whispers)
    second = await fake.admin(channel, ANN, "check")
    assert "already checking" in messages.text((await until(lambda: second.whispers))[0])
    await report_of(first)


@pytest.mark.slow
async def test_a_delete_that_fails_once_is_retried(fake):
    channel = fake.commands_only(next(SERVERS))
    fake.fault = once("DELETE", "webhooks", "reset")
    assert "FAILED" not in await check(fake, channel)
    assert not channel.messages


@pytest.mark.slow
async def test_a_sample_that_cannot_be_deleted_is_reported(fake):
    fake.fault = lambda method, path: (403, 50013) if method == "DELETE" else None
    assert "Please delete it yourself" in await check(fake)


@pytest.mark.slow
async def test_a_user_install_gets_its_report_within_five_follow_ups(fake):
    report = await check(fake, fake.chat(ANN, next(SERVERS)))
    assert KEPT in report
    assert "Only my commands were added" in report
    assert not fake.calls["sixth follow-up"]


@pytest.mark.slow
async def test_the_block_holds_no_token_name_or_id_even_if_all_fails(fake):
    fake.fault = lambda method, path: (403, 50013) if method == "PATCH" else None
    block = (await check(fake)).split("```")[1]
    assert "code 50013" in block
    assert not re.search(rf"{TOKEN}|secret|player|server|games|4000|\d{{7}}|[<@#/]", block)


@pytest.mark.slow
async def test_it_keeps_within_the_rate_limits(tmp_path):
    async with FakeDiscord() as fake, Bot(fake, tmp_path, FARKLE_PACE="1"):
        fake.limited = True
        report = await check(fake)
    assert KEPT in report
    assert "FAILED" not in report
    assert not fake.calls["429"]


@pytest.mark.slow
async def test_a_stalled_call_does_not_hold_up_the_report_and_its_message_is_still_deleted(tmp_path):
    async with FakeDiscord() as fake, Bot(fake, tmp_path, ("-c", IMPATIENT)):
        channel = fake.commands_only(1)
        fake.delay = once("PATCH", "webhooks", 3)
        assert "the check ran out of time" in await check(fake, channel)
        assert channel.messages
        await until(lambda: not channel.messages)
