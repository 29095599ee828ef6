"""Rendering a finished round that was played all at once."""

from collections.abc import Sequence

from bot.chat.components import GREY, Part, card, text
from bot.table import highlights
from bot.table.table import Record, Table
from bot.words import players
from bot.words.dice import Emojis
from bot.words.language import Language
from bot.words.markup import dotted, lines
from cogs.farkle.play import faarkle, turns


def cards(
    table: Table, records: Sequence[Record], say: Language, emojis: Emojis, under_bust: Sequence[Part] = ()
) -> list[Part]:
    """Render an all-at-once round as one card, which is the FAARKLE card of the worst bust if a person bust."""
    if not records:
        return []
    names = [f"**{name}**" for name in players.short_names(table.players, say)]
    worst = highlights.worst_bust(records)
    by_points = sorted(records, key=lambda each: -each.turn.points)
    busts = [each for each in by_points if each.turn.end == "farkled" and each is not worst]
    banks = [each for each in by_points if each.turn.end == "banked"]
    losses = (f"{names[each.turn.seat]}\u00a0{faarkle.cost(each.turn, say)}".rstrip() for each in busts)
    gains = (f"{names[each.turn.seat]}\u00a0{say.signed(each.turn.points)}" for each in banks)
    rest = lines(
        f"💥 {dotted(*losses)}" if busts else None,
        f"💰 {dotted(*gains)}" if banks else None,
        _timeout_lines(records, names, say),
        *(say("### 🏁 {name} goes out!", name=names[each.turn.seat]) for each in records if each.went_out),
    )
    if not worst:
        return [card(GREY, rest or say("-# Nobody scored in this round."))]
    return [turns.record(table, worst, say, emojis, [text(rest), *under_bust] if rest else under_bust)]


def _timeout_lines(records: Sequence[Record], names: Sequence[str], say: Language) -> str | None:
    late = [names[each.turn.seat] for each in records if each.turn.timed_out]
    away = [names[each.turn.seat] for each in records if each.went_away]
    return lines(
        say("⏰ Out of time: {players}", players=say.listing(late)) if late else None,
        say("💤 Away until they press **{I'm back}**: {players}", players=say.listing(away)) if away else None,
    )
