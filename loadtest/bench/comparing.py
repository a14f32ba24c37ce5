"""Measurements that are repeated. Each round runs every subject once, in a fresh process."""

import asyncio
import random
import sys
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from time import monotonic

from loadtest.bench.load import Sample
from loadtest.bench.matches.fusefuda import REAL_KEY, SkirmishMatch
from loadtest.bench.plan import Plan
from loadtest.bench.servers import Fusefuda
from loadtest.bench.subjects import LONG_TURN, LONG_TURNS, SUBJECTS, Subject

Samples = dict[str, list[Sample]]
"""For each subject, one sample a round."""

_WARM_UP_RATE = 8000
_FLAT_OUT_RATE = 16_000
_LONG_MATCH_ROOMS = 10
_SETTLING_SECONDS = 1


async def compare(plan: Plan) -> Samples:
    runs = {name: partial(_steady, each, plan) for name, each in SUBJECTS.items()}
    return await interleaved(plan, plan.rounds, runs)


async def grouping(plan: Plan) -> Samples:
    subjects = {
        query: Subject(query, partial(Fusefuda, store=f"?{query}"), SkirmishMatch)
        for query in ("group_ms=0", "group_ms=2", "group_ms=10")
    }
    runs = {name: partial(_steady, each, plan) for name, each in subjects.items()}
    return await interleaved(plan, min(plan.rounds, 3), runs)


async def flat_out(plan: Plan) -> Samples:
    """With more offered than a server can take it never sleeps, and a move costs it the least."""
    names = ("floor", "colyseus", "fusefuda", "boardgame", "boardgame_no_undo", REAL_KEY)
    hurried = replace(plan, rate=_FLAT_OUT_RATE, seconds=plan.seconds / 3)
    return await interleaved(
        plan, min(plan.rounds, 3), {name: partial(_steady, SUBJECTS[name], hurried) for name in names}
    )


async def long_turns(plan: Plan) -> Samples:
    """Bytes do not vary from run to run, so once will do."""

    async def two_turns(subject: Subject) -> Sample:
        async with subject.loaded(plan.rooms) as load:
            return await load.play(plan.rate, 2 * LONG_TURN * plan.rooms / plan.rate)

    return await interleaved(plan, 1, {name: partial(two_turns, each) for name, each in LONG_TURNS.items()})


async def memory(plan: Plan) -> Samples:
    async def per_room(subject: Subject) -> Sample:
        async with subject.loaded(plan.rooms) as load:
            before = load.server.resident_bytes()
            await load.seat(plan.idle_rooms)
            await asyncio.sleep(_SETTLING_SECONDS)
            return {"room_kib": (load.server.resident_bytes() - before) / plan.idle_rooms / 1024}

    names = ("floor", "colyseus", "fusefuda", "boardgame_no_undo")
    return await interleaved(
        plan, min(plan.rounds, 3), {name: partial(per_room, SUBJECTS[name]) for name in names}
    )


async def growth(plan: Plan) -> Samples:
    ours = SUBJECTS["fusefuda"]

    async def long_match() -> Sample:
        """The first tenth of a match against its last."""
        tenth = _LONG_MATCH_ROOMS * plan.short_match / plan.rate
        async with ours.loaded(_LONG_MATCH_ROOMS) as load:
            await load.play(plan.rate, tenth)
            load.leave()
            await load.seat(_LONG_MATCH_ROOMS)
            first = await load.play(plan.rate, tenth)
            await load.play(plan.rate, 8 * tenth)
            return await load.play(plan.rate, tenth) | {"first_cpu_us": first["cpu_us"]}

    runs: dict[str, Callable[[], Awaitable[Sample]]] = {
        "rooms": partial(_steady, ours, plan),
        "ten times the rooms": partial(_steady, ours, plan, times_the_rooms=10),
        "long match": long_match,
    }
    return await interleaved(plan, min(plan.rounds, 3), runs)


async def _steady(subject: Subject, plan: Plan, times_the_rooms: int = 1) -> Sample:
    async with subject.loaded(plan.rooms * times_the_rooms) as load:
        await load.play(_WARM_UP_RATE, plan.warm_up_moves * subject.warm_up / _WARM_UP_RATE)
        return await load.play(plan.rate * subject.pace, plan.seconds)


async def interleaved(
    plan: Plan, rounds: int, runs: Mapping[str, Callable[[], Awaitable[Sample]]]
) -> Samples:
    samples: Samples = {name: [] for name in runs}
    for number in range(rounds):
        for name in random.Random(number).sample(list(runs), len(runs)):
            started = monotonic()
            samples[name].append(await runs[name]())
            print(f"  round {number + 1}, {name}: {monotonic() - started:.0f} s", file=sys.stderr, flush=True)
        plan.after_round({name: [*each] for name, each in samples.items()})
    return samples
