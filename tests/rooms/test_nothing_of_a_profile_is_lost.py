"""Profiles through crashes and races, and what listing their games costs."""

import asyncio
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from fusefuda.engine import Refusal
from fusefuda.profiles import add_unlocks, find, keys, pairing, visits
from fusefuda.profiles.records import Visit
from fusefuda.rooms.node import Policy
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.rooms.runtime.own_seats import matches_of
from fusefuda.store.copying import copy_between
from fusefuda.store.interface import StoreUnavailable
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.codes import new_token
from tests.rooms.in_process import Visitor, running_hub
from tests.store.conftest import (  # noqa: F401
    cluster_url,
    opened,
    other,
    redis_url,
    shared_cluster,
    shared_redis,
    sqlite_url,
    store,
    url,
)
from tests.support.example_game import SHELL
from tests.support.waiting import eventually

# ruff: noqa: F811

HOUR = 3600 * 1000


class Dying:
    """A store whose node dies after so many writes."""

    def __init__(self, store, writes):
        self._store, self._writes = store, writes

    def __getattr__(self, name):
        if name in ("put", "swap"):
            self._writes -= 1
            if self._writes < 0:
                raise StoreUnavailable
        return getattr(self._store, name)


async def cut_short(work):
    try:
        await work
    except StoreUnavailable:
        return True
    return False


async def earn(store, key, thing):
    await add_unlocks(store, key, "game", [thing])
    await visits.note_visit(store, key, thing, Visit("slow match", 1))


async def holdings(store, key):
    found = await find(store, key)
    assert found.known and set(found.record.rooms) == set(found.record.unlocks["game"])
    return set(found.record.rooms)


async def listed(hub, key):
    return [each.code for each in await matches_of(hub, await find(hub.node.store, fingerprint(key)))]


async def sit(hub, key):
    code = (await hub.create(NewRoom("shell-game", pace=1))).code
    visitor = Visitor(profile=key)
    assert await visitor.enter(hub, code) is None
    visitor.runner.release(visitor.client)
    return code


async def test_a_pairing_cut_short_at_any_write_loses_nothing_and_only_its_taker_can_finish_it(store):
    for writes in count():
        one, two = f"one-{writes}", f"two-{writes}"
        for key in (one, two):
            await earn(store, key, key)
        code = await pairing.offer(store, one)
        offer = await pairing.look_up(store, code, two)
        if not await cut_short(pairing.accept(Dying(store, writes), offer, two)):
            break
        assert one in await holdings(store, one) and two in await holdings(store, two)
        if writes:
            with pytest.raises(Refusal):
                await pairing.look_up(store, code, "a third")
        await pairing.accept(store, await pairing.look_up(store, code, two), two)
        assert await holdings(store, one) == await holdings(store, two) == {one, two}
    assert writes >= 4


async def test_a_replacement_cut_short_leaves_just_one_of_the_two_keys_working(store):
    for writes in count():
        old, new = f"old {writes}", f"new {writes}"
        await earn(store, old, "gem")
        died = await cut_short(keys.replace_keys(Dying(store, writes), old, new))
        assert (await find(store, old)).known != (await find(store, new)).known
        await keys.replace_keys(store, old, new)
        assert await holdings(store, new) == {"gem"} and (await find(store, old)).replaced
        if not died:
            break
    assert writes >= 3


async def test_a_key_replaced_after_a_join_was_cut_short_does_not_come_back(store):
    for key in "ab":
        await earn(store, key, key)
    assert await cut_short(keys.join(Dying(store, 1), "a", "b"))
    await keys.replace_keys(store, "b", "new")
    await keys.join(store, "a", "new")
    assert (await find(store, "b")).replaced
    assert await holdings(store, "a") == await holdings(store, "new") == {"a", "b"}


@pytest.mark.parametrize("seed", range(3))
async def test_joins_and_gains_made_at_once_on_two_nodes_all_end_up_in_one_profile(store, other, seed):
    random = Random(seed)
    names = [f"{random.random()}" for _ in range(8)]
    work = [earn(random.choice((store, other)), key, key) for key in names]
    work += [
        keys.join(random.choice((store, other)), key, random.choice(names[:at]))
        for at, key in enumerate(names)
        if at
    ]
    random.shuffle(work)
    await asyncio.gather(*work)
    for key in names:
        assert await holdings(store, key) == set(names)


async def test_of_many_who_try_one_code_at_once_one_gets_in(store, other):
    code = await pairing.offer(store, "owner")

    async def take(node, taker):
        with suppress(Refusal):
            await pairing.accept(node, await pairing.look_up(node, code, taker), taker)

    await asyncio.gather(*(take((store, other)[number % 2], f"taker-{number}") for number in range(8)))
    assert len((await find(store, "owner")).keys) == 2


async def test_a_code_expires_and_is_not_stored(store, monkeypatch):
    monkeypatch.setattr(pairing, "PAIRING_SECONDS", 1)
    code = await pairing.offer(store, "owner")
    assert code not in repr([item async for item in store.stored_keys()])
    await asyncio.sleep(1.1)
    with pytest.raises(Refusal) as late:
        await pairing.look_up(store, code, "taker")
    assert late.value.code == "bad_pairing_code"


def test_a_full_index_forgets_slow_matches_last():
    rooms = {"slow": Visit("slow match", 0), "done": Visit("over", 999)}
    rooms |= {str(at): Visit("live", at) for at in range(visits.MAX_ROOMS)}
    assert rooms.keys() - visits.trimmed(rooms).keys() == {"done", "0"}
    assert len(visits.trimmed({str(at): Visit("over", at) for at in range(99)})) == visits.MAX_FINISHED


async def test_no_seat_is_taken_that_could_not_be_noted(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        runner, sound = await hub.create(NewRoom("shell-game")), hub.node.store
        hub.node.store = Dying(sound, 0)
        assert await Visitor(profile=new_token()).enter(hub, runner.code) == "unavailable"
        hub.node.store = sound
        assert not runner.live.room.members


async def test_listing_holds_no_room_and_drops_only_the_notes_that_are_false(tmp_path):
    key, joining, now = new_token(), new_token(), [HOUR]
    # The lesser fingerprint stays in a join.
    key, joining = sorted((key, joining), key=fingerprint)
    async with running_hub(tmp_path / "db", [SHELL], now=lambda: now[0]) as hub:
        store, own = hub.node.store, fingerprint(key)
        mine, hers, strangers = [await sit(hub, each) for each in (key, joining, new_token())]
        for false in (strangers, "G0NE00"):
            await visits.note_visit(store, own, false, Visit("live", now[0]))
        assert await cut_short(keys.join(Dying(store, 1), own, fingerprint(joining)))
        hub.node.policy = Policy(idle_after=0)
        await eventually(lambda: not len(hub))
        now[0] += HOUR
        assert await listed(hub, key) == [mine]
        assert not len(hub)
        assert (await find(store, own)).record.rooms.keys() == {mine, hers}


async def test_a_replaced_key_shuts_its_token_out_of_a_room_that_was_never_told(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        key, code = new_token(), (await hub.create(NewRoom("shell-game"))).code
        visitor = Visitor(profile=key)
        await visitor.enter(hub, code)
        await keys.replace_keys(hub.node.store, fingerprint(key), "new")
        assert await Visitor(token=visitor.session.token).enter(hub, code) == "removed"


async def test_a_damaged_profile_keeps_nobody_from_her_seat(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        key, code = new_token(), (await hub.create(NewRoom("shell-game"))).code
        visitor = Visitor(profile=key)
        await visitor.enter(hub, code)
        await hub.node.store.put("profiles", fingerprint(key), b"\0", 60)
        assert await visitor.enter(hub, code) is None
        assert await Visitor(profile=new_token()).enter(hub, code) is None


async def test_a_backup_through_redis_keeps_joined_keys_replaced_keys_and_seats(tmp_path, redis_url):
    old, new, joined = (new_token() for _ in range(3))
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        codes = {await sit(hub, key) for key in (old, joined)}
        await keys.replace_keys(hub.node.store, fingerprint(old), fingerprint(new))
        await keys.join(hub.node.store, fingerprint(new), fingerprint(joined))
    await copy_between(f"sqlite:///{tmp_path}/db", redis_url)
    await copy_between(redis_url, f"sqlite:///{tmp_path}/back")
    async with running_hub(tmp_path / "back", [SHELL]) as hub:
        assert set(await listed(hub, new)) == set(await listed(hub, joined)) == codes
        for code in codes:
            assert await Visitor(profile=new, resume=True).enter(hub, code) is None
            assert await Visitor(profile=old, resume=True).enter(hub, code) == "key_replaced"
