"""The loudest FAARKLE's picture. It is added to the card afterwards, so that the next board never waits for it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.chat.components import picture
from bot.chat.screen import Screen
from bot.pictures import blast
from bot.services.analysis.worker import Worker
from bot.table.table import Record
from bot.words.dice import digits
from bot.words.language import Language
from cogs.farkle.play import faarkle


async def draw(record: Record, worker: Worker, host: int, say: Language) -> bytes:
    return await worker.run(partial(blast.draw, record.turn.dice, say.signed(-record.turn.points)), host=host)


def with_pictures(screen: Screen, records: Sequence[Record], drawn: Mapping[Record, bytes], say: Language) -> Screen:
    """Return the screen with the picture from `drawn`, if there is one, added to its FAARKLE card."""
    cards = list(screen.cards)
    files = dict(screen.files)
    for index, record in faarkle.find_bust_card(cards, records):
        if record in drawn:
            name = f"faarkle-{index}.gif"
            files[name] = drawn[record]
            turn = record.turn
            about = say("FAARKLE! A throw of {dice} loses {points} points.", dice=digits(turn.dice), points=turn.points)
            cards[index] = cards[index] | {"components": [*cards[index]["components"], picture(name, about)]}
    return replace(screen, cards=cards, files=files)
