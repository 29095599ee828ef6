"""One message, as plain data."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, TypeVar

import discord

from bot.chat.components import CUSTOM_EMOJI, GALLERY, Part
from bot.chat.failures import MadePrivate
from bot.chat.shortcuts import View

T = TypeVar("T")
_INVALID_FORM_BODY = 50035  # the error code for a rejected emoji, among other things
_NO_PICTURES = {50013, 40005}  # not allowed, or too large


@dataclass(frozen=True)
class Screen:
    """The content of one message: either cards or plain text, with its files and mentions."""

    cards: Sequence[Part] = ()
    text: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)
    ping: Sequence[int] = ()
    ping_roles: Sequence[int] = ()
    silent: bool = False
    spoken: bool = False

    def to_edit(self) -> dict[str, Any]:
        """Return discord.py's keyword arguments for an edit.

        Call it for each retry, since a file can be read only once.
        """
        users = [discord.Object(user) for user in self.ping]
        roles = [discord.Object(role) for role in self.ping_roles]
        mentions = discord.AllowedMentions(
            everyone=False, users=users or False, roles=roles or False, replied_user=False
        )
        arguments: dict[str, Any] = {"allowed_mentions": mentions}
        if self.files:
            arguments["attachments"] = [discord.File(BytesIO(data), name) for name, data in self.files.items()]
        if self.cards:
            arguments["view"] = View(self.cards)
        else:
            arguments["content"] = self.text
        return arguments

    def to_send(self) -> dict[str, Any]:
        """Return discord.py's keyword arguments for sending this as a new message."""
        arguments = self.to_edit() | {"silent": self.silent, "tts": self.spoken}
        if self.files:
            arguments["files"] = arguments.pop("attachments")
        return arguments

    def plain(self, stand_ins: Mapping[str, str]) -> "Screen":
        """Return a copy without what Discord may refuse.

        The cards' pictures are removed, and the application's emojis are replaced by their stand-ins.
        """
        cards = _plain_parts(self.cards, stand_ins)
        return replace(
            self, cards=cards or self.cards, text=_plain_text(self.text, stand_ins), files={} if cards else self.files
        )


async def send_with_plain_fallback(
    send: Callable[[Screen], Awaitable[T]], screen: Screen, stand_ins: Mapping[str, str]
) -> T:
    """Send a screen, and retry once without pictures and custom emojis if they may be why Discord refused it."""
    try:
        return await send(screen)
    except (discord.HTTPException, MadePrivate) as error:
        if _may_succeed_as_plain(screen, error):
            plain = screen.plain(stand_ins)
            if plain != screen:
                return await send(plain)
        raise


def _may_succeed_as_plain(screen: Screen, error: discord.HTTPException | MadePrivate) -> bool:
    """Return whether the screen's pictures or custom emojis could have caused this error."""
    if isinstance(error, MadePrivate):  # perhaps for want of Attach Files
        return bool(screen.files)
    return error.code == _INVALID_FORM_BODY or (error.code in _NO_PICTURES and bool(screen.files))


def _plain_text(text: str, stand_ins: Mapping[str, str]) -> str:
    """Replace each custom emoji in the text by its stand-in, or remove it if it has none."""
    return CUSTOM_EMOJI.sub(lambda emoji: stand_ins.get(emoji["name"], ""), text)


def _plain_parts(parts: Sequence[Part], stand_ins: Mapping[str, str]) -> list[Part]:
    """Return copies of components without galleries, and with stand-ins for custom emojis."""
    plain = [dict(part) for part in parts if part["type"] != GALLERY]
    for part in plain:
        if "components" in part:
            part["components"] = _plain_parts(part["components"], stand_ins)
        if "content" in part:
            part["content"] = _plain_text(part["content"], stand_ins)
        if "id" in part.get("emoji", ()):
            part["emoji"] = {"name": stand_ins[part["emoji"]["name"]]}
    return plain
