"""What a finished game counted for, and why."""

from collections.abc import Iterator

from bot.league.ledger import MAX_RATED_MEETINGS_PER_DAY
from bot.league.results import has_standard_scoring, is_abandoned
from bot.table.table import Finished, Table
from bot.words import players
from bot.words.language import Language
from bot.words.rules import preset_name


def sentences(table: Table, end: Finished, say: Language) -> Iterator[str]:
    """Yield the sentences that say why a finished game did not fully count for wins, ratings or records."""
    game = end.game
    if game.practice:
        return
    if not table.ranked:
        yield _unranked(table, say)
        return
    left = any(seat.gone in ("left", "absent") for seat in game.seats)
    rated = {change.seat for change in end.ratings}
    if is_abandoned(table):
        yield say("Unranked, as nobody was playing.")
    elif game.winner is None:
        yield (
            say("It counts only as a loss for whoever left or stayed away.")
            if left
            else say("Unranked, as nobody won.")
        )
    elif game.walkover:
        moved = say.listing(players.name(table, seat, say) for seat in sorted(rated))
        yield (
            say("A walkover counts as a win, but moves the rating only of whoever left: {players}.", players=moved)
            if rated
            else say("A win by walkover counts, but is not rated.")
        )
    elif unrated := [players.name(table, seat, say) for seat in game.people if seat not in rated]:
        yield say(
            "It counts, but is not rated for {players}: the same rivals move a rating in at most {most} games a day.",
            players=say.listing(unrated),
            most=MAX_RATED_MEETINGS_PER_DAY,
        )
    if game.winner is not None and not has_standard_scoring(game.rules):
        preset = preset_name(game.rules, say)
        yield (
            say("A game of {rules} sets no records.", rules=preset) if preset else say("House scoring sets no records.")
        )


def _unranked(table: Table, say: Language) -> str:
    """Return the reason why the game was unranked. The caller must already know that it was."""
    if table.computers:
        return say("Unranked, with computers.")
    if table.game and table.game.short_handed:
        return say("Unranked, as play went on without someone.")
    if table.options.hints:
        return say("Unranked, with hints.")
    return say("Unranked, as only one player was not removed.")
