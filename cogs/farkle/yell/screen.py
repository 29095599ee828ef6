"""What a FAARKLE's card gains for yelling: the line of those who have, and the button."""

from collections.abc import Sequence

from bot.chat.components import Part, Style, button, row, text
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.truncation import shorten_names
from cogs.farkle.yell.buttons import Yell

MAX_YELL_VOWELS = 16  # with the other letters, they fill a phone's line
MAX_NAMED = 3


def parts(yell: Yell, names: Sequence[str], say: Language) -> list[Part]:
    yelled = [text(line(names, say))] if names else []
    return [*yelled, row(button(say("Yell"), yell, Style.DANGER))]


def line(names: Sequence[str], say: Language) -> str:
    """Return the line that names who has yelled, with a FAARKLE that grows with their number."""
    count = len(names)
    word = f"F{'A' * min(2 + count, MAX_YELL_VOWELS)}RKLE{'!' * min((count + 2) // 3, 3)}"
    room = MAX_NAMED if count <= MAX_NAMED else MAX_NAMED - 1  # the count of the others takes one place
    named = [escape_markdown(name) for name in shorten_names([name for name in names if name][:room])]
    if others := count - len(named):
        named.append(say.plural("{count} other", "{count} others", others))
    return f"📣 **{word}** {say.listing(named)}"
