"""A seed and its actions reproduce the match, in this process and in any other."""

import os
import pickle
import subprocess
import sys
import zlib
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fusefuda.conformance.trial import Fault, encode
from fusefuda.engine import AnyGame, Refusal, Table
from fusefuda.engine.referee import Move, Position, Referee


class Recording(Struct):
    """`first_state`, if set, replaces the set-up's. `marks` are the set-up's, then one for each move."""

    key: bytes
    table: Table[Any]
    first_state: Any
    moves: list[Move]
    marks: list[int]


def mark(position: Position) -> int:
    return zlib.crc32(encode((position.match.state, position.match.draws, position.events, position.prompts)))


def check_here(game: AnyGame, recording: Recording) -> None:
    if (step := first_difference(type(game)(game.pack), recording)) is not None:
        raise Fault("reproduction", f"played again from its seed, the match differs at step {step}")


def check_elsewhere(game: AnyGame, recordings: Sequence[Recording]) -> None:
    """Another hash seed puts sets in another order, which shows rules that depend on it."""
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    paths = os.pathsep.join(filter(None, sys.path))
    run = subprocess.run(
        [sys.executable, "-c", f"from {__name__} import answer_parent; answer_parent()"],
        input=pickle.dumps((type(game), game.pack, recordings)),
        env={**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": paths},
        capture_output=True,
        check=False,
    )
    if run.returncode:
        raise Fault("reproduction", f"in another process: {run.stderr.decode(errors='replace').strip()}")


def answer_parent() -> None:
    rules, pack, recordings = pickle.load(sys.stdin.buffer)
    for number, recording in enumerate(recordings):
        if (step := first_difference(rules(pack), recording)) is not None:
            sys.exit(f"match {number} differs at step {step}. Do the rules go through a set?")


def first_difference(game: AnyGame, recording: Recording) -> int | None:
    referee = Referee(game, recording.key)
    position = referee.start(recording.table)
    if mark(position) != recording.marks[0]:
        return 0
    if recording.first_state is not None:
        position = referee.position(replace(position.match, state=recording.first_state))
    for step, move in enumerate(recording.moves, 1):
        try:
            position = referee.play(position, move)
        except Refusal:
            return step
        if mark(position) != recording.marks[step]:
            return step
    return None
