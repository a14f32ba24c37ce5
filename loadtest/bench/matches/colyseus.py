"""Colyseus's players. Its room answers a legal move with a state patch, and any other with a message."""

from msgspec.msgpack import encode

from loadtest.bench.matches.match import Match
from loadtest.bench.wire import Socket, post

_JOIN_ROOM, _ROOM_DATA, _ROOM_STATE, _ROOM_STATE_PATCH = 10, 13, 14, 15
_STEP = bytes([_ROOM_DATA]) + encode("step")


class ColyseusMatch(Match):
    async def sit(self) -> None:
        first = await post(self.port, "/matchmake/create/skirmish", {})
        sockets = [await self._join(first)]
        sockets.append(await self._join(await post(self.port, f"/matchmake/joinById/{first['roomId']}", {})))
        # The first player hears of the second.
        await sockets[0].receive()
        self.listen(sockets)

    async def _join(self, seat: dict[str, str]) -> Socket:
        path = f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
        socket = await Socket.open(self.port, path)
        while (code := (await socket.receive())[0]) != _ROOM_STATE:
            if code == _JOIN_ROOM:
                socket.send(bytes([_JOIN_ROOM]))
        return socket

    def send_move(self) -> bool:
        seat, unit, to = self.next_step()
        self.sockets[seat].send(_STEP + encode({"unit": unit, "to": to}))
        return True

    def hear(self, seat: int, message: bytes) -> None:
        if message[0] == _ROOM_STATE_PATCH:
            self.heard_by_one()
        else:
            self.fault(f"message {message[0]}")
