"""How a game moved each rating. A small table's result shows it, and a large table's Review does."""

from bot.table.table import Finished, Table
from bot.words import players
from bot.words.language import Language
from bot.words.markup import dotted, lines

MAX_SEATS_IN_RESULT = 4  # with more, ratings would push the headline off a phone's screen


def for_result(table: Table, end: Finished, say: Language) -> dict[int, str]:
    """Return the words for each seat whose rating the result shows."""
    return _by_seat(table, end, say) if len(table.players) <= MAX_SEATS_IN_RESULT else {}


def for_review(table: Table, say: Language) -> str | None:
    """Return a line for each rating that the result had no room for, best place first."""
    end = table.phase
    if not isinstance(end, Finished) or len(table.players) <= MAX_SEATS_IN_RESULT:
        return None
    changes = _by_seat(table, end, say)
    rated = [seat for seat in end.game.standings if seat in changes]
    return lines(*(dotted(f"**{players.name(table, seat, say)}**", changes[seat]) for seat in rated)) or None


def _by_seat(table: Table, end: Finished, say: Language) -> dict[int, str]:
    return {
        change.seat: say(
            "rating {rating} ({change})", rating=change.after, change=say.signed(change.after - change.before)
        )
        for change in end.ratings
        if table.players[change.seat].name  # someone who has deleted their data has none
    }
