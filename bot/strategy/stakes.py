"""What ending a turn on each score is worth: the chance of winning, or in practice the points."""

import numpy as np

from bot.game.rules import STEP
from bot.game.state import Game, Seat
from bot.strategy.plan import Floats
from bot.strategy.solver import chance_lead_holds
from bot.strategy.turn import FORBIDDEN, MAX_TURN_STEPS, bankable, expected_steps, totals

SPREAD = 1.2  # a turn's standard deviation, as a multiple of its mean
LOGISTIC = 1.7  # scales the logistic curve to lie on the normal one


def stakes(game: Game, solution: Floats | None, horizon: int) -> tuple[Floats, float]:
    """Return the value of banking, indexed by [turn total, dice left - 1, 1], and the value of a farkle."""
    rules = game.rules
    mover = game.mover
    total = totals(game.rules, horizon)
    score = mover.score // STEP
    penalty = game.penalty_at_stake // STEP
    allowed = bankable(rules, total, game.least_bank(mover) // STEP, rules.goal // STEP - score)
    if game.practice:
        useful = np.inf if rules.end.fixed_rounds else rules.goal - mover.score
        return np.where(allowed, np.minimum(total * STEP, useful), FORBIDDEN), -penalty * STEP
    gift: Floats | int = 0
    if rules.piggyback:
        expected = expected_steps(rules)
        taken = expected[np.minimum(np.arange(len(total)), MAX_TURN_STEPS - 1)]
        gift = np.maximum(taken - expected[0, -1], 0).round()[:, :, None]
    chance = _win_chance(game, solution, score + np.where(total, total, -penalty), gift)  # a total of 0 is the farkle
    bank = np.broadcast_to(np.where(allowed, chance, FORBIDDEN), (len(total), rules.dice if rules.piggyback else 1, 1))
    return bank, float(chance[0, -1, 0])


def _win_chance(game: Game, solution: Floats | None, score: Floats, gift: Floats | int) -> Floats:
    """Return the mover's chance of winning after ending the turn on each score.

    It combines the chances against each rival, and is exact with one rival and a solution.
    """
    if game.rival_reached_target:
        return _chance_after_last_turns(game, score)
    rules = game.rules
    me = game.turn.seat
    count = len(game.seats)
    mine = game.turns_left(me)
    final = score >= rules.goal // STEP if mine is None else np.full(score.shape, mine == 1)
    survives = np.ones(1)
    odds_against = np.zeros(1)
    for place, rival in enumerate(sorted(set(game.playing) - {me}, key=lambda seat: (seat - me) % count)):
        seat = game.seats[rival]
        left = game.turns_left(rival)
        may_take_over = place == 0 and left != 0 and (seat.opened or not rules.opening)
        theirs = np.full(score.shape, seat.score // STEP) + (gift if may_take_over else 0)
        if left == 0:
            ahead = game.standings.index(me) < game.standings.index(rival)
            survives = survives * ((score > theirs) | (ahead & (score == theirs) & (score * STEP == game.mover.score)))
        elif rules.end.may_be_passed(all_at_once=game.all_at_once):
            survives = survives * chance_lead_holds(rules, score, theirs, game.least_bank(seat) // STEP)
        if mine is None or left is None:
            beats = _chance_to_finish_first(game, solution, score, theirs)
        else:
            beats = _chance_lead_lasts(game, score - theirs, mine - 1, left)
        odds_against = odds_against + 1 / np.maximum(beats, 1e-300) - 1
    return np.where(final, survives, 1 / (1 + odds_against))


def _chance_after_last_turns(game: Game, score: Floats) -> Floats:
    """Estimate the mover's chance of winning on each score, in a round in which a rival has reached the target.

    Whoever leads at the round's end goes out, and everyone else has a last turn. So a mover who is still behind has
    another try, and one who is ahead must survive the leader's.
    """
    rules = game.rules
    best = np.full(score.shape, game.best_rival_score // STEP)
    leader, *others = sorted(
        (game.seats[rival] for rival in game.playing if rival != game.turn.seat), key=lambda seat: -seat.score
    )

    def holds_against(seat: Seat, lead: Floats) -> Floats:
        return chance_lead_holds(rules, lead, np.full(score.shape, seat.score // STEP), game.least_bank(seat) // STEP)

    catches_up = 1 - chance_lead_holds(rules, best, score, game.least_bank(game.mover) // STEP)
    chance = np.where(score > best, holds_against(leader, score), catches_up)
    for seat in others:
        chance = chance * holds_against(seat, np.maximum(score, best))
    return chance


def _chance_to_finish_first(game: Game, solution: Floats | None, score: Floats, theirs: Floats) -> Floats:
    """Return the chance of beating one rival to the target, with the rival to move."""
    goal = game.rules.goal // STEP
    if solution is not None:
        # A larger target shares the solved table by points to go, once both are within its reach.
        shift = goal - len(solution)
        last = len(solution) - 1
        if not shift or min(game.mover.score // STEP, theirs.min()) > shift:
            rows, columns = (np.clip(scores - shift, 0, last).astype(int) for scores in (theirs, score))
            return np.asarray(1 - solution[rows, columns])
    turns = np.maximum(goal - np.maximum(score, theirs), 0) / expected_steps(game.rules)[0, -1]
    return _chance_lead_lasts(game, score - theirs, turns, turns + 0.5)


def _chance_lead_lasts(game: Game, lead: Floats, mine: Floats | float, theirs: Floats | float) -> Floats:
    """Estimate the chance of still leading after the mover has had `mine` more turns and the rival `theirs`."""
    mean = expected_steps(game.rules)[0, -1]
    spread = SPREAD * mean * np.sqrt(np.maximum(mine + theirs, 0.5))
    return np.asarray((1 + np.tanh(LOGISTIC / 2 * (lead + mean * (mine - theirs)) / spread)) / 2)
