"""faarkle backup: copy the database to a new file, even while the bot runs."""

import os
from argparse import Namespace
from pathlib import Path

from bot.cli.progress import copy_progress_bar
from bot.host import loop
from bot.settings import SettingsError, load
from bot.store import opening
from bot.store.address import file_path, is_postgres


def main(args: Namespace) -> None:
    """Back up the configured database to a new file. Raise SettingsError if given a PostgreSQL address instead."""
    if is_postgres(args.file):
        raise SettingsError("A backup is a file: give its path, or use faarkle copy to fill a PostgreSQL database.")
    loop.run(_backup(load(os.environ).database, file_path(args.file)))


async def _backup(address: str, path: Path) -> None:
    """Copy the database to a new file, verify it and print the row count. Raise StoreError if the file exists."""
    async with opening.connected(address) as database:
        with copy_progress_bar() as progress:
            rows = await opening.backup(database, path, progress=progress)
    print(f"Backed up {rows:,} rows to {path}, and verified them.")
