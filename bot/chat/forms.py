"""Forms (Discord's modals), and reading what was submitted."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.chat.buttons import Button


class Field(NamedTuple):
    name: str
    label: str
    about: str | None
    value: str
    choices: Mapping[str, str] | None = None  # a menu of {value: label}, in place of a box to type in


class Form(NamedTuple):
    title: str
    submit: Button
    fields: Sequence[Field]

    def to_modal(self) -> ui.Modal:
        modal = ui.Modal(title=self.title, custom_id=self.submit.id)
        for field in self.fields:
            modal.add_item(ui.Label(text=field.label, description=field.about, component=_input_component(field)))
        modal.stop()  # its answers come back through the router, so they outlive a restart
        return modal


def _input_component(field: Field) -> ui.Item[Any]:
    """Build a select menu if the field has choices, and a text input otherwise."""
    if not field.choices:
        return ui.TextInput(custom_id=field.name, default=field.value, required=False, max_length=20)
    options = [
        discord.SelectOption(label=label, value=key, default=key == field.value) for key, label in field.choices.items()
    ]
    return ui.Select(custom_id=field.name, placeholder=field.label, options=options)


def answers(component: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield a (field name, text) pair for each input in a submitted form."""
    if component.get("values"):
        yield component["custom_id"], component["values"][0]
    elif "value" in component:
        yield component["custom_id"], component["value"] or ""
    for child in filter(None, (*component.get("components", ()), component.get("component"))):
        yield from answers(child)
