"""The FAARKLE: the card that a person's bust leaves."""

from collections.abc import Sequence

from bot.chat.components import RED, Part, card
from bot.game.state import Turn
from bot.pictures import letters
from bot.table import highlights
from bot.table.table import Record
from bot.words.dice import Emojis, pictures
from bot.words.language import Language
from bot.words.markup import dotted, lines, small, spaced
from cogs.farkle.play import taunts

# Where the drawn letters cannot be used, each word's first letter gives way to these, and the rest to nothing.
STAND_INS = {letters.emoji_names(level)[0]: f"FAARKLE{'!' * (level + 1)}" for level in range(highlights.LOUDEST + 1)}


def bust(record: Record, name: str, seed: int, say: Language, emojis: Emojis, below: Sequence[Part] = ()) -> Part:
    """Return the red FAARKLE card for a bust.

    The word comes first as text, since a screen reader cannot read the emoji letters.
    """
    turn = record.turn
    taunt = taunts.taunt(record, name, seed, say)
    cost = dotted(loss(record, name, say), say("score {score}", score=record.seat.score))
    if drawn := drawn_letters(record, emojis):
        heading = lines(small(f"FAARKLE! {cost}"), f"# {drawn}")
    else:
        heading = lines(f"# {plain_word(record)}", cost)
    return card(RED, lines(heading, f"## {pictures(turn.dice, emojis)}", taunt, small(penalty(record, say))), *below)


def drawn_letters(record: Record, emojis: Emojis) -> str | None:
    """Return the word as emojis, as loud as the bust is, or None if any of them is missing."""
    names = letters.emoji_names(highlights.loudness(record))
    return "".join([emojis[name] for name in names]) if all(name in emojis for name in names) else None


def plain_word(record: Record) -> str:
    """Return the word as text, as loud as the bust is."""
    return STAND_INS[letters.emoji_names(highlights.loudness(record))[0]]


def loss(record: Record, name: str, say: Language) -> str:
    """Return the phrase that says who bust and what they lost."""
    if record.too_many and record.turn.points:
        return say("{name} throws too many and loses **{points}**", name=name, points=record.turn.points)
    if record.too_many:
        return say("{name} throws too many", name=name)
    if not record.turn.points:
        return say("{name} throws nothing", name=name)
    return say("{name} loses **{points}**", name=name, points=record.turn.points)


def short_loss(record: Record, name: str, say: Language) -> str:
    """Return who bust and what they lost, in the fewer words that a round's card has room for."""
    lost = record.turn.points
    if record.too_many:
        return spaced(say("{name}: too many", name=name), f"**{say.signed(-lost)}**" if lost else None)
    return loss(record, name, say) if lost else say("{name} scores nothing", name=name)


def cost(turn: Turn, say: Language) -> str:
    """Return the points that a bust lost, and any penalty, as signed figures without words."""
    return spaced(
        say.signed(-turn.points) if turn.points else None, f"({say.signed(-turn.penalty)})" if turn.penalty else None
    )


def penalty(record: Record, say: Language) -> str | None:
    points = record.turn.penalty
    return say("Three farkles running: a penalty of **{points}**.", points=points) if points else None
