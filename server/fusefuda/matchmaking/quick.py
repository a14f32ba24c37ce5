"""Quick match: one queue for each game, changed only by compare-and-set, so any node can serve it."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fusefuda import profiles
from fusefuda.engine import Refusal
from fusefuda.engine.seating import quick_match_trouble
from fusefuda.profiles.records import Found
from fusefuda.results.careers import skill_of
from fusefuda.results.ratings import Skill
from fusefuda.rooms.rules import options
from fusefuda.rooms.rules.names import distinct_name, visible_name
from fusefuda.rooms.rules.room import Member, Settings, fingerprint
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.rooms.storage import creation
from fusefuda.rooms.timeline import Timeline
from fusefuda.store.interface import StoreDamaged, StoreUnavailable
from fusefuda_protocol.bodies import QuickAnswer, QuickRequest
from fusefuda_protocol.messages import ClockSetting

LAPSE_MS: Final = 10_000
"""A place in the queue is kept for this long without a request."""
HEARD_MS: Final = 5000
"""Only those who were heard from this lately are paired."""
STRANGERS_CLOCK: Final = ClockSetting(600, 30)
_NEAR: Final = 150
"""Ratings this far apart are paired at once."""
_WIDER_PER_SECOND: Final = 25
_RENEW_MS: Final = 2000
_MAX_WAITING: Final = 500
_LIFETIME: Final = 600
_QUEUES: Final = "quick"
_TICKETS: Final = "quick-tickets"


class _Waiter(Struct, frozen=True):
    name: str
    side: str | None
    since: int
    seen: int
    profile: str | None = None
    key: str | None = None
    """As a `Member`'s."""
    rated: bool = False
    rating: int = Skill().rating


class _Queue(Struct):
    """Keyed by tokens' fingerprints.

    A pair is made by the one write that moves it from `waiting` to `paired`. Its room's code stays there
    until the tickets are written, so a node that dies between the two loses nobody.
    """

    version: int = 0
    waiting: dict[str, _Waiter] = {}
    paired: dict[str, str] = {}


class QuickMatch:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._node = hub.node
        self._time = Timeline(hub.node.now)
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def ask(self, request: QuickRequest, on_entering: Callable[[], None]) -> QuickAnswer:
        """`on_entering` is called for a token that is new to the queue, and may refuse it."""
        on_entering = cache(on_entering)
        game = options.default_game(self._node.library, request.game)
        if trouble := quick_match_trouble(game):
            raise Refusal("bad_options", f"{game.id} has no quick match: {trouble}.", {"variant": "no_quick"})
        if request.side is not None and request.side not in game.sides:
            raise Refusal(
                "bad_options",
                f"There is no side {request.side!r} in {game.id}.",
                {"variant": "side", "side": request.side},
            )
        found = await self._profile_of(request)
        if request.rated and found is None and not request.cancel:
            raise Refusal("bad_options", "A rated match needs a profile.", {"variant": "rated_profile"})
        skill = Skill()
        with suppress(StoreDamaged):
            skill = await skill_of(self._node.store, found, game.id) if found else skill
        # One request at a time on this node leaves only the other nodes to race with.
        async with self._turns[game.id]:
            for attempt in range(40):
                if answer := await self._try(request, found, skill.rating, on_entering):
                    return answer
                await asyncio.sleep(random.uniform(0, 0.002 * attempt))
        raise StoreUnavailable("Too many writers are racing for the queue.")

    async def _profile_of(self, request: QuickRequest) -> Found | None:
        """A key that was replaced, or whose profile is damaged, counts as none."""
        if request.profile:
            with suppress(StoreDamaged):
                found = await profiles.find(self._node.store, fingerprint(request.profile))
                return None if found.replaced else found
        return None

    async def _try(
        self, request: QuickRequest, found: Found | None, rating: int, on_entering: Callable[[], None]
    ) -> QuickAnswer | None:
        store, me = self._node.store, fingerprint(request.token)
        stored = await store.get(_QUEUES, request.game)
        queue = msgspec.json.decode(stored, type=_Queue) if stored else _Queue()
        now = self._time.now(max((each.seen for each in queue.waiting.values()), default=0))
        for token, code in queue.paired.items():
            await store.put(_TICKETS, f"{request.game}:{token}", code.encode(), _LIFETIME)
        ticket = await store.get(_TICKETS, f"{request.game}:{me}")
        if ticket and ticket.decode() != request.again:
            return QuickAnswer("matched", ticket.decode())

        waiting = {token: each for token, each in queue.waiting.items() if now - each.seen < LAPSE_MS}
        known = waiting.get(me)
        if known is None and not request.cancel:
            on_entering()
        profile = found.id if found else None
        key = found.path[0] if found and found.path[0] != profile else None
        name, since = visible_name(request.name), known.since if known else now
        waiter = _Waiter(name, request.side, since, now, profile, key, request.rated, rating)
        heard = (token for token, each in waiting.items() if token != me and now - each.seen < HEARD_MS)
        aliases = found.aliases if found else frozenset()
        strangers = (token for token in heard if waiting[token].profile not in aliases)
        fitting = (token for token in strangers if _fit(waiting[token], waiter, now))
        partner = min(fitting, key=lambda token: abs(waiting[token].rating - rating), default=None)
        paired: dict[str, str] = {}
        if request.cancel:
            waiting.pop(me, None)
            answer = QuickAnswer("cancelled")
        elif partner:
            waiting.pop(me, None)
            code = await self._seat(request.game, {partner: waiting.pop(partner), me: waiter})
            paired = {partner: code, me: code}
            answer = QuickAnswer("matched", code)
        else:
            if known is None and len(waiting) >= _MAX_WAITING:
                raise Refusal(
                    "unavailable",
                    "The queue for that side is full. Try the other side.",
                    {"variant": "queue_full"},
                )
            answer = QuickAnswer(
                "waiting", None, now - waiter.since >= self._node.policy.offer_bot_after * 1000
            )
            if known and replace(known, seen=now) == waiter and now - known.seen < _RENEW_MS:
                return answer
            # Someone whose last partner never came goes to the head of the queue.
            waiting = {me: waiter, **waiting} if ticket and not known else {**waiting, me: waiter}
        changed = msgspec.json.encode(_Queue(queue.version + 1, waiting, paired))
        return answer if await store.swap(_QUEUES, request.game, stored, changed, _LIFETIME) else None

    async def _seat(self, game_id: str, pair: dict[str, _Waiter]) -> str:
        """Make the pair's room. If the queue then turns out to have changed, the room just expires."""
        self._hub.check_capacity()
        library = self._node.library
        seats = dict(zip(("p1", "p2"), pair.items(), strict=True))
        sides = {seat: waiter.side for seat, (_, waiter) in seats.items() if waiter.side}
        chosen = library.default(game_id).quick_options or {}
        values, pack = options.resolve(library, game_id, chosen, sides)
        members: dict[str, Member] = {}
        for seat, (token, waiter) in seats.items():
            name = distinct_name(waiter.name or seat.upper(), (each.name for each in members.values()))
            members[seat] = Member(
                name, token, profile=waiter.profile, key=waiter.key, knows_rated=waiter.rated
            )
        rated = all(waiter.rated for waiter in pair.values())
        settings = Settings(values, pack, STRANGERS_CLOCK, quick=True, rated=rated)
        return (await creation.create_room(self._node, settings, members)).live.room.code


def _fit(one: _Waiter, other: _Waiter, now: int) -> bool:
    """The longer of the two waits decides how far apart their ratings may be."""
    reach = _NEAR + _WIDER_PER_SECOND * (now - min(one.since, other.since)) / 1000
    sides_fit = one.side is None or one.side != other.side
    return sides_fit and one.rated == other.rated and abs(one.rating - other.rating) <= reach
