import msgspec
import pytest
from structlog.testing import capture_logs

from fusefuda.engine import Refusal
from fusefuda.rooms.records import NewerFormat
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import RETRYABLE
from tests.rooms.in_process import running_hub
from tests.support.example_game import SHELL

PACK = msgspec.to_builtins(SHELL.pack)


async def reopen(path, stored_pack):
    """Open a room on a server that has only the store's copy of its pack."""
    async with running_hub(path, [SHELL]) as hub:
        room = (await hub.create(NewRoom("shell-game"))).live.room
        await hub.node.store.put("packs", room.settings.pack, stored_pack, 60)
    async with running_hub(path, []) as hub:
        await hub.open(room.code)


async def test_a_room_whose_game_was_removed_is_refused_for_good_and_logged(tmp_path):
    with capture_logs() as lines, pytest.raises(Refusal, match="the game tiddlywinks") as refused:
        await reopen(tmp_path / "rooms.db", msgspec.json.encode(PACK | {"game": "tiddlywinks"}))
    assert refused.value.code == "game_missing"
    assert refused.value.code not in RETRYABLE
    assert [line["game"] for line in lines if line["event"] == "game_missing"] == ["tiddlywinks"]


async def test_a_pack_of_a_newer_format_is_left_to_another_node(tmp_path):
    with pytest.raises(NewerFormat):
        await reopen(tmp_path / "rooms.db", msgspec.json.encode(PACK | {"game": "dungeon-desu"}))


@pytest.mark.parametrize("stored", [None, b"\0\0\0", b'{"game": "\xff"}', b"[]", b"{}", b'{"game": 7}'])
async def test_a_pack_that_is_missing_or_garbage_is_damage(tmp_path, stored):
    with pytest.raises(Refusal) as refused:
        await reopen(tmp_path / "rooms.db", stored)
    assert refused.value.code == "damaged"
