"""Translating the commands once for all tests, since discord.py would spend half of each bot's start on it."""

import json

from discord import app_commands

_translate = app_commands.Group.get_translated_payload
_cache = {}


def install():
    app_commands.Group.get_translated_payload = _get_translated_payload


async def _get_translated_payload(group, tree, translator):
    """Stand in for discord.py's method. Other commands or other languages are translated afresh."""
    key = json.dumps(group.to_dict(tree)), type(translator), *vars(translator).values()
    if key not in _cache:
        _cache[key] = json.dumps(await _translate(group, tree, translator))
    return json.loads(_cache[key])
