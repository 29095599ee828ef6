"""Where a table's dice come from. docs/dice.md has the method."""

from msgspec import Struct

from bot.game import dice
from bot.game.engine import Cup
from bot.game.rules import Rules
from bot.game.scoring import Dice
from bot.game.state import Game


class Key(Struct, frozen=True, omit_defaults=True):
    secret: str
    salt: str = ""  # added at the start
    sealed_until: int = 0  # when others stop playing by it

    @property
    def hash(self) -> str:
        return dice.commitment(bytes.fromhex(self.secret))

    @property
    def fingerprint(self) -> str:
        return self.hash[:16]

    def cup(self, game: Game, throw: dice.Thrower) -> Cup:
        """Return the function that the engine calls to get the dice of this game's next throw."""
        key = dice.mix(bytes.fromhex(self.secret), self.salt)
        if isinstance(self, ContestKey):
            return lambda _, count: throw(key, dice.by_turn(game), count)
        return lambda counted, count: throw(key, dice.number_in(game, counted), count)


class OwnKey(Key, frozen=True, tag="own"):
    pass


class ContestKey(Key, frozen=True, tag="contest"):
    """A key that every entrant in a contest shares, so that all get the same dice."""

    def deal(self, rules: Rules, throws: range, throw: dice.Thrower) -> dict[tuple[int, int], Dice]:
        """Throw in advance the dice of the numbered `throws` of every turn, for each possible count of dice.

        The result's keys are pairs of a throw's number, as from `dice.by_turn`, and the count of dice.
        """
        key = dice.mix(bytes.fromhex(self.secret), self.salt)
        return {
            (1000 * turn + nth, count): throw(key, 1000 * turn + nth, count)
            for turn in range(1, rules.rounds + 1)
            for nth in throws
            for count in range(rules.dice if nth == 1 else 1, rules.dice + 1)
        }
