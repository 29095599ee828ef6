"""Parsing the host's database setting, which is a PostgreSQL connection string or the path of a SQLite file."""

import os
import re
from pathlib import Path

from bot.store.database import StoreError

_URL = re.compile(r"postgres(ql)?://", re.IGNORECASE)
_KEYWORD = re.compile(r"\s*\w+\s*=")
_PASSWORD = re.compile(r"password\s*=", re.IGNORECASE)
_MISTYPED_URL = re.compile(r"://|^postgres(ql)?:|:[^/\\]*@", re.IGNORECASE)
_COMMENT = re.compile(r"(^|\s)#")
_VARIABLE = re.compile(r"\$[{(A-Za-z_]|%\w+%|\{\{")


def is_url(address: str) -> bool:
    """Return whether the address is a postgres:// or postgresql:// URL."""
    return bool(_URL.match(address))


def is_postgres(address: str) -> bool:
    """Return whether the address is a PostgreSQL URL or in psql's key=value form.

    A name with an equals sign counts as a file if that file exists, unless it holds "password=".
    """
    if _KEYWORD.match(address):
        return bool(_PASSWORD.search(address)) or not _exists(address)
    return is_url(address)


def file_path(address: str) -> Path:
    """Return the SQLite file's path, with ~ expanded.

    Raise StoreError if there is no such file and the address looks like a mistake (a mistyped URL, a comment or an
    unexpanded variable), since it would create an empty database.
    """
    if _exists(address):
        return Path(address).expanduser()
    if is_postgres(address) or _MISTYPED_URL.search(address) or _PASSWORD.search(address):
        # Not quoted, since it may hold a password.
        raise StoreError("The database must be a file's path, a URL that starts postgresql://, or host=... dbname=...")
    try:
        path = Path(address).expanduser()
    except RuntimeError:
        raise StoreError(f"The path {address} starts at an unknown home folder: write it out in full.") from None
    missing = path.name if _exists(path.parent) else address  # a folder that exists may be called anything
    if _COMMENT.search(missing):
        raise StoreError(f'The path "{address}" holds a comment: give it a line of its own, above FARKLE_DATABASE.')
    if _VARIABLE.search(missing):
        raise StoreError(f'The path "{address}" holds an unexpanded variable: write it out in full in FARKLE_DATABASE.')
    return path


def _exists(path: str | Path) -> bool:
    # Path's own methods raise for a long name or an unknown user.
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111
