"""Rendering finished turns: a person's as a card, and a computer's in a line or two."""

from collections.abc import Callable, Sequence
from itertools import groupby

from bot.chat.components import GREY, Part, card, text
from bot.game.engine import MISSES
from bot.game.scoring import Dice
from bot.table import highlights
from bot.table.table import Cheer, Record, Table
from bot.words import players
from bot.words.dice import Emojis, digits, pictures
from bot.words.language import Language, mark
from bot.words.markup import dotted, lines, small, spaced
from cogs.farkle.play import faarkle, remarks

MAX_TURNS_WITH_EMOJIS = 4  # turns in one message, past which the dice as emojis would not fit its 4,000 characters
MAX_DICE_SHOWN = 12  # a longer turn shows only its last throws
CHEERS: dict[Cheer, str] = {
    "comeback": mark("🚀 **What a comeback!** From far behind into the lead."),
    "lead": mark("🥇 **Into the lead,** with the finish in sight!"),
    "six": mark("🤯 **Six alike!** Tell your grandchildren."),
    "five": mark("🖐️ **Five alike!** High five!"),
    "hot": mark("🔥 **Hot dice, and hot again!** Mind your fingers."),
    "big": mark("🎉 **What a haul!** The bank needs a bigger vault."),
}


def cards(
    table: Table, records: Sequence[Record], say: Language, emojis: Emojis, under_bust: Sequence[Part] = ()
) -> list[Part]:
    """Render finished turns for one message. The first two by people get a card each, and the rest a line or two.

    `under_bust` is added to the card of the worst bust, if there is one.
    """
    in_full = [each for each in records if not each.seat.computer][:2]
    worst = highlights.worst_bust(in_full)

    def show(dice: Dice) -> str:
        return pictures(dice, emojis) if len(records) <= MAX_TURNS_WITH_EMOJIS else f"`{digits(dice)}`"

    parts = []
    for has_card, group in groupby(records, key=lambda each: each in in_full):
        run = list(group)
        if has_card:
            parts += [record(table, each, say, emojis, under_bust if each is worst else ()) for each in run]
        else:
            parts.append(_brief_turns(table, run, show, say))
    return parts


def _brief_turns(table: Table, records: Sequence[Record], show: Callable[[Dice], str], say: Language) -> Part:
    """Render turns as lines with no card and at most one remark, so that a FAARKLE above stays on screen."""
    told: list[str | None] = [_brief_turn(table, each, show, say) for each in records]
    if not _no_room_for_remark(table, records[0]):
        for at, each in reversed(list(enumerate(records))):
            if remark := remarks.on_turn(each, table.id, say):
                name = players.name(table, each.turn.seat, say)
                told.insert(at + 1, small(say("{name}: {remark}", name=name, remark=remark)))
                break
    return text(lines(*told))


def _no_room_for_remark(table: Table, first: Record) -> bool:
    """Return whether a remark would push a FAARKLE just above these turns off a phone's screen."""
    game = table.game
    if not game or not game.seats[first.turn.seat - 1].run:
        return False
    return len(game.seats) > 2 or game.last_turn or bool(game.piggyback)


def _brief_turn(table: Table, record: Record, show: Callable[[Dice], str], say: Language) -> str:
    """Return a line with a turn's outcome and, for a computer, the dice that it kept or bust with."""
    turn = record.turn
    name = f"**{players.name(table, turn.seat, say)}**"
    if turn.end == "farkled":
        outcome = f"💥 **FAARKLE!** {faarkle.loss(record, name, say)}"
        throws = [turn.dice]
    elif turn.end == "banked":
        outcome = say("💰 {name} banked **{points}**", name=name, points=turn.points)
        throws = [throw.kept for throw in turn.throws]
    else:
        return _passed(record, name, say)
    return spaced(
        outcome,
        _throws(throws, show) if record.seat.computer else None,
        f"({say.signed(-turn.penalty)})" if turn.penalty else None,
        "🏁" if record.went_out else None,
    )


def _throws(throws: Sequence[Dice], show: Callable[[Dice], str]) -> str:
    """Return a turn's throws with separators between them, dropping the earliest if there are too many dice."""
    last = list(throws)
    while sum(map(len, last)) > MAX_DICE_SHOWN:
        del last[0]
    shown = [show(dice) for dice in last]
    if len(last) < len(throws):
        shown.insert(0, "…")
    return " › ".join(shown)


def record(table: Table, record: Record, say: Language, emojis: Emojis, under_bust: Sequence[Part] = ()) -> Part:
    """Return the card for a person's finished turn."""
    name = f"**{players.name(table, record.turn.seat, say)}**"
    if record.turn.end == "farkled":
        return faarkle.bust(record, name, table.id, say, emojis, under_bust)
    words = lines(
        _banked(record, name, say) if record.turn.end == "banked" else _passed(record, name, say),
        say(CHEERS[record.cheer]) if record.cheer else None,
        _absence(table, record, name, say),
        say("### 🏁 {name} goes out!", name=name) if record.went_out else None,
    )
    return card(GREY, words)


def _absence(table: Table, record: Record, name: str, say: Language) -> str | None:
    """Return the line that says what missing turns has cost this player or will cost them, or None."""
    game = table.game
    seat = record.seat
    if seat.gone == "absent":
        return say("🚪 That is two missed turns running, so the seat is lost.")
    if not game or game.over or seat.gone or not seat.missed:
        return None
    if game.absence == "out":
        return say("-# Missing the next turn too loses the seat.")
    if record.went_away and seat.missed < MISSES:
        return say(
            "💤 So that the table need not wait again, {name} is away until they press **{I'm back}**.", name=name
        )
    if seat.missed < MISSES:
        return say("-# Whoever misses two turns running is away until they come back.")
    return say("💤 That is two missed turns running, so {name} is away until they press **{I'm back}**.", name=name)


def _banked(record: Record, name: str, say: Language) -> str:
    turn = record.turn
    if turn.timed_out:
        banked = say("⏰ {name} ran out of time, so I banked **{points}**", name=name, points=turn.points)
    else:
        banked = say("💰 {name} banked **{points}**", name=name, points=turn.points)
    return dotted(banked, _score(record, say))


def _score(record: Record, say: Language) -> str:
    return say("score {score}", score=record.seat.score)


def _passed(record: Record, name: str, say: Language) -> str:
    if record.turn.timed_out:
        return say("⏰ {name} ran out of time with nothing to bank, so the turn passes.", name=name)
    return departure(record, name, say)


def departure(record: Record, name: str, say: Language) -> str:
    """Return the sentence that says that a record's player has left the game, or was removed."""
    if record.seat.gone == "kicked":
        return say("🚪 {name} was removed from the game.", name=name)
    return say("🚪 {name} left the game.", name=name)
