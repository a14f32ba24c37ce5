"""No background task dies in silence."""

import asyncio
import subprocess
import sys

import httpx
import pytest
from structlog.testing import capture_logs

from fusefuda import tasks
from fusefuda.app.routes import create_app
from tests.rooms.in_process import playing, running_hub
from tests.support.example_game import SHELL
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def quick_restarts(monkeypatch):
    monkeypatch.setattr(tasks, "RESTART_SECONDS", 0.001)
    monkeypatch.setattr("fusefuda.rooms.runtime.hub._ROUND_SECONDS", 0.01)


def test_logging_to_a_full_disk_does_not_raise():
    program = """
import logging, os
from fusefuda import logs
logs.configure()
for _ in range(1000):
    logs.log.warning("store_away")
    logs.fault("task_failed", KeyError())
    logging.getLogger("uvicorn").error("a library's line")
print("went on", flush=True)
os._exit(0)
"""
    with open("/dev/full", "w") as full:  # noqa: PTH123
        ran = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=full, text=True)
    assert ran.stdout == "went on\n"


@pytest.mark.parametrize("fault", [OSError, asyncio.CancelledError])
async def test_a_task_that_fails_is_logged_and_started_again(fault):
    starts = []

    async def work():
        starts.append(None)
        if len(starts) == 1:
            raise fault

    with capture_logs() as log:
        await tasks.supervise("errand", work)
    assert len(starts) == 2
    assert [(line["event"], line["task"]) for line in log] == [("task_failed", "errand")]


async def test_health_fails_while_upkeep_keeps_failing_and_returns_once_it_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(tasks, "RECOVERED_SECONDS", 2)
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        client = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(hub)), base_url="http://test")
        with monkeypatch.context() as patch:
            patch.setattr(hub.node.store, "heartbeat", None)
            await eventually(tasks.failing)
            sick = await client.get("/healthz")
        assert sick.status_code == 503
        assert "upkeep" in sick.json()["error"]["message"]
        await eventually(lambda: not tasks.failing())
        assert (await client.get("/healthz")).status_code == 200


async def test_one_rooms_fault_does_not_keep_the_others_from_their_upkeep(tmp_path, monkeypatch):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        (_, faulty, absent), (_, sound, _) = await playing(hub), await playing(hub)
        absent.runner.release(absent.client)
        monkeypatch.setattr(faulty.runner, "update_presence", None)
        await eventually(lambda: faulty.close_code == 1012)
        assert sound.close_code is None
        assert not tasks.failing()
