"""The plain line that calls a player to their turn in a game of days."""

from bot.chat.screen import Screen
from bot.table.table import Table
from bot.words.language import Language
from bot.words.markup import countdown, mention
from cogs.guidance.advice import link


def screen(table: Table, say: Language) -> Screen:
    user = table.next_person
    if table.reminded:
        words = say(
            "⏰ {player}, it is still your turn at Farkle. Time runs out {when}: {link}",
            player=mention(user),
            when=countdown(table.deadline),
            link=link(table),
        )
    else:
        words = say("🎲 {player}, it is your turn at Farkle.", player=mention(user))
    return Screen(text=words, ping=[user])
