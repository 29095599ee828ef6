"""A result's own button."""

from bot.chat.buttons import Button


class Review(Button, frozen=True):
    ID = "f1:{table:x}:0:review:"
    table: int
