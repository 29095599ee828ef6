"""A position with one rule or score taken away, which shows whether that is what decides it."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.game.state import Game
from bot.strategy.reasons import Reason

NEAR = 2000  # points from the target, which a turn or two can make
DISTANT_END = 50  # rounds


def counterfactuals(game: Game) -> Iterator[tuple[Reason, Game]]:
    """Yield each cause that bears on a position, most specific first, with the position as it would be without it.

    Every move that is legal in the position stays legal.
    """
    rules = game.rules
    if rules.piggyback and game.turn.throws and not game.practice:
        yield Reason("piggyback"), replace(game, rules=replace(rules, piggyback=False))
    if game.penalty_at_stake:
        yield Reason("penalty", game.penalty_at_stake), replace(game, rules=replace(rules, penalty=0))
    if game.opening_applies:
        yield Reason("opening", rules.opening), _opened(game)
    if game.last_turn:
        yield Reason("chasing" if game.to_lead else "last_turn", game.to_lead), _far_from_the_end(game)
        return
    lead = game.mover.score - game.best_rival_score
    if lead and not game.practice:
        yield Reason("ahead" if lead > 0 else "behind", abs(lead)), _level(game)
    needed = rules.goal - game.mover.score
    # Only an exact finish allows a bank that the other rules forbid, and then there is nothing to compare it with.
    if rules.end.has_target and needed - game.at_stake <= NEAR and not game.finish:
        yield Reason("exact" if rules.end.exact else "target", needed), _far_from_the_end(game)


def _opened(game: Game) -> Game:
    seats = list(game.seats)
    seats[game.turn.seat] = replace(game.mover, opened=True)
    return replace(game, seats=tuple(seats))


def _level(game: Game) -> Game:
    """Return the position with the best rival, and any other who is ahead, on the mover's score."""
    mover = game.mover
    seats = list(game.seats)
    for index, seat in enumerate(seats):
        if seat.score >= min(mover.score, game.best_rival_score):
            seats[index] = replace(seat, score=mover.score, opened=mover.opened)
    return replace(game, seats=tuple(seats))


def _far_from_the_end(game: Game) -> Game:
    """Return the position with the same scores, no target, and many rounds to play."""
    rules = replace(game.rules, ending="rounds", rounds=DISTANT_END)
    seats = tuple(replace(seat, turns=0) for seat in game.seats)
    return replace(game, rules=rules, seats=seats, round=1, out=None, owed=())
