"""Logging that cannot leak a secret."""

import logging

import discord

from bot.host.redaction import redact
from bot.host.version import VERSION
from bot.settings import Settings


class _RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token
        self._first = True

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        """Format a record's message, with the bot's version in front of the first one only."""
        # The version is prefixed to the first record, so that a failed start still logs a single line.
        if self._first:
            self._first = False
            record.message = f"{VERSION}. {record.message}"
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        """Format a record, with the token and any other secrets redacted."""
        return redact(super().format(record).replace(self._token, "[hidden]"))


def configure(settings: Settings) -> None:
    """Log to stderr with secrets redacted: the bot's own loggers from INFO up, and libraries from WARNING up."""
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter(settings.token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # voice is optional, and the settings say so
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)  # the bot reads no messages
