"""Keeping one scheduled event of the bot's own in a server."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

import discord

from bot.chat.time import now

MAX_EVENTS = 100  # Discord's limit for a server's events that have not ended


class Listing(NamedTuple):
    """What an event shows. Its times are Unix seconds."""

    name: str
    description: str
    location: str
    starts: int
    ends: int


class NoRoom(Exception):
    """The server has as many events as Discord allows."""


def may_create(guild: discord.Guild) -> bool:
    """Return whether the bot's roles let it create events in a server, and change or delete its own."""
    return bool(guild.me and guild.me.guild_permissions.create_events)


class OwnEvents:
    """The events that the bot has made in one server, as Discord listed them, without those that have ended."""

    def __init__(self, guild: discord.Guild, listed: list[discord.ScheduledEvent]) -> None:
        live = [each for each in listed if each.status in (discord.EventStatus.scheduled, discord.EventStatus.active)]
        own = [each for each in live if each.creator_id == guild.me.id]
        self._guild = guild
        # Discord ends an event itself when its time is up, but perhaps a moment later.
        self._events = [each for each in own if each.end_time and each.end_time.timestamp() > now()]
        self._has_room = len(live) - len(self._events) < MAX_EVENTS

    @classmethod
    async def fetch(cls, guild: discord.Guild) -> "OwnEvents":
        return cls(guild, await guild.fetch_scheduled_events(with_counts=False))

    @property
    def is_empty(self) -> bool:
        return not self._events

    async def delete(self, *, but: discord.ScheduledEvent | None = None) -> None:
        """Delete all of these events, except for the one given as `but`."""
        for event in self._events:
            if event != but:
                await event.delete()

    async def replace_with(self, listing: Listing) -> None:
        """Leave exactly one event, which shows `listing`, or raise NoRoom.

        One that has not begun is edited, so that those who are interested in it stay so.
        """
        waiting = next((each for each in self._events if each.status is discord.EventStatus.scheduled), None)
        await self.delete(but=waiting)
        if waiting:
            await waiting.edit(**_fields(listing))
            return
        if not self._has_room:
            raise NoRoom
        created = await self._guild.create_scheduled_event(
            privacy_level=discord.PrivacyLevel.guild_only, **_fields(listing)
        )
        # discord.py retries a 5xx, and an event has no nonce, so that one call may have made several.
        await (await self.fetch(self._guild)).delete(but=created)


def _fields(listing: Listing) -> dict[str, Any]:
    """Return a listing as discord.py's arguments for an external event, which starts and ends by itself."""
    return {
        "entity_type": discord.EntityType.external,
        "name": listing.name,
        "description": listing.description,
        "location": listing.location,
        "start_time": datetime.fromtimestamp(listing.starts, UTC),
        "end_time": datetime.fromtimestamp(listing.ends, UTC),
    }
