"""A process of a pool: pickled jobs on its input, pickled answers on its output."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, Final

from fusefuda import logs
from fusefuda.engine import AnyGame

NICENESS: Final = 10


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A game's stray print must not pass for an answer.
    logs.configure()
    questions: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    games: dict[int, AnyGame] = {}
    while True:
        answer = _answer(games, *questions.get())
        try:
            answers.write(pickle.dumps(answer))
            answers.flush()
        except OSError:
            os._exit(0)


def _answer(
    games: dict[int, AnyGame], job: Callable[..., Any], number: int, rules_and_pack: Any, arguments: Any
) -> tuple[Any, Exception | None]:
    if rules_and_pack is not None:
        rules, pack = rules_and_pack
        games[number] = rules(pack)
    try:
        return job(games[number], *arguments), None
    except Exception as error:
        # Pickling drops an exception's traceback, so log it here.
        logs.fault("job_failed", error, game=games[number].id)
        return None, error


def _listen(questions: SimpleQueue[Any]) -> None:
    """Read jobs until the pipe closes, which means that the server is gone. Then end the process at once."""
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
