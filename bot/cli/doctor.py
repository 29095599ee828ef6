"""faarkle doctor: check an installation without changing it or connecting to the gateway."""

import os
import sqlite3
import time
from argparse import Namespace
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.chat.invite import link as invite_link
from bot.chat.time import parse_date_header
from bot.host import guards, logs, loop, recovery, volume
from bot.host.version import VERSION
from bot.settings import Settings, SettingsError, load
from bot.store import copies, opening, sqlite, wal
from bot.store.address import file_path, is_postgres
from bot.store.database import StoreError

MAX_DRIFT_SECONDS = 30


class Report:
    def __init__(self) -> None:
        self.healthy = True

    def line(self, good: object, fine: str, remedy: str = "") -> None:
        """Print `fine` if `good` is true. Otherwise print `remedy`, and mark the report as unhealthy."""
        print(f"ok    {fine}" if good else f"FIX   {remedy}")
        self.healthy = self.healthy and bool(good)


def main(args: Namespace) -> None:
    """Run the checks and print their results. Exit with status 1 if any fails."""
    if not loop.run(_run_checks()):
        raise SystemExit(1)


async def _run_checks() -> bool:
    """Print the result of every check, and return whether all of them passed."""
    report = Report()
    report.line(True, VERSION)  # an older Python could not have installed this
    version = f"SQLite {sqlite3.sqlite_version}"
    report.line(
        sqlite3.sqlite_version_info >= sqlite.MIN_VERSION, version, f"{version} is too old: install a newer Python."
    )
    try:
        settings = load(os.environ)
        guards.check_shards_fit_database(settings)
    except SettingsError as error:
        report.line(False, "", str(error))
        return False
    report.line(True, "Settings")
    checks: tuple[Callable[[Report, Settings], Awaitable[None]], ...] = (_check_database, _check_discord)
    for check in checks:
        try:
            await check(report, settings)
        except (SettingsError, StoreError) as error:
            report.line(False, "", str(error))
    return report.healthy


def _check_file(report: Report, address: str) -> None:
    """Report on a SQLite file. It is only inspected, since opening it to write would merge or rename its log."""
    found = recovery.check_file(copies.base_path(address), thorough=True)
    path = file_path(address)
    writable = os.access(path.parent, os.W_OK)
    if path.exists():
        writable = writable and os.access(path, os.W_OK)
    remedy = f"The database {path} cannot be written: create its folder, or change its owner or FARKLE_DATABASE."
    report.line(writable, f"The database {path} can be {'written' if path.exists() else 'created'}", remedy)
    if path.exists():
        report.line(True, f"The database is sound (format {found.version})")
    if wal.is_stale(path):
        print(
            f"note  {wal.path_of(path)} holds an earlier database's last moves, and the next start sets it aside. "
            "If you moved that database to OLD.db, rename this log to OLD.db-wal."
        )


async def _check_database(report: Report, settings: Settings) -> None:
    volume.require_writable(settings)
    volume.require_persistent(settings)
    if not is_postgres(settings.database):
        _check_file(report, settings.database)
        return
    await recovery.check_database(settings)
    async with opening.connected(settings.database) as database:
        version = await opening.known_version(database)
        faults = await database.integrity_errors()
    remedy = f"In the database, {'; '.join(faults[:3])}: run REINDEX on it."
    report.line(not faults, f"The database is sound (format {version})", remedy)


async def _check_discord(report: Report, settings: Settings) -> None:
    guards.require_token(settings)
    guards.use_configured_urls(settings)
    logs.configure(settings)
    drifts: list[float] = []
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=_trace_clock_drift(drifts)) as client:
        with guards.explain_login_errors():
            await client.login(settings.token)
            report.line(True, "Discord accepts the token")
            _check_clock(report, drifts)
            application = client.application or await client.application_info()
            _check_portal(report, application)
            shards, _, limit = await client.http.get_bot_gateway()
            left = limit["remaining"]
            hours = limit["reset_after"] / 3_600_000
            remedy = (
                f"Only {left} identifies are left: stop whatever keeps restarting the bot. It waits {hours:.1f} hours."
            )
            report.line(left >= guards.MIN_IDENTIFIES, f"{left} identifies are left today", remedy)
            if settings.shard_count:
                remedy = f"Discord asks for {shards} shards: raise DISCORD_SHARD_COUNT."
                report.line(settings.shard_count >= shards, "There are enough shards", remedy)
            await _check_servers(report, client, settings, invite_link(application.id))


def _trace_clock_drift(drifts: list[float]) -> aiohttp.TraceConfig:
    """Return a trace that appends to `drifts` how many seconds our clock is ahead of each response's Date."""

    async def note(session: object, context: object, call: aiohttp.TraceRequestEndParams) -> None:
        if date := parse_date_header(call.response.headers.get("Date", "")):
            drifts.append(time.time() - date)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(note)
    return trace


def _check_clock(report: Report, drifts: list[float]) -> None:
    if not drifts:
        print("note  The clock could not be checked, as Discord's answers had no date.")
        return
    drift = min(drifts)  # a slow answer only ever adds to it
    seconds = abs(drift)
    amount = f"{seconds:.0f} seconds" if seconds < 120 else f"{seconds / 60:,.0f} minutes"
    report.line(
        seconds <= MAX_DRIFT_SECONDS,
        f"The clock is within {seconds + 1:.0f} s of Discord's",
        f"The clock is {amount} {'fast' if drift > 0 else 'slow'}, so the times that players see will be wrong: "
        "have the system set its time automatically.",
    )


def _check_add_app_link(report: Report, application: discord.AppInfo) -> None:
    servers = application.guild_integration_config
    link = (servers and servers.oauth2_install_params) or application.install_params
    if link and not application.custom_install_url:  # otherwise the Portal offers no link of its own
        report.line(
            "bot" in link.scopes,
            "The Add App link adds the bot",
            "The Add App link adds the commands without the bot: on the Portal's Installation page, "
            "add bot to the scopes of Guild Install.",
        )


def _check_portal(report: Report, application: discord.AppInfo) -> None:
    report.line(
        not application.interactions_endpoint_url,
        "Interactions come over the gateway",
        "No command can reach the bot: clear Interactions Endpoint URL under General Information in the Portal.",
    )
    report.line(
        not application.bot_require_code_grant,
        "The invite link can be used",
        "The invite link will fail: turn off Requires OAuth2 Code Grant on the Portal's Bot page.",
    )
    report.line(
        application.guild_integration_config or not application.user_integration_config,
        "The bot can be added to servers",
        "The bot cannot be added to a server: tick Guild Install on the Portal's Installation page.",
    )
    _check_add_app_link(report, application)
    if application.user_integration_config:
        report.line(True, "People can add the commands to their own accounts (User Install)")
    else:
        print("note  To let people play in any chat, tick User Install on the Portal's Installation page, and restart.")
    if not application.privacy_policy_url:
        print("note  Discord requires a privacy policy: link docs/privacy.md under General Information in the Portal.")


async def _check_servers(report: Report, client: discord.Client, settings: Settings, invite: str) -> None:
    try:
        if settings.guild_id:
            await client.fetch_guild(settings.guild_id)
        elif not [guild async for guild in client.fetch_guilds(limit=1)]:
            print(f"note  The bot is in no server yet. Invite it: {invite}")
    except (discord.Forbidden, discord.NotFound):
        if settings.guild_id:
            remedy = "The bot is not in the server of DISCORD_GUILD_ID: correct that, or invite it and restart it"
            report.line(False, "", f"{remedy}: {invite}")
