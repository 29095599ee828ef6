"""The loopback fake refuses what Discord refuses. If it did not, the tests that use it would prove too little."""

import os
import time

import aiohttp
import pytest

from tests.support import messages
from tests.support.fake import APPLICATION, EVERYTHING, READ_HISTORY, SEND, TOKEN, TOKEN_LIFE, FakeDiscord
from tests.support.messages import EPHEMERAL, V2

ANN = 11
BEN = 12


def button(custom_id, **details):
    return {"type": 2, "style": 1, "label": "Go", "custom_id": custom_id} | details


def card(*controls, flags=0):
    return {"flags": V2 | flags, "components": [{"type": 17, "components": [{"type": 1, "components": controls}]}]}


class Client:
    """Calls the fake as a bot would, and returns each answer's JSON."""

    def __init__(self, fake, session):
        self.fake = fake
        self.channel = fake.channel()
        self._session = session

    async def call(self, method, path, body=None):
        headers = {"Authorization": f"Bot {TOKEN}"} if path.startswith("channels") else {}
        url = f"{self.fake.environment['DISCORD_API_URL']}/{path}"
        async with self._session.request(method, url, json=body, headers=headers) as response:
            return await response.json()

    async def post(self, body):
        return await self.call("POST", f"channels/{self.channel.id}/messages", body)

    async def edit(self, message, body):
        return await self.call("PATCH", f"channels/{self.channel.id}/messages/{message['id']}", body)

    async def command(self):
        return await self.fake.slash(self.channel, ANN, "start")

    async def answer(self, kind, data=None):
        number = list(self.fake.interactions)[-1]
        return await self.call(
            "POST", f"interactions/{number}/secret{number}/callback?with_response=1", {"type": kind, "data": data}
        )

    async def by_token(self, method, rest="", body=None):
        return await self.call(method, f"webhooks/{APPLICATION}/secret{list(self.fake.interactions)[-1]}{rest}", body)


@pytest.fixture
async def client():
    async with FakeDiscord() as fake, aiohttp.ClientSession() as session:
        yield Client(fake, session)


@pytest.mark.parametrize(("now", "reason"), [(button("b"), "id gone"), (button("a", disabled=True), "disabled")])
async def test_a_press_is_checked_against_the_message_as_it_now_stands(client, now, reason):
    seen = await client.post(card(button("a")))
    await client.edit(seen, card(now))
    assert (await client.fake.click(ANN, seen, button("a"))).dropped
    assert client.fake.dropped == {reason: 1}
    assert not client.fake.interactions


async def test_a_press_carries_the_stored_message_and_not_the_one_that_was_seen(client):
    seen = await client.post(card(button("a")))
    await client.edit(seen, card(button("a"), button("b")))
    assert messages.by_id((await client.fake.click(ANN, seen, button("a"))).original, "b")


async def test_a_press_takes_its_lag_to_arrive(client):
    seen = await client.post(card(button("a")))
    began = time.perf_counter()
    assert (await client.fake.click(ANN, seen, button("a"))).sent - began >= client.fake.lag / 2


async def test_nobody_presses_another_persons_private_message(client):
    command = await client.command()
    await client.answer(4, card(button("a"), flags=EPHEMERAL))
    assert (await client.fake.click(BEN, command.original, button("a"))).dropped
    assert not (await client.fake.click(ANN, command.original, button("a"))).dropped


async def test_a_menu_sends_the_same_pick_again_only_after_an_edit(client):
    menu = {"type": 3, "custom_id": "m", "options": [{"label": "One", "value": "1"}]}
    seen = await client.post(card(menu))
    assert [(await client.fake.click(ANN, seen, menu, "1")).dropped for _ in range(2)] == [False, True]
    await client.edit(seen, card(menu))
    assert not (await client.fake.click(ANN, seen, menu, "1")).dropped


async def test_a_crowded_machine_has_longer_for_a_first_answer(client, monkeypatch):
    monkeypatch.setattr("psutil.getloadavg", lambda: (20 * os.cpu_count(), 0, 0))
    (interaction := await client.command()).sent -= 3
    await client.answer(4, {"content": "late"})
    assert interaction.answered.is_set()


async def test_a_first_answer_is_due_in_three_seconds(client, monkeypatch):
    monkeypatch.setattr("psutil.getloadavg", lambda: (0, 0, 0))
    (await client.command()).sent -= 3
    assert (await client.answer(4, {"content": "late"}))["code"] == 10062
    assert (await client.by_token("POST", body={"content": "later"}))["code"] == 10015


async def test_a_token_lasts_15_minutes(client):
    command = await client.command()
    await client.answer(4, {"content": "first"})
    command.sent -= TOKEN_LIFE
    assert (await client.by_token("PATCH", "/messages/@original", {"content": "late"}))["code"] == 50027


async def test_a_token_reaches_only_its_own_messages(client):
    other = await client.post({"content": "other"})
    await client.command()
    await client.answer(4, {"content": "first"})
    assert (await client.by_token("PATCH", f"/messages/{other['id']}", {"content": "mine"}))["code"] == 10008


async def test_a_token_makes_five_calls_in_two_seconds(client):
    await client.command()
    await client.answer(4, {"content": "first"})
    client.fake._recent[f"secret{list(client.fake.interactions)[-1]}"].extend([time.monotonic() + 60] * 5)
    assert (await client.by_token("GET", "/messages/@original"))["retry_after"] > 0


async def test_a_command_has_no_message_to_update(client):
    await client.command()
    assert (await client.answer(7, {"content": "edit"}))["code"] == 50035


async def test_the_first_follow_up_replaces_a_private_placeholder_and_stays_private(client):
    command = await client.command()
    await client.answer(5, {"flags": EPHEMERAL})
    await client.by_token("POST", body={"content": "for all"})
    assert [each["content"] for each in command.whispers] == ["for all"]
    assert not client.channel.messages


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (card(button("a"), button("a")), 50035),
        (card(*map(button, "abcdef")), 50035),
        (card(button("a", emoji={"name": "⚀"})), 50035),
        (card(button("a")) | {"content": "both"}, 50035),
        (card(button("a")) | {"flags": 0}, 50035),
        ({"flags": V2, "components": [{"type": 12, "items": [{"media": {"url": "attachment://no.png"}}]}]}, 50035),
        (card(button("a")) | {"embeds": [{"title": "both"}]}, 50035),
        ({"flags": V2, "components": [{"type": 17, "components": card(button("a"))["components"]}]}, 50035),
        (card(button("a"), {"type": 8, "custom_id": "m"}), 50035),
        (card({"type": 3, "custom_id": "m", "options": []}), 50035),
        ({"content": "hi", "allowed_mentions": {"parse": ["users"], "users": [ANN]}}, 50035),
        ({"content": ""}, 50006),
    ],
)
async def test_a_message_past_discords_limits_is_refused(client, body, code):
    assert (await client.post(body))["code"] == code
    assert not client.channel.messages


async def test_a_message_never_leaves_components_v2(client):
    assert (await client.edit(await client.post(card(button("a"))), {"content": "plain"}))["code"] == 50035


async def test_an_archived_thread_takes_no_edit_until_a_message_brings_it_back(client):
    old = await client.post({"content": "old"})
    client.channel.archived = True
    assert (await client.edit(old, {"content": "edited"}))["code"] == 50083
    await client.post({"content": "new"})
    assert (await client.edit(old, {"content": "edited"}))["content"] == "edited"


async def test_a_locked_thread_takes_nothing(client):
    client.channel.locked = True
    assert (await client.post({"content": "new"}))["code"] == 160005


async def test_the_bots_own_calls_are_held_to_its_permissions(client):
    await client.post({"content": "first"})
    client.channel.permissions = str(int(EVERYTHING) - SEND - READ_HISTORY)
    assert (await client.post({"content": "second"}))["code"] == 50013
    assert await client.call("GET", f"channels/{client.channel.id}/messages") == []
