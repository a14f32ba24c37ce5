"""The floor's players. They send what Fusefuda's would, and both get it back."""

from msgspec.msgpack import encode

from loadtest.bench.matches.match import Match
from loadtest.bench.wire import Socket


class RelayMatch(Match):
    async def sit(self) -> None:
        self.listen([await Socket.open(self.port, f"/ws/{self.number}") for _ in range(2)])

    def send_move(self) -> bool:
        seat, unit, to = self.next_step()
        action = {"kind": "step", "unit": unit, "to": to}
        self.sockets[seat].send(encode({"t": "act", "prompt": self.moves // 2, "action": action}))
        return True

    def hear(self, seat: int, message: bytes) -> None:
        self.heard_by_one()
