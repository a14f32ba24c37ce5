import shutil

import msgspec
import pytest

from fusefuda.engine import Refusal
from fusefuda.store.interface import NewerFormat
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import RETRYABLE
from tests.rooms.in_process import running_hub
from tests.support.example_game import SHELL
from tests.support.player import http, new_room, seat_all
from tests.support.server import Server

PACK = msgspec.to_builtins(SHELL.pack)


async def reopen(path, stored_pack):
    """Open a room on a server that has only the store's copy of its pack."""
    async with running_hub(path, [SHELL]) as hub:
        room = (await hub.create(NewRoom("shell-game"))).live.room
        await hub.node.store.put("packs", room.settings.pack, stored_pack, 60)
    async with running_hub(path, []) as hub:
        await hub.open(room.code)


async def test_a_room_whose_plug_in_was_removed_is_refused_for_good_and_logged():
    with Server() as server:
        code = new_room(server.url)
        ann, _ = await seat_all(server.url, code)
        server.kill()
        shutil.move(server.folder / "plug-ins", server.folder / "removed")
        server.start()
        assert await ann.knock(server.url, code) == "game_missing"
        await ann.until(lambda: ann.closed)
        assert "game_missing" not in RETRYABLE
        for route in ("", "/replay"):
            status, answer = http(f"{server.url}/api/rooms/{code}{route}")
            assert (status, answer["error"]["code"]) == (410, "game_missing")
        assert sum("game_missing" in line and "shell-game" in line for line in server.log.splitlines()) == 3

        shutil.move(server.folder / "removed", server.folder / "plug-ins")
        server.restart()
        await ann.join(server.url, code)
        assert ann.room["phase"] == "playing"
        await ann.leave()


async def test_a_pack_of_a_newer_format_is_left_to_another_node(tmp_path):
    with pytest.raises(NewerFormat):
        await reopen(tmp_path / "rooms.db", msgspec.json.encode(PACK | {"game": "dungeon-desu"}))


@pytest.mark.parametrize("stored", [None, b"\0\0\0", b'{"game": "\xff"}', b"[]", b"{}", b'{"game": 7}'])
async def test_a_pack_that_is_missing_or_garbage_is_damage(tmp_path, stored):
    with pytest.raises(Refusal) as refused:
        await reopen(tmp_path / "rooms.db", stored)
    assert refused.value.code == "damaged"
