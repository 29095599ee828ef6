"""The three ways to play, as buttons, so that whoever is lost is one tap from a game."""

from bot.chat.buttons import Button
from bot.chat.components import Part, Style, button, row
from bot.words.language import Language


class NewGame(Button, frozen=True):
    ID = "f2:new_game"


class NewRace(Button, frozen=True):
    ID = "f2:new_race"


class PlayDaily(Button, frozen=True):
    ID = "f2:daily"


class PlayRace(Button, frozen=True):
    ID = "f2:{contest:x}:play"
    contest: int


class FinishRace(Button, frozen=True):
    ID = "f2:{contest:x}:finish"
    contest: int


def new_game(say: Language) -> Part:
    return button(say("New game"), NewGame(), Style.SUCCESS)


def buttons(say: Language, *, table: bool = True, race: bool = True) -> Part:
    """Return a row with the Daily button, after New game and Race unless `table` or `race` is false."""
    return row(
        new_game(say) if table else None,
        button(say("Race"), NewRace()) if race else None,
        button(say("Daily"), PlayDaily()),
    )
