"""Which errors end a client, and which it outlasts. A scripted server says each at the right moment."""

import contextlib

import pytest
from websockets.asyncio.server import serve

from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused
from fusefuda_protocol.client import Client
from fusefuda_protocol.codec import encode
from fusefuda_protocol.messages import Error, Snapshot, Welcome
from fusefuda_protocol.session import Session

JOINED = [Welcome("p1"), Snapshot({"room": {}}, [])]
LATE = Error("bad_message", "No hello came within 10 seconds.")


@contextlib.asynccontextmanager
async def client_told(*scripts):
    """Each socket in turn hears one script, and is closed."""
    remaining = iter(scripts)

    async def tell(socket):
        await socket.recv()
        for message in next(remaining):
            await socket.send(encode(message))

    async with serve(tell, "127.0.0.1", 0) as server:
        url = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with Client(url, "7K3M9Q", Session("Ann")) as client:
            yield client


async def test_a_reconnect_whose_hello_came_late_is_tried_again():
    async with client_told(JOINED, [LATE], JOINED) as client:
        heard = [type(await anext(aiter(client))).__name__ for _ in range(6)]
    assert heard == ["Welcome", "Snapshot", "Reconnecting", "Reconnecting", "Welcome", "Snapshot"]


@pytest.mark.parametrize("code", ["damaged", "game_missing"])
@pytest.mark.parametrize("moment", ["joining", "playing", "rejoining"])
async def test_a_room_that_cannot_go_on_stops_the_client_and_has_its_own_words(code, moment):
    error = Error(code, "raw")
    scripts = {"joining": [[error]], "playing": [[*JOINED, error]], "rejoining": [JOINED, [error]]}[moment]
    async with client_told(*scripts, [Error("removed", "It came back.")]) as client:
        with pytest.raises(Refused) as refusal:
            async for _ in client:
                pass
    assert refusal.value.code == code
    said = {Words(language).refusal(refusal.value) for language in ("en", "ja")}
    assert len(said) == 2 and not any("raw" in each for each in said)


async def test_clients_that_came_together_ping_at_different_times(server):
    intervals = set()
    for _ in range(5):
        async with await Client(server.url, "7K3M9Q", Session("Ann"))._connect() as socket:
            intervals.add(socket.ping_interval)
    assert len(intervals) == 5
