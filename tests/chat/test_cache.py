"""What is kept of a server."""

from bot.chat import access
from bot.chat.cache import trim_guild
from tests.support.fake import SEND, VIEW

ME = 7


def test_only_the_overwrites_that_can_apply_to_the_bot_or_that_hide_a_channel_are_kept():
    overwrites = [
        {"id": "1", "type": 0, "deny": "0"},
        {"id": str(ME), "type": 1, "deny": "0"},
        {"id": "8", "type": 1, "deny": str(VIEW)},
        {"id": "9", "type": 1, "deny": str(SEND)},
    ]
    server = {"channels": [{"id": "2", "type": 0, "topic": "Long", "permission_overwrites": overwrites}]}
    assert trim_guild(server, ME)["channels"] == [
        {"id": "2", "type": 0, "name": "", "permission_overwrites": overwrites[:3]}
    ]


def test_a_server_that_is_unavailable_is_given_nothing():
    assert trim_guild({"id": "1", "unavailable": True}, ME) == {"id": "1", "unavailable": True}


async def test_a_change_to_one_channel_leaves_those_that_were_alike(club):
    other = club.guild.create_text_channel("other")
    await club.restart()
    server = club.bot.get_guild(club.guild.id)
    await server.get_channel(other.id).set_permissions(server.default_role, send_messages=False)
    await club.env.settle()
    assert [access.can_post(club.bot, server.id, each.id) for each in (club.channel, other)] == [True, False]
