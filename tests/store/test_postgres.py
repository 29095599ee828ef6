"""PostgreSQL as hosts have it: their connection strings, a pooler, and a line that goes silent."""

import asyncio
import os
import re
import shutil
import ssl
from contextlib import suppress
from unittest.mock import patch

import pytest

from bot.store import opening
from bot.store.database import Statement, StoreError, statement
from tests.support import load
from tests.support.club import running
from tests.support.postgres import Postgres, free_port
from tests.support.proxies import Proxy, pgbouncer

PASSWORD = "hunt#er 2'%z"
ENCODED = "hunt%23er%202%27%25z"
SET = "INSERT INTO meta VALUES ('x', ?1) ON CONFLICT (name) DO UPDATE SET value = ?1"


@pytest.fixture(scope="module")
def place(postgres):
    """A database, and a user who must give a password."""
    url = postgres.create()
    rules = postgres.folder / "data/pg_hba.conf"
    rules.write_text(f"host all guest 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
    sql = f"CREATE ROLE guest LOGIN PASSWORD $${PASSWORD}$$; SELECT pg_reload_conf()"
    postgres._run("psql", url, "-c", sql)
    return {"port": postgres.port, "name": url.rsplit("/", 1)[1], "encoded": ENCODED}


@pytest.mark.parametrize(
    ("form", "path"),
    [
        ("{url}?sslmode=prefer&channel_binding=prefer&connect_timeout=5&keepalives_idle=30", None),
        ("POSTGRES://guest:hunt#er 2'%z@127.0.0.1:{port}/{name}", None),
        ("postgresql://guest:{encoded}@127.0.0.1:{closed},127.0.0.1:{port}/{name}?target_session_attrs=any", None),
        ("postgresql://?host=127.0.0.1&port={port}&database={name}&user=guest&password={encoded}", None),
        ("host=127.0.0.1 port = {port} dbname={name} user=guest password='hunt#er 2\\'%z'", None),
        ("{url}?search_path=games,+public&statement_timeout=9s", "games, public"),
        ("{url}?options=-c%20search_path%3Dgames&timezone=UTC", "games"),
        ("{url}?options=-c+search_path=games", "games"),
        ("{url}?pgbouncer=true&connection_limit=1&supa=base-pooler.x", None),
    ],
)
async def test_each_form_reaches_the_database(place, form, path):
    url = "postgresql://guest:{encoded}@127.0.0.1:{port}/{name}".format(**place)
    async with opening.connected(form.format(url=url, closed=free_port(), **place)) as database:
        found = await database.fetch_slow("SELECT current_user, current_database(), current_setting('search_path')")
        assert found == [("guest", place["name"], path or '"$user", public')]
        assert database.name == "{name} on PostgreSQL at 127.0.0.1:{port}".format(**place)


async def test_the_pg_variables_fill_in_the_rest(place, monkeypatch):
    given = {"PGHOST": "127.0.0.1", "PGPORT": place["port"], "PGUSER": "guest", "PGPASSWORD": PASSWORD}
    for name, value in (given | {"PGDATABASE": place["name"], "PGOPTIONS": "-c work_mem=7MB"}).items():
        monkeypatch.setenv(name, str(value))
    async with opening.connected("postgresql://?search_path=games", create=True) as database:
        found = await database.fetch("SELECT current_user, current_setting('work_mem'), current_setting('search_path')")
        assert found == [("guest", "7MB", "games")]
    monkeypatch.setenv("PGPORT", "99999")
    with pytest.raises(StoreError, match=r"PGPORT.*65535"):
        await opening.connect("postgresql://", create=True)


@pytest.mark.parametrize(
    ("form", "told"),
    [
        ("postgresql://guest:hunter@127.0.0.1:{port}/{name}", "password authentication failed"),
        ("postgresql://guest:hunter#2@127.0.0.1:{port}/{name}", "percent-encode"),
        ("postgresql://127.0.0.1:{port}/hunter@127.0.0.1/{name}", "percent-encode"),
        ("postgresql://guest:hunter@127.0.0.1:99999/{name}", "from 1 to 65535"),
        ("postgresql://guest:hunter@[::1/{name}", "malformed"),
        ("postgresql://farkle:hunter@127.0.0.1:{port}/{name}?sslmode=require&channel_binding=require", "SSL"),
        ("postgresql://farkle:hunter@127.0.0.1:{port}/{name}?colour=red", "colour"),
        ("host=127.0.0.1 port=99999 password=hunter", "from 1 to 65535"),
        ("host=127.0.0.1 port={port} password=my hunter", "malformed"),
        ("host=127.0.0.1 port={port} user=guest password=hunter", "password authentication failed"),
    ],
)
async def test_a_mistake_is_one_line_without_the_password(place, form, told):
    with pytest.raises(StoreError, match=told) as refusal:
        await opening.connect(form.format(**place), create=True)
    assert "hunter" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("openssl"), reason="OpenSSL is not installed")
async def test_sslrootcert_system_trusts_what_python_trusts(monkeypatch):
    with Postgres() as server, patch.dict(os.environ):
        url = f"{server.create()}?sslrootcert=system"
        certificate = server.use_tls()
        for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
            os.environ.pop(name, None)
        with patch.dict(os.environ), pytest.raises(StoreError, match="certificate verify failed"):
            await opening.connect(url, create=True)
        system = ssl.get_default_verify_paths()._replace(cafile=str(certificate))
        monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: system)
        async with opening.connected(url, create=True) as database:
            assert await database.fetch("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()") == [(True,)]


async def test_the_upgrade_from_format_1_does_not_read_all_people_again_for_each_game(postgres):
    """PostgreSQL shows that as a SubPlan, and falls back on it for NOT IN once the list outgrows its memory."""
    async with opening.connected(f"{postgres.create()}?work_mem=64kB", create=True) as database:
        await opening.migrate(database, opening.MIGRATIONS[:1])
        await database.write(
            statement("INSERT INTO games SELECT n, 0, n, 'over', 0, '' FROM generate_series(1, 9000) AS n"),
            statement("INSERT INTO people SELECT id, id FROM games WHERE id > 1"),
            statement("ANALYZE"),
        )
        (deletion,) = re.findall("^DELETE [^;]*", opening.MIGRATIONS[1], re.MULTILINE)
        assert "SubPlan" not in str(await database.fetch(f"EXPLAIN {deletion}"))
        await database.apply(opening.MIGRATIONS[1], 2)
        assert await database.fetch("SELECT min(id), count(*) FROM games") == [(2, 8999)]


async def test_values_are_as_on_sqlite(address):
    async with opening.connected(address, create=True) as database:
        await opening.migrate(database)
        rows = [(number, number % 2 == 0) for number in range(1201)]
        await database.write(Statement("INSERT INTO servers VALUES (?1, '100%', ?2)", rows))
        sql = "SELECT count(*), ?2 * ?2 FROM servers WHERE removed = ?1 AND settings LIKE '1%'"
        assert await database.fetch(sql, True, 30_000) == [(601, 900_000_000)]


async def test_the_bot_plays_and_the_lock_holds_behind_pgbouncer(postgres):
    inside = []

    async def once(database):
        async with database.exclusive_lock():
            inside.append("in")
            await asyncio.sleep(0.1)
            await database.version()
            inside.append("out")

    async with pgbouncer(postgres) as url:
        async with opening.connected(url, create=True) as first, opening.connected(url, create=True) as second:
            await asyncio.gather(once(first), once(second))
            assert inside == ["in", "out", "in", "out"]
            await opening.migrate(first)
            for number in range(12):  # enough for a driver to prepare its statements
                await asyncio.gather(*(each.write(statement(SET, str(number))) for each in (first, second)))
        async with running(url) as club:
            await club.start(club.alice, club.bob)
            club.load("155523")
            await club.press(club.alice, "Roll")
            await club.press(club.alice, "Bank 600")
            assert "600` Alice" in club.text


async def test_a_connection_that_the_server_closed_is_replaced_unnoticed(postgres):
    url = postgres.create()
    async with opening.connected(url, create=True) as database, opening.connected(url, create=True) as other:
        ((process,),) = await database.fetch("SELECT pg_backend_pid()")
        await other.fetch("SELECT pg_terminate_backend(CAST(?1 AS INTEGER), 5000)", process)
        assert await database.fetch("SELECT pg_backend_pid()") != [(process,)]


async def test_a_server_that_turns_connections_away_is_quoted_and_used_again_as_soon_as_it_is_back(postgres):
    url = postgres.create()
    name = url.rsplit("/", 1)[1]
    async with (
        opening.connected(url, create=True) as database,
        opening.connected(postgres.create(), create=True) as admin,
        load.timeout(30),
    ):
        await asyncio.gather(*(database.fetch("SELECT pg_sleep(0.2)") for _ in range(8)))
        await admin.write(statement(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false"))
        await admin.fetch_slow("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = ?1", name)
        for _ in range(3):
            with pytest.raises(StoreError, match="not currently accepting connections"):
                await database.fetch("SELECT 1")
        await admin.write(statement(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true"))
        with suppress(StoreError):  # it may share a try that began before
            await database.fetch("SELECT 1")
        await asyncio.sleep(0.5)
        assert await database.fetch("SELECT 1") == [(1,)]


async def test_silence_fails_soon_and_mends_while_a_slow_query_is_waited_for(postgres):
    async def value(database):
        return await database.fetch("SELECT value FROM meta")

    async def in_mid_write():
        """The write neither keeps its row locked nor lands late."""
        async with Proxy(postgres) as proxy, opening.connected(proxy.url(urls[0]), create=True) as database:
            await opening.migrate(database)
            proxy.silent_at = b"COMMIT"
            with pytest.raises(StoreError, match="did not answer"):
                await database.write(statement(SET, "lost"))
            await database.write(statement(SET, "kept"))
            proxy.release()
            assert await value(database) == [("kept",)]

    async def of_the_whole_server():
        """A crowd is told together, and not eight at a time."""
        async with Proxy(postgres) as proxy, opening.connected(proxy.url(urls[1]), create=True) as database:
            await opening.migrate(database)
            proxy.accepting = False
            proxy.silence()
            crowd = [database.fetch_slow("SELECT 1"), database.write(statement(SET, "lost"))]
            told = await asyncio.gather(*crowd, *(value(database) for _ in range(200)), return_exceptions=True)
            assert {type(each) for each in told} == {StoreError}
            proxy.release()
            assert await value(database) == []

    async def slow():
        async with opening.connected(urls[2], create=True) as database:
            assert await database.fetch_slow("SELECT 1 FROM pg_sleep(3.5)") == [(1,)]

    urls = [postgres.create() for _ in range(3)]
    async with load.timeout(30):  # side by side, since each takes seconds
        await asyncio.gather(in_mid_write(), of_the_whole_server(), slow())
