"""The forms in which a host edits the rules, and reading them back."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from discord import ui

from bot.game import typed
from bot.game.refusal import Refusal
from bot.game.rules import FIELDS, SIX_DICE, Rules, change
from bot.render.rules import CHOICES
from cogs.layout import Address, select


class Form(NamedTuple):
    title: str
    fields: tuple[str, ...]  # five at most


FORMS = {
    "dice": Form("Dice", ("dice", "three_ones", "alike", "four_with_pair", "nothing")),
    "combinations": Form("Combinations", ("straight", "low_straight", "high_straight", "three_pairs", "two_triplets")),
    "turns": Form("Turns", ("opening", "least_bank", "must_roll_hot", "penalty", "piggyback")),
    "ending": Form("Ending", ("ending", "target", "pass_target", "rounds")),
}
_ABOUT = {
    "nothing": "Points and hot dice, or 0 for a farkle",
    "opening": "The least that a first bank may be",
    "least_bank": "The least that any bank may be",
    "piggyback": "Take over the points and dice that the player before you banked",
    "rounds": "Only for an ending of fixed rounds",
}


def modal(game: int, key: str, rules: Rules) -> ui.Modal:
    form = ui.Modal(title=f"Rules: {FORMS[key].title}", custom_id=str(Address("rules_form", game, detail=key)))
    for name in FORMS[key].fields:
        field, value = FIELDS[name], getattr(rules, name)
        if name in CHOICES:
            options = {str(choice): text for choice, text in CHOICES[name].items()}
            entry: ui.Item[Any] = select(name, field.label, options, str(value))
            about = _ABOUT.get(name)
        else:
            entry = ui.TextInput(custom_id=name, default=str(value), required=False, max_length=20)
            allowed = field.allowed.capitalize() + ("; 0 is off" if 0 in field.values and name != "nothing" else "")
            about = ". ".join(filter(None, (_ABOUT.get(name), allowed)))
        form.add_item(ui.Label(text=field.label, description=about, component=entry))
    return form


def answers(component: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Find (field, text) pairs in a submitted form."""
    if "value" in component or component.get("values"):
        yield component["custom_id"], (component.get("values") or [component["value"]])[0] or ""
    for child in filter(None, (*component.get("components", ()), component.get("component"))):
        yield from answers(child)


def amend(rules: Rules, entries: dict[str, str]) -> tuple[Rules, list[str]]:
    """Apply every entry that is good. Return the new rules, and what the host should be told."""
    before, problems = rules, []
    for name, field in FIELDS.items():
        try:
            if name in CHOICES and name in entries:
                rules = change(rules, name, {str(choice): choice for choice in CHOICES[name]}.get(entries[name]))
            elif name in entries:
                rules = change(rules, name, typed.number(entries[name], field))
        except Refusal as refusal:
            problems.append(str(refusal))
    if problems:
        problems.append("Any other edits were kept. Open the form again to mend this.")
    return rules, [*problems, *_surprises(before, rules)]


def _surprises(before: Rules, rules: Rules) -> Iterator[str]:
    dropped = [FIELDS[name].label for name in SIX_DICE if getattr(before, name) and rules.dice < before.dice]
    if dropped:
        yield f"Five dice cannot make these, so they are now off: {', '.join(dropped)}. A preset brings them back."
    idle, ending = ("target", "a target") if rules.ending == "rounds" else ("rounds", "fixed rounds")
    if getattr(before, idle) != getattr(rules, idle):
        yield f"{FIELDS[idle].label} has no effect until you choose an Ending with {ending}, in the same form."
