"""A finished game as a file, and the check that it was played straight."""

from dataclasses import dataclass
from itertools import chain, repeat
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from bot.game import dice, engine
from bot.game import events as e
from bot.game.refusals import IllegalMove, Refusal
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
    usernames: list[Annotated[str, Meta(max_length=100)]] = []  # older exports lack these two
    ended: Annotated[int, Meta(ge=0, lt=2**35)] = 0  # Unix time
    by_turn: bool = False  # whether throws are numbered as in the daily

    @property
    def people(self) -> list[tuple[str, str]]:
        """Each seat's name and username."""
        return list(zip(self.players, chain(self.usernames, repeat("")), strict=False))


class TooLarge(Refusal):
    """The export is larger than the limit."""


@dataclass
class NotAnExport(Refusal):
    cause: str


class WrongHash(Refusal):
    """The dice key does not match the hash that was published for it."""


class NoStart(Refusal):
    """The log does not begin with the start of a game."""


@dataclass
class WrongEvent(Refusal):
    number: int
    round: int
    throw: int
    found: e.Event | None  # None past the end of the log
    expected: e.Event | Literal["move", "end"]


@dataclass
class WrongScores(Refusal):
    scores: list[int]


def write(export: Export) -> bytes:
    return msgspec.json.format(msgspec.json.encode(export), indent=1)


def read(data: bytes) -> Export:
    if len(data) > MAX_BYTES:
        raise TooLarge
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=Export)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise NotAnExport(str(error)) from None


def verify(export: Export) -> Game:
    """Play the file's decisions again from its key, and refuse at the first thing that differs."""
    secret = bytes.fromhex(export.secret)
    log = export.events
    if dice.commitment(secret) != export.hash:
        raise WrongHash
    start = log[0] if log else None
    if not isinstance(start, e.Started) or not 0 <= start.first < len(start.seats) <= MAX_SEATS:
        raise NoStart
    check(start.rules)
    key = dice.mix(secret, export.salt)
    game = begin(start)
    position = 1

    def cup(number: int, count: int) -> tuple[int, ...]:
        return dice.throw(key, dice.by_turn(game) if export.by_turn else dice.number_in(game, number), count)

    while not game.over:
        try:
            expected = _redo(game, log[position : position + 2], cup)
        except Refusal:
            raise _differs(game, log, position, "move") from None
        for event in expected:
            if log[position : position + 1] != [event]:
                raise _differs(game, log, position, event)
            game = apply(game, event)
            position = position + 1
    if position < len(log):
        raise _differs(game, log, position, "end")
    scores = [seat.score for seat in game.seats]
    if scores != export.scores or len(export.players) != len(scores):
        raise WrongScores(scores)
    return game


def _redo(game: Game, ahead: list[e.Event], cup: engine.Cup) -> list[e.Event]:
    if game.paused and ahead and isinstance(ahead[0], e.Kept | e.Threw | e.TookOver):
        raise IllegalMove
    match ahead:
        case [e.Switched(seat), *_] if seat in game.movers and game.all_at_once:
            return [e.Switched(seat)]
        case [e.Kept() | e.Threw() | e.TookOver() | e.TimedOut(), *_] if game.turn.end:
            raise IllegalMove
        case [e.Kept(kept), e.Banked()]:
            return engine.bank(game, kept)
        case [e.Kept(kept), *_]:
            return engine.roll(game, kept, cup)
        case [e.Threw(), *_]:
            return engine.roll(game, (), cup)
        case [e.TookOver(), *_]:
            return engine.take_over(game, cup)
        case [e.TimedOut(only_chance), *_]:
            return engine.time_out(game, only_chance=only_chance)
        case [e.PauseRanOut(), *_]:
            return engine.time_out(game)
        case [e.CameBack(seat), *_]:
            return engine.come_back(game, seat)
        case [e.StayedAway(seat), *_]:
            return engine.go_on_without(game, seat)
        case [e.Left(seat, how), *_]:
            return engine.leave(game, seat, how)
        case [e.Joined(), *_]:
            return engine.join(game)
        case [e.Ended(), *_]:
            return engine.close()
    raise IllegalMove


def _differs(game: Game, log: list[e.Event], position: int, expected: e.Event | Literal["move", "end"]) -> WrongEvent:
    found = log[position] if position < len(log) else None
    throw = game.thrown + 1 if isinstance(found, e.Threw) else game.thrown
    return WrongEvent(position + 1, game.round, throw, found, expected)
