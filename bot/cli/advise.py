"""faarkle advise: rank the moves in a position at a real table."""

import json
from argparse import Namespace

from bot.cli.arguments import BadInput
from bot.cli.common import chosen_rules, load_or_solve
from bot.game import typed
from bot.game.rules import STEP, Rules
from bot.game.scoring import keeps
from bot.game.state import MAX_SEATS, Game, Seat, Throw, Turn
from bot.strategy import coach, limits
from bot.words import coach as words
from bot.words.dice import digits
from bot.words.language import ENGLISH


def _scores_and_dice(scores: list[str], dice: list[str]) -> tuple[list[str], list[str]]:
    """Return (scores, dice), splitting off any dice that argparse took as part of --scores.

    Every score ends in 0 or k, and no throw does.
    """
    if dice:
        return scores, dice
    count = next((index for index, text in enumerate(scores) if text.strip()[-1:] not in "0kK"), len(scores))
    return scores[:count] or ["0", "0"], scores[count:]


def _parse_points(text: str, what: str, most: int) -> int:
    """Parse a number of points, or raise BadInput that names it as `what`."""
    value = typed.number(text)
    if value is None or value not in range(0, most + 1, STEP):
        raise BadInput(f"{what} must be a multiple of {STEP} from 0 to {most:,}.")
    return value


def _position(rules: Rules, scores: list[int], turn: int, dice: str, number: int) -> Game:
    """Build the game that a real table describes. The mover is seat 0, and the rest follow in order of play."""
    if len(scores) > MAX_SEATS:
        raise BadInput(f"Scores must be those of 1 to {MAX_SEATS} players, the mover's first.")
    by_rounds = rules.end.fixed_rounds
    throw = typed.dice(dice, rules)
    if by_rounds and number not in range(1, rules.rounds + 1):
        raise BadInput(f"The round must be from 1 to {rules.rounds}.")
    out = None if by_rounds else next((seat for seat, score in enumerate(scores) if score >= rules.goal), None)
    if out == 0 or (out and rules.end.first_out_wins):
        raise BadInput("That game is over, since the target has been reached. Give the mover's score first.")
    seats = tuple(Seat(score=score, opened=score > 0, turns=number - 1) for score in scores)
    state = Turn(0, len(throw), turn, (Throw(throw),))
    game = Game(rules, seats, 0, state, number, out=out, owed=tuple(range(out or 0)))
    if game.room <= 0:
        raise BadInput("The score and the turn must add up to less than the target, since the finish is exact.")
    return game


def main(args: Namespace) -> None:
    rules = chosen_rules(args)
    scores, dice = _scores_and_dice(args.scores, args.dice)
    banked = [_parse_points(text, "Each score", 100_000) for text in scores]
    game = _position(rules, banked, _parse_points(args.turn, "The turn", 50_000), " ".join(dice), args.round)
    needs_solution = game.keeps and limits.uses_solution(game) and game.out is None
    solved = load_or_solve(rules) if needs_solution else None
    moves = coach.advise(game, solved) if game.keeps else []
    exact = game.practice or not moves or coach.is_exact(game, solved)
    if args.json:
        figure = "points" if game.practice else "win"
        listed = [{"keep": move.keep, "action": move.action, figure: move.value} for move in moves]
        print(json.dumps({"exact": exact, "moves": listed}))
    elif moves:
        print(f"{digits(game.turn.dice)}: the moves, best first ({'exact' if exact else 'an estimate'})")
        for move in moves:
            print(f"- {words.move(move, ENGLISH)}: {words.move_value(game, move, ENGLISH)}")
    elif keeps(rules, game.turn.dice):
        print("FAARKLE! Too many: everything that scores would pass the target.")
    else:
        print("FAARKLE! Nothing scores, so there is nothing to decide.")
