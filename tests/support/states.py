"""Values for testing the presenter's pure functions."""

from msgspec.structs import replace

from bot.delivery.desired import DesiredMessage
from bot.delivery.states import Backlog, Call, Sending
from bot.table.table import Venue

HERE = Venue(guild=1, channel=10)
CLICKS_ONLY = replace(HERE, reach="clicks")
PRIVATE = replace(HERE, reach="private")
NOW = 1000.5
OLD = Backlog(7, since=900)  # owed an edit
NEW = Backlog(since=900)  # owed a first post
MOVING = Backlog(7, since=900, repost_reason="requested")


def desired(life="live", key="board", to=HERE, version="v2", **details):
    return DesiredMessage(key, to, render=object(), life=life, version=version, **details)


def sending(backlog, route="reply", version="v2", kind=Sending):
    verb = "edit" if backlog.message and not backlog.repost_reason else "post"
    return kind(backlog, Call(1, verb, route, 999), version)
