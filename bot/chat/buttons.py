"""Typed values for buttons, menus and forms. Each turns into an id and back, so no view is kept in memory."""

import re
from string import Formatter
from typing import ClassVar, Self

import msgspec
from msgspec.structs import asdict


class Button(msgspec.Struct, frozen=True):
    """A subclass has fields, and an `ID` that holds them all as holes. `{name:x}` is a number in hexadecimal.

    Buttons on old messages must keep working, so an ID that has been released never changes.
    """

    ID: ClassVar[str]

    @property
    def id(self) -> str:
        return self.ID.format_map(asdict(self))

    @classmethod
    def pattern(cls) -> re.Pattern[str]:
        parts = Formatter().parse(cls.ID)
        return re.compile(
            "".join(re.escape(text) + (f"(?P<{name}>[^:,]+)" if name else "") for text, name, *_ in parts)
        )

    @classmethod
    def example(cls) -> str:
        return cls.ID.format_map(dict.fromkeys(cls.__struct_fields__, 0))

    @classmethod
    def read(cls, match: re.Match[str]) -> Self:
        """Make the value from a match of its pattern. Raise ValueError if a field does not fit."""
        holes = match.groupdict().items()
        fields = {name: int(text, 16) if f"{{{name}:x}}" in cls.ID else text for name, text in holes}
        return msgspec.convert(fields, cls, strict=False)
