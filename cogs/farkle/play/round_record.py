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
    if not (worst := highlights.worst_bust(records)):
        return [summary(table, records, say)]
    rest = _words(table, records, say, told=worst)
    return [turns.record(table, worst, say, emojis, [text(rest), *under_bust] if rest else under_bust)]


def summary(table: Table, records: Sequence[Record], say: Language) -> Part:
    """Render an all-at-once round as a plain card, with no FAARKLE."""
    return card(GREY, _words(table, records, say) or say("-# Nobody scored in this round."))


def _words(table: Table, records: Sequence[Record], say: Language, told: Record | None = None) -> str:
    """Return the lines that tell a round's turns, less the bust that has been `told` above them."""
    names = [f"**{name}**" for name in players.short_names(table.players, say)]
    names = [f"{name}\u00a0🤖" if player.computer else name for name, player in zip(names, table.players, strict=True)]
    by_points = sorted(records, key=lambda each: -each.turn.points)
    busts = [each for each in by_points if each.turn.end == "farkled" and each is not told]
    banks = [each for each in by_points if each.turn.end == "banked"]
    losses = (f"{names[each.turn.seat]}\u00a0{faarkle.cost(each.turn, say)}".rstrip() for each in busts)
    gains = (f"{names[each.turn.seat]}\u00a0{say.signed(each.turn.points)}" for each in banks)
    return lines(
        f"💥 {dotted(*losses)}" if busts else None,
        f"💰 {dotted(*gains)}" if banks else None,
        _cheer(banks, names, say),
        _timeout_lines(records, names, say),
        *(turns.departure(each, names[each.turn.seat], say) for each in records if each.seat.gone),
        *(say("### 🏁 {name} goes out!", name=names[each.turn.seat]) for each in records if each.went_out),
    )


def _cheer(banks: Sequence[Record], names: Sequence[str], say: Language) -> str | None:
    """Return a remark on the first of these banks that deserves one, or None."""
    for bank in banks:
        if cheer := highlights.cheer_in_round(bank):
            remark = say(turns.CHEERS[cheer])
            return say("{name}: {remark}", name=names[bank.turn.seat], remark=remark)
    return None


def _timeout_lines(records: Sequence[Record], names: Sequence[str], say: Language) -> str | None:
    late = [names[each.turn.seat] for each in records if each.turn.timed_out]
    away = [names[each.turn.seat] for each in records if each.went_away]
    return lines(
        say("⏰ Out of time: {players}", players=say.listing(late)) if late else None,
        say("💤 Now away: {players}", players=say.listing(away)) if away else None,
    )
