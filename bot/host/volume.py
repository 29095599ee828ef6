"""The folder that a container keeps its data in, which must be mounted and ours to write."""

import logging
import os
from pathlib import Path

from bot.settings import Settings, SettingsError
from bot.store.address import file_path, is_postgres

log = logging.getLogger(__name__)


def require_writable(settings: Settings) -> None:
    folder = _folder_in_volume(settings)
    if not folder or not folder.is_dir() or os.access(folder, os.W_OK) or folder.stat().st_uid != 0:
        return
    user = os.getuid()
    raise SettingsError(
        f"The volume at {folder} belongs to root, so the bot (user {user}) cannot write there: run chown -R {user} on "
        "the folder that is mounted, or run the container as root (on Railway, set RAILWAY_RUN_UID=0)."
    )


def warn_unless_mounted(settings: Settings) -> None:
    folder = _folder_in_volume(settings)
    if not folder or not settings.volume:
        return
    if not any(is_mount(each) for each in (folder, *folder.parents) if each.is_relative_to(settings.volume)):
        lost = "backup" if is_postgres(settings.database) else "game"
        log.warning(
            "%s is not a mounted volume, so every %s is lost when this container is replaced: mount a volume there.",
            settings.volume,
            lost,
        )


def is_mount(folder: Path) -> bool:
    try:
        # Path.is_mount misses a folder that is bound from the same disk.
        mounts = Path("/proc/self/mountinfo").read_text(errors="replace")
    except OSError:
        return os.path.ismount(folder)
    return str(folder).replace(" ", r"\040") in (line.split()[4] for line in mounts.splitlines())


def _folder_in_volume(settings: Settings) -> Path | None:
    """Give the folder of the SQLite file, or of PostgreSQL's backups, if the volume should hold it."""
    if not settings.volume:
        return None
    if is_postgres(settings.database):
        folder = Path.cwd() if settings.backup_days else None
    else:
        folder = file_path(settings.database).resolve().parent
    return folder if folder and folder.is_relative_to(settings.volume) else None
