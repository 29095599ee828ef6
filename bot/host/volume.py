"""Checks that a container's data folder is writable, and will outlast the container."""

import os
from pathlib import Path

from bot.services.backups import number_kept
from bot.settings import Settings, SettingsError
from bot.store import copies
from bot.store.address import is_postgres

MOUNTS = Path("/proc/self/mountinfo")


def require_writable(settings: Settings) -> None:
    """In a container, raise SettingsError if the data folder belongs to root and the bot cannot write to it."""
    folder = _data_folder(settings)
    if not folder or not folder.is_dir() or os.access(folder, os.W_OK) or folder.stat().st_uid != 0:
        return
    user = os.getuid()
    raise SettingsError(
        f"The volume at {folder} belongs to root, so the bot (user {user}) cannot write there: run chown -R {user} on "
        "the folder that is mounted, or run the container as root (on Railway, set RAILWAY_RUN_UID=0)."
    )


def require_persistent(settings: Settings) -> None:
    """In a container, raise SettingsError unless the data folder is on a mount that will outlast it."""
    folder = _data_folder(settings)
    if not folder or settings.volume == "/" or not MOUNTS.exists():
        return
    if not outlasts_container(folder, MOUNTS.read_text(errors="replace")):
        lost = "backup" if is_postgres(settings.database) else "game"
        raise SettingsError(
            f"Every {lost} in {folder} would be lost with this container: mount a volume there "
            f"(docker run -v faarkle:{folder}), or set FARKLE_VOLUME=none if this run is a throwaway."
        )


def outlasts_container(folder: Path, mountinfo: str) -> bool:
    """Return whether a folder is on a persistent mount, according to the text of /proc/self/mountinfo.

    Path.is_mount would miss a folder that is bound from the same disk.
    """
    lasting = {}
    for line in mountinfo.splitlines():
        _, _, _, source, point, *_ = line.split()
        in_own_memory = source == "/" and line.partition(" - ")[2].startswith(("tmpfs", "ramfs"))
        lasting[Path(point.replace(r"\040", " "))] = point != "/" and not in_own_memory
    return next((lasting[each] for each in (folder, *folder.parents) if each in lasting), False)


def _data_folder(settings: Settings) -> Path | None:
    """Return the folder of the SQLite file or of PostgreSQL's backups, or None outside a container or with neither."""
    if not settings.volume or (is_postgres(settings.database) and not number_kept(settings)):
        return None
    return copies.base_path(settings.database).resolve().parent
