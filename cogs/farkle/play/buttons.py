"""A board's buttons."""

from typing import Literal

from bot.chat.buttons import Button


class TurnButton(Button, frozen=True):
    """A button that is valid for one step of the game, which ends with the next throw or the next turn."""

    table: int
    step: int


class Hold(TurnButton, frozen=True):
    ID = "f1:{table:x}:{step}:keep:{position}"
    position: int


class Release(TurnButton, frozen=True):
    ID = "f1:{table:x}:{step}:release:{position}"
    position: int


class Roll(TurnButton, frozen=True):
    ID = "f1:{table:x}:{step}:roll:"


class Bank(TurnButton, frozen=True):
    ID = "f1:{table:x}:{step}:bank:{amount}"
    amount: int  # so that nobody banks a figure that they did not see


class TakeOver(TurnButton, frozen=True):
    ID = "f1:{table:x}:{step}:take_over:"


class Hint(TurnButton, frozen=True):
    ID = "f1:{table:x}:{step}:hint:"


class ShowBoard(Button, frozen=True):
    ID = "f1:{table:x}:0:show:"
    table: int


class KeepLeast(TurnButton, frozen=True):
    ID = "f2:{table:x}:{step}:keep_least"


class Agree(Button, frozen=True):
    ID = "f2:{table:x}:agree"
    table: int


class AgreeToBreak(Button, frozen=True):
    ID = "f2:{table:x}:agree_to_break"
    table: int


class Withdraw(Button, frozen=True):
    ID = "f2:{table:x}:withdraw"
    table: int


class ComeBack(Button, frozen=True):
    ID = "f2:{table:x}:back"
    table: int


class StopWaiting(Button, frozen=True):
    ID = "f2:{table:x}:stop_waiting"
    table: int


RoundMove = Literal["roll", "keep_fewest", "bank"]


class MoveInRound(Button, frozen=True):
    """Makes a move for whoever presses it on an all-at-once round's card.

    The step is read from the card's revision, so that the button's id never changes.
    """

    ID = "f5:{table:x}:round:{move}"
    table: int
    move: RoundMove


class Format4MoveInRound(TurnButton, frozen=True):
    """Makes a move on an all-at-once card that 2.0.0 posted, which has no revision."""

    ID = "f4:{table:x}:{step}:{move}:"
    move: RoundMove


class MoreInRound(Button, frozen=True):
    ID = "f4:{table:x}:more"
    table: int
