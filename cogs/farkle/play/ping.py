"""The plain lines that call a player to their turn in a game of days."""

from bot.chat.screen import Screen
from bot.table.table import Table
from bot.words.language import Language
from bot.words.markup import countdown, mention


def turn(table: Table, say: Language) -> Screen:
    user = table.next_person
    return Screen(text=say("🎲 {player}, it is your turn at Farkle.", player=mention(user)), ping=[user])


def reminder(table: Table, say: Language, link: str) -> Screen:
    user = table.next_person
    words = say(
        "⏰ {player}, it is still your turn at Farkle. Time runs out {when}: {link}",
        player=mention(user),
        when=countdown(table.deadline),
        link=link,
    )
    return Screen(text=words, ping=[user])
