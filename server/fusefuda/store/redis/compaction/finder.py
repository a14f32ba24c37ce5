"""Finds the journals that have gone quiet, by reading alone: one is quiet if its length has stood still."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Final, NamedTuple

from fusefuda.store.interface import StoreDamaged, StoreUnavailable

LOOKS_AT_ONCE: Final = 100
KEYS_IN_A_PAGE: Final = 200
KEYS_A_SECOND: Final = 1000
MOST_NOTED_BY_SEARCH: Final = 100_000


class _Note(NamedTuple):
    """`length` is None until the first look. A room that this node used is followed until it is quiet."""

    due: float
    length: int | None
    used_here: bool


class Finder:
    def __init__(
        self,
        quiet: float,
        codes: Callable[[], AsyncIterator[list[str]]],
        length_of: Callable[[str], Awaitable[int]],
        compact: Callable[[str], Awaitable[object]],
    ) -> None:
        self._interval = quiet
        self._codes = codes
        self._length_of = length_of
        self._compact = compact
        self._notes: OrderedDict[str, _Note] = OrderedDict()
        """Every note waits equally long, so the first is due first."""

    def follow(self, code: str) -> None:
        if note := self._notes.get(code):
            self._notes[code] = note._replace(used_here=True)
        else:
            self._note(code, None, used_here=True)

    async def look_at_noted(self) -> None:
        while True:
            now, due = time.monotonic(), list[tuple[str, _Note]]()
            while self._notes and len(due) < LOOKS_AT_ONCE and next(iter(self._notes.values())).due <= now:
                due.append(self._notes.popitem(last=False))
            if not due:
                await asyncio.sleep(min(1.0, self._interval / 4))
            lengths = await asyncio.gather(*(self._length(code) for code, _ in due))
            for (code, note), length in zip(due, lengths, strict=True):
                await self._judge(code, note, length)

    async def search(self) -> None:
        """Goes through the whole store slowly, for the rooms of nodes that have stopped or died."""
        while True:
            await asyncio.sleep(self._interval)
            with suppress(StoreUnavailable):
                async for page in self._codes():
                    await self._note_found(page)
                    await asyncio.sleep(KEYS_IN_A_PAGE / KEYS_A_SECOND)

    async def _note_found(self, codes: list[str]) -> None:
        if len(self._notes) >= MOST_NOTED_BY_SEARCH:
            await asyncio.sleep(self._interval)  # By then every note is due.
        for code, length in zip(codes, await asyncio.gather(*map(self._length, codes)), strict=True):
            if length and length > 1 and code not in self._notes:
                self._note(code, length, used_here=False)

    async def _judge(self, code: str, note: _Note, length: int | None) -> None:
        if length is not None and length <= 1:
            return  # It is gone or compacted, or too small to gain.
        if length is None or length != note.length:
            if note.used_here:
                self._note(code, length, used_here=True)
            return
        try:
            await self._compact(code)
        except StoreDamaged:
            pass  # It stays as it is, for `store check` to name.
        except StoreUnavailable:
            self._note(code, length, used_here=note.used_here)

    async def _length(self, code: str) -> int | None:
        """None if Redis did not answer."""
        try:
            return await self._length_of(code)
        except StoreDamaged:
            return 0
        except StoreUnavailable:
            return None

    def _note(self, code: str, length: int | None, *, used_here: bool) -> None:
        self._notes[code] = _Note(time.monotonic() + self._interval, length, used_here)
        self._notes.move_to_end(code)
