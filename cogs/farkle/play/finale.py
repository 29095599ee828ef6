"""Rendering finished turns, once an all-at-once game has reached the runner-up's last turn."""

from collections.abc import Sequence

from bot.chat.components import Part
from bot.table.table import Record, Table
from bot.words.dice import Emojis
from bot.words.language import Language
from cogs.farkle.play import round_record, turns


def cards(
    table: Table, records: Sequence[Record], say: Language, emojis: Emojis, under_bust: Sequence[Part] = ()
) -> list[Part]:
    """Render the runner-up's last turn as a turn, below any turns of a round."""
    alone = [record for record in records if table.game and record.turn == table.game.turn]
    together = [record for record in records if record not in alone]
    return [
        *round_record.cards(table, together, say, emojis, under_bust),
        *turns.cards(table, alone, say, emojis, under_bust),
    ]
