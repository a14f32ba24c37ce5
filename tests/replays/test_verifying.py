import copy
import hashlib
import json
import re
from pathlib import Path

import pytest

from fusefuda.replays import MAX_REPLAY_BYTES, ReplayError, read_replay, verify_replay
from tests.replays.recording import recorded
from tests.support.commands import fusefuda  # noqa: F401
from tests.support.example_game import SHELL, ShellGame

HONEST = recorded(SHELL, {"rounds": 9}, seed=1)


@pytest.fixture
def replay():
    return json.loads(HONEST)


def findings(replay, **remembered):
    return " ".join(verify_replay(read_replay(json.dumps(replay).encode()), rules=ShellGame, **remembered))


def complaint(replay, **remembered):
    with pytest.raises(ReplayError) as caught:
        findings(replay, **remembered)
    return str(caught.value)


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def with_leaf(whole, path, value):
    changed = part = copy.deepcopy(whole)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return changed


def other_than(value):
    return {bool: lambda: not value, int: lambda: value + 1, str: lambda: value + "x", list: lambda: [1]}[
        type(value)
    ]()


def test_an_honest_replay_holds(replay):
    assert f"all {len(replay['steps']) - 1} moves follow from the seed" in findings(replay)
    assert "takeback" in {step["move"]["move"] for step in replay["steps"][1:]}


def test_changing_any_one_value_of_any_step_fails_at_that_step(replay):
    changes = [(path, value) for path, value in leaves(replay["steps"]) if path[-2:] != ("move", "move")]
    assert len(changes) > 200
    for path, value in changes:
        tampered = with_leaf(replay, ("steps", *path), other_than(value))
        assert complaint(tampered).startswith(f"Step {path[0]} "), path


@pytest.mark.parametrize(
    "part", ["code", "commitment", "names", "options", "pack", "outcome", "seats", "perspectives"]
)
def test_changing_any_one_value_of_the_heading_fails(replay, part):
    for path, value in leaves(replay[part], (part,)):
        assert re.match(r"Step \d+ .*does not hold", complaint(with_leaf(replay, path, other_than(value)))), (
            path
        )


def test_another_seed_fails_even_with_a_commitment_to_match(replay):
    promised = replay["commitment"]
    replay["seed"] = "00" * 32
    assert "the seed does not match the commitment" in complaint(replay)
    forged = json.loads(json.dumps(replay).replace(promised, hashlib.sha256(bytes(32)).hexdigest()))
    assert re.match(r"Step \d+ .*\.game\.pea", complaint(forged))


def test_changed_or_dropped_entropy_gives_other_dice(replay):
    for entropy in ({**replay["entropy"], "p2": "mine"}, {"p1": replay["entropy"]["p1"]}):
        assert re.match(r"Step \d+ .*\.game\.pea", complaint(replay | {"entropy": entropy}))


def test_a_step_cannot_be_cut_or_added_nor_an_event_dropped(replay):
    steps = replay["steps"]
    lift = next(n for n, step in enumerate(steps) if "found" in json.dumps(step.get("events")))
    assert f"Step {lift} " in complaint(with_leaf(replay, ("steps", lift, "events"), []))
    assert "does not hold" in complaint(replay | {"steps": steps[:lift] + steps[lift + 1 :]})
    assert "does not hold" in complaint(replay | {"steps": steps[:-1]})
    assert "does not hold" in complaint(replay | {"steps": [*steps, steps[-1]]})


def test_a_match_cut_short_cannot_be_passed_off_as_won(replay):
    ending = {"room": {"phase": "over"}, "outcome": replay["outcome"]}
    (first,) = replay["steps"] = replay["steps"][:1]
    for each in first["patches"]:
        each["patch"] |= {"room": each["patch"]["room"] | ending["room"], "outcome": ending["outcome"]}
    assert "the file ends here, but the match does not" in complaint(replay)


def test_a_remembered_commitment_and_entropy_tie_the_file_to_the_match(replay):
    said = findings(replay, commitment=replay["commitment"], entropy=[(None, "entropy of p2")])
    assert "the commitment that you remember" in said
    assert "your entropy, as p2" in said
    assert "not the commitment that you remember" in complaint(replay, commitment="0" * 64)
    assert "was not mixed" in complaint(replay, entropy=[("p1", "entropy of p2")])


def test_another_revision_that_still_follows_is_said_to(replay):
    assert "played under revision 7 of the rules, and checked under 1" in findings(replay | {"revision": 7})


def test_another_revision_says_what_could_and_could_not_be_checked(replay):
    replay["steps"][3]["revision"] = 2
    replay["steps"][5]["events"] = [{"event": {"kind": "new_rule"}}]
    said = complaint(replay)
    assert "From step 3 the match was played under revision 2" in said
    assert "Steps 0 to 4 follow" in said
    assert "from step 5 on could not be checked" in said


def test_a_later_change_of_revision_excuses_no_earlier_step(replay):
    replay["steps"][5]["revision"] = 2
    replay["steps"][3]["events"] = [{"event": {"kind": "new_rule"}}]
    assert complaint(replay).startswith("Step 3 ")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a replay"),
        (HONEST[:-20], "not a whole one"),
        (b'{"error": {"code": "not_over"}}', "not a replay"),
        (b"\x89PNG\xff", "not UTF-8"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (HONEST.replace(b'"version":1', b'"version":2'), "needs a newer Fusefuda"),
        (HONEST.replace(b'"names":{', b'"names":{"p9":"\\ud800",'), "not a replay"),
        (HONEST.replace(b'"options":{', b'"options":{"stake":NaN,'), "not a replay"),
        (HONEST.replace(b'"steps"', b'"stops"'), "missing required field `steps`"),
        (HONEST + b" " * MAX_REPLAY_BYTES, "larger than 32 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_replay_is_refused_with_the_cause(data, cause):
    with pytest.raises(ReplayError, match=cause):
        read_replay(data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_replay_that_an_editor_saved_again_still_holds(replay, encoding):
    saved = json.dumps(replay, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert read_replay(saved) == read_replay(HONEST)


def test_the_command_exits_0_only_if_the_replay_holds(fusefuda, tmp_path, replay):  # noqa: F811
    file = tmp_path / "match.json"
    assert "No such file" in fusefuda("verify", file).stderr
    file.write_bytes(HONEST)
    run = fusefuda(
        "verify", file, "--commitment", replay["commitment"].upper(), "--entropy", "p1=entropy of p1"
    )
    assert (run.exit_code, run.stdout.splitlines()[-1]) == (0, "The replay holds.")
    assert fusefuda("verify", file, "--entropy", "p1=other").exit_code == 1
    file.write_text(json.dumps(with_leaf(replay, ("steps", 2, "move", "seat"), "\x1b[2J")))
    run = fusefuda("verify", file)
    assert (run.exit_code, "Step 2" in run.stderr, "\x1b" in run.stderr) == (1, True, False)
    file.write_text(json.dumps(replay | {"game": "chess"}))
    run = fusefuda("verify", file)
    assert (run.exit_code, "seed matches" in run.stdout, "no game 'chess'" in run.stderr) == (1, True, True)


def test_a_replay_kept_from_the_first_release_still_holds():
    kept = read_replay(Path(__file__).with_name("version_1.json").read_bytes())
    assert any("follow from the seed" in finding for finding in verify_replay(kept, rules=ShellGame))
