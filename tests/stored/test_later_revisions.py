"""A game's next revision may reshape its state and add to its wire, and lose no match and no replay."""

from typing import ClassVar

import pytest
from msgspec import Struct
from msgspec.structs import asdict, replace

from fusefuda.engine import Event, Step, public
from fusefuda.replays import ReplayError, read_replay, verify_replay
from fusefuda.rooms.storage.journal import Journal
from fusefuda.rooms.storage.replay import replay_of
from fusefuda_protocol import messages as m
from tests.rooms.in_process import answer, playing, running_hub
from tests.support.example_game import SHELL, ShellGame, State


class Nested(Struct, frozen=True):
    table: State


class Reshaped(ShellGame):
    """Revision 2 keeps the same state one level down."""

    revision = 2
    state_type = Nested

    def migrate_state(self, state, revision):
        assert revision == 1
        return {"table": state}

    def setup(self, table, dice):
        return self._nested(SHELL.setup(table, dice))

    def apply(self, state, seat, action, dice):
        return self._nested(SHELL.apply(state.table, seat, action, dice))

    def resign(self, state, seat, dice):
        return self._nested(SHELL.resign(state.table, seat, dice))

    def prompts(self, state):
        return SHELL.prompts(state.table)

    def outcome(self, state):
        return SHELL.outcome(state.table)

    def view(self, state, viewer):
        return SHELL.view(state.table, viewer)

    def _nested(self, step):
        return Step(**asdict(step) | {"state": Nested(step.state)})


class Chatty(ShellGame):
    """Revision 2 adds a field of the view, a fact of an event, and a kind of event."""

    revision = 2
    wire_additions: ClassVar = {2: ("view.cups", "event.hidden.quickly", "event.sigh")}

    def view(self, state, viewer):
        return super().view(state, viewer) | {"cups": self.pack.cups}

    def apply(self, state, seat, action, dice):
        step = super().apply(state, seat, action, dice)
        if action["kind"] != "ready":
            return step
        return replace(step, events=[Event(step.events[0].data | {"quickly": True}), public("sigh")])


async def replay_at_the_end(hub, hider, seeker):
    assert await answer(hider, kind="ready") is None
    assert await seeker.say(m.Resign()) is None
    await hider.runner.refresh()
    return read_replay(replay_of(hider.runner.live, await hub.node.store.read_all(hider.runner.code)))


@pytest.mark.parametrize("first", [m.Chat("still here?"), None], ids=["a chat first", "a move first"])
async def test_a_match_goes_on_across_a_change_in_the_shape_of_its_state(tmp_path, first):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, hider, seeker = await playing(hub)
        await answer(hider, kind="slide", cup=3)
    later = [Reshaped(SHELL.pack)]
    async with running_hub(tmp_path / "db", later) as hub, running_hub(tmp_path / "db", later) as other:
        await hider.enter(hub, code)
        await seeker.enter(other, code)
        assert hider.view["game"]["pea"] == 3
        assert "takeback" not in hider.view.get("can", {})
        assert first is None or await hider.say(first) is None
        replay = await replay_at_the_end(hub, hider, seeker)
        assert (
            (await Journal.load(hub.node, code)).live.room
            == hider.runner.live.room
            == seeker.runner.live.room
        )
    assert list(verify_replay(replay, rules=Reshaped))


@pytest.mark.parametrize("undeclared", [None, *Chatty.wire_additions[2]])
async def test_an_old_replay_verifies_if_all_that_was_added_since_is_declared(tmp_path, undeclared):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        replay = await replay_at_the_end(hub, *(await playing(hub))[1:])

    class Later(Chatty):
        wire_additions: ClassVar = {2: [path for path in Chatty.wire_additions[2] if path != undeclared]}

    if undeclared is None:
        assert any("follow from the seed" in line for line in verify_replay(replay, rules=Later))
    else:
        with pytest.raises(ReplayError, match="could not be checked"):
            list(verify_replay(replay, rules=Later))
