"""The copies that the bot leaves beside a database. Each one's name says what kind it is, and when it was made."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from bot.store import wal
from bot.store.address import file_path, is_postgres
from bot.store.database import StoreError
from bot.store.inspection import State, inspect

POSTGRES_BASE_PATH = Path("faarkle.db")
UPGRADE_COPY_DAYS = 30  # for which the copy made before an upgrade is kept; the privacy policy says so
_STAMP = "%Y%m%d-%H%M%S"
_COMPANIONS = ("-wal", "-shm", "-journal", ".lock")  # never opened, since closing a file drops our locks on it


@dataclass(frozen=True)
class Copy:
    path: Path
    kind: str  # daily, rescue, replaced, format-N, or manual for one that the host made
    made: datetime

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
    """List the bot's copies, the newest first. A date after today came from a wrong clock, and so goes last."""
    last_day = today or datetime.now(UTC).date()
    # Releases before 3.0.0 put copies beside a link, not beside its file.
    link = base_path.parent.resolve() / base_path.name
    found = [copy for place in {base_path.resolve(), link} for copy in _named_after(place)]
    return sorted(found, key=lambda copy: (copy.made.date() <= last_day, copy.made, copy.path), reverse=True)


def _named_after(place: Path) -> Iterator[Copy]:
    if not place.parent.is_dir():
        return
    ours = re.compile(rf"{re.escape(place.name)}\.(daily|rescue|replaced|format-\d+)\.([\d-]+)")
    for file in place.parent.iterdir():
        if match := ours.fullmatch(file.name):
            kind, stamp = match.groups()
            with suppress(ValueError, FileNotFoundError):  # not one of ours, or just removed
                yield Copy(file, kind, _time_made(file, kind, stamp))


def _time_made(file: Path, kind: str, stamp: str) -> datetime:
    """Return when a copy was made. A daily backup's name has only the day, so its file gives the time within it."""
    if kind != "daily":
        return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
    first = datetime.strptime(stamp, "%Y-%m-%d").replace(tzinfo=UTC)
    last = datetime.combine(first, time.max, UTC)
    return min(max(first, _modified(file)), last)


def _modified(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def find_all(base_path: Path) -> list[Copy]:
    """List the bot's copies, and then the folder's other FAARKLE databases, whose file times are less sure."""
    ours = find(base_path)
    manual = _manual_copies(base_path.resolve(), {copy.path for copy in ours})
    return ours + sorted(manual, key=lambda copy: (copy.made, copy.path), reverse=True)


def _manual_copies(database: Path, ours: set[Path]) -> Iterator[Copy]:
    for file in database.parent.glob("*"):
        with suppress(StoreError, OSError):
            if not file.is_file() or file.resolve() in ours or file.name.endswith(_COMPANIONS):
                continue
            if database.exists() and file.samefile(database):
                continue
            if inspect(file, thorough=False).state is State.SOUND:
                yield Copy(file, "manual", _modified(file))


def restore_command(path: Path) -> str:
    quoted = f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
    return f"faarkle restore {quoted}"


def restore_advice(base_path: Path) -> str:
    """Return a sentence that tells the host how to restore the newest sound copy, or that there is none.

    It may end in a command, so put it last in a message and add no full stop.
    """
    newest = next((copy for copy in find_all(base_path) if copy.is_sound()), None)
    if not newest:
        return "No sound backup is beside it: check the path, or if you have a copy, run: faarkle restore FILE"
    return f"To restore the newest sound copy, run this while the bot is stopped: {restore_command(newest.path)}"
