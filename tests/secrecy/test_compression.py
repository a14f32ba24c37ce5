"""With `--compress`, the sizes of frames tell neither secrets nor what somebody wrote."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from fusefuda.app import socket
from fusefuda.bots import BotPool
from fusefuda.engine import SPECTATOR, Dice, Text
from fusefuda.engine.referee import ActMove
from fusefuda.library import builtin_game, game_type
from tests.free_input.sealed import Sealed
from tests.secrecy.twins import Twins
from tests.secrecy.world import World

DUNGEON = builtin_game(game_type("dungeon-desu"))
# One repeats what the viewer's frames hold, as a guess at a secret would.
WORDS = ("trap", "zqxj")


@pytest.fixture(scope="module")
def bot_pool():
    with closing(BotPool(1, timeout=120)) as shared:
        yield shared


async def viewer_of_talk(file, bot_pool, game, word):
    """The tap of a viewer whose opponent and spectator write `word` wherever they can."""
    dice = Dice.seeded(1)
    async with World(file, game, "p1", bot_pool, lambda: 1_000_000, bytes(32), compress=True) as world:
        await world.create_room({"game": game.id})
        for who in ("p1", "p2", SPECTATOR):
            await world.join(who)
        await world.send("p2", t="rename", name=word)
        await world.send(SPECTATOR, t="chat", text=word)
        for number in range(24):
            if world.live.room.outcome:
                break
            seat, prompt = min(world.live.prompts.items())
            action = prompt.random_action(dice)
            await world.play(ActMove(seat, action | {"word": word} if "word" in action else action))
            if number % 4 == 0:
                await world.send("p2", t="chat", text=word, id=f"{word}{number}")
                await world.send("p1", t="point", at=word)
                for asked in ({"t": "recap"}, {"t": "earlier", "before": 1000, "chat": True}):
                    await world.send("p1", **asked)
        await world.send("p1")
        return world.taps["p1"]


async def viewers_of_talk(folder, bot_pool, game):
    return [await viewer_of_talk(folder / f"{word}.db", bot_pool, game, word) for word in WORDS]


async def test_compressed_frames_are_the_same_bytes_whatever_people_write(tmp_path, bot_pool):
    one, other = await viewers_of_talk(tmp_path, bot_pool, DUNGEON)
    assert len(one.compressed) > 5
    assert one.compressed == other.compressed
    assert [len(sent) for _, sent, _ in one.frames] == [len(sent) for _, sent, _ in other.frames]
    assert other.ways_of(WORDS[1]) == {False}


async def test_compressing_every_frame_is_caught(tmp_path, bot_pool, monkeypatch):
    monkeypatch.setattr(socket, "is_compressible", lambda *_: True)
    one, other = await viewers_of_talk(tmp_path, bot_pool, DUNGEON)
    assert list(map(len, one.compressed)) != list(map(len, other.compressed))


class Heir(type(DUNGEON)):
    pass


@pytest.mark.parametrize(
    "game",
    [
        builtin_game(Sealed),
        Heir(DUNGEON.pack),
        type(DUNGEON)(replace(DUNGEON.pack, name=Text("A pack of her own"))),
    ],
    ids=["free text", "a subclass", "a pack from elsewhere"],
)
async def test_nothing_is_compressed_where_the_games_promise_does_not_reach(tmp_path, bot_pool, game):
    tap = await viewer_of_talk(tmp_path / "rooms.db", bot_pool, game, WORDS[1])
    assert tap.frames
    assert not tap.compressed


@pytest.mark.parametrize(
    ("game_id", "viewer", "room"),
    [
        ("dungeon-desu", "p1", {"side": "heroes"}),
        ("maidens-quest", "spectator", {"options": {"mode": "coop", "players": 2}}),
    ],
)
async def test_twin_servers_put_the_same_bytes_on_the_wire(tmp_path, bot_pool, game_id, viewer, room):
    game = builtin_game(game_type(game_id))
    async with Twins(tmp_path, game, game, viewer, bot_pool, compress=True) as twins:
        await twins.sit_down(**room)
        await twins.play(40)
        one, other = (world.taps[viewer] for world in twins.worlds)
        assert twins.seen["moves apart"]
        assert one.compressed
        assert one.frames == other.frames
