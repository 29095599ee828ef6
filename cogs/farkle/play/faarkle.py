"""The FAARKLE: the card that a bust leaves."""

from bot.chat.components import RED, Part, card
from bot.pictures import letters
from bot.table import drama
from bot.table.table import Record
from bot.words.dice import Emojis, pictures
from bot.words.language import Language
from bot.words.markup import dotted, lines
from cogs.farkle.play import taunts

# Where the drawn letters cannot be used, each word's first letter gives way to these, and the rest to nothing.
STAND_INS = {letters.word(level)[0]: "💥" * (level + 1) for level in range(drama.LOUDEST + 1)}


def heading(level: int, emojis: Emojis) -> str:
    names = letters.word(level)
    drawn = "".join([emojis[name] for name in names]) if all(name in emojis for name in names) else STAND_INS[names[0]]
    return f"# {drawn} FAARKLE{'!' * (level + 1)}"


def bust(record: Record, name: str, seed: int, say: Language, emojis: Emojis, more: str | None = None) -> Part:
    turn = record.turn
    level = drama.loudness(record)
    taunt = taunts.taunt(record, name, seed, say)
    words = lines(
        heading(level, emojis),
        f"## {pictures(turn.dice, emojis)}",
        f"### {taunt}" if level >= 2 else taunt,
        dotted(loss(record, name, say), say("score {score}", score=record.seat.score)),
        say("Three farkles running: a penalty of **{points}**.", points=turn.penalty) if turn.penalty else None,
        more,
    )
    return card(RED, words)


def loss(record: Record, name: str, say: Language) -> str:
    if not record.turn.points:
        return say("{name} throws nothing", name=name)
    return say("{name} loses **{points}**", name=name, points=record.turn.points)
