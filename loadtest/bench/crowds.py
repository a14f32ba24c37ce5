"""Measurements of one process under a crowd: many matches, many spectators, and too many rooms."""

import asyncio
import contextlib
from collections.abc import Sequence
from functools import partial
from typing import Final

import psutil

from loadtest.bench.comparing import Samples
from loadtest.bench.load import Load, Sample
from loadtest.bench.matches.fusefuda import REAL_KEY, RealGameMatch, SkirmishMatch
from loadtest.bench.plan import Plan
from loadtest.bench.servers import CountingFusefuda, Fusefuda, FusefudaOnRedis
from loadtest.bench.subjects import SUBJECTS, Subject
from loadtest.bench.wire import Refused

_SPARE_MEMORY: Final = 1 << 30
_ROOM_MEMORY: Final = 300_000
_PING_AFTER_QUIET: Final = 10
_WATCHED_MOVES_A_SECOND: Final = 25
_RUSHED_ACTIONS_A_SECOND: Final = 2
_ARRIVALS_A_SECOND: Final = 20


async def crowd(plan: Plan) -> Samples:
    return await _stepped_up(SUBJECTS[REAL_KEY], plan, plan.crowd_steps)


async def crowd_on_redis(plan: Plan) -> Samples:
    return await _stepped_up(Subject("", FusefudaOnRedis, RealGameMatch), plan, plan.crowd_steps[-1:])


async def _stepped_up(subject: Subject, plan: Plan, sizes: Sequence[int]) -> Samples:
    """Stops early if the machine would run short of memory."""
    steps = []
    async with subject.loaded(0) as load:
        server, empty = load.server, load.server.resident_bytes()
        for matches in sizes:
            if psutil.virtual_memory().available < _SPARE_MEMORY + matches * _ROOM_MEMORY:
                break
            more = matches - len(load.matches)
            await load.seat(more)
            await load.play(plan.rate, more * plan.crowd_head_start / plan.rate)
            share, stored = matches / sizes[-1], server.stored_bytes()
            pinging = asyncio.create_task(_ping_the_quiet(load))
            try:
                sample = await load.play(plan.crowd_rate * share, plan.crowd_seconds * max(share, 0.25))
            finally:
                pinging.cancel()
            resident = server.resident_bytes()
            steps.append(
                sample
                | {
                    "matches": matches,
                    "resident_mb": resident / 1e6,
                    "room_kib": (resident - empty) / matches / 1024,
                    "stored_bytes": (server.stored_bytes() - stored) / sample["moves"],
                    "collection_ms": max(server.collections(), default=0) * 1e3,
                }
            )
    return {"steps": steps}


async def _ping_the_quiet(load: Load) -> None:
    """Looks at every match about once a second, a few at a time."""
    matches = [match for match in load.matches if isinstance(match, RealGameMatch)]
    for match in matches:
        match.stagger_pings(_PING_AFTER_QUIET)
    while True:
        for part in range(200):
            await asyncio.sleep(0.005)
            for match in matches[part::200]:
                match.ping_if_quiet(_PING_AFTER_QUIET)


async def spectators(plan: Plan) -> Samples:
    samples = []
    async with Subject("", CountingFusefuda, SkirmishMatch).loaded(1) as load:
        (match,), server = load.matches, load.server
        assert isinstance(match, SkirmishMatch) and isinstance(server, CountingFusefuda)
        for watching in (1, plan.spectators):
            while len(match.sockets) < 2 + watching:
                await match.add_spectator()
            before = server.counts()
            sample = await load.play(_WATCHED_MOVES_A_SECOND, plan.seconds)
            counted = {name: (now - before[name]) / sample["moves"] for name, now in server.counts().items()}
            samples.append(sample | counted | {"spectators": watching})
    return {"steps": samples}


async def overload(plan: Plan) -> Samples:
    """Rooms of very quick players keep arriving, under several limits on lag."""
    limits = {"the default": None, "--max-lag 0.1": 0.1, "--max-lag 0": 0}
    return {name: [await _rushed(plan, limit)] for name, limit in limits.items()}


async def _rushed(plan: Plan, max_lag: float | None) -> Sample:
    async with Subject("", partial(Fusefuda, max_lag=max_lag), RealGameMatch).loaded(
        plan.overload_rooms
    ) as load:
        refused = 0

        async def arrive(after: float) -> None:
            nonlocal refused
            await asyncio.sleep(after)
            try:
                await load.seat_one()
            except Refused as refusal:
                if "unavailable" not in str(refusal):
                    raise
                refused += 1

        count = plan.overload_seconds * _ARRIVALS_A_SECOND
        arrivals = asyncio.gather(*(arrive(number / _ARRIVALS_A_SECOND) for number in range(count)))
        try:
            await load.rush(_RUSHED_ACTIONS_A_SECOND, plan.overload_seconds * 5 / 6)
            sample = await load.rush(_RUSHED_ACTIONS_A_SECOND, plan.overload_seconds / 6)
        finally:
            arrivals.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await arrivals
        return sample | {"matches": len(load.matches), "refused": refused}
