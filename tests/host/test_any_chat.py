"""The commands added to one person's account, in chats that the bot's own token cannot reach."""

import asyncio
import re

import pytest

from tests.host.test_run import command
from tests.support import load, messages
from tests.support.players import Pair, Racer, open_race
from tests.support.process import Bot, until

pytestmark = pytest.mark.slow

ANN = 11
BEN = 12
CY = 13


@pytest.fixture
async def bot(fake, tmp_path):
    fake.application["integration_types_config"] = {"0": {}, "1": {}}
    async with Bot(fake, tmp_path) as bot, load.timeout(120):
        yield bot
    assert not [call for call in fake.calls if "channels" in call or "sixth" in call]
    assert "Traceback" not in bot.output


def friends(fake, guild=0):
    pair = Pair(fake)
    pair.channel = fake.chat(ANN, guild)
    pair.host = ANN
    pair.guest = BEN
    return pair


async def told(interaction):
    return messages.text((await until(lambda: interaction.whispers))[-1])


async def shown(fake, channel, *arguments, **options):
    interaction = await fake.slash(channel, ANN, *arguments, **options)
    return messages.text(await until(lambda: interaction.original))


@pytest.mark.parametrize("guild", [0, 5], ids=["group DM", "server without the bot"])
async def test_three_people_play_through_a_restart_and_have_a_leaderboard_of_their_own(fake, bot, guild):
    await (pair := friends(fake, guild)).open(rules="quick", target=1000)
    for who in (BEN, CY):
        await pair.press(who, "Join")
    for _ in range(4):
        await pair.step()
    await bot.kill()
    await bot.start()
    await pair.finish()
    assert not pair.rescues
    assert "player13" in await shown(fake, pair.channel, "leaderboard")
    assert "Nobody is here yet" in await shown(fake, fake.chat(ANN), "leaderboard")


async def test_nine_computers_turns_are_told_in_one_message(fake, bot):
    await (pair := friends(fake)).begin(rules="quick", target=4000, computers=9)
    await bot.kill()
    await bot.start()
    await pair.finish()
    assert any(
        len(re.findall("banked|FAARKLE", messages.text(message))) >= 9 for message in pair.channel.messages.values()
    )
    assert max(interaction.follow_ups for interaction in fake.interactions.values()) <= 3


async def test_a_races_card_catches_up_and_its_result_comes_with_the_next_click(fake, bot):
    card = await open_race(fake, channel := fake.chat(ANN), ANN, turns=1)
    await Racer(fake, card, BEN).finish()
    await (last := Racer(fake, card, CY)).step()
    await until(lambda: "**player12**" in messages.text(card))
    asked = await fake.click(ANN, card, messages.find(card, "Finish"))
    await until(lambda: asked.whispers)
    await fake.click(ANN, asked.whispers[0], messages.buttons(asked.whispers[0])[0])
    await until(lambda: "No new entries" in messages.text(card))
    await bot.kill()
    await bot.start()
    await last.finish()
    while len(channel.messages) == 1:
        await fake.click(BEN, card, messages.find(card, "Play"))
        await asyncio.sleep(0.5)
    assert ["the result" in messages.text(message) for message in channel.messages.values()] == [False, True]


async def test_the_last_entrants_last_click_posts_a_races_result(fake, bot):
    card = await open_race(fake, channel := fake.chat(ANN), ANN, turns=1)
    await (last := Racer(fake, card, BEN)).step()
    asked = await fake.click(ANN, card, messages.find(card, "Finish"))
    await until(lambda: asked.whispers)
    await fake.click(ANN, asked.whispers[0], messages.buttons(asked.whispers[0])[0])
    await until(lambda: "No new entries" in messages.text(card))
    await last.finish()
    await until(lambda: len(channel.messages) > 1)
    assert ["the result" in messages.text(message) for message in channel.messages.values()] == [False, True]


async def test_each_chat_has_its_own_daily(fake, bot):
    seals = set()
    for channel in (same := fake.chat(ANN), same, fake.chat(ANN)):
        seals.add((await told(await fake.slash(channel, ANN, "daily"))).split("fingerprint")[1])
    assert len(seals) == 2


async def test_where_every_reply_would_be_private_it_says_why_and_offers_a_game_for_one(fake, bot):
    (channel := fake.chat(ANN, guild=5)).member_permissions = 3072
    assert "Use External Apps" in await told(await fake.slash(channel, ANN, "race"))
    started = await fake.slash(channel, ANN, "start", rules="quick", target=500, computers=1)
    lobby, why = await until(lambda: len(started.whispers) == 2 and started.whispers)
    assert "/farkle daily" in messages.text(why)
    assert messages.find(lobby, "Join") is None
    await fake.click(ANN, lobby, messages.find(lobby, "Start"))
    await until(lambda: messages.find(lobby, "Roll") or messages.find(lobby, "Rematch"))
    (racer := Racer(fake, None, ANN)).board = lobby
    await racer.finish()
    assert "### 🏆" in messages.text(lobby)
    assert channel.messages == {}


async def test_both_links_are_printed_and_only_farkle_is_offered_to_people(fake, bot, tmp_path):
    assert bot.output.count("oauth2/authorize") == 2
    offered = {each["name"]: (each["integration_types"], each["contexts"]) for each in fake.commands[()]}
    assert offered == {"farkle": ([0, 1], [0, 1, 2]), "farkle-admin": ([0], [0])}
    assert "ok    People can add" in (await command(fake, tmp_path, "doctor"))[1]
    del fake.application["integration_types_config"]
    assert "tick User Install" in (await command(fake, tmp_path, "doctor"))[1]
    await bot.stop()
    await bot.start()
    assert fake.commands[()][0]["integration_types"] == [0]


async def private(fake, who, message, label):
    click = await fake.click(who, message, messages.find(message, label))
    return (await until(lambda: click.whispers))[-1]


async def test_options_change_the_lobby_and_the_next_lobby_keeps_those_rules(fake, bot):
    await (pair := friends(fake)).open()
    options = await private(fake, ANN, pair.board, "Options")
    await fake.click(ANN, options, messages.menus(options)[0], "tavern")
    await until(lambda: "Rules: Tavern" in pair.text)
    assert len(pair.channel.messages) == 1
    await pair.press(ANN, "Start")
    await pair.after(fake.slash(pair.channel, ANN, "end"))
    await until(lambda: pair.button("Rematch"))
    await pair.open()
    assert "Rules: Tavern" in pair.text


async def test_a_break_is_taken_and_resumed_by_clicks_alone_across_a_restart(fake, bot):
    await (pair := friends(fake)).begin(rules="quick", target=1000)
    more = await private(fake, BEN, pair.board, "More")
    await fake.click(BEN, more, messages.find(more, "Take a break"))
    await until(lambda: pair.button("Agree"))
    await pair.press(ANN, "Agree")
    await until(lambda: "On a break" in pair.text)
    await bot.kill()
    await bot.start()
    options = await private(fake, ANN, pair.board, "Options")
    await fake.click(ANN, options, messages.menus(options)[0], "day")
    await until(lambda: "24 hours a turn" in pair.text)
    await pair.press(ANN, "Resume")
    await until(lambda: any(f"<@{BEN}>, shall we" in messages.text(each) for each in pair.channel.messages.values()))
    await pair.press(BEN, "Resume")
    await until(lambda: pair.button("Roll"))
    await pair.finish()
    assert not pair.rescues


async def test_a_private_game_takes_a_break_and_is_resumed_from_the_list(fake, bot):
    (channel := fake.chat(ANN, guild=5)).member_permissions = 3072
    started = await fake.slash(channel, ANN, "start", rules="quick", target=500)
    lobby, _ = await until(lambda: len(started.whispers) == 2 and started.whispers)
    await fake.click(ANN, lobby, messages.find(lobby, "Start"))
    await until(lambda: messages.find(lobby, "Roll"))
    assert "on a break" in await told(await fake.slash(channel, ANN, "break"))
    listed = await fake.slash(channel, ANN, "games")
    (racer := Racer(fake, None, ANN)).board = await private(
        fake, ANN, (await until(lambda: listed.whispers))[0], "Resume"
    )
    await racer.finish()
    assert "Practice done" in messages.text(racer.board)
