"""The buttons for giving up a seat, and the one that opens the private menu."""

from bot.chat.buttons import Button


class Resign(Button, frozen=True):
    ID = "f2:{table:x}:resign"
    table: int


class PlayOn(Button, frozen=True):
    ID = "f2:play_on"


class AgreeOnCard(Button, frozen=True):
    """On the separate cards that format 1 posted for votes."""

    ID = "f1:{table:x}:{round}:agree:"
    table: int
    round: int


class More(Button, frozen=True):
    ID = "f2:{table:x}:more"
    table: int
