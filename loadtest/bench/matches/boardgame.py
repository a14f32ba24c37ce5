"""boardgame.io's players, on Socket.IO's WebSocket transport."""

from typing import Any

from msgspec.json import encode
from websockets.frames import Opcode

from loadtest.bench.matches.match import Match
from loadtest.bench.wire import Socket, post

_EVENT = b"42/skirmish,"
_PING, _PONG = b"2", b"3"


class BoardgameMatch(Match):
    async def sit(self) -> None:
        self._match = (await post(self.port, "/games/skirmish/create", {"numPlayers": 2}))["matchID"]
        self._credentials: list[str] = []
        self.listen([await self._join(seat) for seat in "01"])

    async def _join(self, seat: str) -> Socket:
        player = {"playerID": seat, "playerName": f"Player {seat}"}
        joined = await post(self.port, f"/games/skirmish/{self._match}/join", player)
        self._credentials.append(joined["playerCredentials"])
        socket = await Socket.open(self.port, "/socket.io/?EIO=4&transport=websocket")
        await socket.receive()
        socket.send(b"40/skirmish,", Opcode.TEXT)
        await socket.receive()
        _emit(socket, "sync", self._match, seat, self._credentials[-1], 2)
        while not (await socket.receive()).startswith(_EVENT + b'["sync"'):
            pass
        return socket

    def send_move(self) -> bool:
        seat, unit, to = self.next_step()
        move = {"type": "step", "args": [unit, to], "playerID": str(seat)}
        action = {"type": "MAKE_MOVE", "payload": {**move, "credentials": self._credentials[seat]}}
        _emit(self.sockets[seat], "update", action, self.moves, self._match, str(seat))
        return True

    def hear(self, seat: int, message: bytes) -> None:
        # A refused move would leave the state's id behind ours, and the next would get no answer.
        if message.startswith((b'["update"', b'["patch"'), len(_EVENT)):
            self.heard_by_one()
        elif message == _PING:
            self.sockets[seat].send(_PONG, Opcode.TEXT)


def _emit(socket: Socket, *event: Any) -> None:
    socket.send(_EVENT + encode(event), Opcode.TEXT)
