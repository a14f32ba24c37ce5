"""A process that thinks for bots: pickled questions on its input, pickled answers on its output."""

import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import Any, Final

from fusefuda.bots.levels import decide_or_excuse
from fusefuda.engine import AnyGame, Dice

NICENESS: Final = 10


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A game's stray print must not pass for an answer.
    questions: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    games: dict[int, AnyGame] = {}
    while True:
        number, rules_and_pack, sight, level, seed = questions.get()
        if rules_and_pack is not None:
            rules, pack = rules_and_pack
            games[number] = rules(pack)
        answer = decide_or_excuse(games[number], sight, level, Dice.seeded(seed.hex()))
        try:
            answers.write(pickle.dumps(answer))
            answers.flush()
        except OSError:
            os._exit(0)


def _listen(questions: SimpleQueue[Any]) -> None:
    """The pipe closes however the server dies, and this thread then ends the process, in mid-thought too."""
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
