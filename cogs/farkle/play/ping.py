"""The plain lines that call players to a game of days."""

from collections.abc import Sequence

from bot.chat.screen import Screen
from bot.game.state import Game
from bot.table.table import Table
from bot.words import players
from bot.words.language import Language
from bot.words.markup import countdown, mention


def turn(table: Table, say: Language) -> Screen:
    (user,) = table.next_people
    return Screen(text=say("🎲 {player}, it is your turn at Farkle.", player=mention(user)), ping=[user])


def reminder(table: Table, say: Language, link: str) -> Screen:
    (user,) = table.next_people
    words = say(
        "⏰ {player}, it is still your turn at Farkle. Time runs out {when}: {link}",
        player=mention(user),
        when=countdown(table.deadline),
        link=link,
    )
    return Screen(text=words, ping=[user])


def to_hear_outcome(table: Table, game: Game, present: int) -> list[int]:
    """List those who had not given up their seats, but for whoever has just ended the game."""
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
