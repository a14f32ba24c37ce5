"""People with profiles, who play on a node in the test's own process."""

import asyncio

from fusefuda.profiles import find
from fusefuda.results import careers
from fusefuda.rooms.rules.room import fingerprint
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import Resign
from tests.rooms.in_process import Visitor, answer

RATED = NewRoom("shell-game", rated=True)


def keys(count):
    return [new_token() for _ in range(count)]


async def seated(hub, profiles, room=RATED, ready=True, ratings=True):
    code = (await hub.create(room)).code
    players = [Visitor(f"Guest {at}", profile=key, ratings=ratings) for at, key in enumerate(profiles)]
    for player in players:
        assert await player.enter(hub, code) is None
    for player in players if ready else ():
        assert await answer(player, kind="ready") is None
    return players


async def counted(hub, player):
    await (await hub._tasks_of(player.runner.code)).finished()


async def beat(hub, winner, loser, room=RATED):
    players = await seated(hub, [winner, loser], room)
    assert await players[1].say(Resign()) is None
    await counted(hub, players[0])
    return players


async def results(hub, key):
    store = hub.node.store
    return careers.summary(await careers.careers_of(store, await find(store, fingerprint(key))), {})


async def until_counted(hub, key, matches):
    async with asyncio.timeout(30):
        while len((await results(hub, key)).matches) < matches:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
