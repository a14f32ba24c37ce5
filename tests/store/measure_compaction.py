"""`make compaction`: Redis's memory for the rooms of real matches, before and after they are compacted."""

import asyncio
import time
from random import Random

from msgspec.structs import replace
from redis import Redis

from fusefuda.store import store_at
from tests.support.player import new_room, seat_all
from tests.support.redis_server import RedisServer
from tests.support.server import Server

MATCHES = [
    ("maidens-quest", {"players": 1}, 10),
    ("maidens-quest", {"players": 1}, None),
    ("maidens-quest", {"mode": "coop", "players": 2}, None),
    ("dungeon-desu", {"players": 3}, 10),
    ("dungeon-desu", {"players": 3, "turn_limit": 6}, None),
    ("dungeon-desu", {"players": 5}, None),
]


def memory_of(url, code):
    with Redis.from_url(url) as client:
        return sum(client.memory_usage(key, samples=0) for key in client.keys(f"*{{{code}}}*"))


async def play(url, game, options, moves=None):
    """The code of a room whose players moved at random, to the end or for about so many moves, and left."""
    code = new_room(url, game, options)
    players = await seat_all(url, code, options["players"])
    start = len(players[0].messages)

    def stop():
        return moves is not None and len(players[0].messages) - start >= moves

    playing = [asyncio.create_task(player.play(stop=stop)) for player in players]
    await asyncio.wait(playing, return_when=asyncio.FIRST_COMPLETED if moves else asyncio.ALL_COMPLETED)
    for task, player in zip(playing, players, strict=True):
        task.cancel()
        await player.leave()
    return code


def as_on_a_busy_node(journal):
    """There, up to 20,000 records of other rooms are numbered between two of this room's."""
    random, count, entries = Random(0), 2**30, []
    for entry in journal.entries:
        count += random.randint(1, 20_000)
        entries.append(replace(entry, op=entry.op[:8] + count.to_bytes(6, "big")))
    return entries


async def main():
    with RedisServer() as redis:
        with Server(store=redis.url) as server:
            codes = [await play(server.url, *match) for match in MATCHES]
        store = store_at(redis.url)
        await store.open()
        journals = {journal.code: journal async for journal in store.journals()}
        for (game, options, moves), code in zip(MATCHES, codes, strict=True):
            before, entries = memory_of(redis.url, code), as_on_a_busy_node(journals[code])
            assert await store.rewrite(code, journals[code].entries[-1].op, entries)
            started = time.process_time()
            assert await store.compact(code)
            spent, after = time.process_time() - started, memory_of(redis.url, code)
            assert await store.read_all(code) == entries
            print(
                f"{game} {options} {'left early' if moves else 'finished'}: {len(entries)} records, "
                f"{before} -> {after} bytes, {after / before:.0%}, {spent * 1000:.0f} ms of CPU"
            )
        await store.close()


if __name__ == "__main__":
    asyncio.run(main())
