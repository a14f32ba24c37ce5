"""Sends each notice once, however many nodes post it, and through restarts.

A notice has one record in the store, under its id. Whoever makes the record has posted the notice, and
whoever moves its `not_before` on has the right to try it. The schedule only says when to look, so a
notice that is scheduled twice still goes out once.
"""

import asyncio
import contextlib
import importlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Final

from fusefuda import logs, metrics
from fusefuda.notices import records
from fusefuda.notices.message import Message
from fusefuda.notices.records import Overtaken, Pending, Record
from fusefuda.notices.server_key import server_key
from fusefuda.notices.settings import NoticeSettings
from fusefuda.notices.subscriptions import subscriptions_of
from fusefuda.store.interface import NewerFormat, Store, StoreDamaged, StoreUnavailable
from fusefuda.store.schedule import Job, Schedule
from fusefuda.tasks import supervise

if TYPE_CHECKING:
    from fusefuda.notices.posting import Answer, BeforeBody

AT_ONCE: Final = 32
LEASE_MS: Final = 30_000
RETRY_SECONDS: Final = (5, 60, 600, 3600)
"""The pauses between tries, unless the receiver asks for a longer one."""
_LOOK_SECONDS: Final = 2
_STOP_SECONDS: Final = 3

_WEBHOOK: Final = "webhook"
_Sender = Callable[["BeforeBody"], Awaitable["Answer"]]


class Outbox:
    def __init__(self, store: Store, settings: NoticeSettings, now: Callable[[], int]) -> None:
        self._store = store
        self._settings = settings
        self._now = now
        self._schedule = Schedule(store, "outbox")
        self._wake = asyncio.Event()
        self._looking: asyncio.Task[None] | None = None
        self._sending: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        try:
            await server_key(self._store)
        except StoreDamaged as damage:
            logs.log.error("store_damaged", cause=str(damage))
        self._looking = supervise("outbox", self._look)

    async def stop(self) -> None:
        """Gives the notices under way a moment. What has not gone out is tried when its lease ends."""
        tasks = [*self._sending]
        if self._looking:
            self._looking.cancel()
            tasks.append(self._looking)
        if self._sending:
            await asyncio.wait(self._sending, timeout=_STOP_SECONDS)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def post(self, id: str, message: Message | None, profile: str | None, kept_until: int) -> None:
        """Queue a message for the webhook and the profile's devices, unless this id has been posted.

        Without a message the id is only used up. It is remembered until `kept_until`.
        """
        heard = self._settings.webhook or (
            message and profile and await subscriptions_of(self._store, profile)
        )
        record = Record(message, profile, kept_until) if message and heard else None
        await records.create(self._store, id, record, kept_until, self._now())
        # Also for a record that was there already: its node may have died before this step.
        if await Pending.read(self._store, id, self._now):
            await self._schedule.set(id, self._now(), self._now())
            self._wake.set()

    async def _look(self) -> None:
        while True:
            self._wake.clear()
            # The hub says so when the store is away.
            with contextlib.suppress(StoreUnavailable):
                if room_for := AT_ONCE - len(self._sending):
                    for job in await self._schedule.claim_due(self._now(), LEASE_MS, room_for):
                        self._sending.add(task := asyncio.create_task(self._work(job)))
                        task.add_done_callback(self._ended)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    await self._wake.wait()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._sending.discard(task)
        self._wake.set()

    async def _work(self, job: Job) -> None:
        """After any failure the job comes up again when its lease ends."""
        try:
            await self._schedule.finish(job, await self._try(job.key), self._now())
        except (StoreUnavailable, NewerFormat, Overtaken):
            pass
        except Exception as error:
            logs.fault("notice_failed", error)

    async def _try(self, id: str) -> int | None:
        """Send to the receivers that have not had it. Gives the time of the next try, if there is one."""
        pending, now = await Pending.read(self._store, id, self._now), self._now()
        if pending is None:
            return None
        if pending.record.not_before > now:
            return pending.record.not_before
        tries, deadline = pending.record.tries, pending.record.message.deadline
        pauses = []
        if tries <= len(RETRY_SECONDS) and (deadline is None or now < deadline):
            await pending.update(not_before=now + LEASE_MS, tries=tries + 1)
            pauses = await self._send(pending)
        if not pauses or tries == len(RETRY_SECONDS):
            await pending.use_up()
            return None
        await pending.update(not_before=self._now() + 1000 * max(RETRY_SECONDS[tries], *pauses))
        return pending.record.not_before

    async def _send(self, pending: Pending) -> list[int]:
        """Gives the pause that each receiver which must be tried again has asked for."""
        senders = await self._senders(pending.record)
        sending = [
            asyncio.create_task(_send_once(pending, receiver, send))
            for receiver, send in senders.items()
            if receiver not in pending.record.done
        ]
        try:
            answers = await asyncio.gather(*sending)
        finally:
            for task in sending:
                task.cancel()
        return [answer.retry_after for answer in answers if answer.result == "later"]

    async def _senders(self, record: Record) -> dict[str, _Sender]:
        # The first import takes long enough to delay moves, so a thread does it.
        await asyncio.to_thread(importlib.import_module, "fusefuda.notices.delivery")
        from fusefuda.notices import delivery

        what = record.message, self._settings, self._now()
        senders: dict[str, _Sender] = {}
        if self._settings.webhook:
            senders[_WEBHOOK] = partial(delivery.to_webhook, *what)
        for key, device in await subscriptions_of(self._store, record.profile) if record.profile else ():
            senders[device.endpoint] = partial(delivery.to_device, *what, self._store, key, device)
        return senders


async def _send_once(pending: Pending, receiver: str, send: _Sender) -> "Answer":
    # The mark comes before the body, so that a node which dies waiting for the answer has nothing repeated.
    answer = await send(partial(pending.mark, receiver, done=True))
    await pending.mark(receiver, done=answer.result != "later")
    channel = _WEBHOOK if receiver == _WEBHOOK else "push"
    metrics.notices.labels(channel, answer.result).inc()
    # Subscriptions end all the time, but a webhook that is gone needs the operator.
    if answer.result != "sent" and (channel, answer.result) != ("push", "gone"):
        logs.log.warning("notice_not_sent", channel=channel, result=answer.result, cause=answer.cause)
    return answer
