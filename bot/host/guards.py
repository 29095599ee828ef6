"""What must hold before the bot connects."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import filelock
import yarl

from bot.chat.failures import FAILURES, describe_failure
from bot.settings import Settings, SettingsError
from bot.store.address import file_path, is_postgres

MIN_IDENTIFIES = 100  # of 1,000 a day; past those, Discord resets the token


def require_token(settings: Settings) -> None:
    """Raise SettingsError if no token is set."""
    if not settings.token:
        raise SettingsError("DISCORD_TOKEN is not set: copy .env.example to .env and paste the bot's token there.")


def use_configured_urls(settings: Settings) -> None:
    """Point discord.py at the API and gateway URLs in the settings, if any, by patching its globals."""
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    if settings.gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


@contextmanager
def explain_login_errors() -> Iterator[None]:
    """Turn a rejected token, a certificate error or a network failure into a SettingsError with advice."""
    try:
        yield
    except discord.LoginFailure:
        advice = "press Reset Token on the Developer Portal's Bot page, and use the new one"
        raise SettingsError(f"Discord rejected DISCORD_TOKEN: {advice}.") from None
    except aiohttp.ClientConnectorCertificateError:
        raise SettingsError(
            "Python could not verify Discord's certificate: on macOS, run Install Certificates.command in Python's "
            "folder under Applications; elsewhere, install ca-certificates and check the clock."
        ) from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        advice = "check the network and DISCORD_API_URL"
        raise SettingsError(f"Discord could not be reached ({describe_failure(error)}): {advice}.") from None


def check_shards_fit_database(settings: Settings) -> None:
    """Raise SettingsError if this process serves only some of the shards from a SQLite file."""
    divided = settings.shard_ids and len(settings.shard_ids) != settings.shard_count
    if divided and not is_postgres(settings.database):
        raise SettingsError("Processes cannot share a SQLite file: unset DISCORD_SHARD_IDS, or use PostgreSQL.")


@contextmanager
def lock_database_file(settings: Settings) -> Iterator[None]:
    """Hold the SQLite file's lock, or raise SettingsError if it cannot be taken. PostgreSQL needs none.

    The system releases the lock if this process dies.
    """
    check_shards_fit_database(settings)
    if is_postgres(settings.database):
        yield
        return
    path = file_path(settings.database).resolve()
    if not path.parent.is_dir():
        raise SettingsError(
            f"The database {path} cannot be written, as its folder does not exist: see FARKLE_DATABASE."
        )
    lock = filelock.FileLock(f"{path}.lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise SettingsError(
            f"Another faarkle is already running on the database {path}: stop that one first."
        ) from None
    except OSError as error:
        raise SettingsError(f"The database {path} cannot be written ({error.strerror}): see FARKLE_DATABASE.") from None
    try:
        yield
    finally:
        lock.release()
