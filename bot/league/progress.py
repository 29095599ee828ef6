"""How a person is getting on: their dailies against par, the trend in their skill, and milestones."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal, NamedTuple

from msgspec import Struct

from bot.game.events import Character

STREAK_MILESTONES = (7, 30, 100, 365)
MIN_TREND_DECISIONS = 100  # in each half, before a trend is reported
Z_95_PERCENT = 1.96  # standard errors, which chance passes one time in twenty


class DailyScore(NamedTuple):
    day: int
    score: int
    par: int | None  # None if nobody finished that day
    streak: int
    whole: bool = True  # whether they played every turn

    @property
    def over_par(self) -> bool:
        """Whether the player finished every turn and scored more than par."""
        return self.whole and self.par is not None and self.score > self.par


class Trend(NamedTuple):
    direction: Literal["rising", "falling", "steady"]
    before: float  # the share of best moves
    lately: float


class Streak(Struct, frozen=True):
    days: int


class FirstOverPar(Struct, frozen=True):
    pass


class BestDaily(Struct, frozen=True):
    old: int


class BestTurn(Struct, frozen=True):
    points: int


class FirstWin(Struct, frozen=True):
    over: list[Character]


class PersonalBests(NamedTuple):
    """What a person had done before some game."""

    best_turn: int
    beaten: set[str]  # the computers that they have won against


def trend(games: Sequence[tuple[int, int]]) -> Trend | None:
    """Return whether the share of sound decisions rose or fell significantly between the earlier and later games.

    Each game is (decisions, sound decisions), oldest first. Return None if either half has too few decisions.
    """
    judged = [game for game in games if game[0]]
    halves = judged[: len(judged) // 2], judged[len(judged) // 2 :]
    early, late = (sum(decisions for decisions, _ in half) for half in halves)
    if min(early, late) < MIN_TREND_DECISIONS:
        return None
    before, lately = (
        sum(sound for _, sound in half) / count for half, count in zip(halves, (early, late), strict=True)
    )
    overall = (before * early + lately * late) / (early + late)
    standard_error = sqrt(overall * (1 - overall) * (1 / early + 1 / late))
    if abs(lately - before) <= Z_95_PERCENT * standard_error:
        return Trend("steady", before, lately)
    return Trend("rising" if lately > before else "falling", before, lately)


def daily_milestone(today: DailyScore, earlier: Sequence[DailyScore]) -> Streak | FirstOverPar | BestDaily | None:
    """Return the milestone that today's daily reached, or None.

    A notable streak comes before a first score over par, and that before a personal best.
    """
    if today.streak in STREAK_MILESTONES:
        return Streak(today.streak)
    if today.over_par and not any(day.over_par for day in earlier):
        return FirstOverPar()
    best = max((day.score for day in earlier), default=0)
    return BestDaily(best) if 0 < best < today.score else None


def ended_streak(today: DailyScore, earlier: Sequence[DailyScore]) -> int:
    """Return the length of the streak that broke just before today's daily, or 0 if none of two days or more did.

    `earlier` is oldest first.
    """
    return earlier[-1].streak if earlier and today.streak == 1 and earlier[-1].streak > 1 else 0


def table_milestone(
    best_turn: int, won_against: Sequence[Character], before: PersonalBests
) -> FirstWin | BestTurn | None:
    """Return a first win against a kind of computer, or else a new best turn, or None if a game brought neither."""
    if new := [computer for computer in dict.fromkeys(won_against) if computer not in before.beaten]:
        return FirstWin(new)
    return BestTurn(best_turn) if 0 < before.best_turn < best_turn else None
