"""Typed values for buttons, menus and forms. Each converts to a custom id and back, so no view is kept in memory."""

import re
from string import Formatter
from typing import ClassVar, Self

import msgspec
from msgspec.structs import asdict


class Button(msgspec.Struct, frozen=True):
    """A subclass has fields, and an `ID` format string that names them all. `{name:x}` is a hexadecimal number.

    Buttons on old messages must keep working, so an ID that has been released never changes.
    """

    ID: ClassVar[str]

    @property
    def id(self) -> str:
        return self.ID.format_map(asdict(self))

    @classmethod
    def pattern(cls) -> re.Pattern[str]:
        """Return a regular expression that matches this class's ids, with a named group for each field."""
        pattern = ""
        for text, name, *_ in Formatter().parse(cls.ID):
            pattern += re.escape(text)
            if name:
                pattern += f"(?P<{name}>[^:,]+)"
        return re.compile(pattern)

    @classmethod
    def example(cls) -> str:
        """Return an id with every field set to 0, for detecting classes whose ids overlap."""
        return cls.ID.format_map(dict.fromkeys(cls.__struct_fields__, 0))

    @classmethod
    def read(cls, match: re.Match[str]) -> Self:
        """Build a button value from a match of `pattern()`. Raise ValueError if a field does not fit its type."""
        groups = match.groupdict().items()
        fields = {name: int(text, 16) if f"{{{name}:x}}" in cls.ID else text for name, text in groups}
        return msgspec.convert(fields, cls, strict=False)
