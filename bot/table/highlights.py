"""How bad a bust was, and which banks deserve a cheer."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest

from bot.game.state import Game, Turn
from bot.table.table import Cheer, Record, Table

# Points lost. In well-played classic games these give about a half, a quarter, a fifth and one in twenty of the busts.
LOUDNESS_THRESHOLDS = (250, 400, 800)
LOUDEST = len(LOUDNESS_THRESHOLDS)
MIN_HECKLER_YELLS = 3
BIG_BANK_POINTS = 2500
MIN_COMEBACK_DEFICIT = 2500


def loudness(record: Record) -> int:
    """Rate a bust from 0 to LOUDEST by the points lost. A bust that loses the game is rated higher."""
    level = sum(record.turn.points >= points for points in LOUDNESS_THRESHOLDS)
    if not record.beaten:
        return level
    threw_away_a_win = record.turn.points > -record.lead and not record.forced
    return LOUDEST if threw_away_a_win else min(level + 1, LOUDEST)


def is_human_bust(record: Record) -> bool:
    """Return whether this turn is a person's farkle, which others may yell at, and not a computer's."""
    return record.turn.end == "farkled" and not record.seat.computer


def is_loudest(record: Record) -> bool:
    """Return whether this turn is a person's farkle of the highest loudness."""
    return is_human_bust(record) and loudness(record) == LOUDEST


def lead(game: Game, seat: int) -> int:
    """Return the points by which a seat is ahead of the best of the others. It is negative if the seat is behind."""
    score = game.seats[seat].score
    return score - max([game.seats[other].score for other in game.playing if other != seat], default=score)


def update_deficits(game: Game, worst: tuple[int, ...]) -> tuple[int, ...]:
    """Return the furthest that each seat has been behind, given the `worst` so far and the scores now.

    Call it between rounds, since only then has everyone had the same number of turns.
    """
    behind = [-lead(game, seat) for seat in range(len(game.seats))]
    return tuple(max(pair) for pair in zip_longest(worst, behind, fillvalue=0))


def cheer(before: Game, after: Game, deficit: int) -> Cheer | None:
    """Return the most notable thing about the bank that turned `before` into `after`, or None if it was ordinary.

    `deficit` is the furthest that the player has been behind since they last led.
    """
    turn = after.turn
    rules = after.rules
    if lead(before, turn.seat) < 0 < lead(after, turn.seat):
        if deficit >= MIN_COMEBACK_DEFICIT:
            return "comeback"
        done = after.round / rules.rounds if rules.end.fixed_rounds else after.mover.score / rules.target
        if done >= 0.8:
            return "lead"
    if (alike := _most_alike(turn)) >= 5:
        return "five" if alike == 5 else "six"
    if sum(len(throw.kept) == len(throw.dice) for throw in turn.throws) >= 2:
        return "hot"
    return "big" if turn.points >= BIG_BANK_POINTS else None


def _most_alike(turn: Turn) -> int:
    """Return the most dice of one face that the turn kept from one throw.

    Only the middle face is counted, which is exact for five or six alike.
    """
    keeps = [throw.kept for throw in turn.throws if throw.kept]
    return max((kept.count(kept[len(kept) // 2]) for kept in keeps), default=0)


def loudest_heckler(yells: Mapping[int, int]) -> int | None:
    """Return the seat with the most yells, or None if it has too few or is tied. `yells` has a count for each seat."""
    most = max(yells.values(), default=0)
    seats = [seat for seat, count in yells.items() if count == most]
    return seats[0] if most >= MIN_HECKLER_YELLS and len(seats) == 1 else None


def worst_bust(records: Iterable[Record]) -> Record | None:
    """Return the loudest farkle by a person among these turns, or None if there is none."""
    return max(filter(is_human_bust, records), key=lambda record: (loudness(record), record.turn.points), default=None)


def latest_bust_page(table: Table) -> int:
    """Return the latest finished page on which a person bust, if the table still has its record, or else 0."""
    return max(
        (record.page for record in table.records if is_human_bust(record) and record.page < table.page), default=0
    )
