"""`fusefuda serve`."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

T = TypeVar("T")


def _flag(name: str, about: str, **more: Any) -> Any:
    variable = "FUSEFUDA_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", help=about, envvar=variable, **more)


def serve(
    host: Annotated[
        str, _flag("host", "Address to listen on; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, _flag("port", "Port to listen on; 0 picks a free one.", min=0, max=65535)] = 8000,
    store: Annotated[
        str | None,
        _flag(
            "store",
            "sqlite:///rooms.db or redis://host:port/db.",
            show_default="a file in your data directory",
        ),
    ] = None,
    workers: Annotated[
        int, _flag("workers", "Server processes; more than one needs Redis. Not on Windows.", min=1, max=256)
    ] = 1,
    packs: Annotated[Path | None, _flag("packs", "A folder of further content packs.")] = None,
    no_rate_limits: Annotated[bool, _flag("no-rate-limits", "Lift the rate limits, for load tests.")] = False,
    trusted_proxies: Annotated[
        str,
        _flag("trusted-proxies", "Addresses or networks, with commas, whose X-Forwarded-For is believed."),
    ] = "",
    allow_origin: Annotated[
        str, _flag("allow-origin", "Other sites, with commas, whose pages may connect: https://example.org.")
    ] = "",
    bot_pause: Annotated[float, _flag("bot-pause", "Seconds between a bot's actions.", min=0)] = 0.7,
    bot_workers: Annotated[int, _flag("bot-workers", "Processes that bots may think in.", min=1)] = 1,
    away_after: Annotated[
        float, _flag("away-after", "Seconds away before hosting passes on, or a rematch goes ahead.", min=0)
    ] = 25,
    claim_after: Annotated[
        float, _flag("claim-after", "Seconds away, owing a move, before a claim.", min=0)
    ] = 120,
    keep_days: Annotated[
        float, _flag("keep-days", "Days that a room outlasts its last change.", min=1e-5)
    ] = 14,
    max_rooms: Annotated[
        int, _flag("max-rooms", "Rooms in memory before new ones are refused.", min=1)
    ] = 20_000,
    max_lag: Annotated[
        float, _flag("max-lag", "Seconds of steady lag before new rooms are refused; 0 for never.", min=0)
    ] = 0.05,
    drain_seconds: Annotated[
        float, _flag("drain-seconds", "How long /readyz fails on SIGTERM before sockets close.", min=0)
    ] = 0,
    compress: Annotated[
        bool, _flag("compress", "Compress moves: less traffic, for more CPU and memory.")
    ] = False,
    notify_url: Annotated[
        str,
        _flag("notify-url", "A webhook, such as a chat's, to tell whose move it is in slow rooms."),
    ] = "",
    notify_language: Annotated[str, _flag("notify-language", "The webhook's language, such as ja.")] = "en",
    public_url: Annotated[
        str, _flag("public-url", "Where players reach this server, for the links in notices.")
    ] = "",
    push_services: Annotated[
        str, _flag("push-services", "Push services besides the browsers' own, with commas: host[:port].")
    ] = "",
    club_key: Annotated[
        str | None, _flag("club-key", "Admit only those who have opened ADDRESS/#club=KEY.", metavar="KEY")
    ] = None,
) -> None:
    """Serve rooms and the web client."""
    from fusefuda.app import serving
    from fusefuda.app.club.key import ClubKey
    from fusefuda.app.network import listening
    from fusefuda.library import LibraryError
    from fusefuda.notices import addresses, settings
    from fusefuda.rooms.node import DAY, Policy
    from fusefuda.store import StoreError, default_url
    from fusefuda_protocol.texts import language_named

    if club_key is None and os.environ.get("FUSEFUDA_CLUB_KEY") == "":
        # Typer takes an empty variable for an absent one, which would open the club to everyone.
        raise typer.BadParameter(
            "It is empty. Give it a key, or unset it to let everyone in.", param_hint="FUSEFUDA_CLUB_KEY"
        )
    listed = (_read("--push-services", addresses.push_service, each) for each in _items(push_services))
    notices = settings.NoticeSettings(
        webhook=_read("--notify-url", addresses.web_address, notify_url) if notify_url else None,
        language=_read("--notify-language", language_named, notify_language),
        public_root=_read("--public-url", addresses.public_root, public_url) if public_url else None,
        push_services=(*addresses.BROWSERS_SERVICES, *listed),
    )
    try:
        config = serving.Config(
            store=store or default_url(),
            packs=packs,
            rate_limits=not no_rate_limits,
            origins=_items(allow_origin),
            proxies=_networks(trusted_proxies),
            bot_workers=bot_workers,
            drain_seconds=drain_seconds,
            compress=compress,
            notices=notices,
            club_key=None if club_key is None else _read("--club-key", ClubKey, club_key),
            policy=Policy(
                bot_pause,
                claim_after,
                keep_days * DAY,
                max_rooms=max_rooms,
                max_lag=max_lag,
                away_after=away_after,
            ),
        )
        if workers > 1 and sys.platform == "win32":
            raise listening.CannotListen(
                "--workers does not work on Windows. Start several servers, each with its own --port."
            )
        if workers > 1 and config.store.lower().startswith("sqlite"):
            raise StoreError(
                "--workers needs --store redis://…; one process is the most that SQLite gains from."
            )
        listening.allow_many_sockets()
        listener = listening.listen(host, port)
        greeting = listening.greeting(listener)
        if config.club_key:
            greeting += "\n" + config.club_key.advice(notices.public_root)
        greet = partial(listening.announce, greeting)
        if workers == 1:
            serving.run(config, listener, greet)
        else:
            from fusefuda.app.workers import run

            run(config, listener, greet, workers)
    except (StoreError, LibraryError, listening.CannotListen) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None


def _read(flag: str, read: Callable[[str], T], typed: str) -> T:
    try:
        return read(typed)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint=flag) from None


def _items(listed: str) -> tuple[str, ...]:
    return tuple(listed.replace(",", " ").split())


def _networks(listed: str) -> tuple[str, ...]:
    import ipaddress

    try:
        return tuple(str(ipaddress.ip_network(each, strict=False)) for each in _items(listed))
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--trusted-proxies") from None
