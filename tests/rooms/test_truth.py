"""What a room tells people of their choices, of the wait, and of the end."""

import pytest
from msgspec.structs import replace

from fusefuda.replays import ReplayError, read_replay, verify_replay
from fusefuda.rooms.rules import views
from fusefuda.rooms.rules.presence import NOBODY
from fusefuda.rooms.storage.replay import replay_of
from fusefuda_protocol import messages as m
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import ClockSetting
from tests.conformance.test_forecasts import Forecasting
from tests.rooms.in_process import Visitor, answer, playing, running_hub
from tests.rooms.table import Table
from tests.support.example_game import HIDER, SHELL, ShellGame
from tests.support.waiting import eventually


async def test_a_person_is_told_which_choice_ends_her_match_and_no_hint_suggests_it(tmp_path):
    async with running_hub(tmp_path / "db", [Forecasting(SHELL.pack)]) as hub:
        code = (await hub.create(NewRoom("shell-game", {"rounds": 99}))).code
        hider, seeker = Visitor(), Visitor()
        await hider.enter(hub, code)
        await seeker.enter(hub, code)
        await hider.say(m.Leave())
        await seeker.say(m.AddBot())
        await answer(seeker, kind="ready")
        while "quit" not in (await eventually(lambda: seeker.view.get("prompt")))["choices"]:
            await answer(seeker, kind="lift", cup=1)
        assert seeker.view["prompt"]["choices"]["quit"]["ends"] == "loss"
        assert "ends" not in seeker.view["prompt"]["choices"]["lift"]
        # Left to itself, the bot takes `ready` whenever it is offered.
        await seeker.say(m.AskHint())
        assert seeker.messages[-1].action["kind"] == "lift"


async def test_no_forecast_is_worked_out_for_a_bot(tmp_path):
    class Counting(ShellGame):
        seats = set()  # noqa: RUF012

        def forecast_prompt(self, state, seat, prompt):
            self.seats.add(seat)
            return prompt

    async with running_hub(tmp_path / "db", [Counting(SHELL.pack)]) as hub:
        hider = Visitor()
        await hider.enter(hub, (await hub.create(NewRoom("shell-game", bots=1, bot_level="random"))).code)
        await answer(hider, kind="ready")
        await answer(hider, kind="ready")
        await eventually(lambda: hider.view["game"]["played"])
    assert Counting.seats == {HIDER}


async def test_whoever_waits_is_told_for_what(tmp_path):
    class Explaining(ShellGame):
        def explain_wait(self, state, viewer):
            return {"kind": "hiding" if state.hiding else "seeking"}

    async with running_hub(tmp_path / "db", [Explaining(SHELL.pack)]) as hub:
        _, hider, seeker = await playing(hub)
        assert (hider.view.get("waiting"), seeker.view["waiting"]) == (None, {"kind": "hiding"})
        await answer(hider, kind="ready")
        assert (hider.view["waiting"], seeker.view.get("waiting")) == ({"kind": "seeking"}, None)


def test_an_ending_names_who_ran_out_of_time():
    table = Table(ClockSetting(5))
    while table.live.room.outcome is None:
        table.wait(1)
    (loser,) = {"p1", "p2"} - set(table.live.room.outcome.winners)
    why = views.own_part(table.live, loser, NOBODY)["ending"]
    assert why == [{"kind": "seat_resigned", "seat": loser, "variant": "timeouts"}]


async def test_an_ending_names_who_resigned_and_so_does_its_replay(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, hider, seeker = await playing(hub)
        await seeker.say(m.Resign())
        replay = read_replay(replay_of(hider.runner.live, await hub.node.store.read_all(code)))
    assert hider.view["ending"] == replay.ending == [{"kind": "seat_resigned", "seat": "p2"}]
    assert list(verify_replay(replay, rules=ShellGame))
    with pytest.raises(ReplayError, match=r"ending\.0\.seat"):
        list(
            verify_replay(replace(replay, ending=[{"kind": "seat_resigned", "seat": "p1"}]), rules=ShellGame)
        )


async def test_a_player_who_has_finished_cannot_resign_her_result_away(tmp_path):
    class HiderIsDone(ShellGame):
        def has_finished(self, state, seat):
            return seat == HIDER and not state.hiding

    async with running_hub(tmp_path / "db", [HiderIsDone(SHELL.pack)]) as hub:
        _, hider, seeker = await playing(hub)
        await answer(hider, kind="ready")
        assert (hider.view["finished"], "finished" in seeker.view) == (True, False)
        assert await hider.say(m.Resign()) == "not_allowed"
        assert "outcome" not in seeker.view
