"""The listening socket, and how people reach it."""

import contextlib
import errno
import ipaddress
import socket
import sys

import psutil

_STALLED_PEER_MS = 60_000


class CannotListen(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=4096, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotListen(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        raise CannotListen(
            f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}."
        ) from None
    if sys.platform == "linux":
        # Closing waits for unsent data, so a peer that never reads would otherwise keep its socket for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_PEER_MS)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_many_sockets() -> None:
    """Raise the limit on open files. The usual 1,024 is far below what one process can serve."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if hard > 0 else 65_536, hard))


def greeting(listener: socket.socket) -> str:
    """What the server prints at its start: the address to open, then how a friend can join."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    own = "127.0.0.1" if bound.is_unspecified else f"[{host}]" if bound.version == 6 else host
    lines = [f"Fusefuda is ready at http://{own}:{port}"]
    nearby = ", ".join(f"http://{address}:{port}" for address in _network_addresses())
    nearby = nearby or f"http://<this machine's address>:{port}"
    if bound.is_loopback:
        lines += [
            "Only this machine can reach it. To let a friend in, start it with --host 0.0.0.0",
            f"(make run HOST=0.0.0.0); both of you then open {nearby}",
        ]
    elif bound.is_unspecified:
        lines += [
            f"Friends on your network open {nearby}",
            "Open it there yourself too, so that your links work for them.",
        ]
    return "\n".join(
        [*lines, "Across the internet, forward that port or use a tunnel; see docs/operating.md."]
    )


def announce(greeting: str) -> None:
    """Print the greeting. A closed pipe or a full disk must not stop the server."""
    with contextlib.suppress(OSError):
        print(greeting, flush=True)


def _network_addresses() -> list[str]:
    try:
        interfaces = psutil.net_if_addrs()
    except OSError:
        # Linux lists them over a netlink socket, which a sandbox such as our systemd unit forbids.
        return []
    return [
        address.address
        for addresses in interfaces.values()
        for address in addresses
        if address.family == socket.AF_INET and not address.address.startswith(("127.", "169.254."))
    ]
