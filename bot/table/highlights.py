"""How bad a bust was, and which banks deserve a cheer."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest

from bot.game.state import Game, Turn
from bot.table.table import Cheer, Record, Table

# Points lost. In well-played classic games these give about a half, a quarter, a fifth and one in twenty of the busts.
LOUDNESS_THRESHOLDS = (250, 400, 800)
LOUDEST = len(LOUDNESS_THRESHOLDS)
MIN_HECKLER_YELLS = 3  # the fewest yells that make a heckler
BIG_BANK_POINTS = 2500
MIN_COMEBACK_DEFICIT = 2500  # the least deficit that makes one


def loudness(record: Record) -> int:
    """Rate a bust from 0 to LOUDEST. One that throws away the game is louder than its points."""
    level = sum(record.turn.points >= points for points in LOUDNESS_THRESHOLDS)
    if not record.beaten:
        return level
    return LOUDEST if record.turn.points > -record.lead and not record.forced else min(level + 1, LOUDEST)


def is_human_bust(record: Record) -> bool:
    """Whether this is a person's bust. A computer's is only written."""
    return record.turn.end == "farkled" and not record.seat.computer


def is_loudest(record: Record) -> bool:
    return is_human_bust(record) and loudness(record) == LOUDEST


def lead(game: Game, seat: int) -> int:
    """Give the points by which a seat is ahead of the best of the others."""
    score = game.seats[seat].score
    return score - max([game.seats[other].score for other in game.playing if other != seat], default=score)


def update_deficits(game: Game, worst: tuple[int, ...]) -> tuple[int, ...]:
    """Update how far behind each seat has been. Call it between rounds, since only then have all had their turn."""
    behind = [-lead(game, seat) for seat in range(len(game.seats))]
    return tuple(max(pair) for pair in zip_longest(worst, behind, fillvalue=0))


def cheer(before: Game, after: Game, deficit: int) -> Cheer | None:
    """Find the best thing about a bank. `deficit` is the furthest that they have been behind since they last led."""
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
    return max([throw.kept.count(throw.kept[len(throw.kept) // 2]) for throw in turn.throws if throw.kept], default=0)


def loudest_heckler(yells: Mapping[int, int]) -> int | None:
    """Find the seat with most yells, if it has enough and no equal."""
    most = max(yells.values(), default=0)
    seats = [seat for seat, count in yells.items() if count == most]
    return seats[0] if most >= MIN_HECKLER_YELLS and len(seats) == 1 else None


def worst_bust(records: Iterable[Record]) -> Record | None:
    """Find the loudest of the people's busts among some turns."""
    return max(filter(is_human_bust, records), key=lambda record: (loudness(record), record.turn.points), default=None)


def latest_bust_page(table: Table) -> int:
    """Return the latest finished page on which a person bust, if the table still has its record, or else 0."""
    return max(
        (record.page for record in table.records if is_human_bust(record) and record.page < table.page), default=0
    )
