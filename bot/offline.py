"""The commands for a real table, which need neither Discord nor a database."""

import json
from pathlib import Path

from tqdm import tqdm

from bot import solutions
from bot.game import audit, typed
from bot.game.odds import farkle_chance
from bot.game.refusal import Refusal
from bot.game.rules import STEP, Field, Rules
from bot.game.state import MAX_SEATS, Game, Seat, Throw, Turn
from bot.render import coach as coach_words
from bot.render import rules as words
from bot.render.text import count, dice_count, digits
from bot.strategy import coach, solver
from bot.strategy.plan import Floats
from bot.strategy.turn import points

_SCORES, _TURN = Field("Each score", range(0, 100_001, STEP)), Field("The turn", range(0, 50_001, STEP))


def score(rules: Rules, dice: str) -> None:
    print(words.throw(rules, typed.dice(dice, rules)))


def _solve(rules: Rules) -> Floats:
    with tqdm(total=(rules.goal // STEP) ** 2, desc="Solving", unit=" positions", mininterval=0.5) as bar:
        return solver.solve(rules, bar.update)


def _points(text: str, field: Field) -> int:
    if (value := typed.number(text, field)) not in field.values:
        raise field.refusal
    return value


def _position(rules: Rules, scores: list[int], turn: int, dice: str, number: int) -> Game:
    """Build the game that a real table describes. The mover is seat 0, and the rest follow in order of play."""
    if len(scores) > MAX_SEATS:
        raise Refusal(f"Scores must be those of 1 to {MAX_SEATS} players, the mover's first.")
    by_rounds, throw = rules.ending == "rounds", typed.dice(dice, rules)
    if by_rounds and number not in range(1, rules.rounds + 1):
        raise Refusal(f"The round must be from 1 to {rules.rounds}.")
    out = None if by_rounds else next((seat for seat, score in enumerate(scores) if score >= rules.goal), None)
    if out == 0 or (out and rules.ending == "at_once"):
        raise Refusal("That game is over, since the target has been reached. Give the mover's score first.")
    seats = tuple(Seat(score=score, opened=score > 0, turns=number - 1) for score in scores)
    state = Turn(0, len(throw), turn, (Throw(throw),))
    return Game(rules, seats, 0, state, number, out=out, owed=tuple(range(out or 0)))


def advise(rules: Rules, scores: list[str], turn: str, dice: str, number: int, *, as_json: bool) -> None:
    game = _position(rules, [_points(text, _SCORES) for text in scores], _points(turn, _TURN), dice, number)
    solved = solutions.obtain(rules, _solve) if game.keeps and not game.practice and game.out is None else None
    moves = coach.advise(game, solved) if game.keeps else []
    exact = game.practice or not moves or coach.is_exact(game, solved)
    if as_json:
        figure = "points" if game.practice else "win"
        listed = [{"keep": move.keep, "action": move.action, figure: move.value} for move in moves]
        print(json.dumps({"exact": exact, "moves": listed}))
    elif moves:
        print(f"{digits(game.turn.dice)}: the moves, best first ({'exact' if exact else 'an estimate'})")
        print(*(f"- {coach_words.move(move)}: {coach_words.worth(game, move)}" for move in moves), sep="\n")
    else:
        print("FAARKLE! Nothing scores, so there is nothing to decide.")


def odds(rules: Rules, *, as_json: bool) -> None:
    farkles = [farkle_chance(rules, dice) for dice in range(1, rules.dice + 1)]
    per_turn, exact = float(points(rules)[0, -1]) * STEP, solver.is_exact(rules)
    first = coach.advise(Game(rules, (Seat(), Seat()), 0, Turn(0, rules.dice)), solutions.obtain(rules, _solve))[
        0
    ].value
    if as_json:
        print(json.dumps({"farkle": farkles, "points_per_turn": per_turn, "first_player": first, "exact": exact}))
        return
    print(f"Rules: {words.title(rules)}, {words.finish(rules)}")
    print(*(f"Farkle with {dice_count(dice)}: {chance:.2%}" for dice, chance in enumerate(farkles, 1)), sep="\n")
    print(f"Most points per turn, once opened: {per_turn:,.2f}")
    print(f"The first of two perfect players wins: {first:.2%} ({'exact' if exact else 'an estimate'})")


def _checked(path: Path) -> tuple[audit.Export, Game]:
    with path.open("rb") as file:
        export = audit.read(file.read(audit.MAX_BYTES + 1))
    return export, audit.verify(export)


def verify(path: Path) -> None:
    export, game = _checked(path)
    print(f"Verified: the hash, {count(game.thrown, 'throw')} and every score agree with the key.")
    print(f"Compare this hash with the one that the lobby showed: {export.hash}")


def sheet(rules: Rules, paper: str, game: Path | None, output: Path) -> None:
    from bot.render import sheet  # reportlab is slow to import

    if game:
        export, _ = _checked(game)
        output.write_bytes(sheet.filled(export.players, export.events, paper))
    else:
        output.write_bytes(sheet.blank(rules, paper))
    print(f"Wrote {output}.")
