"""What follows a move: the end of the game, the next turn, or nothing yet. Every way to end by play is here."""

from functools import reduce

from bot.game import events as e
from bot.game.replay import apply
from bot.game.state import Game


def go_on(game: Game, events: list[e.Event]) -> list[e.Event]:
    """Add to these events what follows from them."""
    game = reduce(apply, events, game)
    if ended := _ending(game):
        return [*events, ended]
    if game.movers:
        return events
    return [*events, *_next_turn(game)]


def _waiting(game: Game) -> list[int]:
    """List the seats that have a turn to finish, or one to come."""
    return [seat for seat in game.playing if game.turns_left(seat) != 0]


def _ending(game: Game) -> e.Ended | None:
    if not game.present:
        return e.Ended(None)
    if len(game.playing) == 1 and not game.practice:
        return e.Ended(game.standings[0])
    if not _waiting(game):
        unplayed = not game.thrown and game.absence == "away"  # so short that it ran out before anyone was away
        return e.Ended(None if unplayed else game.standings[0])
    if game.out is not None and game.rules.end.first_out_wins:
        return e.Ended(game.standings[0])
    return None


def _next_turn(game: Game) -> list[e.Event]:
    count = len(game.seats)
    mover = game.turn.seat
    seat = min(_waiting(game), key=lambda other: (other - mover - 1) % count)
    lapped = (seat - game.first) % count <= (mover - game.first) % count
    began = e.Began(seat, game.round + lapped)
    return go_on(game, [began, e.Passed()]) if seat in game.away else [began]
