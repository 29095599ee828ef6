"""All the ways in which a call to Discord fails. Transport errors are not HTTPExceptions."""

import aiohttp
import discord


class MadePrivate(Exception):
    """Discord took a message that was meant for everyone, and showed it only to the person who was being answered."""


FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, MadePrivate)
