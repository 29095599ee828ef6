"""The environment and .env, read once into frozen Settings."""

import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream
from yarl import URL


class SettingsError(Exception):
    """A setting is wrong. The message is one plain sentence that names it."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: str = field(default="faarkle.db", repr=False)  # a URL may hold a password
    pace: float = 1.0
    timers: bool = True
    guild_id: int | None = None
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    api_url: str | None = None
    gateway_url: str | None = None
    backup_days: int | None = None  # how many daily backups to keep, if not the database's default
    volume: str | None = None  # in a container, the folder that should be a mount
    threads: bool = True  # off in the demo, whose page cannot open one

    @property
    def share_of_shards(self) -> float:
        """The part of the bot's shards that this process serves."""
        return len(self.shard_ids) / self.shard_count if self.shard_ids and self.shard_count else 1.0


def _require(value: Any, condition: object) -> Any:
    """Return `value`, or raise ValueError if `condition` is false."""
    if not condition:
        raise ValueError
    return value


def _parse_token(text: str) -> str:
    token = text[4:].strip() if text.lower().startswith("bot ") else text
    return str(_require(token, token.isascii() and token.isprintable() and " " not in token))


def _integer_parser(low: int, high: float = math.inf) -> Callable[[str], int]:
    """Return a parser that raises ValueError unless its text is an integer from `low` to `high`, inclusive."""
    return lambda text: _require(int(text), low <= int(text) <= high)


def _parse_api_url(text: str) -> str:
    url = text.rstrip("/")
    return str(_require(url, URL(url).scheme in ("http", "https") and url.endswith("/api/v10")))


def _parse_gateway_url(text: str) -> str:
    return str(_require(text, URL(text).scheme in ("ws", "wss")))


def _parse_volume(text: str) -> str | None:
    return None if text.lower() == "none" else str(_require(text, text.startswith("/")))


def _parse_shard_ids(text: str) -> tuple[int, ...]:
    return tuple(sorted({*map(_integer_parser(0), text.replace(",", " ").split())}))


# name: (field, reader, what it must be)
VARIABLES: dict[str, tuple[str, Callable[[str], object], str]] = {
    "DISCORD_TOKEN": ("token", _parse_token, "the token from the Developer Portal's Bot page, with nothing else"),
    "FARKLE_DATABASE": (
        "database",
        lambda text: _require(text, text.isprintable()),
        "a path or a PostgreSQL connection string; write a Windows path without double quotes",
    ),
    "FARKLE_PACE": ("pace", lambda text: _require(float(text), 0 <= float(text) <= 10), "a number from 0 to 10"),
    "FARKLE_BACKUP_DAYS": (
        "backup_days",
        _integer_parser(0, 3650),
        "a whole number of backups up to 3650, or 0 for none",
    ),
    "FARKLE_VOLUME": ("volume", _parse_volume, "a full path, such as /data, or none for a throwaway run"),
    "FARKLE_METRICS_PORT": ("metrics_port", _integer_parser(1, 65535), "a port from 1 to 65535"),
    "FARKLE_METRICS_HOST": ("metrics_host", str, "an address"),
    "DISCORD_GUILD_ID": ("guild_id", _integer_parser(1, 2**63 - 1), "a server's id, in digits"),
    "DISCORD_SHARD_COUNT": ("shard_count", _integer_parser(1), "a whole number from 1"),
    "DISCORD_SHARD_IDS": ("shard_ids", _parse_shard_ids, "a list of numbers such as 0,1"),
    "DISCORD_API_URL": ("api_url", _parse_api_url, "an http URL that ends in /api/v10, with any port from 1 to 65535"),
    "DISCORD_GATEWAY_URL": ("gateway_url", _parse_gateway_url, "a ws:// or wss:// URL, with any port from 1 to 65535"),
}


def _read_file(path: Path) -> dict[str, str]:
    """Return a .env file's values under upper-case names, or {} if it is missing. Raise SettingsError if malformed."""
    unreadable = SettingsError(f"{path} is not UTF-8 text (it may be UTF-16): save it again with the encoding UTF-8.")
    try:
        text = path.read_text("utf-8-sig")
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError:
        raise unreadable from None
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    if "\0" in text:
        raise unreadable
    values = {}
    for line in parse_stream(StringIO(text)):
        if line.error or (line.key and line.value is None):
            # dotenv counts the blank lines before a line as part of it.
            original = line.original.string
            blank_lines = original.count("\n", 0, -len(original.lstrip()))
            number = line.original.line + blank_lines
            raise SettingsError(f"Line {number} of {path} is not NAME=value: check its equals sign and its quotes.")
        if line.key and line.value is not None:
            values[line.key.upper()] = line.value
    return values


def _unquoted(text: str) -> str:
    """Drop the quotes that `docker run --env-file` keeps, and that word processors curl."""
    own_quotes = re.search(r"=\s*'.*'", text)  # as in password='two words'
    return text.strip().strip('"“”' if own_quotes else "\"'“”‘’").strip()


def _closest_setting(name: str, *, in_file: bool) -> str | None:
    """Return the setting that a name was probably meant to be, or None.

    The match is stricter for names from the environment, which is full of other programs' variables.
    """
    name = re.sub("^FA+RKLE", "FARKLE", name.upper())
    ending = re.sub("^(FARKLE_|DISCORD_)?(BOT_)?", "", name)
    if in_file or name.startswith(("FARKLE_", "DISCORD_")):
        endings = {known.partition("_")[2]: known for known in VARIABLES}
        endings["DB"] = endings["DATABASE_URL"] = "FARKLE_DATABASE"
        if ending in endings:
            return endings[ending]
    return next(iter(get_close_matches(name, VARIABLES, 1, cutoff=0.85)), None)


def misspellings(environment: Mapping[str, str], path: Path = Path(".env")) -> list[str]:
    """Return a warning for each variable, in the environment or the file, whose name is nearly a setting's."""
    in_file: dict[str, str] = {}
    with suppress(SettingsError):  # `load` reports it
        in_file = _read_file(path)
    warnings = []
    for name, value in {**in_file, **environment}.items():
        if not value or name in VARIABLES:
            continue
        if meant := _closest_setting(name, in_file=name in in_file):
            warnings.append(f"{name} is not a setting, so it is ignored: did you mean {meant}?")
    return warnings


def load(environment: Mapping[str, str], path: Path = Path(".env")) -> Settings:
    """Read the settings, or raise SettingsError. The environment wins over the file, and a blank value is unset."""
    values: dict[str, Any] = {"token": ""}
    for source in (_read_file(path), environment):
        for name, (setting, read, kind) in VARIABLES.items():
            if text := _unquoted(source.get(name, "")):
                try:
                    values[setting] = read(text)
                except ValueError:
                    raise SettingsError(f"{name} must be {kind}.") from None
    settings = Settings(**values)
    if settings.shard_ids is not None:
        highest = max(settings.shard_ids, default=math.inf)
        if highest >= (settings.shard_count or 0):
            raise SettingsError("DISCORD_SHARD_IDS needs DISCORD_SHARD_COUNT, and each id must be below that count.")
    return settings
