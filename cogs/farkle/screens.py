"""A table as messages: the board, the records of turns, and the end."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle, ui

from bot.game import selection
from bot.game.state import Game
from bot.league.story import Run
from bot.render import board as words
from bot.render import ending as ending_words
from bot.render import lobby as lobby_words
from bot.render import records
from bot.render.text import KEYCAPS, Faces
from bot.strategy.review import Form
from bot.table.sitting import to_bank, to_roll
from bot.table.table import LOBBY, Record, Table
from cogs.layout import BLUE, GOLD, GREEN, GREY, RED, Address, Card, Item, Screen, button, card, picture, row

CHART = "race.png"


class Summary(NamedTuple):
    """What the end of a game shows beyond its scores."""

    runs: Sequence[Run] = ()
    forms: Sequence[Form] = ()
    exact: bool = False
    chart: bytes = b""


def record(table: Table, told: Record, faces: Faces) -> Card:
    return card(RED if told.turn.end == "farkled" else GREY, records.record(table, told, faces))


def _above(table: Table, faces: Faces) -> list[Card]:
    return [record(table, told, faces) for told in table.untold] if table.quiet else []


def board(table: Table, game: Game, faces: Faces, *, warn: bool = False) -> Screen:
    keep, user = to_roll(table, game), table.players[game.turn.seat].user
    in_hand = game.dice_after(keep) if keep else game.rules.dice
    parts: list[Item | str] = [words.scores(table, game), ui.Separator(), words.turn(table, game, keep, faces)]
    if not game.mover.computer:
        parts += [*_dice(table, game, faces), _moves(table, game, in_hand), words.footer(table, game, in_hand)]
    colour = GOLD if game.last_turn else BLUE if game.mover.computer else GREEN
    return Screen(
        [*_above(table, faces), card(colour, *parts, words.cannot_post(table) if warn else None)],
        ping=[user] if user and not table.quiet else [],
        silent=table.quiet or len(table.seated) == 1,
        plain=partial(board, table, game, KEYCAPS, warn=warn) if faces != KEYCAPS else None,
    )


def _dice(table: Table, game: Game, faces: Faces) -> list[Item]:
    throw, buttons = game.turn.dice, []
    tappable = selection.tappable(game.rules, throw, table.held)
    for position, face in enumerate(throw):
        held = position in table.held
        address = Address("release" if held else "keep", table.id, game.step, str(position))
        style = ButtonStyle.success if held else ButtonStyle.secondary
        enabled = held or face in tappable
        buttons.append(button("✓" if held else str(face), address, style, faces[face - 1], enabled=enabled))
    return [row(*buttons[start : start + 3]) for start in range(0, len(buttons), 3)]


def _moves(table: Table, game: Game, in_hand: int) -> Item:
    at = partial(Address, game=table.id, step=game.step)
    keep = to_bank(table, game)
    shown = keep or to_roll(table, game)
    amount = game.turn.points + shown.points if shown else 0
    style = ButtonStyle.secondary if words.falls_short(game, amount) else ButtonStyle.success
    return row(
        button(f"Roll {in_hand}", at("roll"), ButtonStyle.primary),
        button(f"Bank {amount:,}", at("bank", detail=str(amount)), style, enabled=bool(keep)),
        button(f"Take over {game.piggyback.points:,}", at("take_over")) if game.piggyback else None,
        button("Hint", at("hint")) if table.hints_on else None,
        button("Rules", at("rules")) if not (table.hints_on and game.mover.turns) else None,  # four wrap on a phone
    )


def ending(table: Table, game: Game, summary: Summary, faces: Faces) -> Screen:
    result = card(
        GREY if game.winner is None else GOLD,
        ending_words.headline(table, game),
        ending_words.standings(table, game, summary.forms),
        picture(CHART, "Each player's score by round, with farkles marked") if summary.chart else None,
        ending_words.highlights(table, summary.runs),
        row(
            button("Rematch", Address("rematch", table.id), ButtonStyle.primary, "🔁"),
            button("Review", Address("review", table.id), emoji="🔍"),
        ),
        ending_words.footer(table, game, exact=summary.exact),
    )
    return Screen(
        [*_above(table, faces), result],
        files={CHART: summary.chart} if summary.chart else {},
        silent=table.quiet,
        plain=partial(ending, table, game, summary._replace(chart=b""), faces) if summary.chart else None,
    )


def remnant(table: Table) -> Card:
    """Give what is left of an old message that has no turn to tell."""
    if table.game and table.shown == LOBBY and not table.quiet:
        return card(GREY, lobby_words.started(table))
    return card(GREY, "-# This game is over." if table.over else "-# The board has moved down. ⬇️")


def way_back(table: Table) -> Card:
    """Offer the board from an old message, when the new one could not be posted."""
    offer = button("Show the board", Address("show", table.id), ButtonStyle.primary)
    return card(BLUE, "I could not post the next message. The game is safe.", row(offer))
