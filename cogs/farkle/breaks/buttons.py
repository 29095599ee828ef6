"""The buttons of a game on a break, besides Resume."""

from bot.chat.buttons import Button


class GoOnWithout(Button, frozen=True):
    ID = "f2:{table:x}:go_on_without"
    table: int


class BreakOptions(Button, frozen=True):
    ID = "f2:{table:x}:break_options"
    table: int


class ChooseBreakTimer(Button, frozen=True):
    ID = "f2:{table:x}:break_timer"
    table: int
