"""Head-to-head scores, within a series of rematches and over all time."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from bot.store import hidden
from bot.store.database import Database

_DECIDED = "('won', 'lost', 'left')"
_MEETINGS = f"""
    SELECT b.user_id, sum(CASE WHEN a.place < b.place THEN 1 ELSE 0 END),
    sum(CASE WHEN a.place > b.place THEN 1 ELSE 0 END)
    FROM results a JOIN results b ON b.game_id = a.game_id AND b.user_id <> a.user_id
    WHERE a.user_id = ?2 AND a.guild_id = ?1 AND a.outcome IN {_DECIDED} AND b.outcome IN {_DECIDED}
"""


class Wins(NamedTuple):
    user: int
    name: str
    username: str
    wins: int


class Rivalry(NamedTuple):
    """In how many games someone finished ahead of a rival, and behind them."""

    rival: int
    ahead: int
    behind: int


async def series(database: Database, first: int, last: int, users: Collection[int]) -> list[Wins]:
    """Count these users' wins in the rematches from game `first` to game `last`, in the order in which they joined.

    A game counts only if two or more of them played in it.
    """
    games = "SELECT id FROM games WHERE series_id = ?1 AND series_id <> 0 AND id <= ?2 UNION ALL SELECT ?1"
    being_erased = "SELECT 1 FROM erasures WHERE erasures.user_id = results.user_id"
    sql = f"""SELECT game_id, user_id, name, username, outcome FROM results
        WHERE game_id IN ({games}) AND NOT EXISTS ({being_erased}) ORDER BY game_id, seat"""
    players_by_game: dict[int, list[Wins]] = defaultdict(list)
    for game_id, user, name, username, outcome in await database.fetch(sql, first, last):
        if user in users and outcome != "kicked":
            players_by_game[game_id].append(Wins(user, name, username, int(outcome == "won")))
    people: dict[int, Wins] = {}
    for players in players_by_game.values():
        if len(players) < 2:
            continue
        for player in players:
            earlier = people[player.user].wins if player.user in people else 0
            people[player.user] = player._replace(wins=earlier + player.wins)
    return list(people.values())


async def between(database: Database, guild: int, user: int, rival: int) -> Rivalry:
    """Count the games in a server in which `user` finished ahead of `rival`, and behind them."""
    rows = await database.fetch_slow(f"{_MEETINGS} AND +b.user_id = ?3 GROUP BY b.user_id", guild, user, rival)
    return Rivalry(*map(int, rows[0])) if rows else Rivalry(rival, 0, 0)


async def most_met(database: Database, guild: int, user: int, limit: int) -> list[Rivalry]:
    """Return a person's record against their most frequent opponents, except hidden and erased ones."""
    listed = f"+b.user_id > 0 AND b.user_id NOT IN ({hidden.USERS})"
    sql = f"{_MEETINGS} AND {listed} GROUP BY b.user_id ORDER BY count(*) DESC, b.user_id LIMIT ?3"
    return [Rivalry(*map(int, row)) for row in await database.fetch_slow(sql, guild, user, limit)]
