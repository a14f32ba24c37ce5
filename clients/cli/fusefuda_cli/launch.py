"""From a request to an exit code."""

import asyncio
import contextlib
import io
import os
import signal
import sys
from collections.abc import Callable

import msgspec

from fusefuda_cli import json_lines
from fusefuda_cli.attention import Attention, borrowed_title, print_now
from fusefuda_cli.connector import Connector, PrivateServer
from fusefuda_cli.credentials import Credentials
from fusefuda_cli.entrance.flags import Destination, check_flags, go_by_quick_match, go_directly, go_on_from
from fusefuda_cli.entrance.home import Home
from fusefuda_cli.entrance.quick_match import search_again
from fusefuda_cli.entrance.your_games import YourGames, servers_played_on
from fusefuda_cli.language import can_print, choose_language
from fusefuda_cli.line_reader import LineReader
from fusefuda_cli.plain.console import Console
from fusefuda_cli.plain.match import PlainMatch
from fusefuda_cli.plain.replay import view_replay
from fusefuda_cli.plain.tournament import PlainTournament
from fusefuda_cli.replay.recording import PackResolver
from fusefuda_cli.request import Request
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.tournament.following import Following
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused
from fusefuda_protocol.redaction import without_credentials

_INTERRUPTED = 130


def launch(request: Request, private: PrivateServer, resolve: PackResolver) -> int:
    words = Words()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        words = Words(choose_language(request.language))
        check_flags(request, words)
        connector = Connector(request.server, request.name, words, Credentials(), private, resolve)
        connector.shows_ratings = request.mode != "json" or request.rated
        if request.language is not None:
            connector.given_language = words.language
        elif request.resume and (seats := connector.resumable()):
            words = connector.words = Words(choose_language(None, remembered=seats[0].language))
        asyncio.run(_run(request, connector))
    except Refused as refusal:
        if request.mode == "json":
            json_lines.emit(
                "error", code=refusal.code, message=refusal.message, facts=refusal.facts, fatal=True
            )
        print(words.refusal(refusal), file=sys.stderr)
        return 1
    except (KeyboardInterrupt, asyncio.CancelledError):
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone. Python would complain once more as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


async def _run(request: Request, connector: Connector) -> None:
    if running := asyncio.current_task():
        _on_hang_up(running.cancel)
    async with contextlib.aclosing(connector):
        first = await go_directly(request, connector)
        if request.my_games:
            await _print_games(request, connector)
        elif request.mode == "json":
            await _run_json(request, connector, first)
        elif request.mode == "plain" or not _has_screen():
            with contextlib.suppress(EOFError):
                await _run_plain(request, connector, first)
        else:
            await _run_app(request, connector, first)


def _on_hang_up(stop: Callable[[], object]) -> None:
    """Closing the terminal must leave the quick-match queue too. Under nohup it still stops nothing."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, stop)


def _has_screen() -> bool:
    return (
        sys.stdin is not None
        and sys.stdin.isatty()
        and sys.stdout.isatty()
        and os.environ.get("TERM") != "dumb"
    )


async def _print_games(request: Request, connector: Connector) -> None:
    """A list that lacks a server's games is printed all the same, and then refused."""
    yours, words = YourGames(connector), connector.words
    await yours.fetch(servers_played_on(connector))
    for game in yours.games:
        if request.mode == "json":
            facts = msgspec.to_builtins(game.match) or {"code": game.code, "game": game.game}
            json_lines.emit("game", server=without_credentials(game.server), **facts)
        else:
            print(yours.label(game))
    if troubles := [*connector.take_notices(), *map(words.refusal, yours.failures)]:
        raise Refused("mistake", " ".join(troubles))
    if not yours.games and request.mode != "json":
        print(words("games.none"))


async def _run_json(request: Request, connector: Connector, first: Destination | None) -> None:
    if request.quick:
        first = await go_by_quick_match(request, connector, json_lines.Unattended())
    if not isinstance(first, LiveRoom):
        raise connector.words.mistake("needs", flag="--json", other="CODE, --game, --resume")
    live: LiveRoom | None = first
    reader = LineReader()
    while live:
        await json_lines.JsonMatch(live, reader, request.stay).play()
        if not live.called_off:
            return
        live = await search_again(connector, json_lines.Unattended(), live, request.level)


async def _run_plain(request: Request, connector: Connector, first: Destination | None) -> None:
    console = Console(connector.words)
    if request.quick:
        first = await go_by_quick_match(request, connector, console)
    elif first is None:
        first = await Home(connector, console, request.invitation).visit()
    while isinstance(first, LiveRoom | Following):
        if isinstance(first, Following):
            first = await PlainTournament(first, console).visit() or await Home(connector, console).visit()
            continue
        if _has_screen():
            with borrowed_title():
                await PlainMatch(first, console, request.stay, Attention(print_now)).play()
        else:
            await PlainMatch(first, console, request.stay).play()
        if first.onward:
            first = await go_on_from(connector, console, first) or await Home(connector, console).visit()
        else:
            first = await search_again(connector, console, first, request.level) if first.called_off else None
    if first:
        await view_replay(first, console)


async def _run_app(request: Request, connector: Connector, first: Destination | None) -> None:
    # Textual is slow to import, and pipes never need it.
    from fusefuda_cli.app.application import FusefudaApp

    if first is None:
        await (await connector.api()).games()
    app = FusefudaApp(request, connector, first, ascii_only=request.ascii or not can_print("─█"))
    with contextlib.suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.exit)
    _on_hang_up(app.exit)
    with borrowed_title():
        await app.run_async()
        await app.finish()
    if app.refusal:
        raise app.refusal
    if app.return_code:
        raise SystemExit(app.return_code)
    for line in app.live.parting_lines() if app.live else ():
        print(line)
