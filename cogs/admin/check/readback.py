"""Comparing a message's components, as Discord returns them, with those that were sent."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal

from bot.chat.components import Part

Difference = Literal["stale", "id", "custom_id", "content"]
FIELDS: tuple[Difference, ...] = "id", "custom_id", "content"


def differences(versions: Sequence[Sequence[Part]], returned: Sequence[Part]) -> list[Difference]:
    """Return the fields in which Discord's copy differs from the last version sent.

    If it matches an earlier version instead, return ["stale"].
    """
    *earlier, last = versions
    lost = _changed_fields(last, returned)
    if lost and any(not _changed_fields(version, returned) for version in earlier):
        return ["stale"]
    return lost


def _changed_fields(sent: Sequence[Part], returned: Sequence[Part]) -> list[Difference]:
    # Only what was sent is compared, since Discord gives an id to each component that has none.
    pairs = list(zip_longest(_walk(sent), _walk(returned), fillvalue=Part()))
    return [field for field in FIELDS if any(field in ours and ours[field] != its.get(field) for ours, its in pairs)]


def _walk(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from _walk(part.get("components", ()))
        if "accessory" in part:
            yield from _walk([part["accessory"]])
