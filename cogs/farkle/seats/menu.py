"""The private menu that does the work of slash commands, and the question before leaving, ending or kicking."""

from collections.abc import Sequence

from bot.chat.buttons import Button
from bot.chat.components import BLUE, GOLD, Style, button, card, menu, row
from bot.chat.screen import Screen
from bot.table import checks, seats
from bot.table.table import Table
from bot.words import players
from bot.words.escaping import label
from bot.words.language import Language
from bot.words.markup import spaced
from cogs.farkle.rules.buttons import ShowRules
from cogs.farkle.seats.buttons import AskWhomToKick, EndNow, Kick, PlayOn, Resign
from cogs.guidance.buttons import SeatChoice
from cogs.guidance.sentences import cost_of_leaving


def screen(table: Table, user: int, say: Language, *, moderator: bool) -> Screen:
    seated = user in table.seated
    staying = row(
        button(say("Join"), SeatChoice(table.id, "join"), Style.SUCCESS) if checks.may_join(table, user) else None,
        button(say("Take a break"), SeatChoice(table.id, "break")) if seated else None,
        button(say("Show the board"), SeatChoice(table.id, "board")),
    )
    may_kick = kickable(table, user, moderator=moderator)
    going = row(
        button(say("Leave"), SeatChoice(table.id, "leave")) if seated else None,
        button(say("End"), SeatChoice(table.id, "end"), Style.DANGER),
        button(say("Kick"), AskWhomToKick(table.id)) if may_kick else None,
    )
    rules = row(button(say("Rules"), ShowRules(table.id)))
    return Screen(
        [card(BLUE, say("What would you like to do?"), rules, staying, going if seated or moderator else None)]
    )


def kickable(table: Table, by: int, *, moderator: bool) -> list[int]:
    return [user for user in table.seated if user != by and seats.may_kick(table, by, user, moderator=moderator)]


def kick_prompt(table: Table, users: Sequence[int], say: Language) -> Screen:
    names = players.plain_names(table.players, say)
    choices = menu(
        Kick(table.id), say("Who to remove"), {str(user): label(names[table.seated[user]]) for user in users}
    )
    question = say("Whoever you choose is removed at once, and cannot rejoin.")
    return Screen([card(GOLD, question, choices, row(button(say("Play on"), PlayOn())))])


def end_with_no_winner_prompt(table: Table, user: int, say: Language) -> Screen:
    question = say("Ending now means that nobody wins, and the game cannot be resumed. Do you want to end it?")
    return end_prompt(table, user, question, EndNow(table.id), say)


def end_prompt(table: Table, user: int, question: str | None, end: Button, say: Language) -> Screen:
    may_break = not table.on_break and user in table.seated
    choices = row(button(say("End"), end, Style.DANGER), button(say("Play on"), PlayOn()))
    instead = row(button(say("Take a break"), SeatChoice(table.id, "break"))) if may_break else None
    return Screen([card(GOLD, question, choices, instead)])


def leave_prompt(table: Table, say: Language) -> Screen:
    question = spaced(cost_of_leaving(table, say), say("Do you want to leave?"))
    choices = row(button(say("Leave"), Resign(table.id), Style.DANGER), button(say("Play on"), PlayOn()))
    return Screen([card(GOLD, question, choices)])
