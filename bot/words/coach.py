"""Phrases for a move and its value."""

from collections.abc import Sequence

from bot.game.state import Game
from bot.strategy import reasons
from bot.strategy.moves import Move
from bot.words.dice import Emojis, digits, pictures
from bot.words.language import Language
from bot.words.markup import dotted, lines, small


def move(move: Move, say: Language, emojis: Emojis | None = None) -> str:
    """Describe a move in words, such as "keep 1 5, then bank". The dice are emojis if `emojis` is given."""
    if not move.keep:
        return say("take over") if move.action == "take_over" else say("roll all the dice")
    dice = pictures(move.keep, emojis) if emojis else digits(move.keep)
    if move.action == "bank":
        return say("keep {dice}, then bank", dice=dice)
    return say("keep {dice}, then roll", dice=dice)


def move_value(game: Game, move: Move, say: Language) -> str:
    """Describe a move's value: its chance of winning or, in practice, its expected points."""
    if game.practice and _finishes(game, move):
        return say("finishes the game")
    if game.practice:
        return say.plural("{count} point expected", "{count} points expected", round(move.value))
    return say("{chance} to win", chance=say.percent(move.value, 1))


def _finishes(game: Game, move: Move) -> bool:
    """Return whether a move in a practice game banks enough to reach the target."""
    # In practice a bank is worth its points, up to those that the target still needs.
    needed = game.rules.goal - game.mover.score
    return move.action == "bank" and game.rules.end.has_target and move.value >= needed


def move_figures(game: Game, move: Move, say: Language) -> str:
    """Return the lines under a move: its points, chance of a farkle and value, and what it leaves to take over."""
    points = reasons.total(game, move)
    banks = move.action == "bank"
    stake = say("banks {points}", points=points) if banks else say("{points} at stake", points=points)
    risk = say("{chance} farkle", chance=say.percent(reasons.farkle_risk(game, move)))
    handed_on = None
    if offer := reasons.offer_left(game, move):
        handed_on = say.plural(
            "piggyback: hands on {points} and {count} die",
            "piggyback: hands on {points} and {count} dice",
            offer.dice,
            points=offer.points,
        )
    return lines(small(dotted(stake, risk, f"**{move_value(game, move, say)}**")), small(handed_on))


def value_footnote(game: Game, say: Language, *, exact: bool) -> str:
    """Return the small print that explains move values: average points, an exact chance, or an estimate."""
    if game.practice and game.rules.end.has_target:
        return say("-# Points for this turn, on average, counting none past the target.")
    if game.practice:
        return say("-# Points for this turn, on average.")
    return say("-# Exact, if both play perfectly from here.") if exact else say("-# An estimate.")


def bank_table(totals: Sequence[int | None], say: Language) -> list[str]:
    """Return a line for each number of dice left, from 1, with the turn total to bank from. None means always roll."""
    rows = []
    for dice, total in enumerate(totals, 1):
        if total is None:
            rows.append(say.plural("{count} die left: always roll", "{count} dice left: always roll", dice))
        else:
            rows.append(
                say.plural(
                    "{count} die left: bank from {points}", "{count} dice left: bank from {points}", dice, points=total
                )
            )
    return rows


def bank_table_footnote(say: Language) -> str:
    return say(
        "From these turn totals, banking gains more points on average, once you have opened. "
        "To win, take more risk when behind or against several rivals, and less when ahead."
    )
