"""A lobby's buttons, menus and forms, and the button that opens the next lobby."""

from typing import Literal

from bot.chat.buttons import Button
from bot.game.rules import Topic
from bot.table.table import Timer


class LobbyButton(Button, frozen=True):
    table: int


class Join(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:join:"


class Leave(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:leave:"


class Start(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:start:"


class Cancel(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:cancel:"


class ChooseFirst(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:first:"


class AddComputer(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:computer:"


class SwapComputer(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:swap:"


class SetHints(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:hints:{switch}"
    switch: Literal["on", "off"]


class SetEditing(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:edit:{switch}"
    switch: Literal["on", "off"]


class ChoosePreset(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:preset:"


class OpenForm(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:form:{form}"
    form: Topic


class SubmitForm(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:rules_form:{form}"
    form: str


class Rematch(LobbyButton, frozen=True):
    ID = "f1:{table:x}:0:rematch:"


class StartAnyway(LobbyButton, frozen=True):
    """Starts without the invited players. Only lobbies that 2.0.0 posted have this button."""

    ID = "f2:{table:x}:start_anyway"


class StartAs(LobbyButton, frozen=True):
    """Starts the game all at once or in turns, whichever Start would not."""

    ID = "f4:{table:x}:start_as:{way}:{anyway}"
    way: Literal["together", "in_turns"]
    anyway: bool  # under Options: whether the host has been asked about those who are not seated


class ChooseTimer(LobbyButton, frozen=True):
    ID = "f2:{table:x}:timer"


class AskLanguage(LobbyButton, frozen=True):
    ID = "f2:{table:x}:language"


class SubmitLanguage(LobbyButton, frozen=True):
    ID = "f2:{table:x}:language_form"


class ShowOptions(LobbyButton, frozen=True):
    ID = "f2:{table:x}:options"


class ChooseSaved(LobbyButton, frozen=True):
    """For the server's sets, where they do not fit in one menu with the presets."""

    ID = "f2:{table:x}:saved"


class StartInThread(Button, frozen=True):
    """Repeats in a new thread a /farkle start that found its channel taken. Its id holds the options."""

    ID = "f4:thread:{rules}:{timer}:{rivals}:{invited:x}"
    rules: str
    timer: Timer
    rivals: int
    invited: int
