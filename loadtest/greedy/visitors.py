"""Seven ways for one address to take much of a server while it stays inside the stated rates.

Each visitor is `await visitor(server, source, tally, rooms)`, and runs until it is cancelled. `source` is the
loopback address that it calls from, such as 127.0.0.2. Three of them aim at the last of `rooms`, a list
which may grow meanwhile. Given none, they make a small room of their own.
"""

import asyncio
import resource
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

import msgspec

from fusefuda_protocol.api import Refused
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import RETRYABLE, Draft, LoadDraft, Patch, Ping, Pong, SaveDraft
from fusefuda_protocol.session import Session
from loadtest.greedy import pace
from loadtest.greedy.caller import TROUBLE, Caller, RoomSocket, name_of
from loadtest.greedy.long_match import play_long_match
from loadtest.greedy.pace import Pace
from loadtest.greedy.rooms import COSTLY_ACTION, EDITOR, HARD_BOTS, LONG_MATCH, padded

_PAUSE: Final = 0.1
_HOLD_SECONDS: Final = 30
_OWN_MATCH_MOVES: Final = 200


@dataclass
class Tally:
    """What a visitor got done, and how often it was refused, by the error's code or as `cut_off`."""

    done: int = 0
    refused: Counter[str] = field(default_factory=Counter)


Visitor = Callable[[str, str, Tally, Sequence[str]], Coroutine[Any, Any, None]]


async def press_costly_action(server: str, source: str, tally: Tally, rooms: Sequence[str] = ()) -> None:
    """30 sockets, each in a room of its own, repeat the costliest action. It counts acks."""

    async def press(ws: RoomSocket) -> None:
        await ws.get_ready()
        while True:
            await ws.wait_for_turn()
            await ws.prompt()
            await ws.act(COSTLY_ACTION)
            tally.done += 1

    async with Caller(server, source) as caller:
        await _together(30, lambda: _occupy(caller, EDITOR, Session("Greedy"), press, tally))


async def ping_as_spectators(server: str, source: str, tally: Tally, rooms: Sequence[str] = ()) -> None:
    """290 spectators of one room ping. It counts pongs."""

    async def watch() -> None:
        code = rooms[-1]
        async with caller.enter(code, Session("Greedy", "spectator")) as ws:
            while code == rooms[-1]:
                await ws.say(Ping(0))
                # Patches are skipped unread, or this process would be busier than the server.
                while (kind := _decode_kind(await ws.frame())).t not in ("pong", "error"):
                    pass
                if kind.t == "pong":
                    tally.done += 1
                else:
                    tally.refused[kind.code] += 1

    async with Caller(server, source) as caller:
        rooms = rooms or [await _insist(lambda: caller.create_room(LONG_MATCH), tally)]
        await _together(290, lambda: _repeat(watch, tally))


async def leave_downloads_unread(server: str, source: str, tally: Tally, rooms: Sequence[str] = ()) -> None:
    """200 connections ask for a replay without gzip, and read only the status. It counts downloads begun."""
    loop = asyncio.get_running_loop()

    async def download() -> None:
        async with caller.connection(receive_buffer=4096) as plain:
            await loop.sock_sendall(plain, caller.request_head(f"/api/rooms/{rooms[-1]}/replay"))
            status = (await loop.sock_recv(plain, len("HTTP/1.1 200")))[-3:].decode()
            if status != "200":
                raise Refused(f"http_{status}" if status else "cut_off", "The download did not begin.")
            tally.done += 1
            await asyncio.sleep(_HOLD_SECONDS)

    async with Caller(server, source) as caller:
        rooms = rooms or [await _insist(lambda: play_long_match(caller, _OWN_MATCH_MOVES), tally)]
        # Asked for all at once before it is built, it would count as 200 replays, which is past the rate.
        await _insist(lambda: caller.replay(rooms[-1]), tally)
        await _together(200, lambda: _repeat(download, tally))


async def load_padded_drafts(server: str, source: str, tally: Tally, rooms: Sequence[str] = ()) -> None:
    """One seat loads the longest draft, on a fresh socket whenever one's burst is spent. It counts loads."""

    async def load(ws: RoomSocket) -> None:
        await ws.get_ready()
        await ws.prompt()
        await ws.say(SaveDraft())
        text = padded((await ws.next(Draft)).text)
        for _ in range(pace.DRAFTS_AT_ONCE):
            await ws.say(LoadDraft(text))
            # A load has no ack, but a refusal would come before this pong.
            await ws.say(Ping(0))
            await ws.next(Pong)
            tally.done += 1

    async with Caller(server, source) as caller:
        await _occupy(caller, EDITOR, Session("Greedy"), load, tally)


async def watch_bots(server: str, source: str, tally: Tally, rooms: Sequence[str] = ()) -> None:
    """One spectator in each of 60 rooms of hard bots. It counts the patches that they see."""

    async def watch(ws: RoomSocket) -> None:
        while not ws.is_over:
            await ws.next(Patch)
            tally.done += 1
        raise Refused("over", "The match is over.")

    async with Caller(server, source) as caller:
        await _together(60, lambda: _occupy(caller, HARD_BOTS, Session("Greedy", "spectator"), watch, tally))


async def hold_idle_connections(server: str, source: str, tally: Tally, rooms: Sequence[str] = ()) -> None:
    """1,100 TCP connections say nothing. It counts connections made, and raises its own limit on files."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < 4096:
        resource.setrlimit(resource.RLIMIT_NOFILE, (4096 if hard < 0 else min(4096, hard), hard))

    async def hold() -> None:
        async with caller.connection() as plain:
            tally.done += 1
            while await asyncio.get_running_loop().sock_recv(plain, 4096):
                pass
        raise ConnectionResetError

    async with Caller(server, source) as caller:
        await _together(1100, lambda: _repeat(hold, tally))


async def ask_for_long_replay(server: str, source: str, tally: Tally, rooms: Sequence[str] = ()) -> None:
    """Asks for a long match's replay, again and again. It counts the replays that it gets."""
    replays = Pace(pace.REPLAYS)

    async def ask() -> None:
        await replays.wait()
        await caller.replay(rooms[-1])
        tally.done += 1

    async with Caller(server, source) as caller:
        rooms = rooms or [await _insist(lambda: play_long_match(caller, _OWN_MATCH_MOVES), tally)]
        await _repeat(ask, tally)


VISITORS: Final[dict[str, Visitor]] = {
    "costly-actions": press_costly_action,
    "spectators": ping_as_spectators,
    "unread-downloads": leave_downloads_unread,
    "padded-drafts": load_padded_drafts,
    "watched-bots": watch_bots,
    "idle-connections": hold_idle_connections,
    "long-replay": ask_for_long_replay,
}


class _Kind(msgspec.Struct):
    t: str
    code: str = ""


_decode_kind = msgspec.msgpack.Decoder(_Kind).decode


async def _together(count: int, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    async with asyncio.TaskGroup() as group:
        for _ in range(count):
            group.create_task(work())


async def _note(trouble: BaseException, tally: Tally) -> None:
    tally.refused[name_of(trouble)] += 1
    await asyncio.sleep(_PAUSE)


async def _repeat(work: Callable[[], Awaitable[None]], tally: Tally) -> None:
    while True:
        await _insist(work, tally)


async def _insist(work: Callable[[], Awaitable[Any]], tally: Tally) -> Any:
    while True:
        try:
            return await work()
        except TROUBLE as trouble:
            await _note(trouble, tally)


async def _occupy(
    caller: Caller,
    room: NewRoom,
    session: Session,
    work: Callable[[RoomSocket], Awaitable[None]],
    tally: Tally,
) -> None:
    """Work in a room on socket after socket, and move to a new room after a refusal that is final."""
    while True:
        code = await _insist(lambda: caller.create_room(room), tally)
        while True:
            try:
                async with caller.enter(code, session) as ws:
                    await work(ws)
            except TROUBLE as trouble:
                await _note(trouble, tally)
                if isinstance(trouble, Refused) and trouble.code not in RETRYABLE:
                    break
