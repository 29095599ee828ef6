"""What follows a move: the end of the game, the next turn or round, or nothing yet."""

from functools import reduce

from bot.game import events as e
from bot.game.replay import apply
from bot.game.state import Game


def go_on(game: Game, events: list[e.Event]) -> list[e.Event]:
    """Return these events followed by their consequences, such as going out, the next turn or the end of the game."""
    game = reduce(apply, events, game)
    unplayed = [turn.seat for turn in game.turns if not turn.end and turn.seat in game.away]
    if unplayed and game.present and not game.movers:
        passes = [event for seat in unplayed for event in (*switch_to(game, seat), e.Passed())]
        return events if game.paused else [*events, *go_on(game, passes)]
    if went_out := _going_out(game):
        events = [*events, went_out]
        game = apply(game, went_out)
    if ended := _ending(game):
        return [*events, ended]
    if game.movers:
        return events
    return [*events, *(_next_round(game) if game.all_at_once else _next_turn(game))]


def switch_to(game: Game, seat: int) -> list[e.Event]:
    """Return the event that makes this seat the mover, or an empty list if it already is."""
    return [] if seat == game.turn.seat else [e.Switched(seat)]


def _going_out(game: Game) -> e.WentOut | None:
    """Return the event for the leader's going out, or None if nobody goes out now.

    Nobody goes out while others are still in their turns.
    """
    if game.rules.end.fixed_rounds or game.out is not None or game.movers or game.best_score < game.rules.goal:
        return None
    return e.WentOut(min(game.playing, key=lambda seat: (-game.seats[seat].score, game.seats[seat].scored_at)))


def _waiting(game: Game) -> list[int]:
    """List the seats that have a turn to finish, or one to come."""
    return [seat for seat in game.playing if game.turns_left(seat) != 0]


def _ending(game: Game) -> e.Ended | None:
    """Return the event that ends the game, or None if play continues."""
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


def _next_round(game: Game) -> list[e.Event]:
    """Begin the next round, or the runner-up's last turn once nobody else has one."""
    if together := tuple(seat for seat in _waiting(game) if seat != game.runner_up):
        return go_on(game, [e.RoundBegan(together, game.round + 1)])
    (runner_up,) = _waiting(game)
    # Dice are numbered by round and seat, so no seat may have two turns in one round.
    number = game.round + 1 if game.turn_of(runner_up) else game.round
    return go_on(game, [e.RoundBegan((runner_up,), number)])
