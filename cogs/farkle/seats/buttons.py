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


class EndNow(Button, frozen=True):
    ID = "f4:{table:x}:end_now"
    table: int


class AskWhomToKick(Button, frozen=True):
    ID = "f4:{table:x}:whom_to_kick"
    table: int


class Kick(Button, frozen=True):
    ID = "f4:{table:x}:kick"
    table: int
