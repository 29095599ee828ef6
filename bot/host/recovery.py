"""Keeping a start from beginning afresh in silence, when the database has gone and a copy of it has not."""

from pathlib import Path

from bot.services.backups import number_kept
from bot.settings import Settings
from bot.store import copies, opening
from bot.store.address import is_postgres
from bot.store.database import StoreError

_START_EMPTY = "to start empty, move the backups and rescue files to another folder"


async def refuse_to_forget(settings: Settings) -> None:
    home = copies.home(settings.database)
    newest = copies.newest(home)
    if not newest:
        return
    if not is_postgres(settings.database):
        if _is_blank(home):
            raise StoreError(
                f"There is no database at {home}, but there is a copy of one: to restore the newest, copy {newest} "
                f"to {home.name}; {_START_EMPTY}."
            )
    elif number_kept(settings):  # or else they are no copies of this database
        async with opening.connected(settings.database) as database:
            if not await database.version():
                raise StoreError(
                    f"The database {database.name} is empty, but there is a copy of one: to restore the newest, run "
                    f"faarkle copy {newest} with the database's address; {_START_EMPTY}."
                )


def _is_blank(path: Path) -> bool:
    return not path.exists() or not path.stat().st_size
