"""`python -m fusefuda.conformance`: a long run of the harness on installed games."""

import os
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated

import typer

from fusefuda.conformance import Coverage, Fault, check_lessons, check_mode
from fusefuda.conformance.table_hints import check_hints
from fusefuda.engine import AnyGame, Pack
from fusefuda.library import LibraryError, game_from_file, installed_games, usable_games

BATCH = 50


def soak(
    games: Annotated[list[str] | None, typer.Argument(help="Game ids. All, if none is named.")] = None,
    matches: Annotated[int, typer.Option(min=1, help="Matches for each mode.")] = 200,
    mode: Annotated[list[str] | None, typer.Option(help="Only this mode. May be repeated.")] = None,
    pack: Annotated[Path | None, typer.Option(help="Check this pack's game, with this pack.")] = None,
    seed: Annotated[str, typer.Option(help="The same seed plays the same matches.")] = "soak",
    every: Annotated[int, typer.Option(min=1, help="One step in this many gets the costly checks.")] = 40,
    jobs: Annotated[int, typer.Option(min=1, help="Processes to use.")] = os.cpu_count() or 1,
) -> None:
    """Play seeded random matches of every mode, and check each against the engine's contract."""
    chosen, failed = [], False
    for game_id in [""] if pack else games or installed_games():
        try:
            chosen.append(game_from_file(pack) if pack else usable_games(game_id)[0])
        except LibraryError as error:
            failed = True
            typer.echo(str(error), err=True)
    if not chosen:
        raise typer.Exit(1)
    runs = [(game, name) for game in chosen for name in game.modes if not mode or name in mode]
    if not runs:
        raise SystemExit(
            f"There is no such mode. The modes are: {', '.join(m for g in chosen for m in g.modes)}."
        )
    sizes = [min(BATCH, matches - done) for done in range(0, matches, BATCH)]
    covered: dict[str, list[Coverage]] = {game.id: [] for game in chosen}
    with ProcessPoolExecutor(jobs) as pool:
        started = [
            [
                pool.submit(_batch, type(game), game.pack, name, size, f"{seed}-{n}", every)
                for n, size in enumerate(sizes)
            ]
            for game, name in runs
        ]
        for (game, name), batches in zip(runs, started, strict=True):
            results = [batch.result() for batch in batches]
            faults = [result for result in results if isinstance(result, str)]
            passed = [result for result in results if isinstance(result, Coverage)]
            covered[game.id] += passed
            failed = failed or bool(faults)
            verdict = f"FAILED\n{faults[0]}" if faults else _summary(passed)
            print(f"{game.id}, {name}: {verdict}", flush=True)
    # Only a whole run of every mode can show that a hint names nothing.
    for game in chosen if not (mode or failed) else ():
        try:
            check_hints(game, covered[game.id])
        except Fault as fault:
            failed = True
            print(f"{game.id}, table hints: FAILED\n{fault.detail}")
    for game in chosen if not mode else ():
        try:
            if played := check_lessons(game):
                print(f"{game.id}, lessons: no fault in {', '.join(played)}")
        except Fault as fault:
            failed = True
            print(f"{game.id}, lessons: FAILED\n{fault.detail}")
    raise typer.Exit(1 if failed else 0)


def _batch(
    rules: type[AnyGame], pack: Pack, mode: str, matches: int, seed: str, every: int
) -> Coverage | str:
    try:
        return check_mode(rules(pack), mode, matches=matches, seed=seed, every=every)
    except Fault:
        return traceback.format_exc()


def _summary(batches: list[Coverage]) -> str:
    matches = sum(batch.matches for batch in batches)
    actions = sum(batch.actions for batch in batches)
    probes = sum(batch.checks["probe"] for batch in batches)
    return f"no fault in {matches:,} matches, {actions:,} actions, {probes:,} with every check"


if __name__ == "__main__":
    typer.run(soak)
