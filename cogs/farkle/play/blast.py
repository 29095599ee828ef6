"""The loudest FAARKLE's picture. It is added to the card afterwards, so that the next board never waits for it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.components import RED, picture
from bot.chat.screen import Screen
from bot.pictures import blast
from bot.services.analysis.worker import Worker
from bot.services.announcements import Announcements, PostedTurns
from bot.services.tables.messages import Messages
from bot.table import drama
from bot.table.table import Record
from bot.words.catalogues import Languages
from bot.words.dice import digits
from bot.words.language import Language


async def with_pictures(screen: Screen, records: Sequence[Record], worker: Worker, host: int, say: Language) -> Screen:
    """Add to the cards that tell these turns a picture of each bust of the top level."""
    cards = list(screen.cards)
    files = dict(screen.files)
    red_cards = [index for index, card in enumerate(cards) if card.get("accent_color") == RED]
    for index, record in zip(red_cards, filter(drama.is_yelled, records), strict=False):  # later ones are told in brief
        if drama.is_loudest(record):
            name = f"faarkle-{index}.gif"
            dice = record.turn.dice
            lost = record.turn.points
            files[name] = await worker.run(partial(blast.draw, dice, say.signed(-lost)), host=host)
            about = say("FAARKLE! A throw of {dice} loses {points} points.", dice=digits(dice), points=lost)
            cards[index] = cards[index] | {"components": [*cards[index]["components"], picture(name, about)]}
    return replace(screen, cards=cards, files=files)


class BustPictures:
    def __init__(self, messages: Messages, worker: Worker, announcements: Announcements, languages: Languages) -> None:
        self._messages = messages
        self._worker = worker
        self._languages = languages
        announcements.top_bust_posted.listen(self._add_picture)

    async def _add_picture(self, posted: PostedTurns) -> None:
        say = self._languages(posted.table.venue.language)
        screen = await with_pictures(posted.screen, posted.records, self._worker, posted.table.host, say)
        if screen != posted.screen:
            await self._messages.edit_posted(posted, screen)
