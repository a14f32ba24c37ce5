import json

import pytest
from msgspec.structs import replace

from fusefuda.engine.referee import LoadMove
from fusefuda.library import builtin_game, game_type
from fusefuda.replays import ReplayError, build_replay, read_replay, verify_replay
from fusefuda.replays.abridging import MoveList
from fusefuda.replays.building import plain
from fusefuda.replays.file import MAX_MOVES
from fusefuda_cli.replay.cursor import ReplayCursor
from fusefuda_cli.replay.recording import Recording
from fusefuda_cli.words import Words
from tests.replays.recording import random_record
from tests.replays.test_building import watch
from tests.support.example_game import SHELL, ShellGame

RECORD = random_record(SHELL, {"rounds": 99})
MOVES = len(RECORD.steps) - 1
WHOLE = build_replay(SHELL, RECORD)


def findings(data, rules=ShellGame):
    return " ".join(verify_replay(read_replay(data), rules=rules))


def test_a_replay_that_just_fits_is_whole():
    assert build_replay(SHELL, RECORD, max_bytes=len(WHOLE), max_steps=MOVES + 1) == WHOLE
    assert b"abridged" not in WHOLE
    assert "abridged" not in findings(WHOLE)


@pytest.mark.parametrize(
    "limit",
    [{"max_bytes": len(WHOLE) - 1}, {"max_bytes": len(WHOLE) // 5}, {"max_steps": MOVES}, {"max_steps": 2}],
)
def test_past_a_limit_the_file_keeps_every_move_and_says_that_it_is_abridged(limit):
    data = build_replay(SHELL, RECORD, **limit)
    replay = json.loads(data)
    assert len(data) <= limit.get("max_bytes", len(data))
    assert len(replay["steps"]) <= limit.get("max_steps", MOVES)
    moves = []
    for count, step in enumerate(replay["steps"][1:], 2):
        moves += [*(replay["abridged"]["moves"][place] for place in step.get("earlier", [])), step["move"]]
        assert watch(replay, "p2", count)[0]["game"] == plain(
            SHELL.view(RECORD.steps[len(moves)].state, "p2")
        )
    assert moves == [plain(step.move) for step in RECORD.steps[1:]]
    assert f"all {MOVES:,} moves follow" in findings(data)
    assert "The file is abridged" in findings(data)


@pytest.mark.parametrize(
    ("game_id", "options"),
    [("dungeon-desu", {"players": 3, "turn_limit": 6}), ("maidens-quest", {"mode": "coop", "players": 2})],
)
def test_a_real_games_abridged_replay_holds_and_can_be_viewed(game_id, options):
    game = builtin_game(game_type(game_id))
    data = build_replay(game, random_record(game, options), max_steps=12)
    assert "The file is abridged" in findings(data, type(game))
    cursor = ReplayCursor(Recording(data, "match.json", Words("en")))
    for position in range(cursor.length):
        cursor.go_to(position)
    assert cursor.lines(0)
    assert "outcome" in cursor.scene.view


@pytest.mark.parametrize("forge", [lambda places: places[1:], lambda places: [999, *places[1:]]])
def test_the_moves_without_a_step_are_checked_too(forge):
    replay = json.loads(build_replay(SHELL, RECORD, max_steps=5))
    replay["steps"][1]["earlier"] = forge(replay["steps"][1]["earlier"])
    with pytest.raises(ReplayError, match=r"Step 1 .*does not hold"):
        findings(json.dumps(replay).encode())


def test_the_same_long_draft_loaded_again_and_again_takes_its_space_once():
    moves = MoveList([LoadMove("p1", " " * 8000)] * 20_000, space=50_000)
    assert (len(moves.places), len(moves.abridgement.moves), moves.abridgement.missing) == (20_000, 1, 0)


def test_if_the_moves_alone_are_too_large_the_file_opens_but_is_not_said_to_hold():
    padding = [replace(RECORD.steps[-2], move=LoadMove("p1", f"{n:1000}")) for n in range(200)]
    record = replace(RECORD, steps=[*RECORD.steps[:-1], *padding, RECORD.steps[-1]])
    data = build_replay(SHELL, record, max_bytes=100_000)
    replay = json.loads(data)
    assert len(data) <= 100_000
    assert watch(replay, "p1", None)[0]["outcome"] == plain(RECORD.outcome)
    kept = sum(1 + len(step.get("earlier", [])) for step in replay["steps"][1:])
    assert kept + replay["abridged"]["missing"] == MOVES + 200 > kept

    claimed = json.loads(build_replay(SHELL, RECORD, max_steps=5))
    claimed["abridged"]["missing"] = 7
    with pytest.raises(ReplayError, match="The next 7 were too large for a replay, so the end could not be"):
        findings(json.dumps(claimed).encode())


def test_a_file_with_too_many_moves_is_refused_before_any_is_played():
    replay = json.loads(build_replay(SHELL, RECORD, max_steps=2))
    replay["steps"][1]["earlier"] = [0] * (MAX_MOVES + 1)
    with pytest.raises(ReplayError, match="more than 1,000,000 moves"):
        read_replay(json.dumps(replay).encode())


def test_views_that_no_file_could_hold_are_an_error_and_not_an_endless_search():
    with pytest.raises(ReplayError, match="first and last views alone"):
        build_replay(SHELL, RECORD, max_bytes=100)
