"""Whole games through the real engine, with no Discord."""

import random
from functools import reduce
from itertools import pairwise

from bot.game import engine
from bot.game import events as e
from bot.game.flow import switch_to
from bot.game.replay import apply, begin
from bot.game.rules import STEP
from bot.strategy import coach
from bot.strategy.moves import Move
from bot.strategy.turn import MAX_TURN_STEPS, expected_steps


def perfect(solution, game):
    return coach.advise(game, solution)[0] if game.turn.throws or game.piggyback else Move("roll")


def most_points(game):
    """Maximise the turn's points; on a last turn, the chance of taking the lead."""
    if not game.turn.throws:
        return Move("roll")
    if game.last_turn:
        return coach.advise(game, None)[0]
    expected = expected_steps(game.rules)
    moves = []
    for keep in game.keeps:
        total = (game.turn.points + keep.points) // STEP
        moves.append(Move("roll", keep.dice, expected[min(total, MAX_TURN_STEPS - 1), game.dice_after(keep) - 1]))
        if game.may_bank(keep):
            moves.append(Move("bank", keep.dice, total))
    return max(moves, key=lambda move: move.value)


def careless(chance, game):
    """Make any legal move, leaning to banking so that games end."""
    if not game.turn.throws:
        return Move("take_over" if game.piggyback and chance.random() < 0.5 else "roll")
    keep = game.keeps[0] if chance.random() < 0.7 else chance.choice(game.keeps)
    return Move("bank" if game.may_bank(keep) and chance.random() < 0.7 else "roll", keep.dice)


def make(game, move, cup):
    return engine.make(game, move.action, move.keep, cup)


def play(rules, players, seed, characters=None):
    """Play to the end, and return the game and its log."""
    chance = random.Random(seed)
    log = [e.Started(rules, characters or (None,) * len(players), 0)]
    game = begin(log[0])
    while not game.over:
        events = make(game, players[game.turn.seat](game), lambda _, count: chance.choices(range(1, 7), k=count))
        game = reduce(apply, events, game)
        log += events
        assert len(log) < 200_000, "the game does not end"
    return game, log


def play_all_at_once(rules, seats, seed):
    """Have careless people play to the end, moving in a random order, and return the log."""
    chance = random.Random(seed)
    log = [e.Started(rules, (None,) * seats, 0, all_at_once=True, runner_up_last=True)]
    game = begin(log[0])
    while not game.over:
        seat = chance.choice(game.movers)
        theirs = game.seen_by(seat)
        moved = make(theirs, careless(chance, theirs), lambda _, count: chance.choices(range(1, 7), k=count))
        events = [*switch_to(game, seat), *moved]
        game = reduce(apply, events, game)
        log += events
    return log


def by_move(log):
    """Split a log after its start wherever someone had a decision to make."""
    moves = [[]]
    for event, following in pairwise([*log[1:], None]):
        moves[-1].append(event)
        if isinstance(event, e.Began) or (isinstance(event, e.Threw) and not isinstance(following, e.Farkled)):
            moves.append([])
    return moves
