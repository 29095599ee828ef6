"""How well and how luckily a finished game was played. docs/computer.md defines both."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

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
    """Return the move made and the best move for each position in which a mistake was possible.

    All at once, the position has the scores of the round's start. A move that was right by the scores on the card
    counts as the best one.
    """
    choices = list(_choices(history))
    judged = _judge([(game.as_the_round_opened, move) for game, move in choices], solution)
    wrong = {decision.game.step for decision in judged if decision.mistake}
    doubtful = [(_as_the_card_showed(game), move) for game, move in choices if game.beside and game.step in wrong]
    wrong_by_the_card = {decision.game.step for decision in _judge(doubtful, solution) if decision.mistake}
    excused = {game.step for game, _ in doubtful} - wrong_by_the_card
    return [each._replace(best=each.made) if each.game.step in excused else each for each in judged]


def _as_the_card_showed(game: Game) -> Game:
    """Return an all-at-once position, in which a rival who has just won at once has gone out.

    The game itself waits for the round's end to say so, but for the mover this is already the last turn.
    """
    if not (game.rival_reached_target and game.rules.end.first_out_wins):
        return game
    leader = max(game.playing, key=lambda seat: game.seats[seat].score)
    return replace(game, out=leader, owed=tuple(seat for seat in game.movers if seat != leader))


def _judge(choices: Sequence[tuple[Game, Move]], solution: Floats | None) -> list[Decision]:
    """Value each move in its position, and leave out those where no move would have been a mistake."""
    if not choices:
        return []
    # The moves of one turn share an outlook, for as long as no seat changes.
    turns: dict[object, list[tuple[Game, Move]]] = {}
    for game, move in choices:
        turns.setdefault((game.turn.seat, game.seats), []).append((game, move))
    # A turn's richest moment sets how far its outlook has to reach.
    richest = [max((game for game, _ in turn), key=_at_stake) for turn in turns.values()]
    judged = []
    for turn, outlook in zip(turns.values(), outlooks(richest, solution), strict=True):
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
    """Judge a game or one of its parts, and return each seat's performance and each human's mistakes."""
    game = history[-1][2]
    seats = range(len(game.seats))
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
    solved = len(seats) == 2 and limits.is_exact(game.rules) and solution is not None and not game.all_at_once
    return Verdict(forms, mistakes, game.practice or solved)


def _stored(decision: Decision) -> Mistake:
    """Convert a decision to the compact Mistake that is stored."""
    return Mistake(decision.game.step, _rounded(decision.made), _rounded(decision.best), decision.keep_only)


def _rounded(move: Move) -> Move:
    """Return a move with its value rounded for storage, unless that would make it exactly 0 or 1."""
    value = round(move.value, STORED_DECIMAL_PLACES)
    return move if value in (0, 1) else move._replace(value=value)  # or a chance would become a certainty


def restore_decisions(history: Sequence[Moment], mistakes: Sequence[Mistake]) -> list[Decision]:
    """Return stored mistakes as decisions, each with the position in which it was judged."""
    positions = {game.step: game.as_the_round_opened for game, _ in _choices(history)}
    return [Decision(positions[each.step], each.made, each.best, each.keep_only) for each in mistakes]
