"""The lock under which a room changes."""

import asyncio
from collections import deque
from collections.abc import Hashable


class Turns:
    """A lock whose waiters stand in named queues, which are served in turn.

    However many sockets the spectators or a seat have, only one of their requests is then ahead of another
    seat's move. A free lock is taken with no coroutine, since every action takes it.
    """

    __slots__ = ("_holder", "_queues", "taken")

    def __init__(self) -> None:
        self.taken = False
        self._holder: Hashable = None
        self._queues: dict[Hashable, deque[asyncio.Future[None]]] = {}

    def take(self, queue: Hashable = None) -> bool:
        """False if the caller has to `wait` instead."""
        if self.taken:
            return False
        self.taken, self._holder = True, queue
        return True

    async def wait(self, queue: Hashable = None) -> None:
        """Return with the lock taken. Without a queue, the caller has one to itself."""
        waiter = asyncio.get_running_loop().create_future()
        self._queues.setdefault(waiter if queue is None else queue, deque()).append(waiter)
        try:
            await waiter
        except asyncio.CancelledError:
            if waiter.done() and not waiter.cancelled():
                self.release()
            raise

    def release(self) -> None:
        queues = self._queues
        if queues and self._holder in queues:
            queues[self._holder] = queues.pop(self._holder)
        while queues:
            self._holder, waiters = next(iter(queues.items()))
            waiter = waiters.popleft()
            if not waiters:
                del queues[self._holder]
            if not waiter.cancelled():
                waiter.set_result(None)
                return
        self.taken = False

    async def __aenter__(self) -> None:
        if not self.take():
            await self.wait()

    async def __aexit__(self, *_: object) -> None:
        self.release()
