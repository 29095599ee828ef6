"""The buttons for giving up a seat, and the one that opens the private menu."""

from bot.chat.buttons import Button


class Resign(Button, frozen=True):
    ID = "f2:{table:x}:resign"
    table: int


class PlayOn(Button, frozen=True):
    ID = "f2:play_on"


class More(Button, frozen=True):
    ID = "f2:{table:x}:more"
    table: int
