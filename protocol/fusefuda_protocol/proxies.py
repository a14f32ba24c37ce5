"""Which proxy, if any, leads to a server.

httpx and websockets each read the environment in a way of their own, and httpx fails on a setting that it
would not even use. So the choice is made here, for both.
"""

import ipaddress
import urllib.request
from urllib.parse import urlsplit

from websockets.exceptions import InvalidProxy
from websockets.proxy import parse_proxy

from fusefuda_protocol.refused import Refused

_PORTS = {"http": 80, "https": 443, "socks5": 1080, "socks5h": 1080}


def is_local(server: str) -> bool:
    """Whether the server is on this machine, where a proxy from the environment must not be used."""
    host = urlsplit(server).hostname or ""
    try:
        address = ipaddress.ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host.removesuffix(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def proxy_for(url: str) -> str | None:
    """The proxy for an http, https, ws or wss address. Raises Refused if the one that is set is no use."""
    if is_local(url):
        return None
    parts, settings = urlsplit(url), urllib.request.getproxies()
    names = (parts.scheme, parts.scheme.replace("ws", "http"), "all")
    name = next((each for each in names if settings.get(each, "").strip()), None)
    hosts = (parts.netloc.rpartition("@")[2], parts.hostname or "")
    if name is None or any(urllib.request.proxy_bypass(host) for host in hosts):
        return None
    try:
        return _usable(settings[name].strip())
    except ValueError as error:
        raise Refused(
            "unreachable",
            f"The proxy in {name.upper()}_PROXY cannot be used: {error}. "
            f"Change it, or add {parts.hostname} to NO_PROXY.",
            {"variant": "proxy", "variable": f"{name.upper()}_PROXY", "host": parts.hostname},
        ) from None


def by_way_of(server: str, proxy: str | None) -> str:
    """Names a server in a message, with its proxy but without the proxy's password."""
    return f"{server} through the proxy {urlsplit(proxy).netloc.rpartition('@')[2]}" if proxy else server


def _usable(setting: str) -> str:
    """The address as both libraries take it. No message quotes the setting, which may hold a password."""
    scheme, _, rest = setting.partition("://") if "://" in setting else ("http", "", setting)
    # Desktops write `socks` for SOCKS 5. With the `h`, both libraries leave it to the proxy to look names up.
    scheme = "socks5h" if scheme.lower() in ("socks", "socks5") else scheme.lower()
    if scheme not in _PORTS:
        raise ValueError(f"its scheme is none of {', '.join(_PORTS)}")
    try:
        parts = urlsplit(f"{scheme}://{rest}")
        proxy = f"{scheme}://{parts.netloc}" + ("" if parts.port else f":{_PORTS[scheme]}")
        parse_proxy(proxy)
    except (ValueError, InvalidProxy):
        raise ValueError("it is not an address such as http://user:password@host:3128") from None
    return proxy
