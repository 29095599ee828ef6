"""The FAARKLE: the card that a person's bust leaves."""

from bot.chat.components import RED, Part, card
from bot.pictures import letters
from bot.table import drama
from bot.table.table import Record
from bot.words.dice import Emojis, pictures
from bot.words.language import Language
from bot.words.markup import dotted, lines, small
from cogs.farkle.play import taunts

# Where the drawn letters cannot be used, each word's first letter gives way to these, and the rest to nothing.
STAND_INS = {letters.word(level)[0]: f"FAARKLE{'!' * (level + 1)}" for level in range(drama.LOUDEST + 1)}


def bust(record: Record, name: str, seed: int, say: Language, emojis: Emojis) -> Part:
    """The word comes first as text, since a screen reader can make nothing of the drawn letters."""
    turn = record.turn
    level = drama.loudness(record)
    taunt = taunts.taunt(record, name, seed, say)
    cost = dotted(loss(record, name, say), say("score {score}", score=record.seat.score))
    drawn = letters.word(level)
    if all(letter in emojis for letter in drawn):
        heading = lines(small(f"FAARKLE! {cost}"), "# " + "".join([emojis[letter] for letter in drawn]))
    else:
        heading = lines(f"# {STAND_INS[drawn[0]]}", cost)
    words = lines(
        heading,
        f"## {pictures(turn.dice, emojis)}",
        f"### {taunt}" if level >= 2 else taunt,
        small(penalty(record, say)),
    )
    return card(RED, words)


def loss(record: Record, name: str, say: Language) -> str:
    if record.too_many and record.turn.points:
        return say("{name} throws too many and loses **{points}**", name=name, points=record.turn.points)
    if record.too_many:
        return say("{name} throws too many", name=name)
    if not record.turn.points:
        return say("{name} throws nothing", name=name)
    return say("{name} loses **{points}**", name=name, points=record.turn.points)


def penalty(record: Record, say: Language) -> str | None:
    points = record.turn.penalty
    return say("Three farkles running: a penalty of **{points}**.", points=points) if points else None
