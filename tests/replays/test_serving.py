import asyncio
import json
import os
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from fusefuda.app.replays import Replays
from fusefuda.engine import REVEALED
from fusefuda.library import builtin_game, game_type
from fusefuda.replays import read_replay, verify_replay
from fusefuda.rooms.storage.replay import replay_of
from fusefuda.store.interface import Entry, NewerFormat, StoreDamaged
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import LoadDraft, Resign
from tests.rooms.in_process import playing, running_hub
from tests.support.example_game import SHELL, ShellGame
from tests.support.waiting import eventually

LONG = 2
RELEASE = Path(__file__).parents[1] / "stored" / "1"


class Gated(ShellGame):
    """The replay of a match of two rounds takes until the test opens the gate."""

    in_server = False

    def view(self, state, viewer):
        if viewer == REVEALED and state.rounds == LONG and not self.in_server:
            gate = Path(os.environ["REPLAY_GATE"])
            (gate / str(os.getpid())).touch()
            while not (gate / "open").exists():
                time.sleep(0.01)
        return super().view(state, viewer)


@pytest.fixture
async def hub(tmp_path):
    game = Gated(SHELL.pack)
    game.in_server = True
    async with running_hub(tmp_path / "rooms.db", [game]) as running:
        yield running


async def finished(hub, rounds=1):
    runner = await hub.create(NewRoom("shell-game", options={"rounds": rounds}, bots=2, bot_level="random"))
    await eventually(lambda: runner.live.room.outcome)
    return runner.live


async def test_one_addresss_long_replays_hold_up_neither_anothers_nor_play(hub, tmp_path, monkeypatch):
    (gate := tmp_path / "gate").mkdir()
    monkeypatch.setenv("REPLAY_GATE", str(gate))
    replays = Replays(hub.node.store)
    with closing(replays):
        long = [await finished(hub, LONG) for _ in range(4)]
        short = await finished(hub)
        greedy = [asyncio.create_task(replays.of(live, "greedy")) for live in [*long, short]]
        await eventually(lambda: any(gate.iterdir()))
        (builder,) = (psutil.Process(int(sign.name)) for sign in gate.iterdir())
        assert builder.nice() == min(19, os.nice(0) + 10)

        await finished(hub)
        anns = await replays.of(short, "ann")
        bens = asyncio.create_task(replays.of(long[0], "ben"))
        assert (len(list(gate.iterdir())), any(task.done() for task in greedy)) == (1, False)

        (gate / "open").touch()
        built = await asyncio.gather(*greedy)
        assert built[0] is await bens
        assert built[-1] is anns
    assert not builder.is_running()


async def test_the_replays_kept_are_bounded_in_bytes_and_the_least_wanted_goes_first(hub):
    first, second, third = [await finished(hub) for _ in range(3)]
    with closing(Replays(hub.node.store)) as measuring:
        for live in (first, second, third):
            await measuring.of(live, "ann")
        all_three = sum(size for _, size in measuring._kept.values())
    with closing(Replays(hub.node.store, kept_bytes=all_three - 1)) as replays:
        for live in (first, second, first, third):
            await replays.of(live, "ann")
        assert [replays.has(live.room) for live in (first, second, third)] == [True, False, True]


@pytest.mark.parametrize(("record", "error"), [(b"\xc1", StoreDamaged), (b"\x91\x63", NewerFormat)])
async def test_an_unreadable_record_is_reported_as_what_it_is(hub, record, error):
    live, store = await finished(hub), hub.node.store
    await hub.stop()
    last = (await store.read_all(live.room.code))[-1]
    assert await store.append(live.room.code, last.op, Entry(last.number + 1, b"odd", record), 60)
    with closing(Replays(store)) as replays, pytest.raises(error):
        await replays.of(live, "ann")
    assert not replays.has(live.room)


async def test_a_seat_that_loads_padded_drafts_until_refused_leaves_an_ordinary_replay(tmp_path):
    draft, loads = json.dumps(json.loads((RELEASE / "dungeon.json").read_bytes())), 0
    async with running_hub(tmp_path / "rooms.db", [builtin_game(game_type("dungeon-desu"))]) as hub:
        _, master, _ = await playing(hub, NewRoom("dungeon-desu", {"sheets": 4}, side="master"))
        while (refusal := await master.say(LoadDraft(draft.ljust(7000 + loads)))) is None:
            loads += 1
        assert (refusal, loads > 100) == ("not_allowed", True)
        await master.say(Resign())
        data = replay_of(master.runner.live, await hub.node.store.read_all(master.runner.code))
    assert f"all {loads + 1} moves follow" in " ".join(verify_replay(read_replay(data)))

    replay = json.loads(data)
    released = json.loads((RELEASE / "dungeon-desu.replay.json").read_bytes())
    assert (list(replay), replay["version"]) == ([*released, "ending"], released["version"])
    assert set().union(*replay["steps"]) == set().union(*released["steps"])
