"""Faults in rules, in the store, and between versions."""

import asyncio

import msgspec
import pytest
from msgspec.structs import replace
from structlog.testing import capture_logs

from fusefuda.engine import REVEALED, SPECTATOR, Step
from fusefuda.rooms.storage import journal, records
from fusefuda.rooms.storage.records import ROOM_FORMAT
from fusefuda.store import Entry, StoreUnavailable
from fusefuda_protocol.messages import Act, Configure, Error, Ping, Snapshot
from tests.rooms.in_process import Visitor, answer, playing, running_hub
from tests.support.example_game import SHELL, ShellGame
from tests.support.waiting import eventually


class Buggy(ShellGame):
    """Each cup but the first has a bug of its own."""

    def apply(self, state, seat, action, dice):
        if action.get("cup") == 2:
            raise KeyError(f"the pea is under cup {state.pea}")
        if action.get("cup") == 3:
            return Step(replace(state, rounds=1000))
        if action.get("cup") == 4:
            return Step(replace(state, lifted=(object(),)))
        return super().apply(state, seat, action, dice)

    def view(self, state, viewer):
        assert viewer == "p1" or state.rounds < 1000
        return super().view(state, viewer)


class Revised(ShellGame):
    revision = 2


@pytest.mark.parametrize("cup", [2, 3, 4], ids=["in apply", "in the other seat's view", "in what is stored"])
async def test_a_bug_in_the_rules_stops_that_action_alone_and_is_logged_without_its_message(tmp_path, cup):
    async with running_hub(tmp_path / "db", [Buggy(SHELL.pack)]) as hub:
        code, hider, _ = await playing(hub)
        _, neighbour, _ = await playing(hub)
        stored = await hub.node.store.read_all(code)
        with capture_logs() as log:
            assert await answer(hider, kind="slide", cup=cup) == "server_error"
        assert [line["event"] for line in log] == ["request_failed"]
        assert "pea" not in str(log)
        assert await hub.node.store.read_all(code) == stored
        assert await answer(hider, kind="slide", cup=1) is None
        assert await answer(neighbour, kind="ready") is None


@pytest.mark.parametrize("went_through", [True, False])
async def test_after_a_failed_write_nobody_is_told_and_a_resend_counts_once(
    tmp_path, monkeypatch, went_through
):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        _, hider, seeker = await playing(hub)
        append, act = hub.node.store.append, Act(hider.view["prompt"]["id"], {"kind": "ready"})

        async def failing(*arguments):
            if went_through:
                await append(*arguments)
            raise StoreUnavailable

        with monkeypatch.context() as patch:
            patch.setattr(hub.node.store, "append", failing)
            assert await hider.say(act) == "unavailable"
        assert "prompt" not in seeker.view
        assert await hider.say(act) is None
        assert [event["kind"] for message in seeker.messages[1:] for event in message.events].count(
            "hidden"
        ) == 1


async def test_players_who_arrive_together_share_one_reading_of_their_room(tmp_path, monkeypatch):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, _, _ = await playing(hub)
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        read, load = [], hub.node.store.load
        monkeypatch.setattr(hub.node.store, "load", lambda code: read.append(code) or load(code))
        impatient, *others = (asyncio.create_task(hub.open(code)) for _ in range(3))
        await asyncio.sleep(0)
        impatient.cancel()
        first, second = await asyncio.gather(*others)
        assert first is second
        assert read == [code]


async def test_a_room_resumes_from_its_latest_snapshot_with_its_recent_events(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, hider, _ = await playing(hub)
        for turn in range(journal.SNAPSHOT_EVERY + 5):
            await answer(hider, kind="slide", cup=turn % 4 + 1)
        await hider.enter(hub, code)
        before = hider.messages[-1]
        assert (await hub.node.store.load(code))[0].number == journal.SNAPSHOT_EVERY
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        await hider.enter(hub, code)
        after = hider.messages[-1]
        assert (after.events, after.view["game"], after.view["prompt"]) == (
            before.events, before.view["game"], before.view["prompt"],
        )  # fmt: skip


async def test_a_node_whose_copy_the_journal_no_longer_holds_reloads_and_sends_snapshots(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        _, hider, seeker = await playing(hub)
        hider.runner.journal.head = replace(hider.runner.journal.head, op=b"lost in a failover")
        assert await answer(hider, kind="ready") is None
        assert [type(message) for message in seeker.messages].count(Snapshot) == 2
        assert "prompt" in seeker.view


async def test_a_record_of_a_newer_format_sends_the_sockets_to_another_node(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, hider, seeker = await playing(hub)
        head = hider.runner.journal.head
        newer = Entry(head.number + 1, b"newer", msgspec.msgpack.encode([ROOM_FORMAT + 1, "anything"]))
        await hub.node.store.append(code, head.op, newer, 60)
        assert await answer(hider, kind="ready") == "unavailable"
        assert hider.close_code == seeker.close_code == 1012
        assert await hider.enter(hub, code) == "unavailable"


async def test_a_node_that_gives_a_room_up_no_longer_counts_its_players_as_connected(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as old, running_hub(tmp_path / "db", [SHELL]) as new:
        code, hider, seeker = await playing(old)
        await seeker.enter(new, code)
        await eventually(lambda: seeker.view["room"]["members"]["p1"]["connected"])
        hider.runner.close()
        await eventually(lambda: not seeker.view["room"]["members"]["p1"]["connected"])


async def test_a_match_goes_on_under_newer_rules_and_its_journal_says_from_where(tmp_path):
    async with (
        running_hub(tmp_path / "db", [SHELL]) as old,
        running_hub(tmp_path / "db", [Revised(SHELL.pack)]) as new,
    ):
        code, hider, seeker = await playing(old)
        await answer(hider, kind="slide", cup=1)
        await hider.enter(new, code)
        assert await answer(hider, kind="ready") is None
        steps = records.walk(await new.node.store.read_all(code))
        assert [room["revision"] for record, room in steps if record.move] == [1, 2]
        await seeker.say(Ping(1))
        assert seeker.close_code == 1012, "the older node must not play on"


async def test_a_room_keeps_its_pack_when_the_server_no_longer_has_the_file(tmp_path):
    async with running_hub(tmp_path / "db", [ShellGame(replace(SHELL.pack, cups=9))]) as hub:
        code, hider, _ = await playing(hub)
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        await hider.enter(hub, code)
        assert await answer(hider, kind="slide", cup=9) is None


async def test_a_match_keeps_its_pack_when_the_file_is_edited_and_the_same_options_are_sent(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, hider, _ = await playing(hub)
        pack = hider.view["room"]["pack"]
    async with running_hub(tmp_path / "db", [ShellGame(replace(SHELL.pack, cups=9))]) as hub:
        await hider.enter(hub, code)
        assert await hider.say(Configure({"players": 2})) == "not_allowed"
        assert await hider.say(Configure(listed=True)) is None
        assert hider.view["room"]["pack"] == pack


@pytest.mark.parametrize(
    ("where", "what"),
    [
        ("p1", object()),
        ("p2", 2**70),
        (SPECTATOR, "\ud800"),
        (REVEALED, {(1, 2): "a square"}),
        ("prompt", object()),
    ],
    ids=lambda value: value if value in ("p1", "p2", SPECTATOR, REVEALED, "prompt") else "",
)
async def test_a_state_that_someone_could_not_be_sent_is_never_stored(tmp_path, where, what):
    class Unsendable(ShellGame):
        def setup(self, table, dice):
            return Step(replace(super().setup(table, dice).state, pea=1))

        def view(self, state, viewer):
            return super().view(state, viewer) | ({"odd": what} if state.pea == 3 and viewer == where else {})

        def prompts(self, state):
            about = {"odd": what} if state.pea == 3 and where == "prompt" else {}
            return {seat: replace(each, about=about) for seat, each in super().prompts(state).items()}

    async with running_hub(tmp_path / "db", [Unsendable(SHELL.pack)]) as hub:
        code, hider, seeker = await playing(hub)
        stored = await hub.node.store.read_all(code)
        assert await answer(hider, kind="slide", cup=3) == "server_error"
        assert await hub.node.store.read_all(code) == stored
        assert await seeker.enter(hub, code) is None


@pytest.mark.parametrize(
    "odd", [{"big": 2**70}, {(1, 2): None}], ids=["unfit for a frame", "unfit for a replay"]
)
async def test_an_unsendable_piece_that_all_views_share_is_refused_each_time(tmp_path, odd):
    sound, unsound = {"deep": {"kept": 1}}, {"deep": {"kept": 1} | odd}

    class Unsendable(ShellGame):
        def setup(self, table, dice):
            return Step(replace(super().setup(table, dice).state, pea=1))

        def view(self, state, viewer):
            return super().view(state, viewer) | (unsound if state.pea == 3 else sound)

    async with running_hub(tmp_path / "db", [Unsendable(SHELL.pack)]) as hub:
        _, hider, _ = await playing(hub)
        refusals = [await answer(hider, kind="slide", cup=cup) for cup in (2, 3, 3, 4)]
        assert refusals == [None, "server_error", "server_error", None]


async def test_a_damaged_record_ends_its_room_with_a_final_error_and_a_log_line(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, hider, seeker = await playing(hub)
        _, neighbour, _ = await playing(hub)
        head = hider.runner.journal.head
        with capture_logs() as log:
            await hub.node.store.append(code, head.op, Entry(head.number + 1, b"zeroed", bytes(40)), 60)
            assert await answer(hider, kind="ready") == "damaged"
            assert await Visitor("Cho", "spectator").enter(hub, code) == "damaged"
        assert {(line["event"], line["room"]) for line in log} == {("room_damaged", code)}
        assert (type(seeker.messages[-1]), seeker.close_code) == (Error, 1008)
        assert await answer(neighbour, kind="ready") is None
