"""The night's Discord event, from a real process that has only the permissions that its invite link asks for."""

from datetime import UTC, datetime

import pytest

from bot.chat import invite
from tests.support import messages
from tests.support.fake import CREATE_EVENTS
from tests.support.process import Bot, until

pytestmark = pytest.mark.slow
ANN = 11
INVITED = invite.PERMISSIONS.value
MANAGE_EVENTS = 1 << 33
LIST = "GET guilds/*/scheduled-events"
CREATE = "POST guilds/*/scheduled-events"


async def add_server(fake, permissions=INVITED):
    channel = fake.channel()
    await fake.add_bot_with(channel, permissions=permissions)
    return channel


async def night(fake, channel, **options):
    """Use /farkle-admin night, and return its answer."""
    interaction = await fake.admin(channel, ANN, "night", **options)
    return await until(lambda: "".join(map(messages.text, interaction.whispers)))


async def set_night(fake, channel):
    """Set a night for three days from now."""
    return await night(fake, channel, weekday=(datetime.now(UTC).weekday() + 3) % 7, time="20:00")


def fail_once(fake, fault):
    faults = [fault]
    fake.fault = lambda method, path: faults and (method, path[:6]) == ("POST", "guilds") and faults.pop()


async def test_the_invites_permissions_are_enough_to_make_move_and_delete_the_event(fake, tmp_path):
    channel = await add_server(fake)
    events = fake.events[channel.guild]
    async with Bot(fake, tmp_path):
        await set_night(fake, channel)
        (made,) = await until(lambda: list(events))
        await night(fake, channel, time="21:00")
        await until(lambda: "T21:00" in events[made]["scheduled_start_time"])
        await night(fake, channel, action="off")
        await until(lambda: not events)
    assert not [call for call in fake.calls if call.startswith("refused")]


async def test_manage_events_is_not_enough_so_nothing_is_asked_until_create_events_is_given(fake, tmp_path):
    channel = await add_server(fake, INVITED - CREATE_EVENTS + MANAGE_EVENTS)
    async with Bot(fake, tmp_path):
        assert "Create Events" in await set_night(fake, channel)
        await night(fake, channel)
        assert not fake.calls[LIST]
        await fake.grant(channel.guild, INVITED)
        await until(lambda: fake.events[channel.guild])
    assert fake.calls[CREATE] == 1


async def test_a_double_that_the_librarys_retry_made_is_deleted(fake, tmp_path):
    channel = await add_server(fake)
    fail_once(fake, "502")
    async with Bot(fake, tmp_path):
        await set_night(fake, channel)
        await until(lambda: fake.calls[CREATE] == 2 and fake.calls["DELETE guilds/*/scheduled-events/*"])
    assert len(fake.events[channel.guild]) == 1


async def test_an_event_that_a_killed_process_made_is_taken_over(fake, tmp_path):
    channel = await add_server(fake)
    fail_once(fake, "late")
    first = await Bot(fake, tmp_path).start()
    await set_night(fake, channel)
    made = await until(lambda: list(fake.events[channel.guild]))
    await first.kill()
    async with Bot(fake, tmp_path):
        await until(lambda: fake.calls["PATCH guilds/*/scheduled-events/*"])
    assert list(fake.events[channel.guild]) == made


async def test_no_event_is_asked_for_in_a_server_that_has_a_hundred(fake, tmp_path):
    channel = await add_server(fake)
    theirs = {"guild_id": str(channel.guild), "creator_id": str(ANN), "name": "Quiz", "status": 1, "entity_type": 2}
    theirs["scheduled_start_time"] = "2099-01-01T00:00:00+00:00"
    fake.events[channel.guild] = {str(number): theirs | {"id": str(number)} for number in range(100)}
    async with Bot(fake, tmp_path) as bot:
        await set_night(fake, channel)
        await until(lambda: "The night's event" in bot.output)
    assert not fake.calls[CREATE]
