"""The copies that the bot leaves beside a database. Each one's name says what kind it is, and when it was made."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from bot.store import wal
from bot.store.address import file_path, is_postgres
from bot.store.database import StoreError
from bot.store.inspection import State, inspect

POSTGRES_BASE_PATH = Path("faarkle.db")
UPGRADE_COPY_DAYS = 30  # for which the copy made before an upgrade is kept; the privacy policy says so
_STAMP = "%Y%m%d-%H%M%S"


@dataclass(frozen=True)
class Copy:
    path: Path
    kind: str  # daily, rescue, replaced or format-N
    made: datetime  # a daily backup's name has only the day

    @property
    def is_before_upgrade(self) -> bool:
        return self.kind.startswith("format-")

    def is_sound(self) -> bool:
        """Return whether the file passes a full integrity check, as a database that this version can open."""
        try:
            return inspect(self.path).state is State.SOUND
        except StoreError:  # it cannot be read
            return False


def base_path(address: str) -> Path:
    """Return the absolute path that a database's copies are named after: for SQLite, the file itself."""
    return (POSTGRES_BASE_PATH if is_postgres(address) else file_path(address)).absolute()


def daily_path(base_path: Path, day: date) -> Path:
    """Return the path of the daily backup for a day."""
    return Path(f"{base_path.resolve()}.daily.{day}")


def timestamped_path(base_path: Path, kind: str) -> Path:
    """Return an unused path, BASE.KIND.TIMESTAMP, for a new copy. No file is created."""
    made = datetime.now(UTC)
    while True:
        path = Path(f"{base_path.resolve()}.{kind}.{made:{_STAMP}}")
        if not path.exists() and not wal.path_of(path).exists():
            return path
        made += timedelta(seconds=1)


def find(base_path: Path, today: date | None = None) -> list[Copy]:
    """List the copies, the newest first. A date after today came from a wrong clock, and so goes last."""
    last_day = today or datetime.now(UTC).date()
    link = (
        base_path.parent.resolve() / base_path.name
    )  # releases before 3.0.0 put copies beside a link, not beside its file
    found = [copy for place in {base_path.resolve(), link} for copy in _named_after(place)]
    return sorted(found, key=lambda copy: (copy.made.date() <= last_day, copy.made, copy.path), reverse=True)


def _named_after(place: Path) -> Iterator[Copy]:
    if not place.parent.is_dir():
        return
    ours = re.compile(rf"{re.escape(place.name)}\.(daily|rescue|replaced|format-\d+)\.([\d-]+)")
    for file in place.parent.iterdir():
        if match := ours.fullmatch(file.name):
            kind, stamp = match.groups()
            with suppress(ValueError):  # not one of ours
                made = datetime.strptime(stamp, "%Y-%m-%d" if kind == "daily" else _STAMP).replace(tzinfo=UTC)
                yield Copy(file, kind, made)


def restore_command(path: Path) -> str:
    quoted = f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
    return f"faarkle restore {quoted}"


def restore_advice(base_path: Path) -> str:
    """Return a sentence that tells the host how to restore the newest sound copy, or that there is none.

    It may end in a command, so put it last in a message and add no full stop.
    """
    newest = next((copy for copy in find(base_path) if copy.is_sound()), None)
    if not newest:
        return "No sound backup is beside it: check the path, or if you have a copy, run: faarkle restore FILE"
    return f"To restore the newest sound copy, run this while the bot is stopped: {restore_command(newest.path)}"
