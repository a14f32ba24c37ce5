"""`make pairing`: how long each round of the largest Swiss event takes to pair."""

import sys
from random import Random
from time import perf_counter

import typer

from fusefuda.tournaments.rules.pairing import pair
from fusefuda_protocol.tournaments import MAX_PLAYERS
from tests.support.tournaments import entered, played

MOST_SECONDS = 2


def main(players: int = MAX_PLAYERS, rounds: int = 11, seed: int = 0) -> None:
    """The first round includes importing the matching library."""
    tournament, random, slowest = entered(players), Random(seed), 0.0
    for number in range(1, rounds + 1):
        started = perf_counter()
        pairing = pair(tournament)
        seconds = perf_counter() - started
        slowest = max(slowest, seconds)
        tournament = played(tournament, random, pairing)
        print(f"round {number}: {len(pairing.pairs)} tables in {seconds:.2f} s")
    meetings = [frozenset((each.first, each.second)) for each in tournament.tables()]
    print(
        f"slowest: {slowest:.2f} s (target {MOST_SECONDS} s); repeats: {len(meetings) - len(set(meetings))}"
    )
    sys.exit(slowest >= MOST_SECONDS)


if __name__ == "__main__":
    typer.run(main)
