"""How well and how luckily a finished game was played. docs/computer.md defines both."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.game import events as e
from bot.game.engine import Action
from bot.game.replay import Moment
from bot.game.rules import STEP
from bot.game.state import Game
from bot.strategy import limits
from bot.strategy.coach import MAX_LOOKAHEAD_STEPS, outlooks
from bot.strategy.moves import Decision, Mistake, Move, Performance, Verdict, mistake_threshold
from bot.strategy.plan import Floats
from bot.strategy.turn import MAX_TURN_STEPS, expected_steps, expected_steps_up_to

TURNS_PER_BATCH = 100  # turns valued at once, which bounds memory
STORED_DECIMAL_PLACES = 6


def _choices(history: Sequence[Moment]) -> Iterator[tuple[Game, Move]]:
    """Yield each position in which a player chose a move, with that move. Automatic moves are left out."""
    for (game, event, _), (_, following, _) in pairwise(history):
        if isinstance(event, e.Kept) and not game.turn.timed_out and not game.finish:
            action: Action = "bank" if isinstance(following, e.Banked) else "roll"
            yield game, Move(action, event.dice)
        elif isinstance(event, e.TookOver):
            yield game, Move("take_over")
        elif isinstance(event, e.Threw) and game.piggyback and not game.turn.taken_over:
            yield game, Move("roll")


def decisions(history: Sequence[Moment], solution: Floats | None) -> list[Decision]:
    """Return the move made and the best move for each position in which a mistake was possible."""
    turns: dict[tuple[int, int], list[tuple[Game, Move]]] = {}
    for game, move in _choices(history):
        turns.setdefault((game.turn.seat, game.mover.turns), []).append((game, move))
    judged = []
    waiting = list(turns.values())
    for start in range(0, len(waiting), TURNS_PER_BATCH):
        batch = waiting[start : start + TURNS_PER_BATCH]
        # A turn's richest moment sets how far its outlook has to reach.
        richest = [max((game for game, _ in turn), key=_at_stake) for turn in batch]
        for turn, outlook in zip(batch, outlooks(richest, solution), strict=True):
            for game, chosen in turn:
                moves = outlook.moves(game)
                if moves[0].value - moves[-1].value > mistake_threshold(game):
                    made = next(move for move in moves if move[:2] == chosen[:2])
                    keep_only = made == next(move for move in moves if move.keep == made.keep)
                    judged.append(Decision(game, made, moves[0], keep_only))
    return judged


def _at_stake(game: Game) -> int:
    """Return the turn total with the highest keep or, if there is no keep, the points on offer to take over."""
    if game.keeps:
        return game.turn.points + game.keeps[0].points
    return game.offer.points if game.offer else 0


def _luck(before: Game, after: Game) -> float:
    """Return the points by which a throw changed the turn's expected score."""
    rules = before.rules
    needed = (rules.target - before.mover.score) // STEP
    expected = (
        expected_steps_up_to(rules, needed)
        if rules.end.exact and needed <= MAX_LOOKAHEAD_STEPS
        else expected_steps(rules)
    )

    def rolling(total: int, dice: int) -> float:
        return float(expected[min(total // STEP, MAX_TURN_STEPS - 1), dice - 1]) * STEP

    worth = 0.0
    for keep in after.keeps:
        total = after.turn.points + keep.points
        bankable = total >= rules.least_bank and not (rules.must_roll_hot and after.is_hot(keep))
        if bankable or keep.points == after.room:
            worth = max(worth, total)
        worth = max(worth, rolling(total, after.dice_after(keep)))
    return worth - rolling(before.turn.points, before.turn.in_hand)


def verdict(history: Sequence[Moment], solution: Floats | None) -> Verdict:
    """Judge a finished game, and return each seat's performance and each human's mistakes.

    A game that was played all at once gets an empty verdict.
    """
    game = history[-1][2]
    seats = range(len(game.seats))
    if game.all_at_once:  # the best move depends on turns that are under way, which no table knows
        return Verdict([Performance(0, 0, 0) for _ in seats], [[] for _ in seats], exact=False)
    judged = decisions(history, solution)
    luck = [0.0 for _ in seats]
    for before, event, after in history:
        if isinstance(event, e.Threw):
            luck[before.turn.seat] += _luck(before, after)
    forms = []
    mistakes = []
    for seat in seats:
        own = [decision for decision in judged if decision.game.turn.seat == seat]
        wrong = sorted((decision for decision in own if decision.mistake), key=lambda decision: -decision.cost)
        forms.append(Performance(len(own), len(own) - len(wrong), round(luck[seat])))
        kept = [] if game.seats[seat].computer else wrong
        mistakes.append([_stored(each) for each in kept])
    solved = len(seats) == 2 and limits.is_exact(game.rules) and solution is not None
    return Verdict(forms, mistakes, game.practice or solved)


def _stored(decision: Decision) -> Mistake:
    """Convert a decision to the compact Mistake that is stored."""
    return Mistake(decision.game.step, _rounded(decision.made), _rounded(decision.best), decision.keep_only)


def _rounded(move: Move) -> Move:
    """Return a move with its value rounded for storage, unless that would make it exactly 0 or 1."""
    value = round(move.value, STORED_DECIMAL_PLACES)
    return move if value in (0, 1) else move._replace(value=value)  # or a chance would become a certainty


def restore_decisions(history: Sequence[Moment], mistakes: Sequence[Mistake]) -> list[Decision]:
    """Return stored mistakes as decisions, each with the position in which it was made."""
    positions = {game.step: game for game, _ in _choices(history)}
    return [Decision(positions[each.step], each.made, each.best, each.keep_only) for each in mistakes]
