"""SQLite files as a host's mishaps leave them."""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

FORMATS = Path(__file__).parents[1] / "store/formats"


def released(path, number=4):
    return Path(shutil.copyfile(FORMATS / f"{number}.sqlite", path))


def execute(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def dot_backup(source, path):
    """Do what `sqlite3 SOURCE ".backup PATH"` does."""
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(path)) as copy:
        live.backup(copy)
    return path


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def zero_header(path):
    overwrite(path, 0, bytes(100))


def damage_index(path):
    """Empty an index of the games, which leaves every row readable."""
    [(page, size)] = execute(
        path, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'one_live_game_per_channel'"
    )
    overwrite(path, (page - 1) * size, b"\x0a\0\0\0\0" + size.to_bytes(2) + b"\0")


def contents(folder):
    """Map each file to its hash, but for locks and SQLite's shared memory, which hold no data."""
    files = [file for file in folder.iterdir() if not file.name.endswith((".lock", "-shm"))]
    return {file.name: hashlib.sha256(file.read_bytes()).digest() for file in files}
