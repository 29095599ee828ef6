"""A result's own buttons."""

from bot.chat.buttons import Button


class Review(Button, frozen=True):
    ID = "f1:{table:x}:0:review:"
    table: int


class Highlights(Button, frozen=True):
    ID = "f5:{table:x}:0:highlights:"
    table: int
