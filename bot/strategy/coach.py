"""The best move, and what every other move is worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.game.engine import Action
from bot.game.rules import STEP
from bot.game.scoring import Keep
from bot.game.state import Game
from bot.strategy import limits
from bot.strategy.counterfactuals import counterfactuals
from bot.strategy.moves import Move
from bot.strategy.plan import Floats
from bot.strategy.reasons import Alternatives
from bot.strategy.stakes import stakes
from bot.strategy.turn import overshoot_steps, roll_values

MAX_LOOKAHEAD_STEPS = 400  # steps to look ahead where the target is distant or there is none


class Outlook(NamedTuple):
    """What rolling and banking are worth in one turn, by [turn total, dice in hand - 1]."""

    roll: Floats
    bank: Floats

    def moves(self, game: Game) -> list[Move]:
        """Return every legal move with its value, best first. Among equals, banking and higher keeps come first."""
        if game.turn.throws:
            banks = [self._value(game, "bank", keep) for keep in game.keeps if game.may_bank(keep)]
            moves = banks + [self._value(game, "roll", keep) for keep in game.keeps]
        else:
            moves = [Move("roll", (), float(self.roll[0, -1]))]
            if offer := game.piggyback:
                moves.append(Move("take_over", (), float(self.roll[offer.points // STEP, offer.dice - 1])))
        return sorted(moves, key=lambda move: -round(move.value, 13))

    def _value(self, game: Game, action: Action, keep: Keep) -> Move:
        """Return the move that keeps these dice and then banks or rolls, with its value."""
        worth = self.bank if action == "bank" else self.roll
        return Move(action, keep.dice, float(worth[_total(game, keep), game.dice_after(keep) - 1]))


def _total(game: Game, keep: Keep) -> int:
    """Return the turn total after a keep, in steps of 50 points."""
    return (game.turn.points + keep.points) // STEP


def outlooks(games: Sequence[Game], solution: Floats | None, lowest: int = 0) -> list[Outlook]:
    """Compute an Outlook for each of these states of one game, in one pass, for turn totals from `lowest` steps."""
    horizon = max(map(_horizon, games))
    banks, farkles = zip(*(stakes(game, solution, horizon) for game in games), strict=True)
    bank = np.concatenate(banks, axis=-1)
    roll = roll_values(games[0].rules, bank, farkles, lowest)
    bank = np.broadcast_to(bank[:horizon], roll.shape)
    return [Outlook(roll[..., index], bank[..., index]) for index in range(len(games))]


def _horizon(game: Game) -> int:
    """Return the highest turn total, in steps, that the calculation for this turn has to consider."""
    rules = game.rules
    highest = max([game.turn.points, game.offer.points if game.offer else 0]) // STEP
    highest += game.keeps[0].points // STEP if game.keeps else 0
    if game.last_turn or game.rival_reached_target:
        enough = game.to_lead // STEP
    else:
        enough = (
            MAX_LOOKAHEAD_STEPS
            if rules.end.fixed_rounds
            else min((rules.goal - game.mover.score) // STEP, MAX_LOOKAHEAD_STEPS)
        )
    return max(enough, highest) + overshoot_steps(rules, all_at_once=game.all_at_once)


def advise(game: Game, solution: Floats | None) -> list[Move]:
    """Return every legal move with its value, best first. `solution` is the solver's table, if there is one."""
    return outlooks([game], solution, game.turn.points // STEP)[0].moves(game)


def is_exact(game: Game, solution: Floats | None) -> bool:
    """Return whether advice in this position is exact.

    That needs two players who take turns, solvable rules, and either a solution or a last turn.
    """
    solved = solution is not None or game.out is not None
    return len(game.playing) == 2 and limits.is_exact(game.rules) and solved and not game.all_at_once


def alternatives(game: Game, solution: Floats | None, best: Move) -> Alternatives:
    """Value the moves again without each rule or score that might decide the position, where `best` is best."""
    return {
        reason: {move[:2]: move.value for move in advise(without, solution)}
        for reason, without in counterfactuals(game)
        if reason.cause not in ("target", "exact") or _estimate_agrees(game, best)
    }


def _estimate_agrees(game: Game, best: Move) -> bool:
    """Return whether the best move is the same without the solver's table.

    A game with no target has no table, so otherwise the change of method would be mistaken for the target's doing.
    """
    return advise(game, None)[0][:2] == best[:2]
