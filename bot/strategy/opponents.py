"""The three computer players."""

from bot.game.state import Game
from bot.strategy.coach import advise
from bot.strategy.moves import Move
from bot.strategy.plan import Floats

TIMID_BANKS_AT = 250
GAMBLER_BANKS_AT = 1000


def decide(game: Game, solution: Floats | None) -> Move:
    """Return the move of the computer whose turn it is.

    The perfect player makes the best move, and the timid one and the gambler bank at fixed turn totals.
    """
    character = game.mover.computer
    if not game.turn.throws and not game.piggyback:
        return Move("roll")
    if character == "perfect":
        return advise(game, solution)[0]
    if not game.turn.throws:
        return Move("take_over" if character == "gambler" else "roll")
    roll = Move("roll", game.keeps[0].dice)
    keep = game.best_bank
    if not keep:
        return roll
    total = game.turn.points + keep.points
    if game.last_turn:
        satisfied = total >= game.to_lead
    elif game.rules.end.has_target and game.mover.score + total >= game.rules.goal:
        satisfied = True
    elif total * 2 >= game.turn.points + game.room:
        satisfied = True  # halfway to an exact finish, which leaves no room for more
    elif character == "timid":
        satisfied = total >= TIMID_BANKS_AT
    else:
        satisfied = total >= GAMBLER_BANKS_AT and game.dice_after(keep) < 3
    return Move("bank", keep.dice) if satisfied else roll
