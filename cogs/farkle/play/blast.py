"""The loudest FAARKLE's picture. It is added to the card afterwards, so that the next board never waits for it."""

from functools import partial

from bot.chat.components import Part, picture
from bot.pictures import blast
from bot.services.analysis.worker import Worker
from bot.table.table import Record
from bot.words.dice import digits
from bot.words.language import Language

FILE_NAME = "faarkle.gif"


async def draw(record: Record, worker: Worker, host: int, say: Language) -> bytes:
    return await worker.run(partial(blast.draw, record.turn.dice, say.signed(-record.turn.points)), host=host)


def part(record: Record, say: Language) -> Part:
    """Return the component that shows this bust's picture, which is attached as FILE_NAME."""
    turn = record.turn
    about = say("FAARKLE! A throw of {dice} loses {points} points.", dice=digits(turn.dice), points=turn.points)
    return picture(FILE_NAME, about)
