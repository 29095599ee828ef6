"""Advice in words."""

from collections.abc import Sequence

from bot.game.state import Game
from bot.render.text import Faces, count, digits, lines, pictures
from bot.strategy.coach import Move
from bot.strategy.review import Decision

REVIEWED = 3


def move(move: Move, faces: Faces | None = None) -> str:
    if not move.keep:
        return "take over" if move.action == "take_over" else "roll all the dice"
    return f"keep {pictures(move.keep, faces) if faces else digits(move.keep)}, then {move.action}"


def worth(game: Game, move: Move) -> str:
    return f"{move.value:,.0f} points expected" if game.practice else f"{move.value:.1%} to win"


def hint(game: Game, moves: Sequence[Move], faces: Faces, *, exact: bool) -> str:
    best, *rest = moves
    return lines(
        f"💡 **Best:** {move(best, faces)} · **{worth(game, best)}**",
        f"Runner-up: {move(rest[0], faces)} · {worth(game, rest[0])}" if rest else "It is your only move.",
        _basis(game, exact=exact),
    )


def _basis(game: Game, *, exact: bool) -> str:
    if game.practice:
        return "-# Points for this turn, on average."
    return "-# Exact, if both play perfectly from here." if exact else "-# An estimate."


def review(game: Game, decisions: Sequence[Decision], faces: Faces, *, exact: bool) -> str:
    """Show one player's costliest decisions."""
    mistakes = sorted((decision for decision in decisions if decision.mistake), key=lambda decision: -decision.cost)
    if not decisions:
        return "🔍 You had no decisions to make in that game, so there is nothing to review."
    heading = (
        f"### 🔍 You found the best move in {len(decisions) - len(mistakes)} of {count(len(decisions), 'decision')}"
    )
    costliest = (_mistake(decision, faces) for decision in mistakes[:REVIEWED])
    return lines(heading, *costliest, _basis(game, exact=exact) if mistakes else "Flawless!")


def _mistake(decision: Decision, faces: Faces) -> str:
    game = decision.game
    return lines(
        f"**Round {game.round}**, on {game.mover.score:,} with {game.turn.points:,} at stake: "
        + pictures(game.turn.dice, faces),
        f"- You: {move(decision.made, faces)} · {worth(game, decision.made)}",
        f"- Better: {move(decision.best, faces)} · **{worth(game, decision.best)}**",
    )
