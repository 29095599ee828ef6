"""What each kind of contest is like. The rest of the code asks about these traits, and never about a kind's name."""

from typing import NamedTuple

from bot.table.table import ContestKind

MAX_ENTRANTS = 500  # in a contest with a card


class Traits(NamedTuple):
    has_card: bool  # a public card, with Finish, shouts and a result; without one, the morning post tells the result
    has_par: bool  # the same dice for everyone, and with them par, a streak and Share
    counts_as_win: bool  # on the board of race wins
    crowns: bool  # its winner wears the crown; a server has one at a time, which its managers may finish
    season_weight: int  # what its season points are multiplied by


def traits(kind: ContestKind) -> Traits:
    """Return the flags that say how a race, a night or a daily behaves."""
    match kind:
        case "race":  # gives no points, since anyone may open as many as they like
            return Traits(has_card=True, has_par=False, counts_as_win=True, crowns=False, season_weight=0)
        case "night":
            return Traits(has_card=True, has_par=False, counts_as_win=True, crowns=True, season_weight=2)
        case "daily":
            return Traits(has_card=False, has_par=True, counts_as_win=False, crowns=False, season_weight=1)
