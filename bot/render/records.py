"""How a finished turn is told, and a computer's turn as it goes."""

from collections.abc import Callable
from functools import partial

from bot.game.scoring import Dice
from bot.game.state import Turn
from bot.render import taunts
from bot.render.text import Faces, count, digits, dotted, lines, literal, pictures
from bot.render.voices import VOICES
from bot.table.table import Record, Table

STORY_ROOM = 900  # characters, of the 4,000 that a message may hold
_GONE = {"left": "left the game", "kicked": "was removed from the game"}


def story(turn: Turn, faces: Faces) -> str:
    """Show each throw, keep and decision: as pictures where there is room, and else as digits."""
    told = _story(turn, partial(pictures, faces=faces))
    if len(lines(*told)) > STORY_ROOM:
        told = _story(turn, lambda dice: f"`{digits(dice)}`")
    skipped = 0
    while len(lines(*told[skipped:])) > STORY_ROOM:
        skipped += 1
    return lines(f"-# After {count(skipped, 'earlier step')}:" if skipped else None, *told[skipped:])


def _story(turn: Turn, show: Callable[[Dice], str]) -> list[str]:
    told = [f"Takes over {turn.taken_over:,}"] if turn.taken_over else []
    for number, throw in enumerate(turn.throws, 1):
        decision = "banks" if number == len(turn.throws) else "rolls on"
        kept = f"\n-# keeps {show(throw.kept)} for {throw.points:,}, {decision}" if throw.kept else ""
        told.append(show(throw.dice) + kept)
    return told


def record(table: Table, record: Record, faces: Faces) -> str:
    turn, seat = record.turn, record.seat
    name = f"**{literal(table.players[turn.seat].name)}**"
    told = story(turn, faces) if seat.computer else None
    if turn.end == "farkled":
        return lines(_farkle(record, name, faces, table.id), told, _remark(record))
    return lines(
        _banked(record, name, faces) if turn.end == "banked" else _passed(record, name),
        told,
        _remark(record),
        "🚪 That is two missed turns running, so the seat is lost." if seat.gone == "absent" else None,
        "-# Missing the next turn too loses the seat." if seat.missed and not seat.gone else None,
        f"### 🏁 {name} goes out!" if record.went_out else None,
    )


def _farkle(record: Record, name: str, faces: Faces, seed: int) -> str:
    turn, level = record.turn, taunts.loudness(record)
    return lines(
        f"# {'💥' * (level + 1)} FAARKLE{'!' * (level + 1)}",
        f"## {pictures(turn.dice, faces)}",
        "### " * (level >= 2) + taunts.taunt(record, name, seed),
        dotted(f"{name} loses **{turn.points:,}**", f"score {record.seat.score:,}"),
        f"Three farkles running: a penalty of **{turn.penalty:,}**." if turn.penalty else None,
    )


def _banked(record: Record, name: str, faces: Faces) -> str:
    turn = record.turn
    what = f"⏰ {name} ran out of time, so I banked" if turn.timed_out else f"💰 {name} banked"
    kept = None if record.seat.computer else f"-# Last keep: {pictures(turn.throws[-1].kept, faces)}"
    return lines(dotted(f"{what} **{turn.points:,}**", f"score {record.seat.score:,}"), kept)


def _passed(record: Record, name: str) -> str:
    if record.turn.timed_out:
        return f"⏰ {name} ran out of time with nothing to bank, so the turn passes."
    return f"🚪 {name} {_GONE[record.seat.gone or 'left']}."


def _remark(record: Record) -> str | None:
    if not record.seat.computer:
        return None
    voice = VOICES[record.seat.computer]
    remarks = voice.farkled if record.turn.end == "farkled" else voice.banked
    return f"-# 🤖 “{remarks[record.seat.turns % len(remarks)]}”"
