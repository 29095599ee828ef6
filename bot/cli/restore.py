"""faarkle restore: list the copies of the database, or put one in its place."""

import os
from argparse import Namespace
from pathlib import Path

from bot.cli.arguments import BadInput
from bot.cli.progress import copy_progress_bar
from bot.host import guards, loop, volume
from bot.settings import Settings, load
from bot.store import copies, restoring
from bot.store.address import file_path, is_postgres
from bot.store.database import StoreError
from bot.store.inspection import State, inspect

_KINDS = {"daily": "daily backup", "rescue": "rescue file", "replaced": "before a restore", "manual": "your own"}


def main(args: Namespace) -> None:
    settings = load(os.environ)
    base_path = copies.base_path(settings.database)
    if args.file is None:
        _list(base_path)
    else:
        _restore(settings, base_path, _locate(args.file, base_path))


def _game_count(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"


def _list(base_path: Path) -> None:
    found = copies.find_all(base_path)
    if not found:
        print(f"There are no copies beside {base_path.resolve()}. If you have one elsewhere, run: faarkle restore FILE")
        return
    print(f"{'Made (UTC)':18}{'Kind':19}{'Holds':14}File")
    for copy in found:
        made = f"{copy.made:%Y-%m-%d}" if copy.kind == "daily" else f"{copy.made:%Y-%m-%d %H:%M}"
        kind = "before an upgrade" if copy.is_before_upgrade else _KINDS[copy.kind]
        print(f"{made:18}{kind:19}{_contents(copy.path):13} {copy.path}")
    print("To restore one, stop the bot and run: faarkle restore FILE")


def _contents(path: Path) -> str:
    """Describe a copy for the listing: its number of games, or what is wrong with it."""
    try:
        found = inspect(path)
    except StoreError:
        return "(unreadable)"
    if found.state is State.MISSING:
        return "(empty)"
    return _game_count(found.games) if found.state is State.SOUND else f"({found.state.name.lower()})"


def _locate(name: str, base_path: Path) -> Path:
    """Return the named file, from the working directory or else beside the database, or raise BadInput."""
    if is_postgres(name):
        raise BadInput("A copy is a file: give its path, or use faarkle copy to read a PostgreSQL database.")
    path = file_path(name)
    for place in (path, base_path.resolve().parent / path, base_path.parent / path):
        if place.is_file():
            return place.absolute()
    raise BadInput(f"There is no file at {path}, so nothing was changed. To list the copies: faarkle restore")


def _restore(settings: Settings, base_path: Path, copy: Path) -> None:
    """Verify a copy, restore it and print how to undo that.

    An existing SQLite file is set aside, and a PostgreSQL database must be empty.
    """
    if is_postgres(settings.database):
        games = _game_count(restoring.verify(copy))
        with copy_progress_bar() as progress:
            loop.run(restoring.fill_postgres(settings.database, copy, progress))
        print(f"Restored {games} from {copy}. You can start the bot.")
        print("The database was empty, so nothing was set aside. To undo this, drop it and create it again.")
        return
    is_repair = restoring.is_repair(base_path, copy)
    if not is_repair:
        restoring.verify(copy)
    volume.require_writable(settings)
    volume.require_persistent(settings)
    with guards.lock_database_file(settings):
        aside = restoring.replace_file(base_path, copy, reindex=is_repair)
        games = _game_count(inspect(base_path).games)
    if is_repair:
        print(f"Rebuilt the indexes of {base_path}, which holds {games}. You can start the bot.")
    else:
        print(f"Restored {games} from {copy} to {base_path}. You can start the bot.")
    if not aside:
        print("There was no database to set aside. To undo this, remove the new one.")
    elif inspect(aside).state is State.SOUND:
        print(f"The former database is kept until you delete it. To undo this, run: {copies.restore_command(aside)}")
    else:
        print(f"The former database cannot be used as it is, and is kept as {aside}")
        name = base_path.resolve().name
        print(f"To undo this, rename it to {name}, and do likewise with its -wal files, if it has any.")
