"""What all the rooms of one process share."""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final
from weakref import WeakValueDictionary

import msgspec

from fusefuda import logs
from fusefuda.bots import BotPool
from fusefuda.engine import AnyGame, Refusal
from fusefuda.library import Library, LibraryError
from fusefuda.notices.outbox import Outbox
from fusefuda.notices.settings import NoticeSettings
from fusefuda.rooms.rules.ledger import EXTRAS_BUDGET
from fusefuda.rooms.rules.room import Room, Waits
from fusefuda.rooms.timeline import SteadyClock
from fusefuda.store.interface import NewerFormat, Store, StoreDamaged
from fusefuda.store.schedule import Schedule
from fusefuda_protocol.codes import new_code

DAY: Final = 24 * 3600
_PACK_LIFETIME: Final = 400 * DAY
_PACK_RENEWAL: Final = 60
_BACKSTOP_MS: Final = 15_000


@dataclass(frozen=True)
class Policy:
    """Times are in seconds."""

    bot_pause: float = 0.7
    claim_after: float = 120
    keep_rooms: float = 14 * DAY
    offer_bot_after: float = 20
    idle_after: float = 10
    max_rooms: int = 20_000
    max_lag: float = 0.05
    max_spectators: int = 1000
    extras_budget: int = EXTRAS_BUDGET
    away_after: float = Waits().away

    @cached_property
    def waits(self) -> Waits:
        """What a new room is given, and keeps."""
        return Waits(self.claim_after, self.away_after)


@dataclass
class Node:
    """The clock and the sources of codes and seeds are fields, so that a test can fix them."""

    store: Store
    library: Library
    bot_pool: BotPool
    policy: Policy = field(default_factory=Policy)
    now: Callable[[], int] = field(default_factory=SteadyClock)
    new_code: Callable[[], str] = new_code
    new_seed: Callable[[], bytes] = lambda: secrets.token_bytes(32)
    notices: NoticeSettings = field(default_factory=NoticeSettings)
    _unwatched_turns: WeakValueDictionary[str, asyncio.Lock] = field(
        default_factory=WeakValueDictionary, init=False
    )
    _packs_kept_at: dict[str, float] = field(default_factory=dict, init=False)

    @cached_property
    def alarms(self) -> Schedule:
        """When each slow or just finished room, by its code, has to be looked at next."""
        return Schedule(self.store, "alarms")

    @cached_property
    def tournament_alarms(self) -> Schedule:
        """When a tournament's tables have to be looked at next."""
        return Schedule(self.store, "tournament-alarms")

    @cached_property
    def outbox(self) -> Outbox:
        return Outbox(self.store, self.notices, lambda: self.now())

    async def set_backstop(self, code: str) -> None:
        """Call it before storing a change that makes something due, in case this node dies just after.

        The delay outlasts the write. Whichever node answers the alarm then sets the room's next one.
        """
        now = self.now()
        await self.alarms.set(code, now + _BACKSTOP_MS, now)

    def unwatched_turn(self, address: str) -> asyncio.Lock:
        """Held by a bot that thinks, at that address's cost, in a room which nobody is in."""
        return self._unwatched_turns.setdefault(address, asyncio.Lock())

    def lifetime(self, room: Room) -> float:
        """How long a room lasts after its last record."""
        if room.settings.pace and room.people:
            return (room.settings.pace + 1) * DAY + self.policy.keep_rooms
        return min(2 * DAY, self.policy.keep_rooms) if room.match is None else self.policy.keep_rooms

    async def find_pack(self, digest: str) -> AnyGame | None:
        """The game bound to that pack, be it on offer here or only in the store."""
        if game := self.library.by_hash(digest):
            return game
        stored = await self.store.get("packs", digest)
        if stored is None:
            return None
        try:
            pack = msgspec.json.decode(stored, type=dict)
            game_id = msgspec.convert(pack.get("game"), str)
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise StoreDamaged("The room's pack cannot be read.") from None
        try:
            return self.library.adopt(digest, pack)
        except LibraryError as error:
            logs.log.warning("game_missing", game=game_id, cause=str(error))
            raise Refusal("game_missing", f"This server does not have the game {game_id}.") from None
        except msgspec.ValidationError:
            # Another node may be of the version that stored it.
            raise NewerFormat from None

    async def game_for(self, digest: str) -> AnyGame:
        game = await self.find_pack(digest)
        if game is None:
            raise StoreDamaged("The room's pack is missing.")
        return game

    async def keep_pack(self, digest: str) -> None:
        """Store a pack that a room uses, or renew it, so that it outlives the room."""
        if time.monotonic() > self._packs_kept_at.get(digest, -_PACK_RENEWAL) + _PACK_RENEWAL:
            pack = msgspec.json.encode((await self.game_for(digest)).pack)
            await self.store.put("packs", digest, pack, _PACK_LIFETIME + self.policy.keep_rooms)
            self._packs_kept_at[digest] = time.monotonic()
