"""From a request to an exit code."""

import asyncio
import contextlib
import io
import os
import signal
import sys

from fusefuda_cli import json_lines
from fusefuda_cli.entrance.doors import Doors, PrivateServer
from fusefuda_cli.entrance.flags import Destination, check_flags, go_by_quick_match, go_directly
from fusefuda_cli.entrance.home import Home
from fusefuda_cli.keyring import Keyring
from fusefuda_cli.language import can_print, choose_language
from fusefuda_cli.plain.console import Console
from fusefuda_cli.plain.match import PlainMatch
from fusefuda_cli.plain.replay import view_replay
from fusefuda_cli.request import Request
from fusefuda_cli.room.table import Table
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused

_INTERRUPTED = 130


def launch(request: Request, private: PrivateServer) -> int:
    words = Words()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        words = Words(choose_language(request.language))
        check_flags(request, words)
        asyncio.run(_run(request, Doors(request.server, request.name, words, Keyring(), private)))
    except Refused as refusal:
        if request.mode == "json":
            json_lines.emit("error", code=refusal.code, message=refusal.message, fatal=True)
        print(words.refusal(refusal), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone. Python would complain once more as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


async def _run(request: Request, doors: Doors) -> None:
    async with contextlib.aclosing(doors):
        first = await go_directly(request, doors)
        if request.mode == "json":
            await _run_json(request, doors, first)
        elif request.mode == "plain" or not _has_screen():
            with contextlib.suppress(EOFError):
                await _run_plain(request, doors, first)
        else:
            await _run_app(request, doors, first)


def _has_screen() -> bool:
    return (
        sys.stdin is not None
        and sys.stdin.isatty()
        and sys.stdout.isatty()
        and os.environ.get("TERM") != "dumb"
    )


async def _run_json(request: Request, doors: Doors, first: Destination | None) -> None:
    if request.quick:
        first = await go_by_quick_match(request, doors, json_lines.Unattended())
    if not isinstance(first, Table):
        raise doors.words.mistake("needs", flag="--json", other="CODE, --game, --resume")
    await json_lines.JsonMatch(first, request.stay).play()


async def _run_plain(request: Request, doors: Doors, first: Destination | None) -> None:
    console = Console(doors.words)
    if request.quick:
        first = await go_by_quick_match(request, doors, console)
    elif first is None:
        first = await Home(doors, console).visit()
    if isinstance(first, Table):
        await PlainMatch(first, console, request.stay).play()
    elif first:
        await view_replay(first, console)


async def _run_app(request: Request, doors: Doors, first: Destination | None) -> None:
    # Textual is slow to import, and pipes never need it.
    from fusefuda_cli.app.application import FusefudaApp

    if first is None:
        await (await doors.api()).games()
    app = FusefudaApp(request, doors, first, ascii_only=request.ascii or not can_print("─█"))
    with contextlib.suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.exit)
    await app.run_async()
    await app.finish()
    if app.refusal:
        raise app.refusal
    if app.return_code:
        raise SystemExit(app.return_code)
    if (table := app.table) and table.resumable:
        print(doors.words("seat_kept", code=table.seat.code))
