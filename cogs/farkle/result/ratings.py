"""How a game moved each rating. A small table's result shows it, and a large table's Review does."""

from bot.table.table import Finished, RatingChange, Table
from bot.words.language import Language

MAX_SEATS_IN_RESULT = 4  # with more, ratings would push the headline off a phone's screen


def for_result(table: Table, end: Finished, say: Language) -> dict[int, str]:
    """Return the words for each seat whose rating the result shows."""
    if len(table.players) > MAX_SEATS_IN_RESULT:
        return {}
    return {seat: words(change, say) for seat, change in _by_seat(table, end).items()}


def for_review(table: Table) -> dict[int, RatingChange]:
    """Return the changes that the result had no room for, by seat."""
    end = table.phase
    if not isinstance(end, Finished) or len(table.players) <= MAX_SEATS_IN_RESULT:
        return {}
    return _by_seat(table, end)


def words(change: RatingChange, say: Language) -> str:
    return say("rating {rating} ({change})", rating=change.after, change=say.signed(change.after - change.before))


def _by_seat(table: Table, end: Finished) -> dict[int, RatingChange]:
    # Someone who has deleted their data has no name, and no rating.
    return {change.seat: change for change in end.ratings if table.players[change.seat].name}
