"""Fusefuda's players: of the reference game, and of a real game at random."""

import asyncio
import secrets
from contextlib import suppress
from time import perf_counter
from typing import Any

from msgspec.msgpack import decode, encode

from fusefuda_protocol import merge_patch
from loadtest.bench.matches.match import Match
from loadtest.bench.wire import Refused, Socket, post
from loadtest.games import first_settings_for

REAL_GAME, _SETTINGS = first_settings_for("bench")
REAL_KEY: str = _SETTINGS["key"]
"""What the real game is called in results.json."""
REAL_TITLE: str = _SETTINGS["title"]


class SkirmishMatch(Match):
    async def sit(self) -> None:
        self.code, sockets, views = await _started(self.port, "skirmish", moves_per_turn=self.moves_per_turn)
        self._prompt_ids = [view.get("prompt", {}).get("id") for view in views]
        self.listen(sockets)

    async def add_spectator(self) -> None:
        self.listen([(await _entered(self.port, self.code, "spectator"))[0]])

    def send_move(self) -> bool:
        seat, unit, to = self.next_step()
        self.sockets[seat].send(_act(self._prompt_ids[seat], {"kind": "step", "unit": unit, "to": to}))
        return True

    def hear(self, seat: int, message: bytes) -> None:
        heard = decode(message)
        if heard["t"] != "patch":
            self.fault(heard.get("code", heard["t"]))
        elif heard["patch"].get("game", {}).get("moves") == self.moves + 1:
            if prompt := heard["patch"].get("prompt"):
                self._prompt_ids[seat] = prompt["id"]
            self.heard_by_one()


class RealGameMatch(Match):
    """A move is done at its ack, since the other seat may hear nothing of it. Match follows match."""

    async def sit(self) -> None:
        _, sockets, views = await _started(self.port, REAL_GAME, **_SETTINGS["options"])
        self._views = [{key: view[key] for key in ("prompt",) if key in view} for view in views]
        self._seat = 0
        self._ended = 0
        self._heard_at = [perf_counter()] * 2
        self.listen(sockets)

    async def _sit_again(self) -> None:
        # A server that is full, or stopping, starts no new match. Moves due here then stall the run.
        with suppress(Refused, ConnectionError):
            await self.sit()

    def send_move(self) -> bool:
        # The seat that moved last has the newer view, so it goes on while it can.
        for seat in (self._seat, 1 - self._seat):
            if prompt := self._views[seat].get("prompt"):
                choices = list(prompt["choices"].values())
                choice = self.dice.choice(
                    [each for each in choices if each["do"]["kind"] == "ready"] or choices
                )
                picks = {field: self.dice.choice(values) for field, values in choice.get("pick", {}).items()}
                self.sockets[seat].send(_act(prompt["id"], {**choice["do"], **picks}))
                self._seat = seat
                return True
        return False

    def stagger_pings(self, seconds: float) -> None:
        self._heard_at = [perf_counter() - self.dice.uniform(0, seconds) for _ in range(2)]

    def ping_if_quiet(self, seconds: float) -> None:
        """As the web client does, which makes the server look at the store."""
        now = perf_counter()
        for seat, socket in enumerate(self.sockets):
            if now - self._heard_at[seat] > seconds:
                self._heard_at[seat] = now
                self.tally.pings += 1
                socket.send(encode({"t": "ping", "id": 0}))

    def hear(self, seat: int, message: bytes) -> None:
        self._heard_at[seat] = perf_counter()
        heard = decode(message)
        if heard["t"] == "patch":
            self.tally.patch_sizes.append(len(message))
            patch = heard["patch"]
            if "prompt" in patch:
                self._views[seat] = merge_patch.apply(self._views[seat], {"prompt": patch["prompt"]})
            if "ack" in heard:
                self.done()
            self._ended += "outcome" in patch
            if self._ended == 2:
                self.leave()
                self._next_match = asyncio.create_task(self._sit_again())
        elif heard["t"] != "pong":
            self.fault(heard.get("code", heard["t"]))
            self.moving = False


async def _started(port: int, game: str, **options: Any) -> tuple[str, list[Socket], list[dict[str, Any]]]:
    """A room's code, and each player's socket and view, once the match has begun."""
    code = (await post(port, "/api/rooms", {"game": game, "options": options}))["code"]
    players = [await _entered(port, code, "player") for _ in range(2)]
    for socket, view in players:
        socket.send(_act(view["prompt"]["id"], {"kind": "ready"}))
    views = []
    for socket, view in players:
        while view["room"]["phase"] == "lobby":
            view = merge_patch.apply(view, (await _next(socket))["patch"])
        views.append(view)
    return code, [socket for socket, _ in players], views


async def _entered(port: int, code: str, role: str) -> tuple[Socket, dict[str, Any]]:
    socket = await Socket.open(port, f"/ws/{code}")
    socket.send(encode({"t": "hello", "name": "Player", "role": role, "token": secrets.token_urlsafe(18)}))
    await _next(socket)
    return socket, (await _next(socket))["view"]


async def _next(socket: Socket) -> Any:
    message = decode(await socket.receive())
    if message["t"] == "error":
        raise ConnectionError(f"The server refused a player: {message['message']}")
    return message


def _act(prompt_id: int, action: dict[str, Any]) -> bytes:
    return encode({"t": "act", "prompt": prompt_id, "action": action})
