"""What each kind of contest is like. The rest of the code asks about these traits, and never about a kind's name."""

from typing import NamedTuple

from bot.table.table import ContestKind

MOST_ENTRANTS = 500  # in a contest with a card


class Traits(NamedTuple):
    has_card: bool  # a public card, with Finish, shouts and a result; without one, the morning post tells the result
    has_par: bool  # the same dice for everyone, and with them par, a streak and Share
    counts_as_win: bool  # on the board of race wins
    crowns: bool  # its winner wears the crown; a server has one at a time, which its managers may finish
    season_points: tuple[int, ...]  # by place; the last is for any other
    scores_weekly: bool  # whether only a week's first with enough finishers gives those


def traits(kind: ContestKind) -> Traits:
    match kind:
        case "race":
            return Traits(
                has_card=True, has_par=False, counts_as_win=True, crowns=False, season_points=(), scores_weekly=False
            )
        case "night":
            points = (30, 21, 15, 9, 6, 3)
            return Traits(
                has_card=True, has_par=False, counts_as_win=True, crowns=True, season_points=points, scores_weekly=True
            )
        case "daily":
            points = (10, 7, 5, 3, 2, 1)
            return Traits(
                has_card=False,
                has_par=True,
                counts_as_win=False,
                crowns=False,
                season_points=points,
                scores_weekly=False,
            )
