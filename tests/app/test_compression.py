"""`serve --compress`, at real sockets."""

import zlib
from random import Random

import msgpack
import pytest
from websockets.frames import Frame, Opcode

from fusefuda_protocol.choices import random_action
from fusefuda_protocol.limits import MAX_FRAME_BYTES
from tests.support.player import Player, new_room, open_socket
from tests.support.server import Server
from tests.support.tapped import Tap

GAME = "dungeon-desu"


@pytest.fixture(scope="module")
def site():
    with Server("--compress") as running:
        yield running


def deflated(data):
    packer = zlib.compressobj(wbits=-15)
    frame = Frame(Opcode.BINARY, (packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH))[:-4])
    sent = frame.serialize(mask=True)
    return bytes([sent[0] | 0x40]) + sent[1:]


async def test_it_is_off_unless_asked_for(server):
    async with open_socket(server.url, new_room(server.url)) as socket:
        assert "Sec-WebSocket-Extensions" not in socket.response.headers


async def test_the_window_is_4_kib_and_a_clients_messages_share_none(site):
    async with open_socket(site.url, new_room(site.url)) as socket:
        agreed = set(socket.response.headers["Sec-WebSocket-Extensions"].split("; "))
    assert agreed == {"permessage-deflate", "server_max_window_bits=12", "client_no_context_takeover"}


@pytest.mark.parametrize("asked", [{}, {"server_no_context_takeover": True}, {"server_max_window_bits": 9}])
async def test_clients_with_and_without_it_share_a_match(site, asked):
    code, tap, watching = new_room(site.url, GAME), Tap(**asked), Tap()
    ann = await Player("Annabel").join(site.url, code, extensions=[tap])
    ben = await Player("Benedict").join(site.url, code, compression=None)
    guest = await Player("Guest", "spectator").join(site.url, code, extensions=[watching])
    random = Random(1)
    for each in (ann, ben) * 10:
        await each.sync()
        if each.prompt:
            assert await each.act(**random_action(each.prompt, random)) is None
    for each in (ann, ben, guest):
        await each.sync()
        await each.leave()
    assert tap.compressed
    assert watching.compressed
    assert tap.ways_of("Benedict") == watching.ways_of("Benedict") == {False}


async def test_a_window_that_zlib_cannot_make_means_no_compression(site):
    player = await Player().join(site.url, new_room(site.url), extensions=[Tap(server_max_window_bits=8)])
    assert not player.socket.protocol.extensions
    await player.leave()


@pytest.mark.parametrize(
    ("sent", "close_code"),
    [
        (deflated(bytes(MAX_FRAME_BYTES + 1)), 1009),
        (deflated(bytes(20_000_000)), 1009),
        (deflated(bytes(MAX_FRAME_BYTES)) * 1000, 1009),
        (b"\xc2\x83" + bytes(4) + b"\xff\xff\xff", 1002),
    ],
    ids=["just too large", "huge", "many at the limit", "not deflate"],
)
async def test_a_frame_that_inflates_too_far_or_not_at_all_closes_the_socket(site, sent, close_code):
    player = await Player().join(site.url, new_room(site.url))
    player.socket.transport.write(sent)
    await player.until(lambda: player.closed)
    assert player.socket.close_code == close_code
    assert "Traceback" not in site.log


async def test_a_frame_at_the_limit_is_read(site):
    player = await Player().join(site.url, new_room(site.url))
    assert await player.ask(bytes(MAX_FRAME_BYTES)) == "bad_message"
    await player.leave()


async def test_after_a_compressed_frame_the_end_of_a_split_frame_is_not_taken_for_a_whole_one(site):
    def plain(message):
        data = msgpack.packb(message)
        return b"\x82" + bytes([0x80 | len(data)]) + bytes(4) + data

    player = await Player().join(site.url, new_room(site.url), compression=None, extensions=[Tap()])
    inner = plain({"t": "ping", "id": "inner"})
    outer = plain({"t": "ping", "id": "outer", "rest": inner})
    head = outer[: -len(inner)]
    # One of these grows by just the length of `head`, which would cancel it out of a careless count.
    pings = (msgpack.packb({"t": "ping", "id": 0, "rest": bytes(size)}) for size in range(100))
    first = next(deflated(each) for each in pings if len(each) + 6 - len(deflated(each)) == len(head))
    seen = len(player.messages)
    for count, piece in enumerate((first + head, inner), 1):
        player.socket.transport.write(piece)
        await player.until(lambda count=count: len(player.messages) >= seen + count)
    assert [each.id for each in player.messages[seen:]] == [0, "outer"]
    await player.leave()
