"""Contests that closed under format 3 keep the season points that it gave."""

from datetime import date

from msgspec.structs import astuple

from bot.contest.entries import Entry
from bot.store import opening
from bot.store.database import placeholders, statement

MONDAY = date(2026, 3, 2).toordinal()
HIDDEN = 9
# kind, days after that Monday, status, and each person's (score, turns, points)
CONTESTS = [
    (
        "daily",
        0,
        "over",
        {user: (800 - 100 * user, 10, points) for user, points in enumerate([10, 7, 5, 3, 2, 1, 1], 1)},
    ),
    ("daily", 1, "over", {1: (300, 10, 10), 2: (300, 10, 10), 3: (100, 10, 5), 4: (900, 9, 0), 5: (0, 10, 0)}),
    ("daily", 2, "over", {1: (300, 10, 1), 2: (200, 10, 1)}),
    ("daily", 3, "over", {HIDDEN: (300, 10, 10), 1: (200, 10, 10), 2: (100, 10, 7)}),
    ("daily", 4, "open", {1: (300, 10, 0), 2: (200, 10, 0), 3: (100, 10, 0)}),
    ("race", 0, "over", {1: (300, 10, 0), 2: (200, 10, 0), 3: (100, 10, 0)}),
    ("night", 0, "over", {1: (300, 10, 0), 2: (200, 10, 0)}),
    ("night", 1, "over", {1: (300, 10, 30), 2: (200, 10, 21), 3: (100, 10, 15)}),
    ("night", 6, "over", {1: (300, 10, 0), 2: (200, 10, 0), 3: (100, 10, 0)}),
    ("night", 7, "counted", {1: (300, 10, 30), 2: (200, 10, 21), 3: (100, 10, 15)}),
]


async def test_the_upgrade_stores_what_the_earlier_rule_gave(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where PostgreSQL's backup goes
    async with opening.connected(address, create=True) as database:
        await opening.migrate(database, opening.MIGRATIONS[:3])
        await database.write(
            statement("INSERT INTO servers (guild_id, settings) VALUES (1, '{}')"),
            statement("INSERT INTO hidden VALUES (1, ?1)", HIDDEN),
        )
        for number, (kind, days, status, people) in enumerate(CONTESTS, 1):
            day = MONDAY + days
            sql = "INSERT INTO contests VALUES (?1, 1, ?1, 1, ?2, ?3, 0, ?4, 0, '{}')"
            await database.write(statement(sql, number, kind, day, status))
            for user, (score, turns, _) in people.items():
                entry = Entry(number, user, 100 * number + user, 1, kind, day, day, "", "", score=score, turns=turns)
                row = astuple(entry)[:-1]
                names = ", ".join(Entry.__struct_fields__[:-1])
                await database.write(
                    statement(f"INSERT INTO entries ({names}) VALUES ({placeholders(len(row))})", *row)
                )
        await opening.migrate(database)
        stored = await database.fetch("SELECT contest_id, user_id, points FROM entries")
    assert set(map(tuple, stored)) == {
        (number, user, points)
        for number, (*_, people) in enumerate(CONTESTS, 1)
        for user, (*_, points) in people.items()
    }
