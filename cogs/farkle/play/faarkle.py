"""The FAARKLE: the card that a person's bust leaves."""

from collections.abc import Sequence

from bot.chat.components import RED, Part, Style, button, card, row, text
from bot.game.state import Turn
from bot.pictures import letters
from bot.table import highlights
from bot.table.table import Record
from bot.words.dice import Emojis, pictures
from bot.words.escaping import escape_markdown, shorten
from bot.words.language import Language
from bot.words.markup import dotted, lines, small, spaced
from cogs.farkle.play import taunts
from cogs.farkle.play.buttons import Yell

# Where the drawn letters cannot be used, each word's first letter gives way to these, and the rest to nothing.
STAND_INS = {letters.emoji_names(level)[0]: f"FAARKLE{'!' * (level + 1)}" for level in range(highlights.LOUDEST + 1)}


MAX_YELL_VOWELS = 16  # with the other letters, they fill a phone's line
MAX_NAMED = 3


def bust(record: Record, name: str, seed: int, say: Language, emojis: Emojis) -> Part:
    """Return the red FAARKLE card for a bust.

    The word comes first as text, since a screen reader cannot read the emoji letters.
    """
    turn = record.turn
    level = highlights.loudness(record)
    taunt = taunts.taunt(record, name, seed, say)
    cost = dotted(loss(record, name, say), say("score {score}", score=record.seat.score))
    drawn = letters.emoji_names(level)
    if all(letter in emojis for letter in drawn):
        heading = lines(small(f"FAARKLE! {cost}"), "# " + "".join([emojis[letter] for letter in drawn]))
    else:
        heading = lines(f"# {STAND_INS[drawn[0]]}", cost)
    return card(RED, lines(heading, f"## {pictures(turn.dice, emojis)}", taunt, small(penalty(record, say))))


def loss(record: Record, name: str, say: Language) -> str:
    """Return the phrase that says who bust and what they lost."""
    if record.too_many and record.turn.points:
        return say("{name} throws too many and loses **{points}**", name=name, points=record.turn.points)
    if record.too_many:
        return say("{name} throws too many", name=name)
    if not record.turn.points:
        return say("{name} throws nothing", name=name)
    return say("{name} loses **{points}**", name=name, points=record.turn.points)


def cost(turn: Turn, say: Language) -> str:
    """Return the points that a bust lost, and any penalty, as signed figures without words."""
    return spaced(
        say.signed(-turn.points) if turn.points else None, f"({say.signed(-turn.penalty)})" if turn.penalty else None
    )


def penalty(record: Record, say: Language) -> str | None:
    points = record.turn.penalty
    return say("Three farkles running: a penalty of **{points}**.", points=points) if points else None


def with_yell(bust: Part, yell: Yell, names: Sequence[str], say: Language) -> Part:
    """Return a FAARKLE card with the Yell button added, and a line naming those who have yelled."""
    yelled = [text(yells(names, say))] if names else []
    return bust | {"components": [*bust["components"], *yelled, row(button(say("Yell"), yell, Style.DANGER))]}


def yells(names: Sequence[str], say: Language) -> str:
    """Return the line that names who has yelled, with a FAARKLE that grows with their number."""
    count = len(names)
    word = f"F{'A' * min(2 + count, MAX_YELL_VOWELS)}RKLE{'!' * min((count + 2) // 3, 3)}"
    room = MAX_NAMED if count <= MAX_NAMED else MAX_NAMED - 1  # the count of the others takes one place
    named = [escape_markdown(shorten(name)) for name in names if name][:room]
    if others := count - len(named):
        named.append(say.plural("{count} other", "{count} others", others))
    return f"📣 **{word}** {say.listing(named)}"


def find_bust_card(cards: Sequence[Part], records: Sequence[Record]) -> list[tuple[int, Record]]:
    """Return [(index of the FAARKLE card, worst bust)], or an empty list if there is no such card."""
    red = [index for index, each in enumerate(cards) if each.get("accent_color") == RED]
    return [(red[0], worst)] if red and (worst := highlights.worst_bust(records)) else []
