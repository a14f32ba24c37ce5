"""Many matches, on all cores."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from typing import Any, get_args

import msgspec
from msgspec import Struct

from fusefuda.engine import AnyGame, Options
from fusefuda.simulation.match import MatchResult, Player, SimulationError, check_players, play_match


class _Plan(Struct, frozen=True):
    game: AnyGame
    options: Options
    players: Mapping[str, Player]
    seed: int | str
    unlocks: Sequence[str]
    picks: Mapping[str, str]

    def play(self, number: int) -> MatchResult:
        try:
            return play_match(
                self.game, self.options, self.players, self.seed, number, self.unlocks, self.picks
            )
        except SimulationError:
            raise
        except Exception as error:
            raise SimulationError(f"Match {number} of seed {self.seed} stopped with {error!r}.") from error


def simulate(
    game: AnyGame,
    options: Mapping[str, Any] | Options | None = None,
    players: Mapping[str, Player] | None = None,
    *,
    matches: int,
    seed: int | str = 0,
    jobs: int | None = None,
    unlocks: Sequence[str] = (),
    on_match: Callable[[MatchResult], object] | None = None,
) -> list[MatchResult]:
    """Play `matches` matches. The results are in order, and the same for any number of `jobs`.

    An option that may be `choose` may instead name what to choose. `players` is as for `play_match`.
    With more than one job, a script must call this under `if __name__ == "__main__"`.
    """
    chosen = options if isinstance(options, Options) else options_for(game, options or {})
    picks = {} if isinstance(options, Options) else picks_in(game, options or {})
    check_players(game, chosen, players or {})
    plan = _Plan(game, chosen, dict(players or {}), seed, tuple(unlocks), picks)
    results = []
    for result in _results(plan, matches, min(jobs or usable_cores(), matches)):
        results.append(result)
        if on_match is not None:
            on_match(result)
    return sorted(results, key=lambda result: result.number)


def picks_in(game: AnyGame, given: Mapping[str, Any]) -> dict[str, str]:
    """The options that may be `choose`, but were given an answer to the prompt of their name."""
    values = {field.encode_name: get_args(field.type) for field in msgspec.structs.fields(game.options_type)}
    return {
        name: str(value).lower()
        for name, value in given.items()
        if "choose" in values.get(name, ()) and str(value).lower() not in values[name]
    }


def options_for(game: AnyGame, given: Mapping[str, Any]) -> Options:
    """Numbers and booleans may be given as text, as they are on a command line."""
    given = {**given, **dict.fromkeys(picks_in(game, given), "choose")}
    try:
        options: Options = msgspec.convert({**given, "pack": game.pack.id}, game.options_type, strict=False)
        game.check_options(options)
    except ValueError as error:
        names = ", ".join(name for name in game.options_type.__struct_encode_fields__ if name != "pack")
        raise SimulationError(f"{str(error).rstrip('.')}. The options of {game.id} are: {names}.") from None
    return options


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _results(plan: _Plan, matches: int, jobs: int) -> Iterator[MatchResult]:
    if jobs <= 1:
        yield from map(plan.play, range(matches))
        return
    # A game may hold caches that cannot be pickled, so each process makes its own from the pack.
    parts = (type(plan.game), plan.game.pack, plan.options, plan.players, plan.seed, plan.unlocks, plan.picks)
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _take_plan, parts)
    try:
        yield from pool.map(_play, range(matches), chunksize=max(1, matches // (200 * jobs)))
    except BrokenProcessPool:
        raise SimulationError("A process of the simulation died.") from None
    finally:
        pool.shutdown(cancel_futures=True)


_plan: _Plan


def _take_plan(rules: type[AnyGame], pack: Any, *rest: Any) -> None:
    global _plan
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _plan = _Plan(rules(pack), *rest)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _play(number: int) -> MatchResult:
    return _plan.play(number)
