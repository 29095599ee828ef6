"""The Yell button."""

from typing import Literal

from bot.chat.buttons import Button

LATEST_BUST = 0


class Yell(Button, frozen=True):
    """Yells at the bust that its message shows.

    A round's card has the id that its record will have, so that no press is dropped as one becomes the other. On the
    card, the bust is the one that headed it at the revision which comes with the press.
    """

    ID = "f4:{table:x}:yell:{page}:{on}"
    table: int
    page: int  # or LATEST_BUST, on a message that shows one bust after another
    on: Literal["card", "board"]  # a page's own message, or the one message of a table that has no pages
