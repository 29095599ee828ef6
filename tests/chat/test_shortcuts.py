"""The shortcuts past discord.py give what its documented ways would."""

import aiohttp
import discord
import simcord
from discord import ui
from discord.ext import commands

from bot.chat import components as c
from bot.chat.buttons import Button
from bot.chat.screen import Screen
from bot.chat.shortcuts import (
    clicked_message,
    follow_up,
    skip_clicked_messages,
    update_clicked_message,
    use_middlewares,
)
from tests.support.fake import TOKEN, FakeDiscord

DIE = "<:die_1:1585992690187632819>"


class Thing(Button, frozen=True):
    ID = "thing:{number}"
    number: int


ONE_BUTTON = Screen([c.card(0, c.row(c.button("1", Thing(1))))], ping=[1], silent=True)


def screen():
    buttons = c.row(c.button("1", Thing(1), c.Style.SUCCESS, DIE), c.button("Go", Thing(2), emoji="🔁", enabled=False))
    menus = c.menu(Thing(3), "Pick", {"a": "A", "b": "B"}, "b"), c.channel_menu(Thing(4), "Where", [0], [9], 25)
    card = c.card(c.RED, f"text {DIE}", c.separator(), buttons, *menus, c.picture("a.png", "alt"))
    return Screen([card], files={"a.png": b"png"})


def documented():
    options = [discord.SelectOption(label="A", value="a"), discord.SelectOption(label="B", value="b", default=True)]
    where = {"channel_types": [discord.ChannelType.text], "min_values": 0, "max_values": 25}
    card = ui.Container(
        ui.TextDisplay(f"text {DIE}"),
        ui.Separator(),
        ui.ActionRow(
            ui.Button(label="1", custom_id="thing:1", style=discord.ButtonStyle.success, emoji=DIE),
            ui.Button(label="Go", custom_id="thing:2", emoji="🔁", disabled=True),
        ),
        ui.ActionRow(ui.Select(custom_id="thing:3", placeholder="Pick", options=options, required=False)),
        ui.ActionRow(
            ui.ChannelSelect(custom_id="thing:4", placeholder="Where", default_values=[discord.Object(9)], **where)
        ),
        ui.MediaGallery(discord.MediaGalleryItem("attachment://a.png", description="alt")),
        accent_colour=c.RED,
    )
    return ui.LayoutView(timeout=None).add_item(card)


async def test_a_message_is_the_same_as_one_sent_the_documented_way(club):
    channel = club.bot.get_channel(club.channel.id)
    sent = []
    for view in (screen().to_send()["view"], documented()):
        message = await channel.send(view=view, files=screen().to_send()["files"])
        parts = message.components[0].to_dict()["components"]
        sent.append(
            (message.flags.value, message.components[0].accent_colour, parts[:-1], parts[-1]["items"][0]["description"])
        )
    assert sent[0] == sent[1]
    assert len(club.bot.persistent_views) == 1  # the documented one


def test_the_plain_form_has_no_picture_and_no_emoji_of_ours():
    plain = screen().plain({"die_1": "1️⃣"})
    assert not plain.files
    assert not any(word in str(plain.cards) for word in ("die_1", "attachment"))
    assert str(plain.cards).count("1️⃣") == 2


async def test_the_clicked_messages_id_is_the_one_that_a_plain_client_sees():
    seen = []
    for shortcut in (False, True):
        client = commands.Bot("!", intents=discord.Intents(guilds=True))
        if shortcut:
            skip_clicked_messages(client)

        @client.event
        async def on_interaction(interaction, shortcut=shortcut):
            seen.append(clicked_message(interaction) if shortcut else interaction.message.id)
            await interaction.response.defer()

        async with simcord.run(client) as env:
            guild = env.create_guild()
            channel = guild.create_text_channel("a")
            member = guild.add_member(env.create_user("Ann"))
            await env.settle()
            message = await client.get_channel(channel.id).send(
                **Screen([c.card(0, c.row(c.button("1", Thing(1))))]).to_send()
            )
            await member.click(message, custom_id="thing:1")
            assert seen.pop() == message.id


async def requests_for(*ways):
    """Answer one click in each of these ways, and return the body of the last request that each made."""
    client = commands.Bot("!", intents=discord.Intents(guilds=True))
    waiting = list(ways)
    bodies = []

    @client.event
    async def on_interaction(interaction):
        await waiting.pop(0)(interaction)

    async with simcord.run(client) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("a")
        member = guild.add_member(env.create_user("Ann"))
        await env.settle()
        message = await client.get_channel(channel.id).send(**ONE_BUTTON.to_send())
        for _ in ways:
            await member.click(message, custom_id="thing:1")
            bodies.append(env.http_requests[-1].json)
    return bodies


async def test_an_update_of_the_clicked_message_sends_what_the_documented_way_does():
    async def ours(interaction):
        await update_clicked_message(interaction, ONE_BUTTON.to_edit())
        assert interaction.response.is_done()

    documented, shortcut = await requests_for(lambda each: each.response.edit_message(**ONE_BUTTON.to_edit()), ours)
    assert shortcut == documented


async def test_a_follow_up_sends_what_the_documented_way_does():
    async def documented_way(interaction):
        await interaction.response.defer()
        await interaction.followup.send(**ONE_BUTTON.to_send(), wait=True)

    async def ours(interaction):
        await interaction.response.defer()
        message, is_private = await follow_up(interaction, ONE_BUTTON.to_send())
        assert message > interaction.id
        assert not is_private

    documented, shortcut = await requests_for(documented_way, ours)
    assert shortcut == documented


async def test_a_middleware_sees_the_calls_that_http_trace_does(monkeypatch):
    traced = []
    passed = []

    async def on_start(_session, _context, call):
        traced.append(call.url)

    async def middleware(request, send):
        passed.append(request.url)
        return await send(request)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(on_start)
    async with FakeDiscord() as fake, discord.Client(intents=discord.Intents.none(), http_trace=trace) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", fake.environment["DISCORD_API_URL"])
        await client.login(TOKEN)
        traced.clear()
        use_middlewares(client, middleware)
        await client.fetch_application_emojis()
    assert len(passed) == 1
    assert passed == traced
