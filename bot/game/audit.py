"""A finished game as a file, and the check that it was played straight."""

from functools import partial
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from bot.game import dice, engine
from bot.game import events as e
from bot.game.refusal import Refusal
from bot.game.replay import apply, begin
from bot.game.rules import check
from bot.game.state import MAX_SEATS, Game

MAX_BYTES = 10_000_000
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Export(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal["faarkle-1"]
    hash: Hex
    secret: Hex
    salt: Annotated[str, Meta(max_length=100)]
    players: list[Annotated[str, Meta(max_length=100)]]
    scores: list[int]
    events: list[e.Event]


def write(export: Export) -> bytes:
    return msgspec.json.format(msgspec.json.encode(export), indent=1)


def read(data: bytes) -> Export:
    if len(data) > MAX_BYTES:
        raise Refusal("The file is over 10 MB, which no exported game is.")
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=Export)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"The file is not a game exported by /farkle history: {str(error)[:200]!r}.") from None


def verify(export: Export) -> Game:
    """Play the file's decisions again from its key, and refuse at the first thing that differs."""
    secret, log = bytes.fromhex(export.secret), export.events
    if dice.commitment(secret) != export.hash:
        raise Refusal("The hash differs: it is not the SHA-256 of the secret key.")
    start = log[0] if log else None
    if not isinstance(start, e.Started) or not 0 <= start.first < len(start.seats) <= MAX_SEATS:
        raise Refusal("Event 1 is not the start of a game.")
    check(start.rules)
    cup = partial(dice.throw, dice.mix(secret, export.salt))
    game, position = begin(start), 1
    while not game.over:
        try:
            expected = _redo(game, log[position : position + 2], cup)
        except Refusal:
            raise _differs(game, log, position, "a legal move") from None
        for event in expected:
            if log[position : position + 1] != [event]:
                raise _differs(game, log, position, _describe(event))
            game, position = apply(game, event), position + 1
    if position < len(log):
        raise _differs(game, log, position, "nothing more")
    scores = [seat.score for seat in game.seats]
    if scores != export.scores or len(export.players) != len(scores):
        raise Refusal(f"The final scores differ: the events give {len(scores)} players, with {scores}.")
    return game


def _redo(game: Game, ahead: list[e.Event], cup: engine.Cup) -> list[e.Event]:
    match ahead:
        case [e.Kept(kept), e.Banked()]:
            return engine.bank(game, kept)
        case [e.Kept(kept), *_]:
            return engine.roll(game, kept, cup)
        case [e.Threw(), *_]:
            return engine.roll(game, (), cup)
        case [e.TookOver(), *_]:
            return engine.take_over(game, cup)
        case [e.TimedOut(), *_]:
            return engine.time_out(game)
        case [e.Left(seat, how), *_]:
            return engine.leave(game, seat, how)
        case [e.Joined(), *_]:
            return engine.join(game)
        case [e.Ended(), *_]:
            return engine.close()
    raise Refusal


def _describe(event: e.Event) -> str:
    return msgspec.json.encode(event).decode()[:200]


def _differs(game: Game, log: list[e.Event], position: int, expected: str) -> Refusal:
    found = _describe(log[position]) if position < len(log) else "nothing"
    throw = game.thrown + (position < len(log) and isinstance(log[position], e.Threw))
    where = f"Event {position + 1} (round {game.round}, throw {throw})"
    return Refusal(f"{where} differs: the file has {found}, but the key and the rules give {expected}.")
