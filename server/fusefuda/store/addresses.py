"""From a store's URL to the store. No message here repeats a URL, since it may hold a password."""

import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote

from platformdirs import user_data_path

from fusefuda.store.interface import Store, StoreError
from fusefuda.store.sqlite import SqliteStore

SQLITE_GROUP_MS = "0"
"""Writes that come during a commit form the next group anyway, so a pause adds latency and saves little."""
REDIS_GROUP_MS = "2"
MAX_GROUP_MS = 100
DEFAULT_COMPACT_AFTER = "300"


def default_url() -> str:
    path = user_data_path("fusefuda", appauthor=False) / "rooms.db"
    return f"sqlite:///{quote(path.as_posix(), safe='/: ')}"


def store_at(url: str, *, as_source: bool = False) -> Store:
    """The store that `url` names, not yet opened. A copy's source must exist, and is not written to."""
    scheme, separator, rest = url.removeprefix("\ufeff").strip().partition("://")
    match scheme.lower() if separator else None:
        case "sqlite":
            return _sqlite_at(rest, as_source)
        case "redis" | "rediss" | "redis+cluster" | "rediss+cluster" | "redis+sentinel" | "rediss+sentinel":
            return _redis_at(scheme.lower(), rest, as_source)
    raise StoreError(
        "A store's URL looks like sqlite:///rooms.db, redis://host:6379/0, redis+cluster://host:6379 or "
        "redis+sentinel://host:26379/name, with rediss for TLS."
    )


def _sqlite_at(rest: str, as_source: bool) -> Store:
    location, _, query = rest.partition("?")
    name = unquote(location[1:])
    if not location.startswith("/") or not name or "\0" in name:
        raise StoreError("An SQLite URL is sqlite:///rooms.db, or sqlite:////an/absolute/path/rooms.db.")
    if name == ":memory:":
        raise StoreError("An SQLite store needs a file: every move is stored before it is shown.")
    settings = _settings(query, ("sync", "group_ms"))
    sync = settings.get("sync", "normal").lower()
    if sync not in ("normal", "full"):
        raise StoreError("The store setting sync is normal or full.")
    try:
        path = Path(name).expanduser()
    except RuntimeError:
        raise StoreError(f"No home directory is known for {name}.") from None
    return SqliteStore(
        path, full_sync=sync == "full", gap=_gap(settings, SQLITE_GROUP_MS), as_source=as_source
    )


def _redis_at(scheme: str, rest: str, as_source: bool) -> Store:
    # Imported late: redis is slow to import, and most servers never need it.
    from fusefuda.store.redis import urls
    from fusefuda.store.redis.compaction import CompactingStore

    location, _, query = rest.partition("?")
    urls.check_encoding(scheme, location, query)
    settings = _settings(query, ("group_ms", "compact_after", *urls.settings_of(scheme)))
    return CompactingStore(
        urls.address_of(scheme, location, settings),
        compact_after=_compact_after(settings),
        gap=_gap(settings, REDIS_GROUP_MS),
        as_source=as_source,
    )


def _settings(query: str, known: Collection[str]) -> dict[str, str]:
    settings = {name.lower(): value for name, value in parse_qsl(query, keep_blank_values=True)}
    if settings.keys() - known:
        raise StoreError(f"The store's URL has an unknown setting. It takes: {', '.join(known)}.")
    return settings


def _gap(settings: dict[str, str], default: str) -> float:
    """The least time, in seconds, from one group of writes to the next."""
    text = settings.get("group_ms", default)
    if not re.fullmatch(r"\d{1,3}(\.\d+)?", text) or float(text) > MAX_GROUP_MS:
        raise StoreError(f"The store setting group_ms is a number from 0 to {MAX_GROUP_MS}.")
    return float(text) / 1000


def _compact_after(settings: dict[str, str]) -> float:
    text = settings.get("compact_after", DEFAULT_COMPACT_AFTER)
    if not re.fullmatch(r"\d{1,6}(\.\d{1,2})?", text):
        raise StoreError("The store setting compact_after is a number of seconds under a million, or 0.")
    return float(text)
