"""Dice that can be checked afterwards. docs/dice.md specifies the method."""

import hashlib
import hmac
from collections.abc import Callable
from itertools import count as counting
from itertools import islice

from bot.game.scoring import Dice
from bot.game.state import Game

Thrower = Callable[[bytes, int, int], Dice]


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def mix(secret: bytes, salt: str) -> bytes:
    """Make the key that a game is thrown from."""
    return hmac.digest(secret, salt.encode(), "sha256")


def throw(key: bytes, number: int, count: int) -> Dice:
    """Return the faces of `count` dice for a game's throw `number`, counted from 1.

    They depend only on the arguments.
    """
    stream = (byte for block in counting() for byte in hmac.digest(key, f"{number}:{block}".encode(), "sha256"))
    # 252 is the last multiple of 6 in a byte; the four values above would favour low faces.
    return tuple(islice((byte % 6 + 1 for byte in stream if byte < 252), count))


def by_turn(game: Game) -> int:
    """Return the number of a daily's next throw, such that nothing done in one turn changes another's dice."""
    return 1000 * (game.mover.turns + 1) + len(game.turn.throws) + 1


def number_in(game: Game, counted: int) -> int:
    """Return the number from which the mover's next throw is derived.

    In turns, that is `counted`, the game's running count. All at once, it comes from the round, the seat and the throw,
    so that pressing later cannot change the dice.
    """
    return 1_000_000 * game.round + 1000 * game.turn.seat + len(game.turn.throws) + 1 if game.all_at_once else counted
