"""How a game ends, as a value that answers questions. Only the words for each ending go by its name."""

from typing import Literal, NamedTuple

EndingName = Literal["last_turn", "at_once", "rounds", "exactly"]


class Ending(NamedTuple):
    fixed_rounds: bool = False  # so there is no target, and nobody goes out
    first_out_wins: bool = False  # with no last turn for the others
    exact: bool = False  # no keep may pass the target

    @property
    def has_target(self) -> bool:
        return not self.fixed_rounds

    def may_be_passed(self, *, all_at_once: bool) -> bool:
        """Return whether a rival can still pass whoever goes out. All at once, the round is always finished."""
        return not self.first_out_wins or (all_at_once and not self.exact)


ENDINGS: dict[EndingName, Ending] = {
    "last_turn": Ending(),
    "at_once": Ending(first_out_wins=True),
    "rounds": Ending(fixed_rounds=True),
    "exactly": Ending(first_out_wins=True, exact=True),
}
