"""A Redis Cluster's shards. redis-py finds who has which slot; each primary gets a batching connection."""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.crc import key_slot
from redis.exceptions import AskError, MovedError, NoScriptError, RedisClusterException, TryAgainError

from fusefuda.store.interface import StoreError, StoreUnavailable
from fusefuda.store.redis import layout
from fusefuda.store.redis.address import FAILURES, TIMEOUT, Address, ClusterAddress, Place
from fusefuda.store.redis.batching import Argument, BatchingConnection, Request, key_of
from fusefuda.store.redis.shards import SLOTS_MOVING
from fusefuda.tasks import supervise

T = TypeVar("T")

LOOK_INTERVAL = 0.25
"""While a shard fails or keeps a batch waiting, the slots are read again this often."""
LOOK_TIMEOUT = 1.0
RETRY_PAUSE = 0.02
FENCE_TRIES = 2000


class Cluster:
    def __init__(self, address: ClusterAddress, gap: float) -> None:
        self._address = address
        self._gap = gap
        self._owners: dict[int, Place] = {}
        self._primaries: set[Place] = set()
        self._known: set[Place] = set()
        self._shards: dict[Place, _Shard] = {}
        self._in_doubt = False
        self._looked = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None

    @property
    def connections_made(self) -> int:
        return sum(shard.connections_made for shard in self._shards.values())

    async def open(self) -> None:
        try:
            await self._look(patience=TIMEOUT)
        except StoreUnavailable as error:
            if "cluster mode is not enabled" in str(error).lower():
                raise StoreError(
                    f"Redis at {self._address} is not a cluster. Begin its URL with redis:// or rediss://."
                ) from None
            raise
        self._require_all_slots(StoreError)
        self._watcher = supervise("store_slots", self._watch)

    async def close(self) -> None:
        if self._watcher:
            self._watcher.cancel()
            await asyncio.wait([self._watcher])
        await asyncio.gather(*[shard.close() for shard in self._shards.values()])

    def ask(self, read: Callable[[Any], T], *command: Argument) -> "asyncio.Future[T]":
        return self._shard(self._owner(key_of(command))).ask(read, *command)

    async def primaries(self) -> list[BatchingConnection]:
        return [self._shard(place) for place in sorted(self._primaries)]

    async def arrangement(self) -> list[str]:
        await self._look(patience=TIMEOUT)
        self._require_all_slots(StoreUnavailable)
        views = [await primary.ask(bytes.decode, "CLUSTER", "NODES") for primary in await self.primaries()]
        # A row holds a node's id, six other facts, its link's state, and then its slots.
        own = [row.split() for view in views for row in view.splitlines() if "myself" in row]
        slots = [" ".join([row[0], *row[8:]]) for row in own]
        if any("[" in each for each in slots):
            raise StoreUnavailable(SLOTS_MOVING)
        return slots

    def address_of(self, channel: str) -> Address:
        return _Following(self, self._address, lambda: self._owner(channel))

    def doubt(self) -> None:
        """Have the slots read again soon."""
        self._in_doubt = True

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait for a reading of the slots after which `condition` holds."""
        await self._looked.wait()
        while not condition():
            await self._looked.wait()

    async def until_demoted(self, place: Place) -> None:
        # A new primary is sent commands while it imports its first slot, before it is listed.
        if place not in self._primaries:
            await self.until(lambda: place in self._primaries)
        await self.until(lambda: place not in self._primaries)

    def redirect(self, request: Request, error: Exception, refused_at: Place) -> bool:
        """Send a command again if the error means that it was not run and may be run soon."""
        if not isinstance(error, AskError | TryAgainError | NoScriptError):
            return False
        now = time.monotonic()
        again = request.give_up_at is not None
        request.give_up_at = request.give_up_at or now + TIMEOUT
        if now > request.give_up_at:
            return False
        asking = False
        if isinstance(error, AskError):
            place = (error.host or refused_at[0], error.port)
            asking = not isinstance(error, MovedError)
            if not asking:
                self._owners[error.slot_id] = place
                self.doubt()
        else:
            # A room's keys are on both sides of a slot that is moving, or the scripts are being loaded.
            place = self._owner(key_of(request.command))
        request.asking = asking
        pause = RETRY_PAUSE if again and not asking else 0
        asyncio.get_running_loop().call_later(pause, self._shard(place).queue, request)
        return True

    def fence_on(self, place: Place) -> str | None:
        """A key in one of this primary's slots. It differs each time, as any one slot may be moving."""
        start = random.randrange(SLOTS)
        keys = map(layout.fence_key, range(start, start + FENCE_TRIES))
        return next((key for key in keys if self._owner(key) == place), None)

    def _owner(self, key: Argument) -> Place:
        slot = key_slot(key if isinstance(key, bytes) else str(key).encode())
        # Any node will say what has become of a slot that has no owner.
        return self._owners.get(slot) or min(self._primaries or self._address.seeds)

    def _shard(self, place: Place) -> "_Shard":
        if place not in self._shards:
            self._shards[place] = _Shard(self, place, self._address.node(*place), self._gap)
        return self._shards[place]

    def _require_all_slots(self, error: type[Exception]) -> None:
        if missing := [slot for slot in range(SLOTS) if slot not in self._owners]:
            raise error(
                f"The Redis Cluster at {self._address} has no primary for {len(missing)} of its {SLOTS} "
                f"slots, first of all slot {missing[0]}. Run redis-cli --cluster check."
            )

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(LOOK_INTERVAL)
            if self._in_doubt or any(shard.waited > 2 * LOOK_INTERVAL for shard in self._shards.values()):
                self._in_doubt = False
                try:
                    await self._look(patience=LOOK_TIMEOUT)
                except StoreUnavailable:
                    self.doubt()

    async def _look(self, patience: float) -> None:
        """Read the slots. The seeds are asked too, since every other address may have changed."""
        places = self._known | set(self._address.seeds)
        silent = {place for place, shard in self._shards.items() if shard.waited > LOOK_INTERVAL}
        client = RedisCluster(
            startup_nodes=[ClusterNode(*place) for place in places - silent or places],
            require_full_coverage=False,
            socket_timeout=patience,
            socket_connect_timeout=patience,
            retry=Retry(NoBackoff(), 0),
            protocol=2,
            **self._address.client_options(),
        )
        nodes = client.nodes_manager
        try:
            await nodes.initialize()
            places_of = {name: (node.host, int(node.port)) for name, node in nodes.nodes_cache.items()}
            self._owners = {slot: places_of[owner.name] for slot, (owner, *_) in nodes.slots_cache.items()}
        except (RedisClusterException, *FAILURES) as error:
            raise StoreUnavailable(self._address.explain(error)) from None
        except IndexError:
            # redis-py finds no node to make its default in a cluster that has no slots at all.
            places_of, self._owners = {}, {}
        finally:
            with suppress(*FAILURES):
                await nodes.aclose()
                await nodes.aclose("startup_nodes")
        self._known = set(places_of.values())
        self._primaries = set(self._owners.values())
        looked, self._looked = self._looked, asyncio.Event()
        looked.set()


class _Shard(BatchingConnection):
    def __init__(self, cluster: Cluster, place: Place, address: Address, gap: float) -> None:
        super().__init__(address, gap)
        self._cluster = cluster
        self._place = place

    def _refused(self, request: Request, error: Exception) -> None:
        if not self._cluster.redirect(request, error, self._place):
            super()._refused(request, error)

    def _fail(self, request: Request, error: Exception) -> None:
        self._cluster.doubt()
        super()._fail(request, error)

    def _fence_key(self) -> str | None:
        return self._cluster.fence_on(self._place)

    async def _until_replaced(self, primary: Address) -> None:
        await self._cluster.until_demoted(self._place)


class _Following(Address):
    """Whichever primary `owner` names."""

    def __init__(self, cluster: Cluster, address: ClusterAddress, owner: Callable[[], Place]) -> None:
        super().__init__(address.node(*address.seeds[0])._options)
        self._cluster = cluster
        self._address = address
        self._owner = owner
        self._place: Place | None = None

    async def resolved(self) -> Address:
        if self._place:
            self._cluster.doubt()  # The last subscription has ended.
        self._place = self._owner()
        return self._address.node(*self._place)

    async def until_replaced(self, primary: Address) -> None:
        await self._cluster.until(lambda: self._owner() != self._place)
