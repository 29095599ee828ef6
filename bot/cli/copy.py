"""faarkle copy: move all data between SQLite and PostgreSQL."""

from argparse import Namespace

from bot.cli.progress import copy_progress_bar
from bot.host import loop
from bot.store import opening
from bot.store.address import file_path, is_postgres


def main(args: Namespace) -> None:
    loop.run(_copy(args.source, args.destination))


async def _copy(source: str, destination: str) -> None:
    """Copy a database into a new or empty one, verify it and print the row count. Raise StoreError if it has rows."""
    async with opening.connected(source) as old:
        with copy_progress_bar() as progress:
            if is_postgres(destination) or file_path(destination).exists():
                async with opening.connected(destination) as new:
                    rows = await opening.copy_database(old, new, progress=progress)
            else:  # so that a failure leaves no empty database behind
                rows = await opening.backup(old, file_path(destination), progress=progress)
    print(f"Copied {rows:,} rows, and verified them.")
