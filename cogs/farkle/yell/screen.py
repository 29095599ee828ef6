"""What a FAARKLE's card gains for yelling: the line of those who have, and the button."""

from collections.abc import Sequence

from bot.chat.components import Part, Style, button, row, text
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.players import SHORT_NAME_WIDTH
from bot.words.truncation import display_width, shorten_names
from cogs.farkle.yell.buttons import Yell

MAX_YELL_VOWELS = 16  # with the other letters, they fill a phone's line
MAX_SHORT_LINE_VOWELS = 12
SHORT_LINE_WIDTH = 24  # in average letters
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
    """Return the growing FAARKLE as one line for a round's card: with names while they fit, and else a count."""
    word = _word(len(names), MAX_SHORT_LINE_VOWELS)
    short = shorten_names(names, SHORT_NAME_WIDTH)
    if all(names) and len(word) + display_width(", ".join(short)) <= SHORT_LINE_WIDTH:
        who = ", ".join(map(escape_markdown, short))
        return f"📣 {who}: **{word}**"  # with the names last, it reads as if they had bust too
    return f"📣 **{word}** ×{len(names)}"


def _word(count: int, max_vowels: int = MAX_YELL_VOWELS) -> str:
    return f"F{'A' * min(2 + count, max_vowels)}RKLE{'!' * min((count + 2) // 3, 3)}"
