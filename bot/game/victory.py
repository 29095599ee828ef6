"""How a finished game was won."""

from typing import Literal, NamedTuple

from bot.game.state import Game

MAX_HELD_OFF_MARGIN = 1000  # from further behind, a last turn was hardly a threat

Manner = Literal["last_left", "tie", "exact", "passed", "held_off", "margin"]


class Victory(NamedTuple):
    manner: Manner
    rival: int | None = None  # the seat that came second
    margin: int = 0


def of(game: Game, winner: int) -> Victory:
    """Return how this seat won a finished game. Seats that have gone are nobody's rival."""
    rivals = [seat for seat in game.standings if seat in game.playing and seat != winner]
    if not rivals:
        return Victory("last_left")
    rival = rivals[0]
    margin = game.seats[winner].score - game.seats[rival].score
    return Victory(_manner(game, winner, rival, margin), rival, margin)


def _manner(game: Game, winner: int, rival: int, margin: int) -> Manner:
    if not margin:
        return "tie"
    if game.rules.end.first_out_wins:
        return "exact" if game.rules.end.exact and game.seats[winner].score == game.rules.target else "margin"
    if _passed_on_last_turn(game, winner, rival):
        return "passed"
    turn = game.turn
    played_last = turn.seat == rival and turn.throws and not game.beside
    # A rival who paid a penalty may have been ahead until then.
    return "held_off" if played_last and not turn.penalty and margin <= MAX_HELD_OFF_MARGIN else "margin"


def _passed_on_last_turn(game: Game, winner: int, rival: int) -> bool:
    """Return whether the winner was behind the rival until they banked in the game's last turn or round."""
    turn = game.turn_of(winner)
    if not turn or turn.end != "banked":
        return False
    opening = game.seen_by(winner).as_the_round_opened
    return game.seats[winner].score - turn.points < opening.seats[rival].score
