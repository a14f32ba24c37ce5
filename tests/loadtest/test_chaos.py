"""Short seeded chaos runs. They assert correctness only; `make chaos` also times the resumes."""

import sys
from dataclasses import replace

import pytest

from loadtest.chaos.__main__ import report
from loadtest.chaos.trial import Plan, run_trial
from loadtest.chaos.wall_clock import WallClock

SHORT = Plan(matches=10, actions=0, think=0.15, longest=1, short=True)
ON_ANY_STORE = {"kill", "freeze", "drop-sockets", "rolling-restart", "full-disk", "clock-back", "greedy"}
FAULTS = {
    "redis": ON_ANY_STORE | {"kill-redis", "lose-replies", "cut-pubsub", "freeze-behind-nginx"},
    "sqlite": ON_ANY_STORE | {"lock-file"},
}


@pytest.mark.timeout(600)
@pytest.mark.parametrize("store", FAULTS)
async def test_no_fault_loses_doubles_or_forks_a_move(store, tmp_path):
    verdict = await run_trial(replace(SHORT, store=store, faults=len(FAULTS[store])), tmp_path)
    assert verdict.findings == []
    assert set(+verdict.faults) == FAULTS[store]
    assert verdict.actions > 100
    assert verdict.resume_seconds
    assert verdict.greed.done
    assert verdict.detour_seconds or store == "sqlite"


async def test_a_store_that_acknowledges_too_early_is_caught(tmp_path, capsys):
    plan = replace(SHORT, faults=2, only=("kill",), think=0.05, stall=3, hasty=True)
    verdict = await run_trial(plan, tmp_path)
    assert {"lost", "forked"} <= {finding.kind for finding in verdict.findings}
    assert not report(plan, verdict)
    assert capsys.readouterr().out.endswith("FAILED\n")


async def test_a_fault_that_the_nodes_never_feel_fails_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(WallClock, "program", lambda _, script: [sys.executable, "-P", str(script)])
    plan = replace(SHORT, store="sqlite", matches=1, think=0.02, faults=1, only=("clock-back",))
    verdict = await run_trial(plan, tmp_path)
    assert [finding.detail for finding in verdict.findings] == ["clock-back had no effect"]
    assert not report(plan, verdict)


async def test_a_cluster_loses_no_move_to_a_killed_primary_or_moving_slots(tmp_path):
    plan = replace(
        SHORT, store="cluster", matches=3, think=0.05, faults=2, only=("kill-primary", "move-slots")
    )
    verdict = await run_trial(plan, tmp_path)
    assert verdict.findings == []
    assert set(+verdict.faults) == set(plan.only)
    assert len(verdict.failover_seconds) == 1
