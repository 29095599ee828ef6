"""The private menu that does the work of slash commands, and the question before leaving."""

from bot.chat.components import BLUE, GOLD, Style, button, card, row
from bot.chat.screen import Screen
from bot.table import checks
from bot.table.table import Table
from bot.words.language import Language
from bot.words.markup import spaced
from cogs.farkle.seats.buttons import PlayOn, Resign
from cogs.guidance.sentences import cost_of_leaving
from cogs.guidance.table_buttons import SeatChoice


def screen(table: Table, user: int, say: Language, *, moderator: bool) -> Screen:
    seated = user in table.seated
    staying = row(
        button(say("Join"), SeatChoice(table.id, "join"), Style.SUCCESS) if checks.may_join(table, user) else None,
        button(say("Take a break"), SeatChoice(table.id, "break")) if seated else None,
        button(say("Show the board"), SeatChoice(table.id, "board")),
    )
    going = row(
        button(say("Leave"), SeatChoice(table.id, "leave")) if seated else None,
        button(say("End"), SeatChoice(table.id, "end"), Style.DANGER),
    )
    return Screen([card(BLUE, say("What would you like to do?"), staying, going if seated or moderator else None)])


def leaving(table: Table, say: Language) -> Screen:
    question = spaced(cost_of_leaving(table, say), say("Do you want to leave?"))
    choices = row(button(say("Leave"), Resign(table.id), Style.DANGER), button(say("Play on"), PlayOn()))
    return Screen([card(GOLD, question, choices)])
