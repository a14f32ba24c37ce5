"""Erases one person's results."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from fusefuda.profiles.records import MAX_RACES, find, ids_of, racing
from fusefuda.results import careers, leaderboards
from fusefuda.results.careers import Share
from fusefuda.store.interface import Store, StoreDamaged


async def forget_results(store: Store, profile: str) -> None:
    """Her history, ratings and listings go, and so does her name in the histories of the others.

    Call it while the profile still exists. It reads every key, since the others may remember a match
    that her own history has dropped.
    """
    found = await find(store, profile)
    ids = await ids_of(store, found)
    known_as = {*ids, *found.aliases}
    boards, mentions = set(), []
    async for each in store.stored_keys(lambda _: None):
        if each.namespace.startswith(leaderboards.PREFIX):
            boards.add(each.namespace)
        elif each.namespace == careers.NAMESPACE and any(one.encode() in each.value for one in known_as):
            mentions.append(each.key)
    for owner in mentions:
        with suppress(StoreDamaged):
            await _drop_names(store, owner, known_as)
    for namespace in (*boards, careers.NAMESPACE):
        for owner in ids:
            await store.put(namespace, owner, None, 0)


async def _drop_names(store: Store, owner: str, ids: Collection[str]) -> None:
    for _ in range(MAX_RACES):
        career, stored = await careers.read(store, owner)
        shares = tuple(_without(share, ids) for share in career.shares)
        if stored is None or await careers.write(store, owner, stored, replace(career, shares=shares)):
            return
    raise racing()


def _without(share: Share, ids: Collection[str]) -> Share:
    kept = [pair for pair in zip(share.others, share.match.others, strict=True) if pair[0] not in ids]
    return Share(replace(share.match, others=[name for _, name in kept]), tuple(one for one, _ in kept))
