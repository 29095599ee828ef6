"""The copies that the bot leaves beside a database: daily backups, backups before an upgrade, and rescue files."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.store.address import file_path, is_postgres

POSTGRES_HOME = Path("faarkle.db")


def home(address: str) -> Path:
    """Give the path that a database's copies are named after."""
    return (POSTGRES_HOME if is_postgres(address) else file_path(address)).absolute()


def daily(home: Path, day: date) -> Path:
    return Path(f"{home}.daily.{day}")


def stamped(home: Path, kind: str) -> Path:
    return Path(f"{home}.{kind}.{datetime.now(UTC):%Y%m%d-%H%M%S}")


def dailies(home: Path, today: date) -> list[Path]:
    """List the daily backups, the newest first. A date after today came from a wrong clock, and so goes last."""
    by_day = {}
    for file in home.parent.iterdir():
        if file.stem == f"{home.name}.daily":
            with suppress(ValueError):  # not one of ours
                by_day[date.fromisoformat(file.suffix[1:])] = file
    return [by_day[day] for day in sorted(by_day, key=lambda day: (day <= today, day), reverse=True)]


def newest(home: Path) -> Path | None:
    """Find the copy of any kind that was written last."""
    if not home.parent.is_dir():
        return None
    ours = re.compile(rf"{re.escape(home.name)}\.(daily|rescue|format-\d+)\.[\d-]+")
    found = [file for file in home.parent.iterdir() if ours.fullmatch(file.name)]
    return max(found, key=lambda file: (file.stat().st_mtime, file.name), default=None)
