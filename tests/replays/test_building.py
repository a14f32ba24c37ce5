import json
import re
from pathlib import Path

from msgspec.structs import replace

from fusefuda.engine import heard_by
from fusefuda.replays import build_replay
from fusefuda.replays.building import plain
from fusefuda_protocol import merge_patch
from tests.replays.recording import random_record
from tests.support.example_game import SHELL, ShellGame

RECORD = random_record(SHELL, {"rounds": 9})
MANUAL = (Path(__file__).parents[2] / "docs" / "replays.md").read_text("utf-8")


def watch(replay, perspective, steps):
    """The manual's own loop, run over the first `steps` steps."""
    names = {
        "replay": {"steps": replay["steps"][:steps]},
        "perspective": perspective,
        "merge_patch": merge_patch,
    }
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], names)
    return names["view"], names["events"]


def test_each_perspective_is_shown_at_each_step_what_it_saw_in_the_match():
    replay = json.loads(build_replay(SHELL, RECORD))
    assert replay["perspectives"] == ["p1", "p2", "spectator", "revealed"]
    for perspective in replay["perspectives"]:
        for count, step in enumerate(RECORD.steps, 1):
            view, events = watch(replay, perspective, count)
            assert view["game"] == plain(SHELL.view(step.state, perspective))
            assert events == heard_by(perspective, step.events)
            assert ("outcome" in view) == (view["room"]["phase"] == "over") == (count == len(RECORD.steps))
        assert view["room"]["members"]["p2"] == {"name": "ゆう", "connected": True, "side": "seeker"}


def test_a_secret_action_is_an_empty_step_for_those_who_did_not_see_it():
    steps = json.loads(build_replay(SHELL, RECORD))["steps"]
    slides = [step for step in steps[1:] if step["move"].get("action", {}).get("kind") == "slide"]
    audiences = {tuple(part["to"]) for step in slides for part in step.get("patches", []) + step["events"]}
    assert audiences == {("p1", "revealed")}


def test_building_runs_no_rule_but_the_view():
    class RulesGone(ShellGame):
        setup = prompts = apply = resign = outcome = None

    assert build_replay(RulesGone(SHELL.pack), RECORD) == build_replay(SHELL, RECORD)


def test_the_file_says_where_the_rules_changed():
    steps = [replace(step, revision=1 if number < 4 else 2) for number, step in enumerate(RECORD.steps)]
    replay = json.loads(build_replay(SHELL, replace(RECORD, steps=steps)))
    assert replay["revision"] == 1
    assert {n: step["revision"] for n, step in enumerate(replay["steps"]) if "revision" in step} == {4: 2}
