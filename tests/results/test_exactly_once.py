"""A result counts once, wherever its node dies."""

import asyncio
import itertools
import time

import pytest

from fusefuda.profiles import find
from fusefuda.results import counting, leaderboards
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.rooms.runtime import alarms
from fusefuda.store import StoreUnavailable
from fusefuda_protocol.messages import Resign
from tests.results.club import beat, counted, keys, results, seated, until_counted
from tests.rooms.in_process import running_hub
from tests.support.example_game import SHELL
from tests.support.player import PATIENCE
from tests.support.redis_server import RedisServer


@pytest.fixture(params=["sqlite", "redis"])
def address(request, tmp_path):
    if request.param == "sqlite":
        yield tmp_path / "rooms.db"
    else:
        with RedisServer() as redis:
            yield redis.url


def dying(store, writes):
    """Lets that many writes through, and never answers the last. The event is set at the death."""
    dead, left = asyncio.Event(), itertools.count(writes - 1, -1)

    def mortal(write):
        async def call(*args):
            if (remaining := next(left)) < 0:
                raise StoreUnavailable("dead")
            answer = await write(*args)
            if remaining == 0:
                dead.set()
                raise StoreUnavailable("dead")
            return answer

        return call

    for name in ("put", "swap", "append"):
        setattr(store, name, mortal(getattr(store, name)))
    return dead


def a_minute_on():
    return int(time.time() * 1000) + 60_000


@pytest.mark.parametrize("tables", [1, 2])
async def test_a_node_may_die_after_any_write_though_nobody_opens_the_room_again(
    address, tables, monkeypatch
):
    """With two tables, two of one player's matches end at once."""
    monkeypatch.setattr(alarms, "_PATIENCE_SECONDS", PATIENCE)
    endings = set()
    for writes in itertools.count(1):
        ann, *rivals = keys(1 + tables)
        async with running_hub(address, [SHELL]) as hub:
            store = hub.node.store
            await leaderboards.choose(store, await find(store, fingerprint(ann)), SHELL.id, f"Ann {writes}")
            losers = [(await seated(hub, [ann, rival]))[1] for rival in rivals]
            for loser in losers:
                await counted(hub, loser)
            dead = dying(store, writes)
            await asyncio.gather(*(loser.say(Resign()) for loser in losers))
            done = asyncio.gather(*(counted(hub, loser) for loser in losers))
            death = asyncio.ensure_future(dead.wait())
            await asyncio.wait([done, death], return_when=asyncio.FIRST_COMPLETED)
            death.cancel()
        await done

        async with running_hub(address, [SHELL], now=a_minute_on) as hub:
            store, codes = hub.node.store, [loser.runner.code for loser in losers]
            over = [(await hub.peek(code)).room.phase == "over" for code in codes]
            endings.add(sum(over))
            await until_counted(hub, ann, sum(over))
            async with asyncio.timeout(30):
                while await store.items("alarms", 1):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
            own = await results(hub, ann)
            assert sorted(each.code for each in own.matches) == sorted(itertools.compress(codes, over))
            for rival, code, ended in zip(rivals, codes, over, strict=True):
                theirs, shown = await results(hub, rival), (await hub.peek(code)).room.ratings
                assert [game.rated_matches for game in theirs.games] == [1] * ended
                assert [game.rating for game in theirs.games] == ([shown["p2"].rating] if ended else [])
            if any(over):
                [game] = own.games
                assert game.rated_matches == game.sides[0].wins == sum(over)
                assert game.rating == pytest.approx(1500 + sum(each.change for each in own.matches), abs=1)
                rows = (await leaderboards.leaderboard(store, SHELL.id)).rows
                assert [row.rating for row in rows if row.name == f"Ann {writes}"] == [game.rating]
        if not dead.is_set():
            break
    assert writes > 8 * tables
    assert endings >= {0, tables}


async def test_two_nodes_that_hold_the_room_and_a_third_that_opens_it_later_count_it_once(address):
    ann, ben = keys(2)
    async with running_hub(address, [SHELL]) as one, running_hub(address, [SHELL]) as other:
        winner, loser = await seated(one, [ann, ben])
        copy = await other.open(winner.runner.code)
        await loser.say(Resign())
        await copy.refresh()
        await asyncio.gather(counted(one, winner), counted(other, winner))
        before = await results(one, ann)
    async with running_hub(address, [SHELL]) as hub:
        await counted(hub, winner)
        assert await results(hub, ann) == before
    assert (len(before.matches), before.games[0].rating) == (1, 1605)


async def test_a_node_that_stalled_adds_nothing_to_a_career_that_has_dropped_the_id(tmp_path, monkeypatch):
    monkeypatch.setattr("fusefuda.results.careers._IDS_KEPT", 1)
    calls, add = [], counting._add
    monkeypatch.setattr(counting, "_add", lambda *args: (calls.append(args), add(*args))[1])
    ann, ben = keys(2)
    async with running_hub(tmp_path / "rooms.db", [SHELL]) as hub:
        await beat(hub, ann, ben)
        await beat(hub, ann, ben)
        await add(*calls[0])
        assert len((await results(hub, ann)).matches) == 2
