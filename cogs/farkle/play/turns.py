"""How a finished turn is told, and a computer's turn as it goes."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.chat.components import GREY, Part, card
from bot.game.engine import MISSES
from bot.game.scoring import Dice
from bot.game.state import Turn
from bot.table.table import Cheer, Record, Table
from bot.words import players
from bot.words.dice import Emojis, digits, pictures
from bot.words.language import Language, mark
from bot.words.markup import dotted, lines
from cogs.farkle.play import faarkle, remarks

STORY_ROOM = 900  # characters, of the 4,000 that a message may hold
CHEERS: dict[Cheer, str] = {
    "comeback": mark("🚀 **What a comeback!** From far behind into the lead."),
    "lead": mark("🥇 **Into the lead,** with the finish in sight!"),
    "six": mark("🤯 **Six alike!** Tell your grandchildren."),
    "five": mark("🖐️ **Five alike!** High five!"),
    "hot": mark("🔥 **Hot dice, and hot again!** Mind your fingers."),
    "big": mark("🎉 **What a haul!** The bank needs a bigger vault."),
}


def above(table: Table, say: Language, emojis: Emojis) -> list[Part]:
    """Give what heads a quiet game's one message."""
    return cards(table, table.display.records, say, emojis) if table.options.quiet else []


def cards(table: Table, records: Sequence[Record], say: Language, emojis: Emojis) -> list[Part]:
    """Tell some turns in one message: two in full, or else the first in full and a line for each of the rest."""
    if len(records) <= 2:
        return [record(table, each, say, emojis) for each in records]
    first, *rest = records
    return [record(table, first, say, emojis), card(GREY, lines(*(_brief(table, each, say) for each in rest)))]


def _brief(table: Table, record: Record, say: Language) -> str:
    name = f"**{players.name(table, record.turn.seat, say)}**"
    points = record.turn.points
    if record.turn.end == "farkled":
        told = f"💥 **FAARKLE!** {faarkle.loss(record, name, say)}"
    elif record.turn.end == "banked":
        told = say("💰 {name} banked **{points}**", name=name, points=points)
    else:
        return _passed(record, name, say)
    return dotted(told, _score(record, say), "🏁" if record.went_out else None)


def record(table: Table, record: Record, say: Language, emojis: Emojis) -> Part:
    turn = record.turn
    seat = record.seat
    name = f"**{players.name(table, turn.seat, say)}**"
    told = story(turn, say, emojis) if seat.computer else None
    remark = remarks.on_turn(record, table.id, say)
    if turn.end == "farkled":
        return faarkle.bust(record, name, table.id, say, emojis, lines(told, remark))
    words = lines(
        _banked(record, name, say) if turn.end == "banked" else _passed(record, name, say),
        told,
        say(CHEERS[record.cheer]) if record.cheer else None,
        remark,
        _absence(table, record, name, say),
        say("### 🏁 {name} goes out!", name=name) if record.went_out else None,
    )
    return card(GREY, words)


def _absence(table: Table, record: Record, name: str, say: Language) -> str | None:
    game = table.game
    seat = record.seat
    if seat.gone == "absent":
        return say("🚪 That is two missed turns running, so the seat is lost.")
    if not game or game.over or seat.gone or not seat.missed:
        return None
    if game.absence == "out":
        return say("-# Missing the next turn too loses the seat.")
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
    if record.seat.gone == "kicked":
        return say("🚪 {name} was removed from the game.", name=name)
    return say("🚪 {name} left the game.", name=name)


def story(turn: Turn, say: Language, emojis: Emojis) -> str:
    """Show each throw, keep and decision: as pictures where there is room, and else as digits."""
    steps = _steps(turn, partial(pictures, emojis=emojis), say)
    if len(lines(*steps)) > STORY_ROOM:
        steps = _steps(turn, lambda dice: f"`{digits(dice)}`", say)
    skipped = 0
    while len(lines(*steps[skipped:])) > STORY_ROOM:
        skipped += 1
    earlier = say.plural("-# After {count} earlier step:", "-# After {count} earlier steps:", skipped)
    return lines(earlier if skipped else None, *steps[skipped:])


def _steps(turn: Turn, show: Callable[[Dice], str], say: Language) -> list[str]:
    steps = [say("Takes over {points}", points=turn.taken_over)] if turn.taken_over else []
    for number, throw in enumerate(turn.throws, 1):
        if not throw.kept:
            kept = None
        elif number == len(turn.throws):
            kept = say("-# keeps {dice} for {points}, banks", dice=show(throw.kept), points=throw.points)
        else:
            kept = say("-# keeps {dice} for {points}, rolls on", dice=show(throw.kept), points=throw.points)
        steps.append(lines(show(throw.dice), kept))
    return steps
