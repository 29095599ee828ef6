"""The parts that messages are built from, as the plain data that Discord is sent."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache
from typing import Any

from bot.chat.buttons import Button

Part = dict[str, Any]
ROW = 1
BUTTON = 2
MENU = 3
CHANNEL_MENU = 8
TEXT = 10
GALLERY = 12
SEPARATOR = 14
CARD = 17
GREEN = 0x3BA55D
RED = 0xED4245
GOLD = 0xF0B232
BLUE = 0x5865F2
GREY = 0x80848E
SECTION = 9
ROW_LENGTH = 5
_REVISION_OFFSET = 1000  # above the ids that Discord gives to the at most 40 components that have none
CUSTOM_EMOJI = re.compile(r"<(?P<animated>a?):(?P<name>\w+):(?P<id>\d+)>")


class Style(IntEnum):
    PRIMARY = 1
    SECONDARY = 2
    SUCCESS = 3
    DANGER = 4
    LINK = 5


def text(words: str) -> Part:
    return {"type": TEXT, "content": words}


def card(colour: int, *parts: Part | str | None) -> Part:
    """Build a container with an accent colour. Strings become text components, and empty parts are skipped."""
    inside = [text(part) if isinstance(part, str) else part for part in parts if part]
    return {"type": CARD, "accent_color": colour, "components": inside}


def with_revision(part: Part, number: int) -> Part:
    """Mark a card with a number that says which state it shows. A message may have one such card.

    The number is the card's numeric `id`, which Discord sends back with each press. So no button's `custom_id` has to
    change with the state: Discord drops a press on one that has.
    """
    return part | {"id": _REVISION_OFFSET + number}


def revision(parts: Sequence[Part]) -> int | None:
    """Return the number that `with_revision` put on one of a message's cards, or None if there is none."""
    return next((part["id"] - _REVISION_OFFSET for part in parts if part.get("id", 0) >= _REVISION_OFFSET), None)


def is_menu(interaction_data: Mapping[str, Any]) -> bool:
    return interaction_data.get("component_type") in (MENU, CHANNEL_MENU)


def selected(parts: Sequence[Part], value: Button) -> str | None:
    """Return the option that this menu shows as chosen, or None if the message has no such menu."""
    menus = (part for part in _walk(parts) if part.get("custom_id") == value.id)
    return next((option["value"] for each in menus for option in each["options"] if option.get("default")), None)


def _walk(parts: Sequence[Part]) -> Iterator[Part]:
    """Yield each component and all the components nested in it, depth first."""
    for part in parts:
        yield part
        yield from _walk(part.get("components", ()))


def separator() -> Part:
    return {"type": SEPARATOR}


def row(*parts: Part | None) -> Part:
    """Build an action row from the parts that are not None."""
    return {"type": ROW, "components": [part for part in parts if part]}


def rows(buttons: list[Part], length: int = ROW_LENGTH) -> list[Part]:
    """Split buttons into action rows of at most `length` each."""
    return [row(*buttons[start : start + length]) for start in range(0, len(buttons), length)]


def button(label: str, value: Button, style: Style = Style.SECONDARY, emoji: str = "", *, enabled: bool = True) -> Part:
    part = {"type": BUTTON, "style": int(style), "label": label, "custom_id": value.id, "disabled": not enabled}
    if emoji:
        part["emoji"] = _emoji(emoji)
    return part


def link_button(label: str, url: str) -> Part:
    return {"type": BUTTON, "style": int(Style.LINK), "label": label, "url": url}


def section(words: str, beside: Part) -> Part:
    """Build a section, which shows text with one button beside it."""
    return {"type": SECTION, "components": [text(words)], "accessory": beside}


@cache
def _emoji(markup: str) -> Part:
    """Convert a Unicode emoji, or a custom emoji's markup, to the object that a button takes."""
    if custom := CUSTOM_EMOJI.fullmatch(markup):
        return {"id": custom["id"], "name": custom["name"]}
    return {"name": markup}


def menu(value: Button, prompt: str, options: Mapping[str, str], chosen: str | None = None) -> Part:
    """Build an action row that holds a select menu. `options` maps each value to its label."""
    entries = [{"label": label, "value": key, "default": key == chosen} for key, label in options.items()]
    return row({"type": MENU, "custom_id": value.id, "placeholder": prompt, "options": entries})


def channel_menu(value: Button, prompt: str, kinds: Iterable[int], chosen: Iterable[int], most: int) -> Part:
    """Build an action row that holds a menu for picking up to `most` channels, or none."""
    return row(
        {
            "type": CHANNEL_MENU,
            "custom_id": value.id,
            "placeholder": prompt,
            "channel_types": list(kinds),
            "default_values": [{"id": channel, "type": "channel"} for channel in chosen],
            "min_values": 0,
            "max_values": most,
        }
    )


def picture(name: str, description: str) -> Part:
    """Build a media gallery that shows the attached file called `name`, with `description` as its alt text."""
    return {"type": GALLERY, "items": [{"media": {"url": f"attachment://{name}"}, "description": description}]}
