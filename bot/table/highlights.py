"""How bad a bust was, and which banks deserve a cheer."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest

from msgspec.structs import replace

from bot.game.state import Game, Turn
from bot.table.table import Cheer, Record, Table

# Points lost. In well-played classic games these give about a half, a quarter, a fifth and one in twenty of the busts.
LOUDNESS_THRESHOLDS = (250, 400, 800)
LOUDEST = len(LOUDNESS_THRESHOLDS)
MIN_HECKLER_YELLS = 3
MIN_BIG_BANK_POINTS = 2500
MIN_BIG_ROUND_BANK_POINTS = 1500  # all at once, for the round's headline and its record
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


def leader(game: Game) -> int | None:
    """Return the seat in first place, or None while it has no points.

    Being away costs a seat its place only at the end, so until the last round it leads on points like any other.
    """
    first = game.standings[0]
    if game.away and not game.last_round:
        first = min(game.playing, key=lambda seat: (-game.seats[seat].score, game.seats[seat].scored_at))
    return first if game.seats[first].score else None


def is_beaten(game: Game, seat: int) -> bool:
    """Return whether a seat that has just played has no turn to come, and a rival is sure to finish above it.

    A rival who has a turn to come is not sure to, if a third farkle's penalty would put them below.
    """
    round_is_last = game.all_at_once and game.rules.end.first_out_wins and game.last_round
    if game.turns_left(seat) != 0 and not round_is_last:
        return False
    at_worst = list(game.seats)
    for index, rival in enumerate(game.seats):
        may_bust = index in game.movers if round_is_last else game.turns_left(index) != 0
        penalty = replace(game, turn=Turn(index, game.rules.dice)).penalty_at_stake
        if may_bust and penalty:
            at_worst[index] = replace(rival, score=rival.score - penalty, scored_at=game.step + 1)
    return replace(game, seats=tuple(at_worst)).standings[0] != seat


def reassess(record: Record, game: Game) -> Record:
    """Return a turn's record with what it claims of the standings made true of `game`, later in the same round."""
    turn = record.turn
    ahead = lead(game, turn.seat)
    lost_the_lead = record.cheer in ("comeback", "lead") and ahead <= 0
    cheer = _cheer_for_dice(turn) if lost_the_lead else record.cheer
    return replace(record, lead=ahead, beaten=is_beaten(game, turn.seat), cheer=cheer)


def at_the_finish(record: Record) -> Record:
    """Return the record of one of a game's closing turns, without the cheer that says that the finish is in sight."""
    return replace(record, cheer=_cheer_for_dice(record.turn)) if record.cheer == "lead" else record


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
    return _cheer_for_dice(turn)


def cheer_in_round(record: Record) -> Cheer | None:
    """Return the most notable thing about a bank in an all-at-once round, or None if it was ordinary."""
    return record.cheer or ("big" if is_big_in_round(record.turn) else None)


def is_big_in_round(turn: Turn) -> bool:
    """Return whether a banked turn counts as big in an all-at-once round, where that takes less than in turns."""
    return turn.points >= MIN_BIG_ROUND_BANK_POINTS


def _cheer_for_dice(turn: Turn) -> Cheer | None:
    """Return the most notable thing about a banked turn, whatever the standings, or None if it was ordinary."""
    if (alike := _most_alike(turn)) >= 5:
        return "five" if alike == 5 else "six"
    if sum(len(throw.kept) == len(throw.dice) for throw in turn.throws) >= 2:
        return "hot"
    return "big" if turn.points >= MIN_BIG_BANK_POINTS else None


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
