"""The lobby as a message."""

from functools import partial

from discord import ButtonStyle, ui

from bot.game.rules import PRESETS
from bot.game.state import MAX_SEATS
from bot.render import board, rules
from bot.render import lobby as words
from bot.render.text import label
from bot.render.voices import VOICES
from bot.table.lobby import COMPUTER_NAMES, handle_of
from bot.table.table import Table
from cogs.farkle.forms import FORMS
from cogs.layout import BLUE, GREY, Address, Item, Screen, button, card, menu, row


def lobby(table: Table, *, warn: bool = False) -> Screen:
    if table.over:
        return Screen([card(GREY, words.closed(table))], silent=True)
    at = partial(Address, game=table.id)
    seating = row(
        button("Join", at("join"), ButtonStyle.success) if table.guild else None,
        button("Leave", at("leave")) if table.guild else None,
        button("Start", at("start"), ButtonStyle.primary),
        button("Cancel", at("cancel"), ButtonStyle.danger),
    )
    parts: list[Item | str] = [words.seats(table), seating, ui.Separator(), words.terms(table)]
    choices = _editor(table) if table.editing else _choices(table)
    return Screen(
        [card(BLUE, *parts, *choices, words.footer(table), board.cannot_post(table) if warn else None)],
        ping=[] if table.quiet else table.invited,
        silent=table.quiet,
    )


def _choices(table: Table) -> list[Item | None]:
    at = partial(Address, game=table.id)
    firsts = {"random": "Who begins: random"}
    firsts |= {handle_of(player): f"Who begins: {label(player.name)}" for player in table.players}
    chosen = "random" if table.first is None else handle_of(table.players[table.first])
    return [
        row(
            button("Add computer", at("computer"), enabled=len(table.players) < MAX_SEATS),
            button("Change rules", at("edit", detail="on")),
            None if table.solo else _hints(table),
        ),
        menu(at("first"), "Who begins", firsts, chosen),
        menu(at("swap"), "Swap or remove a computer", _swaps(table)) if table.computers else None,
    ]


def _hints(table: Table) -> Item:
    verb, wanted = ("Forbid", "off") if table.hints else ("Allow", "on")
    return button(f"{verb} hints", Address("hints", table.id, detail=wanted))


def _swaps(table: Table) -> dict[str, str]:
    computers = [player for player in table.players if player.computer]
    last = computers[-1]
    swaps = {
        f"{character}:{last.name}": f"Swap {last.name} for {name}, {VOICES[character].about}"
        for character, name in COMPUTER_NAMES.items()
        if character != last.computer
    }
    return swaps | {f":{player.name}": f"Remove {player.name}" for player in computers}


def _editor(table: Table) -> list[Item | None]:
    at = partial(Address, game=table.id)
    presets = {name: rules.offer(name, each) for name, each in PRESETS.items()}
    return [
        menu(at("preset"), "Start from a preset", presets),
        row(
            *(button(form.title, at("form", detail=key)) for key, form in FORMS.items()),
            button("Done", at("edit", detail="off"), ButtonStyle.primary),
        ),
    ]
