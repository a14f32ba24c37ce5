"""Replays for download: built in worker processes, one at a time for each address, and kept for a while."""

import asyncio
import gzip
import weakref
from collections import OrderedDict
from collections.abc import Sequence
from typing import Final

from fusefuda import shares
from fusefuda.app.assets import Asset
from fusefuda.bots.pool import Pool
from fusefuda.bots.scheduler import BacklogFull, Scheduler
from fusefuda.engine import AnyGame, Refusal
from fusefuda.replays import ReplayError
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.room import Room
from fusefuda.rooms.storage.replay import replay_of
from fusefuda.store.interface import Entry, Store

BUILDERS: Final = 3
"""An address uses one at a time, so it takes this many addresses to make anyone else wait."""
KEPT_BYTES: Final = 32 * 2**20
_BACKLOG: Final = 1000
_BUILD_SECONDS: Final = 600


class Replays:
    def __init__(self, store: Store, kept_bytes: int = KEPT_BYTES) -> None:
        self._store = store
        self._space = kept_bytes
        self._kept: OrderedDict[str, tuple[Asset, int]] = OrderedDict()
        self._building: dict[str, asyncio.Task[Asset]] = {}
        self._own_turn: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()
        self._scheduler = Scheduler(BUILDERS, _BACKLOG)
        self._pool = Pool(BUILDERS, _BUILD_SECONDS)
        self.close = weakref.finalize(self, self._pool.close)

    def has(self, room: Room) -> bool:
        """Whether the replay can be had without another build."""
        return _key(room) in self._kept or _key(room) in self._building

    async def of(self, live: LiveRoom, address: str) -> Asset:
        """The replay of a finished match."""
        if self.has(live.room):
            return await self._shared(live)
        # Only a build that has begun is shared, so that nobody waits in another address's queue.
        try:
            async with self._own_turn.setdefault(address, asyncio.Lock()), self._scheduler.take(address):
                return await self._shared(live)
        except BacklogFull:
            raise Refusal("unavailable", "Too many replays are being built. Try again in a moment.") from None

    async def _shared(self, live: LiveRoom) -> Asset:
        key = _key(live.room)
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key][0]
        if key not in self._building:
            self._building[key] = asyncio.create_task(shares.metered(self._build(live)))
        return await asyncio.shield(self._building[key])

    async def _build(self, live: LiveRoom) -> Asset:
        room = live.room
        try:
            entries = await self._store.read_all(room.code)
            zipped = await self._pool.run(_zipped_replay, live.game, room, entries)
        except ReplayError as error:
            raise Refusal("too_large", str(error), {"variant": "replay"}) from None
        except asyncio.CancelledError:
            # Only the end of the server cancels a build, and it should not have to wait for the worker.
            self.close()
            raise
        finally:
            del self._building[_key(room)]
        asset = Asset.from_gzip(zipped, "application/json")
        self._kept[_key(room)] = asset, len(zipped)
        self._space -= len(zipped)
        while self._space < 0:
            self._space += self._kept.popitem(last=False)[1][1]
        return asset


def _key(room: Room) -> str:
    """The seed, because a code can be used again, and the names, because one may be erased."""
    return "\n".join([room.seed, *(member.name for member in room.members.values())])


def _zipped_replay(game: AnyGame, room: Room, entries: Sequence[Entry]) -> bytes:
    return gzip.compress(replay_of(LiveRoom(room, game), entries), compresslevel=6, mtime=0)
