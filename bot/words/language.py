"""Translating and formatting text in a reader's language.

A Language is passed around as `say`. Babel finds the text in `say(...)`, `say.plural(...)` and `mark(...)`.
A placeholder that begins with a capital, such as `{Join}`, quotes the button of that name as its message labels it.
"""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import Literal

from babel import Locale, dates, lists, numbers

from bot.words import spanish


def mark(message: str) -> str:
    """Mark a message for translation where its reader is not known yet."""
    return message


class Language:
    """Translates messages, and formats numbers, lists and dates, for one locale."""

    def __init__(self, locale: str, catalogue: NullTranslations, labels: NullTranslations | None = None) -> None:
        self.locale = locale
        self._catalogue = catalogue
        self._labels = labels or catalogue

    def quoting(self, other: "Language") -> "Language":
        """Return this language with quoted button labels, such as `{Join}`, translated into `other`."""
        return self if other._catalogue is self._labels else Language(self.locale, self._catalogue, other._catalogue)

    def __call__(self, message: str, /, **values: str | int) -> str:
        """Translate a whole sentence and fill in its placeholders. Integers are formatted for the locale."""
        return self._fill(self._catalogue.gettext(message), values)

    def plural(self, one: str, many: str, count: int, /, **values: str | int) -> str:
        """Translate the singular or plural form of a sentence, and fill in `{count}` and its other placeholders."""
        return self._fill(self._catalogue.ngettext(one, many, count), {"count": count, **values})

    def _fill(self, message: str, values: dict[str, str | int]) -> str:
        """Fill in a translated message's placeholders, formatting integers and translating quoted button labels."""
        for name, value in values.items():
            if isinstance(value, int):
                values[name] = _number(value, self.locale)
        for label in _quoted(message):
            values[label] = self._labels.gettext(label)
        if self.locale == "es":
            message = spanish.adjust_conjunctions(message, values)
        return message.format_map(values)

    def number(self, value: int) -> str:
        return _number(value, self.locale)

    def signed(self, value: int) -> str:
        """Format a number with a leading + or -, except for 0."""
        return numbers.format_decimal(value, "+#,##0;-#,##0", self.locale) if value else "0"

    def percent(self, share: float, places: int = 0) -> str:
        """Format a fraction as a percentage.

        Only exactly 0 and 1 become 0% and 100%: a value near them gets a decimal place, or is shown as "<0.1%" or
        ">99.9%".
        """
        if share == 0 or abs(share - 1) < 1e-12:  # a sum of chances that is 1 may miss it by a rounding
            return _percent(round(share), 0, self.locale)
        if share < 0.001:
            return "<" + _percent(0.001, 1, self.locale)
        if share > 0.999:
            return ">" + _percent(0.999, 1, self.locale)
        if round(share, places + 2) in (0, 1):
            places = 1
        return _percent(round(share, places + 2), places, self.locale)

    def listing(self, items: Iterable[str]) -> str:
        """Join items with "and", such as "a, b, and c"."""
        return self._join(items, "standard")

    def either(self, items: Iterable[str]) -> str:
        """Join items with "or", such as "a, b, or c"."""
        return self._join(items, "or")

    def _join(self, items: Iterable[str], style: Literal["standard", "or"]) -> str:
        """Join items by the locale's pattern, filled in as a message is, so that its conjunction suits the last."""
        values: dict[str, str | int] = {f"item{number}": item for number, item in enumerate(items)}
        pattern = lists.format_list([f"{{{name}}}" for name in values], style, self.locale)
        return self._fill(pattern, values)

    def date(self, ordinal: int) -> str:
        """Format a date's ordinal, such as "Jan 5, 2026"."""
        return dates.format_date(datetime.fromordinal(ordinal), "medium", self.locale)

    def month(self, ordinal: int) -> str:
        """Format the month of a date's ordinal, such as "January 2026"."""
        return dates.format_skeleton("yMMMM", datetime.fromordinal(ordinal), locale=self.locale)

    def moment(self, time: int) -> str:
        """Format a Unix time as a date and time in UTC, for places where Discord cannot show the reader's own zone."""
        when = datetime.fromtimestamp(time, UTC)
        say = self
        day = dates.format_date(when, "medium", self.locale)
        hour = dates.format_time(when, "short", locale=self.locale)
        return say("{day} {hour} UTC", day=day, hour=hour)


@cache
def _quoted(message: str) -> list[str]:
    """Return the placeholders in a message that begin with a capital, which are button labels."""
    return re.findall(r"\{([A-Z][^}]*)\}", message)


@lru_cache(maxsize=2048)  # Babel takes as long over one number as the rest of a board does
def _number(value: int, locale: str) -> str:
    return numbers.format_decimal(value, locale=locale)


@lru_cache(maxsize=256)
def _percent(share: float, places: int, locale: str) -> str:
    pattern = Locale.parse(locale).percent_formats[None].pattern.replace("0", f"{0:.{places}f}")  # 0% or 0.0%
    return numbers.format_percent(share, pattern, locale)


ENGLISH = Language("en", NullTranslations())
