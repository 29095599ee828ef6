"""What each event does to a game."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import assert_never

from msgspec.structs import replace

from bot.game import events as e
from bot.game.state import Game, Offer, Seat, Throw, Turn

Moment = tuple[Game, e.Event, Game]


def begin(event: e.Started) -> Game:
    seats = tuple(Seat(computer) for computer in event.seats)
    movers = range(len(seats)) if event.all_at_once else [event.first]
    turn, *beside = (Turn(seat, event.rules.dice) for seat in movers)
    return Game(
        event.rules,
        seats,
        event.first,
        turn,
        absence=event.absence,
        all_at_once=event.all_at_once,
        beside=tuple(beside),
        runner_up_last=event.runner_up_last,
    )


def apply(game: Game, event: e.Event) -> Game:
    turn = game.turn
    seat = game.mover
    match event:
        case e.Threw(dice):
            turn = replace(turn, throws=(*turn.throws, Throw(dice)), since=game.step + 1 if game.all_at_once else 0)
            return replace(game, turn=turn, step=game.step + 1, thrown=game.thrown + 1, offer=None)
        case e.Kept(dice, points):
            throws = (*turn.throws[:-1], Throw(turn.dice, dice, points))
            in_hand = turn.in_hand - len(dice) or game.rules.dice
            return replace(game, turn=replace(turn, throws=throws, points=turn.points + points, in_hand=in_hand))
        case e.Began(index, number):
            return replace(game, turn=Turn(index, game.rules.dice), round=number, step=game.step + 1)
        case e.RoundBegan(seats, number):
            turn, *beside = (Turn(index, game.rules.dice, since=game.step + 1) for index in seats)
            return replace(game, turn=turn, beside=tuple(beside), round=number, step=game.step + 1)
        case e.Switched(index):
            return game.seen_by(index)
        case e.Banked(points):
            seat = replace(seat, score=seat.score + points, opened=True, scored_at=game.step, run=0)
            offer = Offer(turn.seat, points, turn.in_hand) if game.rules.piggyback else None
            return _end_turn(replace(game, offer=offer), replace(turn, end="banked"), seat)
        case e.Farkled(_, penalty):
            seat = replace(seat, run=seat.run + 1, score=seat.score - penalty)
            if penalty:
                seat = replace(seat, scored_at=game.step if seat.score else 0)
            turn = replace(turn, end="farkled", penalty=penalty)
            return _end_turn(replace(game, farkles=game.farkles + 1), turn, seat)
        case e.Passed():
            return _end_turn(replace(game, offer=None), replace(turn, end="passed"), seat)
        case e.TookOver(points, dice):
            return replace(game, turn=replace(turn, points=points, in_hand=dice, taken_over=points))
        case e.TimedOut():
            if game.absence == "away" and not seat.missed:
                game = replace(game, unseen=_unseen_from_now(game))
            return replace(game, turn=replace(turn, timed_out=True))
        case e.WentOut(index):
            return _go_out(game, index)
        case e.Joined():
            return _join(game)
        case e.Left(index, how):
            return _leave(game, index, how)
        case e.WentAway(index):
            return replace(game, away=(*game.away, index))
        case e.CameBack(index):
            back = _with_seat(game, index, replace(game.seats[index], missed=0))
            return replace(_no_longer_away(game, index), seats=back, unseen=_without(game.unseen, index))
        case e.StayedAway(index):
            return replace(game, away=(*game.away, index), left_behind=(*game.left_behind, index), short_handed=True)
        case e.PauseRanOut():
            return _give_up_on_the_away(game)
        case e.Ended(winner):
            return replace(_give_up_on_the_away(game), over=True, winner=winner, step=game.step + 1)
        case e.Started():
            return begin(event)
    assert_never(event)


def _end_turn(game: Game, turn: Turn, seat: Seat) -> Game:
    seat = replace(seat, turns=seat.turns + 1, missed=seat.missed + 1 if turn.timed_out else 0)
    if game.unseen and turn.throws:
        game = replace(game, unseen=_without(game.unseen, turn.seat))
    if game.all_at_once:  # no new turn follows at once, to tell a later press or a later bank from this
        game = replace(game, step=game.step + 1)
        turn = replace(turn, since=game.step)
    return _settle(replace(game, turn=turn), turn.seat, seat)


def _go_out(game: Game, index: int) -> Game:
    owed = tuple(other for other in game.playing if other != index)
    game = replace(game, out=index, owed=owed)
    if not game.runner_up_last or game.rules.end.first_out_wins:
        return game
    return replace(game, runner_up=next((seat for seat in game.standings if seat in owed), None))


def _unseen_from_now(game: Game) -> tuple[int, ...]:
    played = [turn.seat for turn in game.beside if turn.end in ("banked", "farkled") and not turn.timed_out]
    others = (other for other in game.people if other != game.turn.seat or other in game.unseen)
    return tuple(other for other in others if other not in played)


def _join(game: Game) -> Game:
    if game.all_at_once:
        turn = Turn(len(game.seats), game.rules.dice, since=game.step + 1)
        game = replace(game, beside=(*game.beside, turn), step=turn.since)
    return replace(game, seats=(*game.seats, Seat()))


def _leave(game: Game, index: int, how: e.Departure) -> Game:
    return _settle(_no_longer_away(game, index), index, replace(game.seats[index], gone=how))


def _no_longer_away(game: Game, index: int) -> Game:
    return replace(game, away=_without(game.away, index), left_behind=_without(game.left_behind, index))


def _give_up_on_the_away(game: Game) -> Game:
    for index in game.away:
        game = _leave(game, index, "absent")
    return game


def _settle(game: Game, index: int, seat: Seat) -> Game:
    """Update a seat that is owed no further last turn."""
    return replace(game, seats=_with_seat(game, index, seat), owed=_without(game.owed, index))


def _with_seat(game: Game, index: int, seat: Seat) -> tuple[Seat, ...]:
    return (*game.seats[:index], seat, *game.seats[index + 1 :])


def _without(seats: tuple[int, ...], index: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != index)


def _opening(log: Sequence[e.Event]) -> Game:
    if not log or not isinstance(log[0], e.Started):
        raise ValueError("a log begins with the start of its game")
    return begin(log[0])


def replay(log: Sequence[e.Event]) -> Game:
    return reduce(apply, log, _opening(log))


def moments(log: Sequence[e.Event]) -> Iterator[Moment]:
    """Replay a log, and yield each event with the game before it and the game after it."""
    game = _opening(log)
    for event in log:
        before = game
        game = apply(game, event)
        yield before, event, game
