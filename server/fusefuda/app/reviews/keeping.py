"""Each match's review is worked out once, by whichever node is asked first, and then kept in the store.

The node that works holds the match's key for a few seconds at a time. If it dies the key lapses, and the
next request starts again.
"""

import asyncio
import hashlib
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Final, TypeVar

import msgspec
from msgspec import Struct

from fusefuda import logs, shares
from fusefuda.bots import Priority
from fusefuda.bots.scheduler import BacklogFull
from fusefuda.engine import AnyGame, Refusal, replace
from fusefuda.replays import ReplayError, read_replay
from fusefuda.review import NotReviewable, Progress, begin_review, can_review, continue_review
from fusefuda.review.opening import MAX_REVIEWED_STEPS
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.room import Room
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.rooms.storage import records
from fusefuda.rooms.storage.replay import replay_of
from fusefuda.store.interface import Entry, StoreUnavailable
from fusefuda_protocol.bodies import ReviewAnswer
from fusefuda_protocol.review import Review

T = TypeVar("T")

NAMESPACE: Final = "reviews"
CLAIM_SECONDS: Final = 10.0
MOST_AT_ONCE: Final = 8
_RENEWALS_A_CLAIM: Final = 20
_FAILURE_SECONDS: Final = 60
"""A failure is soon forgotten, because an upgrade or a quieter moment may mend it."""


class _Kept(Struct, frozen=True, omit_defaults=True):
    claim: str = ""
    progress: float = 0
    review: Review | None = None
    failure: tuple[str, str] | None = None
    """The reason, and its message."""


class Reviews:
    def __init__(self, hub: Hub, claim_seconds: float = CLAIM_SECONDS) -> None:
        self._hub = hub
        self._claim_seconds = claim_seconds
        self._jobs: dict[str, _Job] = {}
        """By the address that asked, which has one at a time."""

    async def ask(self, live: LiveRoom, address: str, pay: Callable[[], None]) -> ReviewAnswer:
        """How far the finished match's review is. `pay` is called before work starts, and may refuse."""
        if not can_review(type(live.game)):
            raise _not_reviewable("no_bots", "This game has no bots that could judge a match.")
        # By the seed, because a room's code can be used again.
        key = hashlib.sha256(f"{live.room.code} {live.room.seed}".encode()).hexdigest()
        stored = await self._hub.node.store.get(NAMESPACE, key)
        if kept := _read(stored):
            if kept.failure:
                raise _not_reviewable(*kept.failure)
            names = {seat: live.room.members[seat].name for seat in live.room.seats}
            review = kept.review and replace(kept.review, names=names)
            return ReviewAnswer("done" if review else "working", kept.progress, review)
        if address in self._jobs or len(self._jobs) >= MOST_AT_ONCE or self._hub.draining:
            return ReviewAnswer("waiting", 0)
        pay()
        job = self._jobs[address] = _Job(self._hub, live, address, key, stored, self._claim_seconds)
        job.task.add_done_callback(lambda _: self._jobs.pop(address))
        return ReviewAnswer("working", 0)


class _Job:
    def __init__(
        self, hub: Hub, live: LiveRoom, address: str, key: str, stored: bytes | None, claim_seconds: float
    ) -> None:
        self._hub, self._node, self._live, self._address = hub, hub.node, live, address
        self._key, self._stored, self._claim_seconds = key, stored, claim_seconds
        self._claim = secrets.token_hex(8)
        self._progress = 0.0
        self.task = asyncio.create_task(shares.metered(self._run()))

    async def _run(self) -> None:
        with suppress(StoreUnavailable, BacklogFull):
            if not await self._renew():
                return
            work = asyncio.create_task(shares.metered(self._result()))
            try:
                while not (await asyncio.wait([work], timeout=self._claim_seconds / _RENEWALS_A_CLAIM))[0]:
                    if not await self._renew():
                        return
            finally:
                work.cancel()
            result = work.result()
            lifetime = self._node.lifetime(self._live.room) if result and result.review else _FAILURE_SECONDS
            await self._swap(result, lifetime)

    async def _renew(self) -> bool:
        return await self._swap(_Kept(self._claim, self._progress), self._claim_seconds)

    async def _swap(self, kept: _Kept | None, lifetime: float) -> bool:
        """False if another node has the review now."""
        old, self._stored = self._stored, msgspec.json.encode(kept) if kept else None
        return await self._node.store.swap(NAMESPACE, self._key, old, self._stored, lifetime)

    async def _result(self) -> _Kept | None:
        """None leaves the review to another node."""
        room = self._live.room
        try:
            progress = await self._in_worker(_begin, room, await self._node.store.read_all(room.code))
            if isinstance(progress, NotReviewable):
                return _Kept(failure=(progress.reason, progress.message))
            while progress.review is None:
                self._progress = round(progress.share_done, 2)
                progress = await self._in_worker(continue_review, progress)
            # A review may outlast its room, and a name in it could then not be traced and erased.
            return _Kept(progress=1, review=replace(progress.review, names={}))
        except (StoreUnavailable, BacklogFull):
            raise
        except Exception as error:
            if self._hub.draining:
                return None
            logs.fault("review_failed", error, room=room.code)
            return _Kept(failure=("failed", "The review could not be worked out. Try again in a minute."))

    async def _in_worker(self, job: Callable[..., T], *arguments: Any) -> T:
        if share := shares.current.get():
            await share.turn()
        return await self._node.bot_pool.run(
            job, self._live.game, *arguments, priority=Priority.REVIEW, address=self._address
        )


def _begin(game: AnyGame, room: Room, entries: Sequence[Entry]) -> Progress | NotReviewable:
    """The reason is returned, because a worker logs what is raised as a fault."""
    too_long = NotReviewable("too_long", "The match is too long to review.")
    if sum(records.read_record(entry).move is not None for entry in entries) >= MAX_REVIEWED_STEPS:
        return too_long
    try:
        return begin_review(game, read_replay(replay_of(LiveRoom(room, game), entries)))
    except ReplayError:
        return too_long
    except NotReviewable as reason:
        return reason


def _read(stored: bytes | None) -> _Kept | None:
    """What cannot be read is worked out again."""
    with suppress(msgspec.MsgspecError, UnicodeError):
        return msgspec.json.decode(stored or b"", type=_Kept)
    return None


def _not_reviewable(reason: str, message: str) -> Refusal:
    return Refusal("not_reviewable", message, {"variant": reason})
