"""Reading message payloads as a player would, and holding them to Discord's limits."""

import itertools
import re

from bot.chat import components

BUTTON = 2
V2 = 1 << 15
EPHEMERAL = 1 << 6
SILENT = 1 << 12
EMOJI = re.compile("[1-6]\ufe0f\u20e3|[\U0001f300-\U0001faff]")


def walk(parts):
    for component in parts or ():
        yield component
        yield from walk(component.get("components"))
        yield from walk([component[key] for key in ("component", "accessory") if key in component])


def text(payload):
    shown = (part["content"] for part in walk(payload.get("components")) if part["type"] == 10)
    return "\n".join(filter(None, (payload.get("content"), *shown)))


def buttons(payload):
    return [part for part in walk(payload.get("components")) if part["type"] == 2]


def menus(payload):
    return [part for part in walk(payload.get("components")) if part["type"] in (3, 8)]


def find(payload, label):
    return next((button for button in buttons(payload) if button["label"].startswith(label)), None)


def by_id(payload, custom_id):
    return next((part for part in walk(payload.get("components")) if part.get("custom_id") == custom_id), None)


def revision(payload):
    return components.revision(payload["components"])


def by_action(payload, action):
    """Find a button by its id, whatever the language of its label."""
    return next((each for each in buttons(payload) if f":{action.lower()}:" in each["custom_id"] + ":"), None)


def dice(payload):
    return [button for button in buttons(payload) if re.search(":(keep|release):", button.get("custom_id", ""))]


def units(string):
    return len(string.encode("utf-16-le")) // 2


def check_limits(payload):
    """Check the limits that Discord enforces and its OpenAPI schema misses, and the simplest that it has."""
    parts = list(walk(payload.get("components")))
    words = "".join(part["content"] for part in parts if part["type"] == 10)
    assert len(parts) <= 40
    assert units(words) <= 4000
    assert len(words.encode()) <= 10_000
    assert units(payload.get("content") or "") <= 2000
    ids = [part["custom_id"] for part in parts if part["type"] in (2, 3, 4, 8) and "url" not in part]
    assert len(set(ids)) == len(ids)
    assert all(0 < len(each) <= 100 for each in ids)
    numbers = [part["id"] for part in parts if part.get("id")]
    assert len(set(numbers)) == len(numbers)
    assert all(0 < number < 1 << 31 for number in numbers)
    assert all(part["content"] for part in parts if part["type"] == 10)
    assert all(0 < len(part["components"]) <= 5 for part in parts if part["type"] == 1)
    assert all(part["items"] for part in parts if part["type"] == 12)
    assert not any(inner["type"] == 17 for part in parts for inner in part.get("components", ()))
    assert not any(menus(part) and len(part["components"]) > 1 for part in parts if part["type"] == 1)
    mentions = payload.get("allowed_mentions") or {}
    assert not any(mentions.get(kind) for kind in mentions.get("parse", ()))
    if any(part["type"] in (9, 10, 12, 14, 17) for part in parts):
        assert payload["flags"] & V2
        assert not payload.get("content")
        assert not payload.get("embeds")
    for button in buttons(payload):
        assert 0 < units(button["label"]) <= 80
        emoji = button.get("emoji")
        assert not emoji or emoji.get("id") or EMOJI.fullmatch(emoji["name"])
    for menu in menus(payload):
        options = menu.get("options", ())
        assert units(menu.get("placeholder") or "") <= 150
        assert len(options) <= 25
        assert options or menu["type"] != 3
        assert all(units(option.get("description") or "") <= 100 for option in options)
        assert len({option["value"] for option in options}) == len(options)
        assert all(units(option["label"]) <= 100 and units(option["value"]) <= 100 for option in options)


def check_stored(message):
    """Check a whole message, as Discord would hold it after a post or an edit."""
    check_limits(message)
    assert not (message["flags"] & V2 and message["content"])
    shown = {item["media"]["url"] for part in walk(message["components"]) for item in part.get("items", ())}
    assert shown <= {f"attachment://{each['filename']}" for each in message["attachments"]}


def check_form_limits(form):
    assert 0 < units(form["title"]) <= 45
    assert 0 < len(form["custom_id"]) <= 100
    assert 0 < len(form["components"]) <= 5
    assert all(units(part.get("label", "")) <= 45 for part in form["components"])


def number_components(message):
    """docs:components/reference: Discord numbers in order the components that were sent with no `id`."""
    parts = list(walk(message["components"]))
    taken = {part.get("id") for part in parts}
    free = (number for number in itertools.count(1) if number not in taken)
    for part in parts:
        part["id"] = part.get("id") or next(free)


def address(custom_id):
    """Read (action, table, step) from the id of a lobby's or a board's button."""
    _, table, step, action, _ = custom_id.split(":", 4)
    return action, int(table, 16), int(step)
