"""The loudest FAARKLE's picture. It is added to the card afterwards, so that the next board never waits for it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord.ext import commands

from bot.chat.background import Background
from bot.chat.components import RED, picture
from bot.chat.screen import Screen
from bot.pictures import blast
from bot.services.analysis.worker import Worker
from bot.services.tables.drawing import PostedTurns
from bot.services.tables.messages import Messages
from bot.table import drama
from bot.table.table import Record
from bot.words.catalogues import Languages
from bot.words.dice import digits
from bot.words.language import Language


async def with_pictures(screen: Screen, records: Sequence[Record], worker: Worker, say: Language) -> Screen:
    """Add to the cards that tell these turns a picture of each bust of the top level."""
    cards = list(screen.cards)
    files = dict(screen.files)
    for index, (card, record) in enumerate(zip(cards, records, strict=False)):
        if drama.is_loudest(record) and card["accent_color"] == RED:  # a turn told in brief has no card of its own
            name = f"faarkle-{index}.gif"
            dice = record.turn.dice
            lost = record.turn.points
            files[name] = await worker.run(partial(blast.draw, dice, say.signed(-lost)))
            about = say("FAARKLE! A throw of {dice} loses {points} points.", dice=digits(dice), points=lost)
            cards[index] = card | {"components": [*card["components"], picture(name, about)]}
    return replace(screen, cards=cards, files=files)


class BustPictures(commands.Cog):
    def __init__(self, messages: Messages, worker: Worker, background: Background, languages: Languages) -> None:
        self._messages = messages
        self._worker = worker
        self._background = background
        self._languages = languages

    @commands.Cog.listener()
    async def on_top_bust_posted(self, told: PostedTurns) -> None:
        self._background.start(self._add_picture(told))

    async def _add_picture(self, told: PostedTurns) -> None:
        screen = await with_pictures(
            told.screen, told.records, self._worker, self._languages(told.table.place.language)
        )
        if screen != told.screen:
            await self._messages.edit_posted(told, screen)
