"""The list of a person's games under way."""

from collections.abc import Sequence

from bot.chat.components import BLUE, card
from bot.chat.screen import Screen
from bot.contest.contest import Contest
from bot.table import clock
from bot.table.table import Table
from bot.words import players
from bot.words.language import Language
from bot.words.markup import countdown, dotted, lines, message_link
from cogs.guidance.advice import link

MOST_ROWS = 15  # of the longest kind, in the 4,000 characters that a message may hold


def screen(tables: Sequence[Table], entries: Sequence[tuple[Table, Contest]], user: int, say: Language) -> Screen:
    ordered = sorted(tables, key=lambda table: (not _waits_for(table, user), table.deadline))
    rows = [*(_entry(*entry, say) for entry in entries), *(_row(table, user, say) for table in ordered)]
    if rest := len(rows[MOST_ROWS:]):
        rows[MOST_ROWS:] = [say.plural("-# And {count} more game.", "-# And {count} more games.", rest)]
    return Screen([card(BLUE, lines(say("### 🎲 Your games under way"), *rows))])


def _waits_for(table: Table, user: int) -> bool:
    if not (game := table.game):
        return user == table.host
    seat = table.seated[user]
    return seat in game.awaited or (seat == game.turn.seat and not game.paused)


def _entry(table: Table, contest: Contest, say: Language) -> str:
    """A contest always waits for its player."""
    due = say("time runs out {when}", when=countdown(contest.ends))
    if not contest.traits.has_card:
        chat = message_link(table.place.guild, table.place.channel, 0)
        return dotted(say("**Your daily is unfinished**: use /farkle daily in {link}", link=chat), due)
    race = message_link(contest.place.guild, contest.place.channel, contest.message)
    return dotted(say("**Your race is unfinished**"), race, due)


def _row(table: Table, user: int, say: Language) -> str:
    due = say("time runs out {when}", when=countdown(table.deadline)) if clock.timed(table) else None
    return dotted(_state(table, user, say), link(table), due)


def _state(table: Table, user: int, say: Language) -> str:
    game = table.game
    seat = table.seated[user]
    if not game:
        return say("**Your lobby is open**") if user == table.host else say("Waiting for the host to start")
    if seat in game.awaited:
        return say("**You are away**")
    if game.paused:
        return say("Paused")
    if seat == game.turn.seat:
        return say("**Your turn**")
    return say("Waiting for {name}", name=players.name(table, game.turn.seat, say))
