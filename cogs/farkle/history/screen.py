"""The list of a person's games."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from bot.chat.buttons import Button
from bot.chat.commands import MAX_CHOICE_LENGTH
from bot.chat.components import BLUE, card, menu
from bot.chat.screen import Screen
from bot.league.results import Outcome, Result
from bot.table.table import Table
from bot.words import escaping, rules
from bot.words.language import Language, mark
from bot.words.markup import dotted, lines, moment, small
from bot.words.players import against, plain_names
from bot.words.rules import display_name
from bot.words.truncation import shorten_names
from cogs.guidance.pager import Towards, pager

MAX_NAME_LENGTH = 40  # so that a page fits in one message


class PastGame(NamedTuple):
    result: Result
    table: Table | None  # None if it has been set aside as unreadable


class TurnPage(Button, frozen=True):
    ID = "f1:0:{page}:history:{towards}"
    page: int
    towards: Literal["newer", "older"]  # keeps the two buttons' ids apart


class ExportGame(Button, frozen=True):
    ID = "f1:0:0:export:"


def screen(entries: Sequence[PastGame], page: int, say: Language, *, more: bool) -> Screen:
    words = lines(
        say("## 📜 Your games"),
        *(_row(entry, say) for entry in entries),
        say(
            "-# An export holds every throw and the dice key. `faarkle verify FILE` checks that the dice were straight."
        ),
    )
    exports = menu(ExportGame(), say("Export a game"), {str(each.result.game_id): label(each, say) for each in entries})
    turning = pager(page, _page_button, say, more=more, labels=(mark("Newer"), mark("Older")))
    return Screen([card(BLUE, words, exports, turning)])


def _page_button(page: int, towards: Towards) -> TurnPage:
    return TurnPage(page, "newer" if towards == "up" else "older")


def _row(entry: PastGame, say: Language) -> str:
    when = moment(entry.result.ended)
    return lines(
        dotted(when, _outcome(entry.result, say)), small(_opponents_and_rules(entry, escaping.escape_markdown, say))
    )


def label(entry: PastGame, say: Language) -> str:
    """Return a game's label for a menu, shortened to Discord's limit."""
    parts = [
        say.moment(entry.result.ended),
        _outcome(entry.result, say),
        _opponents_and_rules(entry, escaping.label, say),
    ]
    whole = dotted(*parts)
    return whole if len(whole) <= MAX_CHOICE_LENGTH else whole[:MAX_CHOICE_LENGTH].rpartition(" ")[0] + "…"


def _opponents_and_rules(entry: PastGame, escape: Callable[[str], str], say: Language) -> str | None:
    """Return the text that names a game's opponents and rules, or None if they are unknown."""
    result, table = entry
    if not table:
        return None
    if table.contest:
        return (display_name(table.origin.name, say, escape) or None) if table.origin else None
    names = shorten_names(plain_names(table.players, say), MAX_NAME_LENGTH, len)
    rivals = [escape(name) for seat, name in enumerate(names) if seat != result.seat]
    return dotted(against(rivals, say), rules.title(table.rules, say, table.origin, escape))


def _outcome(result: Result, say: Language) -> str:
    score = say.plural("{score} in {count} turn", "{score} in {count} turns", result.turns, score=result.score)
    return dotted(_outcome_name(result.outcome, say), score)


def _outcome_name(outcome: Outcome, say: Language) -> str:
    match outcome:
        case "won":
            return say("won")
        case "lost":
            return say("lost")
        case "left":
            return say("left early")
        case "practice":
            return say("practice")
        case "void":
            return say("unfinished")
        case "kicked":
            return say("removed, so not counted")
        case "race":
            return say("race")
        case "night":
            return say("Farkle night")
        case "daily":
            return say("daily")
