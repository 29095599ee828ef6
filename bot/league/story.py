"""What happened in a game, read from its log."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from bot.game import events as e
from bot.game.replay import moments
from bot.game.state import Game, Turn

Interruption = e.Departure | Literal["timed_out", "away", "game_over"]


class SeatStory(Struct):
    """One seat's game."""

    joined: int = 0  # rounds played before they sat down
    scores: list[int] = field(default_factory=list)  # after each of their turns
    busts: list[int] = field(default_factory=list)  # which of their turns were farkles, from 0
    banked: int = 0
    best_turn: int = 0
    worst_bust: int = 0
    longest_run: int = 0
    throws: int = 0
    expected_farkles: float = 0.0
    deficit: int = 0  # the furthest behind that they have ended a round, since they last led
    comeback: int = 0  # the largest deficit that they turned into a lead
    # Why turns were neither banked nor farkled, by turn from 0. The last may be one that never ended, and has no score.
    interruptions: dict[int, Interruption] = field(default_factory=dict)


def story(log: Sequence[e.Event]) -> list[SeatStory]:
    """Replay a game's events, and return each seat's scores by turn and its statistics."""
    stories: list[SeatStory] = []
    for before, event, after in moments(log):
        stories += [SeatStory(after.round - 1) for _ in after.seats[len(stories) :]]
        run = stories[before.turn.seat]
        match event:
            case e.Threw():
                run.throws += 1
                run.expected_farkles += before.farkle_chance()
            case e.Banked(points):
                run.banked += points
                run.best_turn = max(run.best_turn, points)
            case e.Farkled(lost):
                run.busts.append(len(run.scores))
                run.worst_bust = max(run.worst_bust, lost)
                run.longest_run = max(run.longest_run, after.mover.run)
            case e.Passed():
                run.interruptions[len(run.scores)] = _interruption(before, before.turn)
            case e.RoundBegan() | e.Ended():
                for turn in before.turns:
                    if turn.throws and not turn.end:
                        theirs = stories[turn.seat]
                        theirs.interruptions[len(theirs.scores)] = _interruption(before, turn)
        if after.round > before.round:  # only now have all had as many turns
            best = after.seats[after.standings[0]].score
            for each, seat in zip(stories, after.seats, strict=True):
                each.deficit = max(each.deficit, best - seat.score)
        if isinstance(event, e.TurnEnd):
            run.scores.append(after.mover.score)
            if after.standings[0] == after.turn.seat:
                run.comeback = max(run.comeback, run.deficit)
                run.deficit = 0
    return stories


def _interruption(game: Game, turn: Turn) -> Interruption:
    """Return why a turn stops now, with neither a bank nor a farkle."""
    if departure := game.seats[turn.seat].gone:
        return departure
    if turn.timed_out:
        return "timed_out"
    return "away" if turn.seat in game.away else "game_over"
