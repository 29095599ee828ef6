"""Shortcuts past discord.py's component objects, which would cost a third of a click, and past its `http_trace`.

They lean on what discord.py and aiohttp do not document. So pyproject.toml caps both versions, and
tests/chat/test_shortcuts.py compares each with the documented way.
"""

from collections.abc import Sequence
from typing import Any

import aiohttp
import discord
from discord import ui
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.chat.components import Part


class View(ui.LayoutView):
    """A view that only wraps plain component data, since discord.py accepts nothing but views."""

    timeout = None

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = list(parts)

    def to_components(self) -> list[Part]:
        return self._parts

    def has_components_v2(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False  # clicks come through the router

    def is_finished(self) -> bool:
        return True  # so that discord.py does not keep it


def skip_clicked_messages(client: discord.Client) -> None:
    """Patch the client so that it builds no Message object for a click.

    The message's id, flags and components are copied into `interaction.data` as plain data instead.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_lightly(payload: dict[str, Any]) -> None:
        payload = dict(payload)
        if message := payload.pop("message", None):
            clicked = {"message_id": message["id"], "flags": message.get("flags", 0), "parts": message["components"]}
            latest = {"last_message_id": (payload.get("channel") or {}).get("last_message_id")}
            payload["data"] = payload["data"] | clicked | latest
        parse(payload)

    parsers["INTERACTION_CREATE"] = parse_lightly


async def update_clicked_message(interaction: discord.Interaction, arguments: dict[str, Any]) -> None:
    """Do as `interaction.response.edit_message` does, without having Discord send the message back to be parsed."""
    kind = discord.InteractionResponseType.message_update
    body = interaction_message_response_params(type=kind.value, **arguments)
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = discord.http.Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(
        route, interaction._session, payload=body.payload, multipart=body.multipart, files=body.files
    )
    interaction.response._response_type = kind


async def follow_up(interaction: discord.Interaction, arguments: dict[str, Any]) -> tuple[int, bool]:
    """Do as `interaction.followup.send` does, but return only the new message's id, and whether it is ephemeral."""
    flags = discord.MessageFlags(suppress_notifications=arguments.pop("silent"))
    with discord.http.handle_message_parameters(flags=flags, **arguments) as body:
        message: Any = await async_context.get().execute_webhook(
            interaction.application_id,
            interaction.token,
            session=interaction._session,
            payload=body.payload,
            multipart=body.multipart,
            files=body.files,
            wait=True,
            with_components=True,
        )
    return int(message["id"]), bool(message.get("flags", 0) & discord.MessageFlags.ephemeral.flag)


def use_middlewares(client: discord.Client, *middlewares: aiohttp.ClientMiddlewareType) -> None:
    """Install aiohttp middlewares on a logged-in client. Using `http_trace` instead would cost 7% more a click."""
    if session := client.http._HTTPClient__session:  # type: ignore[attr-defined]  # SimCord has none
        session._middlewares = middlewares


def clicked_message(interaction: discord.Interaction) -> int:
    """Return the id of the message that was clicked, or 0 for a command."""
    data: Any = interaction.data or {}
    return int(data.get("message_id", 0))


def clicked_components(interaction: discord.Interaction) -> list[Part]:
    """Return the clicked message's components as Discord held them at that moment, or none for a command."""
    data: Any = interaction.data or {}
    parts: list[Part] = data.get("parts", [])
    return parts


def last_message(interaction: discord.Interaction) -> int:
    """Return the id of the channel's latest message at the time of a click, or 0 if Discord did not say."""
    data: Any = interaction.data or {}
    return int(data.get("last_message_id") or 0)


def clicked_privately(interaction: discord.Interaction) -> bool:
    """Return whether the clicked message is ephemeral."""
    data: Any = interaction.data or {}
    return bool(data.get("flags", 0) & discord.MessageFlags.ephemeral.flag)
