"""Servers' settings."""

import logging

import msgspec

from bot.game.refusals import Refusal
from bot.store import games
from bot.store.database import Database, Statement, statement
from bot.table.server import Server

log = logging.getLogger(__name__)


class DamagedSettings(Refusal):
    """A server's stored settings cannot be decoded."""


async def load(database: Database, guild: int) -> Server:
    """Return a server's settings, or the defaults if it has none. Raise DamagedSettings if they cannot be decoded."""
    rows = await database.fetch("SELECT settings FROM servers WHERE guild_id = ?1", guild)
    try:
        return msgspec.json.decode(rows[0][0], type=Server) if rows else Server()
    except (msgspec.DecodeError, TypeError):
        log.warning("The stored settings of server %d are damaged: /farkle-admin settings resets them.", guild)
        raise DamagedSettings from None


def save(guild: int, server: Server) -> Statement:
    sql = "INSERT INTO servers VALUES (?1, ?2, NULL) ON CONFLICT (guild_id) DO UPDATE SET settings = ?2"
    return statement(sql, guild, games.encode(server))


def register(guild: int) -> Statement:
    """Build the statement that records that the bot is in a server, which cancels the deletion of its data."""
    return statement(
        "INSERT INTO servers VALUES (?1, '{}', NULL) ON CONFLICT (guild_id) DO UPDATE SET removed = NULL", guild
    )
