"""The plain messages that ping the players of a game with a day's timer."""

from collections.abc import Sequence

from bot.chat.screen import Screen
from bot.game.state import Game
from bot.table.table import Table
from bot.words import players
from bot.words.language import Language
from bot.words.markup import countdown, mention


def turn(table: Table, say: Language) -> Screen:
    users = table.next_people
    called = say.listing(map(mention, users))
    if len(users) > 1:
        return Screen(text=say("🎲 A round of Farkle is waiting for {players}.", players=called), ping=users)
    return Screen(text=say("🎲 {player}, it is your turn at Farkle.", player=called), ping=users)


def reminder(table: Table, say: Language, link: str) -> Screen:
    users = table.next_people
    called = say.listing(map(mention, users))
    when = countdown(table.deadline)
    if len(users) > 1:
        words = say(
            "⏰ A round of Farkle is still waiting for {players}. Time runs out {when}: {link}",
            players=called,
            when=when,
            link=link,
        )
    else:
        words = say(
            "⏰ {player}, it is still your turn at Farkle. Time runs out {when}: {link}",
            player=called,
            when=when,
            link=link,
        )
    return Screen(text=words, ping=users)


def outcome_recipients(table: Table, game: Game, present: int) -> list[int]:
    """Return the ids of the people to tell of the result: all who did not leave, except the user `present`."""
    stayed = (player for player, seat in zip(table.players, game.seats, strict=True) if seat.gone in (None, "absent"))
    return [player.user for player in stayed if player.user not in (0, present)]


def outcome(table: Table, game: Game, users: Sequence[int], say: Language, link: str) -> Screen:
    called = say.listing(map(mention, users))
    if game.winner is None:
        words = say("🎲 {players}, your game of Farkle is over, with no winner: {link}", players=called, link=link)
    else:
        winner = players.name(table, game.winner, say)
        words = say(
            "🏆 {players}, your game of Farkle is over, and **{name}** won: {link}",
            players=called,
            name=winner,
            link=link,
        )
    return Screen(text=words, ping=users)
