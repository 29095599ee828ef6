"""What the board says while one person waits for those who are away."""

from bot.game.state import Game
from bot.table import clock
from bot.table.table import Table
from bot.words import players
from bot.words.language import Language
from bot.words.markup import countdown, lines


def words(table: Table, game: Game, say: Language) -> str:
    (seat,) = game.present
    name = players.name(table, seat, say)
    away = say.listing(players.name(table, other, say) for other in game.away)
    if seat in game.unseen:
        then = _if_nobody_is_here(game, name, say)
    elif table.computers:
        then = say("If not, **{name}** plays on without them.", name=name)
    else:
        then = say("If not, **{name}** wins.", name=name)
    press = say("-# I cannot post here unasked. Once the wait is over, a player must press **{Stop waiting}**.")
    return lines(
        say("⏸️ **Paused.** Waiting for: {players}", players=away),
        say("Play goes on if anyone who is away presses **{I'm back}**."),
        then,
        say("-# The wait ends {when}.", when=countdown(table.deadline)),
        press if clock.timeout_needs_a_press(table) else None,
    )


def _if_nobody_is_here(game: Game, name: str, say: Language) -> str:
    if game.anyone_banked:
        return say(
            "If not, the game takes a break, unless **{name}** presses it to show that they are here.", name=name
        )
    return say("If not, nobody wins, unless **{name}** presses it to show that they are here.", name=name)
