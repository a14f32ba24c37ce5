"""Each promise that the checker checks, broken on purpose in one honest match's evidence."""

import asyncio
from collections import Counter
from copy import deepcopy

import pytest
from msgspec.structs import replace

from fusefuda.engine.referee import ActMove
from fusefuda.library import builtin_game, game_type
from fusefuda.rooms.storage import records
from fusefuda.store import store_at
from loadtest.chaos.__main__ import report
from loadtest.chaos.checker import check_room
from loadtest.chaos.matches import MatchRunner
from loadtest.chaos.trial import Plan, Verdict


class Evidence:
    def __init__(self, entries, transcripts):
        self.entries, self.transcripts = entries, transcripts
        self.player, _, self.spectator = transcripts

    def findings(self):
        game = builtin_game(game_type("dungeon-desu"))
        return {finding.kind for finding in check_room("ROOM", game, self.entries, self.transcripts)}

    def repeat_last(self, matches):
        """Store a record's move and events once more, straight after it."""
        at = max(at for at, entry in enumerate(self.entries) if matches(records.read_record(entry)))
        again = replace(records.read_record(self.entries[at]), change={})
        self.entries.insert(at + 1, replace(self.entries[at], record=records.encode(again), snapshot=None))
        self.entries[at + 1 :] = [
            replace(entry, number=number)
            for number, entry in enumerate(self.entries[at + 1 :], self.entries[at].number + 1)
        ]


@pytest.fixture(scope="module")
def honest(server):
    async def play():
        runner = MatchRunner([server.url], seed=1, think=0.002, short=True)
        runner.finish()
        await runner.run(1)
        ((code, transcripts),) = runner.transcripts.items()
        store = store_at(server.store)
        await store.open()
        entries = await store.read_all(code)
        await store.close()
        return Evidence(entries, transcripts)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("loadtest.chaos.participant.CHAT_CHANCE", 0.9)
        return asyncio.run(play())


@pytest.fixture
def evidence(honest):
    return deepcopy(honest)


def with_events(transcript):
    return [at for at, frame in enumerate(transcript.frames) if frame.events and not frame.is_snapshot]


def test_an_honest_match_has_no_findings(evidence):
    assert evidence.findings() == set()


def test_a_journal_that_ends_early_has_lost_actions(evidence):
    del evidence.entries[len(evidence.entries) // 2 :]
    assert evidence.findings() == {"lost", "forked", "unfinished"}


def test_a_journal_with_a_hole_has_lost_actions(evidence):
    del evidence.entries[len(evidence.entries) // 2]
    assert evidence.findings() == {"lost"}


def test_a_stored_answer_that_is_not_the_acknowledged_one_is_found(evidence):
    evidence.player.sent[max(evidence.player.acknowledged)] = [{"kind": "something else"}]
    assert evidence.findings() == {"lost", "doubled"}


def test_a_move_stored_twice_is_found(evidence):
    evidence.repeat_last(lambda record: isinstance(record.move, ActMove))
    assert "doubled" in evidence.findings()


def test_a_chat_line_stored_twice_is_found(evidence):
    evidence.repeat_last(lambda record: any(event.data["kind"] == "chat" for event in record.events))
    assert "doubled" in evidence.findings()


def test_a_view_that_was_never_stored_is_found(evidence):
    frames = evidence.spectator.frames
    frames[-1] = frames[-1]._replace(view=frames[-1].view + 1)
    assert evidence.findings() == {"forked"}


def test_a_missed_event_is_found(evidence):
    del evidence.player.frames[with_events(evidence.player)[-3]]
    assert evidence.findings() == {"forked"}


def test_an_event_heard_twice_is_found(evidence):
    at = with_events(evidence.player)[-3]
    evidence.player.frames.insert(at, evidence.player.frames[at])
    assert evidence.findings() == {"forked"}


def test_a_snapshot_from_the_past_is_found(evidence):
    evidence.player.frames.append(evidence.player.frames[0])
    assert evidence.findings() == {"forked"}


def test_a_last_view_unlike_a_fresh_snapshot_is_found(evidence):
    evidence.player.equals_fresh_snapshot = False
    assert evidence.findings() == {"drifted"}


@pytest.mark.parametrize(
    ("faults", "actions", "resumes", "passes"),
    [
        (100, 100_000, [0.2] * 99 + [9], True),
        (100, 100_000, [0.2] * 98 + [2.1, 9], False),
        (99, 100_000, [0.2], False),
        (100, 99_999, [0.2], False),
    ],
)
def test_a_run_passes_only_if_it_was_long_enough_and_resumed_in_time(faults, actions, resumes, passes):
    assert report(Plan(), Verdict([], Counter(kill=faults), actions, 1, 1, Counter(), resumes)) == passes


@pytest.mark.parametrize(("slowest", "passes"), [(4.9, True), (5.1, False)])
def test_a_run_passes_only_if_play_resumed_soon_after_every_promotion(slowest, passes):
    verdict = Verdict([], Counter(kill=100), 100_000, 1, 1, Counter(), [], failover_seconds=[0.1, slowest])
    assert report(Plan(), verdict) == passes


@pytest.mark.parametrize(("slowest", "passes"), [(29.0, True), (31.0, False)])
def test_a_run_passes_only_if_everyone_got_past_a_frozen_node_in_time(slowest, passes):
    verdict = Verdict([], Counter(kill=100), 100_000, 1, 1, Counter(), [], detour_seconds=[0.1, slowest])
    assert report(Plan(), verdict) == passes
