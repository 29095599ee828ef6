"""The score between friends, in a rematch's lobby and its result."""

from bot.store import rivals
from bot.store.database import Database
from bot.table.table import Table
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from bot.words.markup import dotted, lines, small
from bot.words.players import and_more, disambiguate
from bot.words.truncation import shorten_names

MAX_LISTED = 4


async def words(database: Database, table: Table, say: Language) -> str | None:
    """Return the text of the score in a series of rematches, or None if there is none to show."""
    users = _users(table)
    people = await rivals.series(database, table.series, table.id, users) if table.series else []
    if len(people) < 2:
        return None
    short = shorten_names([each.name for each in people])
    distinct = disambiguate([(name, each.username) for name, each in zip(short, people, strict=True)])
    names = [escape_markdown(name) for name in distinct]
    if len(users) > 2:
        winners = sorted(
            (pair for pair in zip(people, names, strict=True) if pair[0].wins), key=lambda pair: -pair[0].wins
        )
        listed = [f"{name} **{say.number(each.wins)}**" for each, name in winners[:MAX_LISTED]]
        rest = and_more(len(winners) - MAX_LISTED, say)
        return say("⚔️ Series: {score}", score=dotted(*listed, rest)) if listed else None
    one, other = people
    ever = await rivals.between(database, table.venue.guild, one.user, other.user)
    series = f"**{names[0]} {one.wins} – {other.wins} {names[1]}**"
    all_time = f"{names[0]} {ever.ahead} – {ever.behind} {names[1]}"
    return lines(say("⚔️ Series: {score}", score=series), small(say("All time: {score}", score=all_time)))


def _users(table: Table) -> set[int]:
    """Return the people at a table. Someone who left its game has lost it, so they still count, unless kicked."""
    game = table.game
    kept = [player for seat, player in enumerate(table.players) if not game or game.seats[seat].gone != "kicked"]
    return {player.user for player in kept if player.user}
