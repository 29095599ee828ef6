"""Shortening text and names, without splitting a grapheme: what a person sees as one character, such as a flag."""

from collections import Counter
from collections.abc import Callable, Sequence

import regex

Measure = Callable[[str], float]

NAME_WIDTH = 16  # for a name that shares its line with others
MIN_HEAD_LENGTH = 3  # fewer letters than this of a name's beginning are not worth showing
_EMOJI = regex.compile(r"[\p{Emoji_Presentation}\ufe0f]")
_EAST_ASIAN = regex.compile(r"[\p{East_Asian_Width=Wide}\p{East_Asian_Width=Fullwidth}]")
_SPACING = regex.compile(r"[^\p{Mn}\p{Me}\p{Cf}]")
_LETTER_WIDTHS = {"M": 1.5, "W": 1.5, "m": 1.25, "w": 1.25, "i": 0.5, "j": 0.5, "l": 0.5}
_BRACKETED = r"(?:\p{Ps}[^\p{Ps}\p{Pe}]*\p{Pe})"
_TAGS = regex.compile(rf"^(?:{_BRACKETED}\s*)+|(?:\s*{_BRACKETED})+$")


def graphemes(text: str) -> list[str]:
    return regex.findall(r"\X", text)


def display_width(text: str) -> float:
    """Estimate the width of text in a message, in average letters. No grapheme counts for less than one overall."""
    parts = graphemes(text)
    return max(len(parts), sum(map(_grapheme_width, parts)))


def _grapheme_width(grapheme: str) -> float:
    if _EMOJI.search(grapheme):
        return 2.5
    if _EAST_ASIAN.match(grapheme):
        return 2
    return sum(_LETTER_WIDTHS.get(char, 1) for char in _SPACING.findall(grapheme))


def truncate(text: str, room: float, measure: Measure = len) -> str:
    """Cut text to fit in `room`, ending it with an ellipsis if it was cut.

    By default `room` is in code points, as Discord's limits are.
    """
    if measure(text) <= room:
        return text
    kept = ""
    for grapheme in graphemes(text):
        if measure(f"{kept}{grapheme}…") > room:
            break
        kept += grapheme
    return f"{kept.rstrip()}…"


def shorten_names(names: Sequence[str], room: float = NAME_WIDTH, measure: Measure = display_width) -> list[str]:
    """Shorten each name to fit in `room`, keeping the part that tells it from the others.

    A name that is too wide first loses its bracketed tags, unless only they tell it apart. Some results may still be
    equal, as those of equal names are.
    """
    untagged = {name: _TAGS.sub("", name) or name for name in names}
    owners = Counter(bare.casefold() for bare in untagged.values())
    wanted = []
    for name in names:
        can_lose_tags = owners[untagged[name].casefold()] == 1
        wanted.append(untagged[name] if can_lose_tags and measure(name) > room else name)
    return [_shorten(name, wanted, room, measure) for name in wanted]


def distinct_short_names(names: Sequence[str], room: float, measure: Measure = display_width) -> list[str]:
    """Shorten names as `shorten_names` does, and number any that are still equal by their position from 1."""
    short = shorten_names(names, room, measure)
    counts = Counter(name.casefold() for name in short)
    for at, name in enumerate(short):
        if counts[name.casefold()] > 1:
            number = f" ({at + 1})"
            short[at] = shorten_names([names[at]], room - measure(number), measure)[0] + number
    return short


def _shorten(name: str, names: Sequence[str], room: float, measure: Measure) -> str:
    """Cut the end off a name or, if it begins as another does, cut that beginning down instead."""
    if measure(name) <= room:
        return name
    parts = graphemes(name)
    others = [other for other in names if other.casefold() != name.casefold()]
    shared = max((_common_prefix_length(parts, graphemes(other)) for other in others), default=0)
    difference = min(shared, len(parts) - 1)
    word_start = max((at for at in range(1, difference + 1) if not parts[at - 1][0].isalnum()), default=0)

    # Show the whole word that differs if the difference is then in view, and otherwise begin at the difference.
    start = word_start if word_start >= MIN_HEAD_LENGTH else 0
    if measure(_excerpt(parts, start, difference + 1)) > room:
        start = difference
    if start == 0:
        return truncate(name, room, measure)

    tail = "".join(parts[start:])
    gap = " " if parts[start - 1] == " " else ""
    for length in range(start - 1, MIN_HEAD_LENGTH - 1, -1):
        head = "".join(parts[:length]).rstrip()
        if measure(both := f"{head}…{gap}{tail}") <= room:
            return both
    return truncate(f"…{tail}", room, measure)


def _excerpt(parts: Sequence[str], start: int, stop: int) -> str:
    """Join a slice of graphemes, with an ellipsis at each end where some are left out."""
    before = "…" if start > 0 else ""
    after = "…" if stop < len(parts) else ""
    return before + "".join(parts[start:stop]) + after


def _common_prefix_length(one: Sequence[str], other: Sequence[str]) -> int:
    for at, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine.casefold() != theirs.casefold():
            return at
    return min(len(one), len(other))
