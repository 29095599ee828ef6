"""Reading a PostgreSQL connection string. No message quotes it, since any part may be a misplaced password."""

import os
import re
import ssl
from collections.abc import Mapping
from urllib.parse import quote, unquote, unquote_plus, urlencode

import psycopg
from psycopg.conninfo import conninfo_to_dict

from bot.store.address import is_url
from bot.store.database import StoreError

ENCODING_ADVICE = "percent-encode any # / ? or @ in the password (# is %23)"
_KEYWORDS = {option.keyword.decode() for option in psycopg.pq.Conninfo.parse(b"")} | {"ssl", "requiressl"}
# Hosts' dashboards add these for other drivers' pools and prepared statements. They mean nothing to the server.
_FOR_OTHER_DRIVERS = {
    "pgbouncer",
    "supa",
    "connection_limit",
    "pool_timeout",
    "statement_cache_size",
    "prepared_statement_cache_size",
    "prepareThreshold",
}
_PARTS = re.compile(r"(\w+)(://(?:[^@/]*@)?[^?]*)\??(.*)", re.DOTALL)


def parse(address: str) -> dict[str, str]:
    """Return the libpq parameters in a connection string, or raise StoreError if it or its port is malformed.

    libpq takes the parameters that are missing from the PG* environment variables.
    """
    try:
        parsed = conninfo_to_dict(_for_libpq(address) if is_url(address) else address)
    except (psycopg.Error, UnicodeError):
        url = f"write postgresql://user:password@host/name, and {ENCODING_ADVICE}"
        pairs = "write host=... dbname=... user=... password='...', with only the keywords that psql knows"
        raise StoreError(f"The PostgreSQL address is malformed: {url if is_url(address) else pairs}.") from None
    found = {key: str(value) for key, value in parsed.items()}
    for port in found.get("port", os.environ.get("PGPORT", "")).split(","):
        if port and not (re.fullmatch(r"\s*[0-9]{1,5}\s*", port) and 1 <= int(port) <= 65535):
            where = "the address" if "port" in found else "PGPORT"
            also = f", and {ENCODING_ADVICE}" if unencoded_characters(address) else ""
            raise StoreError(f"The PostgreSQL port in {where} is malformed: use one from 1 to 65535{also}.")
    return found


def use_system_certificates(found: Mapping[str, str]) -> None:
    """If sslrootcert is "system", point SSL_CERT_FILE and SSL_CERT_DIR at Python's certificates, unless set.

    Otherwise psycopg's bundled OpenSSL would look in the folders of the machine that built it.
    """
    if found.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        paths = ssl.get_default_verify_paths()
        if paths.cafile:
            os.environ.setdefault("SSL_CERT_FILE", paths.cafile)
        if paths.capath:
            os.environ.setdefault("SSL_CERT_DIR", paths.capath)


def unencoded_characters(address: str) -> set[str]:
    """Return the characters in a URL's password that should have been percent-encoded."""
    password = re.match(r"\w+://[^:/]*:(.*)@", re.sub(r"\?\w+=.*", "", address))
    return set(password[1]) & set("#/?@") if password else set()


def _for_libpq(url: str) -> str:
    """Rewrite a URL meant for another driver so that libpq accepts it. Unknown query keys become server settings."""
    _, scheme, body, query, _ = _PARTS.split(url)
    body = re.sub(r"%(?![0-9A-Fa-f]{2})| ", lambda stray: quote(stray[0]), body)
    known = {}
    settings = []
    for pair in filter(None, query.split("&")):
        key, _, value = pair.partition("=")
        key = "dbname" if key == "database" else unquote(key)
        if key == "options":
            known[key] = unquote(value.replace("-c+", "-c ").replace("+-", " -"))
        elif key in _KEYWORDS:
            known[key] = unquote(value)
        elif key not in _FOR_OTHER_DRIVERS:
            settings.append("-c " + re.sub(r"[\\\s]", r"\\\g<0>", f"{key}={unquote_plus(value)}"))
    if settings:
        known["options"] = " ".join([known.get("options", os.environ.get("PGOPTIONS", "")), *settings]).strip()
    return f"{scheme.lower()}{body}?{urlencode(known, quote_via=quote)}".removesuffix("?")
