"""The application's own emojis, which are uploaded once."""

import asyncio
from collections.abc import Callable, Mapping

import discord


async def upload(client: discord.Client, pictures: Mapping[str, Callable[[], bytes]], markup: dict[str, str]) -> None:
    """Upload the emojis that the application lacks, and add each emoji's markup to `markup` as it becomes usable."""

    async def fetch_existing() -> set[str]:
        """Add the emojis that Discord already has to `markup`, and return their names."""
        found = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis() if emoji.name in pictures}
        markup.update(found)
        return set(found)

    uploaded = await fetch_existing()
    for name, draw in pictures.items():
        if name in uploaded:
            continue
        image = await asyncio.to_thread(draw)  # games may be under way
        try:
            markup[name] = str(await client.create_application_emoji(name=name, image=image))
        except discord.HTTPException as error:
            # Another process may have taken the name while this one waited out a rate limit.
            if error.status != 400 or name not in (uploaded := await fetch_existing()):
                raise
