"""The pieces that messages are built from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from bot.game.refusal import Stale

GREEN, RED, GOLD, BLUE, GREY = 0x3BA55D, 0xED4245, 0xF0B232, 0x5865F2, 0x80848E
TAG = "f1"  # the format of the ids; buttons on old messages must keep working
UNKNOWN = "I do not know that button. Use /farkle board, or /farkle start for a new game."
Item = ui.Item[Any]
Card = ui.Container[Any]
_emoji = cache(discord.PartialEmoji.from_str)


class Address(NamedTuple):
    """All that a button says about itself, so that no view is kept in memory."""

    action: str
    game: int = 0
    step: int = 0
    detail: str = ""

    def __str__(self) -> str:
        return f"{TAG}:{self.game:x}:{self.step}:{self.action}:{self.detail}"

    @classmethod
    def parse(cls, custom_id: str) -> "Address":
        try:
            tag, game, step, action, detail = custom_id.split(":", 4)
            if tag == TAG:
                return cls(action, int(game, 16), int(step), detail)
        except ValueError:
            pass
        raise Stale(UNKNOWN)


@dataclass
class Screen:
    """One message: cards, or else plain text."""

    cards: list[Card] = field(default_factory=list)
    text: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    ping: Iterable[int] = ()
    silent: bool = False
    spoken: bool = False
    plain: "Callable[[], Screen] | None" = None  # what to try if Discord refuses an emoji or a picture

    def to_edit(self) -> dict[str, Any]:
        """Give the arguments for an edit. They are made afresh for each try, since a file can be read once."""
        users = [discord.Object(user) for user in self.ping]
        mentions = discord.AllowedMentions(everyone=False, users=users or False, roles=False, replied_user=False)
        arguments: dict[str, Any] = {"allowed_mentions": mentions}
        if self.files:
            arguments["attachments"] = [discord.File(BytesIO(data), name) for name, data in self.files.items()]
        if not self.cards:
            return arguments | {"content": self.text}
        view = ui.LayoutView(timeout=None)
        for each in self.cards:
            view.add_item(each)
        view.stop()  # discord.py does not keep a stopped view
        return arguments | {"view": view}

    def to_send(self) -> dict[str, Any]:
        arguments = self.to_edit() | {"silent": self.silent, "tts": self.spoken}
        if self.files:
            arguments["files"] = arguments.pop("attachments")
        return arguments

    def discard(self) -> None:
        """Empty the cards once they are sent. Their parts point at each other, which is slow garbage to collect."""
        for each in self.cards:
            for part in each.children:
                if isinstance(part, ui.ActionRow):
                    part.clear_items()
            each.clear_items()
            if each.view:
                each.view.clear_items()


def card(colour: int, *parts: Item | str | None) -> Card:
    items = (ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part)
    return ui.Container(*items, accent_colour=colour)


def row(*items: Item | None) -> Item:
    return ui.ActionRow(*filter(None, items))


def button(
    label: str, address: Address, style: ButtonStyle = ButtonStyle.secondary, emoji: str = "", *, enabled: bool = True
) -> Item:
    icon = _emoji(emoji) if emoji else None
    return ui.Button(label=label, custom_id=str(address), style=style, emoji=icon, disabled=not enabled)


def select(custom_id: str, prompt: str, options: dict[str, str], chosen: str | None = None) -> ui.Select[Any]:
    """Make a menu from {value: label}."""
    entries = [discord.SelectOption(label=name, value=key, default=key == chosen) for key, name in options.items()]
    return ui.Select(custom_id=custom_id, placeholder=prompt, options=entries)


def menu(address: Address, prompt: str, options: dict[str, str], chosen: str | None = None) -> Item:
    return row(select(str(address), prompt, options, chosen))


def picture(name: str, description: str) -> Item:
    return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}", description=description))
