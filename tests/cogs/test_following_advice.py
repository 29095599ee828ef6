"""Whatever the bot tells someone to do next works when they do it."""

import re

import discord
import pytest

from tests.support import messages
from tests.support.club import payload, said, whispered

STATES = {}


def state(make):
    STATES[make.__name__] = make
    return make


async def only_in(club, *channels):
    panel = (await club.admin("settings")).response.message
    await club.pick(club.mod, panel, list(channels))


# Each state gives the person, and the answer that they got.


@state
async def no_game(club):
    return club.alice, await club.slash(club.alice, "join")


@state
async def a_guest_ends_the_lobby(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    return club.bob, await club.slash(club.bob, "end")


@state
async def a_stranger_starts_beside_a_lobby(club):
    await club.slash(club.alice, "start")
    return club.bob, await club.slash(club.bob, "start")


@state
async def the_host_presses_rematch_twice(club):
    await club.start(club.alice)
    await club.slash(club.alice, "end")
    result = club.board
    await club.press(club.alice, "Rematch", result)
    again = await club.press(club.alice, "Rematch", result)
    assert "afresh" not in whispered(again)
    return club.alice, again


@state
async def a_player_starts_beside_their_game(club):
    await club.start(club.alice, club.bob)
    return club.bob, await club.slash(club.bob, "start")


@state
async def a_bystander_presses_start(club):
    await club.slash(club.alice, "start")
    return club.bob, await club.press(club.bob, "Start")


@state
async def an_onlooker_rolls(club):
    await club.start(club.alice, club.bob)
    return club.cleo, await club.press(club.cleo, "Roll")


@state
async def too_late_to_join(club):
    await club.start(club.alice, club.bob, rules="quick")
    await club.turn(club.alice, "111555")
    return club.cleo, await club.slash(club.cleo, "join")


@state
async def a_leaver_comes_back(club):
    await club.start(club.alice, club.bob, club.cleo)
    await club.confirm(club.cleo, "leave")
    return club.cleo, await club.slash(club.cleo, "join")


@state
async def kicked_from_the_lobby(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    await club.slash(club.alice, "kick", player=club.bob)
    return club.bob, await club.press(club.bob, "Join")


@state
async def practice_holds_the_only_channel(club):
    await only_in(club, club.channel)
    await club.start(club.alice)
    return club.bob, await club.slash(club.bob, "join")


@state
async def practice_holds_one_of_two_channels(club):
    await only_in(club, club.channel, club.guild.create_text_channel("more"))
    await club.start(club.alice)
    return club.bob, await club.slash(club.bob, "join")


@state
async def the_wrong_channel_and_a_deleted_one(club):
    gone, kept = map(club.guild.create_text_channel, ("gone", "kept"))
    await only_in(club, gone, kept)
    await club.bot.get_channel(gone.id).delete()
    await club.env.settle()
    told = await club.slash(club.alice, "start")
    assert str(gone.id) not in whispered(told)
    return club.alice, told


@state
async def joining_from_outside_the_thread(club):
    await club.admin("settings", threads=True)
    await club.slash(club.alice, "start")
    return club.bob, await club.slash(club.bob, "join")


@state
async def the_board_from_outside_the_thread(club):
    await club.admin("settings", threads=True)
    await club.slash(club.alice, "start")
    return club.alice, await club.slash(club.alice, "board")


@state
async def shut_out_of_a_thread_of_the_only_channel(club):
    await only_in(club, club.channel)
    await club.admin("settings", threads=True)
    await club.slash(club.alice, "start")
    (club.channel,) = club.channel.threads
    await club.press(club.alice, "Start")
    return club.bob, await club.slash(club.bob, "join")


async def seated(club, member):
    table = await club.table()
    return bool(table) and member.id in table.seated


async def follow(club, member, advice, places):
    """Do what one sentence says, where it says, and check that it had the effect that it promised."""
    if linked := re.search(r"<#(\d+)>", advice):
        club.channel = places[int(linked[1])]
    elif "another channel" in advice:
        club.channel = club.guild.create_text_channel("another")
    elif "Make a thread" in advice:
        await club.bot.get_channel(club.channel.id).create_thread(name="mine", type=discord.ChannelType.public_thread)
        await club.env.settle()
        club.channel = club.channel.threads[-1]
    command = re.search(r"/farkle (\w+)|Games on this server (start)", advice)
    if command:
        name = command[1] or command[2]
        threads = len(club.channel.threads)
        assert not whispered(await club.slash(member, name))
        if len(club.channel.threads) > threads:
            club.channel = club.channel.threads[-1]
        assert await seated(club, member) == (name != "leave")
    else:
        assert await seated(club, member)


async def press(club, member, card, label):
    """Press a button that came with the advice, and check that it did what its label says."""
    before = club.board.id
    await club.press(member, label, card)
    if label == "Leave":
        await club.press(member, label, card)
    if label == "Start":
        assert (await club.table()).game
    if label.startswith("Show the"):
        assert club.board.id > before
    assert await seated(club, member) == (label != "Leave")


@pytest.mark.parametrize("name", STATES)
async def test_following_the_advice_works(club, name):
    member, answer = await STATES[name](club)
    here = club.channel
    channels = list(club.guild.channels.values())
    places = {place.id: place for channel in channels for place in (channel, *channel.threads)}
    sentences = re.split(r"(?<=\.) |\n", whispered(answer))
    advice = [sentence for sentence in sentences if re.search(r"/farkle|<#", sentence)]
    assert "https://" not in whispered(answer)
    if not advice:
        card = next(each for each in (*answer.followups, answer.response) if each and each.ephemeral)
        await press(club, member, card, messages.buttons(payload(card))[0]["label"])
    for sentence in advice:
        club.channel = here
        await follow(club, member, sentence, places)


async def test_a_seated_player_is_not_told_to_join(club):
    await club.slash(club.alice, "start")
    await club.press(club.bob, "Join")
    for told in (whispered(await club.slash(club.bob, "start")), whispered(await club.press(club.bob, "Add computer"))):
        assert "You have a seat" in told
        assert "join" not in told.lower()


async def test_games_start_anywhere_once_their_only_channel_is_deleted(club):
    gone = club.guild.create_text_channel("gone")
    await only_in(club, gone)
    assert f"<#{gone.id}>" in said(await club.slash(club.alice, "start"))
    await club.bot.get_channel(gone.id).delete()
    await club.env.settle()
    await club.slash(club.alice, "start")
    assert await seated(club, club.alice)


async def test_advice_to_leave_says_what_it_costs(club):
    await club.start(club.alice, club.bob)
    assert "counts as a loss and lowers your rating" in whispered(await club.slash(club.bob, "end"))
