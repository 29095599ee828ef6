"""What heads the card of a round that is played all at once: the latest thing that is worth a look.

It is read from the table each time, so it is never out of date: hot dice go once they are thrown or banked, and a new
leader once they are passed.
"""

from typing import Literal, NamedTuple

from bot.game.scoring import keeps
from bot.game.state import Game, Turn
from bot.table import highlights
from bot.table.table import Record, Table

Kind = Literal["bust", "hot_dice", "went_out", "new_leader", "big_bank", "left"]


class Headline(NamedTuple):
    kind: Kind
    turn: Turn
    record: Record | None = None  # of the turn, if it has ended

    @property
    def bust(self) -> Record | None:
        return self.record if self.kind == "bust" else None


def latest(table: Table, game: Game, step: int) -> Headline | None:
    """Return the latest headline, up to `step`, of this round or the one before. Return None if there is none.

    Computers play before a round's card appears, so their turns do not displace what ended the round before.
    """
    records = [each for each in table.records if each.page >= table.page - 1 and each.turn.since <= step]
    ending = next((each for each in reversed(records) if each.page < table.page), None)
    if ending and _kind(ending, table, game):
        records = [each for each in records if each.page < table.page or not each.seat.computer]
    best = None
    for record in reversed(records):
        if kind := _kind(record, table, game):
            best = Headline(kind, record.turn, record)
            break
    for turn in game.turns:
        is_later = best is None or turn.since > best.turn.since
        if is_later and turn.since <= step and _has_hot_dice(game, turn):
            best = Headline("hot_dice", turn)
    return best


def _kind(record: Record, table: Table, game: Game) -> Kind | None:
    """Return what makes a finished turn worth a headline now, or None if nothing does."""
    turn = record.turn
    if highlights.is_human_bust(record):
        return "bust"
    if record.seat.gone and record.page == table.page:  # after that, the round's own record tells it
        return "left"
    if turn.end != "banked" or game.seats[turn.seat].gone:
        return None
    if record.seat.turns < game.seats[turn.seat].turns:  # their seat shows a later turn
        return None
    reached_target = game.out is None and game.rules.end.has_target and record.seat.score >= game.rules.goal
    if record.went_out or reached_target:
        return "went_out"
    if record.took_lead and turn.seat == highlights.leader(game):
        return "new_leader"
    return "big_bank" if highlights.is_big_in_round(turn) else None


def _has_hot_dice(game: Game, turn: Turn) -> bool:
    """Return whether every die of a turn's throw scores, and its player may throw them all again."""
    if turn.seat not in game.movers or not turn.throws:
        return False
    if len(keeps(game.rules, turn.dice)[0].dice) < turn.in_hand:
        return False
    theirs = game.seen_by(turn.seat)  # an exact finish may allow fewer
    return theirs.is_hot(theirs.keeps[0]) and not theirs.finish
