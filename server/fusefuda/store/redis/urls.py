"""From a Redis URL to its address. No message here repeats a URL, since it may hold a password."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import parse_url

from fusefuda.store.interface import StoreError
from fusefuda.store.redis.address import Address, ClusterAddress, Place
from fusefuda.store.redis.sentinel import SentinelAddress

TLS_SETTINGS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
FORMS = {
    "": "A Redis URL is redis://[user:password@]host[:port][/db]",
    "cluster": "A Redis Cluster's URL is redis+cluster://[user:password@]host:port[,host:port...]",
    "sentinel": "A Sentinel URL is redis+sentinel://[user:password@]host:port[,host:port...]/name[/db]",
}


def settings_of(scheme: str) -> tuple[str, ...]:
    """The names that the URL's query may have. redis-py would pass any name on to the connection."""
    transport, _, kind = scheme.partition("+")
    return (
        "replicas",
        *(("sentinel_username", "sentinel_password") if kind == "sentinel" else ()),
        *(TLS_SETTINGS if transport == "rediss" else ()),
    )


def check_encoding(scheme: str, location: str, query: str) -> None:
    """Refuse a URL that a bare / ? or # in its password has cut in the wrong place."""
    if "@" in location.partition("/")[2] + query or "#" in location + query:
        raise _malformed(scheme.partition("+")[2])


def address_of(scheme: str, location: str, settings: Mapping[str, str]) -> Address:
    """`location` is what stands between :// and the query."""
    transport, _, kind = scheme.partition("+")
    authority, _, path = location.partition("/")
    login, at, hosts = authority.rpartition("@")
    try:
        places = [_place(host, 26379 if kind == "sentinel" else 6379) for host in hosts.split(",")]
        options: dict[str, Any] = {**parse_url(f"{transport}://{login}{at}host")}
    except ValueError:
        raise _malformed(kind) from None
    options |= {name: settings[name] for name in TLS_SETTINGS if name in settings}
    path = path.strip("/")
    replicas = settings.get("replicas", "0")
    if not re.fullmatch(r"\d", replicas):
        raise StoreError("The store setting replicas is a number from 0 to 9.")
    if kind == "cluster":
        if path not in ("", "0"):
            raise StoreError("A Redis Cluster has only database 0, so its URL ends with the last port.")
        return ClusterAddress(places, {**options, "db": 0}, replicas=int(replicas))
    if kind == "sentinel":
        name, _, database = unquote(path).partition("/")
        if not name or not name.isprintable():
            raise StoreError(
                "A Sentinel URL ends with the primary's name, as in redis+sentinel://host:26379/name."
            )
        own = {key: value for key in ("username", "password") if (value := settings.get(f"sentinel_{key}"))}
        return SentinelAddress(
            places, name, {**options, "db": _database(database)}, own, replicas=int(replicas)
        )
    if len(places) > 1:
        raise StoreError("A URL with several hosts begins with redis+cluster:// or redis+sentinel://.")
    host, port = places[0]
    return Address({**options, "host": host, "port": port, "db": _database(path)}, replicas=int(replicas))


def _place(text: str, default_port: int) -> Place:
    parts = urlsplit(f"//{text.strip()}")
    if not parts.hostname:
        raise ValueError
    parts.hostname.encode("idna")
    return parts.hostname, parts.port or default_port


def _database(text: str) -> int:
    if not re.fullmatch("[0-9]{0,5}", text):
        raise StoreError("A Redis URL ends with the number of a database, as in redis://host:6379/0.")
    return int(text or 0)


def _malformed(kind: str) -> StoreError:
    return StoreError(f"{FORMS[kind]}, with any / ? # of the password percent-encoded.")
