import asyncio
from random import Random

import psutil
import pytest

from tests.support.hostile import hostile_frame
from tests.support.player import Player, new_room, seat_all
from tests.support.server import Server

FRAMES = 100_000
BATCH = 500


async def assail(server, seed, frames):
    """From a seat in a match, a seat in a lobby and the gallery. Returns the error codes that came."""
    random = Random(seed)
    # Not the host, who would sooner or later put the spectator out, as is her right.
    _, playing = await seat_all(server.url, code := new_room(server.url))
    waiting = await Player().join(server.url, new_room(server.url, "dungeon-desu"))
    watching = await Player("Wes", "spectator").join(server.url, code)
    attackers = (playing, waiting, watching)
    codes = set()
    for batch in range(frames // BATCH):
        attacker = attackers[batch % 3]
        for _ in range(BATCH):
            await attacker.socket.send(hostile_frame(random))
        await attacker.sync()
        codes |= {error.code for error in attacker.errors}
        attacker.messages.clear()
        attacker.frames.clear()
    return codes


@pytest.mark.timeout(900)
async def test_a_hundred_thousand_hostile_frames_harm_nothing_while_an_honest_match_plays_on():
    with Server() as server:
        await assail(server, 0, FRAMES // 10)
        warmed_up = psutil.Process(server.pid).memory_info().rss
        honest = await seat_all(server.url, new_room(server.url, options={"rounds": 99}))
        codes, *outcomes = await asyncio.gather(assail(server, 1, FRAMES), *(each.play() for each in honest))
        grown = psutil.Process(server.pid).memory_info().rss - warmed_up
        assert outcomes[0] == outcomes[1]
        assert [error for each in honest for error in each.errors] == []
        assert "bad_message" in codes
        assert "server_error" not in codes
        assert '"level": "error"' not in server.log
        assert grown < 40 * FRAMES, "less than the smallest Python object for each frame"
