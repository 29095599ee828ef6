"""What a FAARKLE's card gains for yelling: the line of those who have, and the button."""

from collections.abc import Sequence

from bot.chat.components import Part, Style, button, row, text
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.markup import spaced
from bot.words.players import SHORT_NAME_WIDTH
from bot.words.truncation import shorten_names
from cogs.farkle.yell.buttons import Yell

MAX_YELL_VOWELS = 16  # with the other letters, they fill a phone's line
MAX_SHORT_LINE_VOWELS = 12
MAX_NAMED = 3


def parts(yell: Yell, names: Sequence[str], say: Language) -> list[Part]:
    yelled = [text(line(names, say))] if names else []
    return [*yelled, row(button(say("Yell"), yell, Style.DANGER))]


def line(names: Sequence[str], say: Language) -> str:
    """Return the line that names who has yelled, with a FAARKLE that grows with their number."""
    count = len(names)
    room = MAX_NAMED if count <= MAX_NAMED else MAX_NAMED - 1  # the count of the others takes one place
    named = [escape_markdown(name) for name in shorten_names([name for name in names if name][:room])]
    if others := count - len(named):
        named.append(say.plural("{count} other", "{count} others", others))
    return f"📣 **{_word(count)}** {say.listing(named)}"


def short_line(names: Sequence[str]) -> str:
    """Return the growing FAARKLE for a round's card, where it must not wrap: with the latest name while that fits."""
    count = len(names)
    latest = escape_markdown(shorten_names(names, SHORT_NAME_WIDTH)[-1]) if names[-1] and count <= MAX_NAMED else None
    if not latest:
        return f"📣 **{_word(count, MAX_SHORT_LINE_VOWELS)}** ×{count}"
    return spaced(f"📣 **{_word(count)}**", latest, f"+{count - 1}" if count > 1 else None)


def _word(count: int, max_vowels: int = MAX_YELL_VOWELS) -> str:
    return f"F{'A' * min(2 + count, max_vowels)}RKLE{'!' * min((count + 2) // 3, 3)}"
