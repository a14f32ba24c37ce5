"""Pages of the events that came before a snapshot's, read from the journal."""

import asyncio
from typing import Any, Final

from fusefuda.engine import heard_by
from fusefuda.rooms.runtime.broadcaster import Client
from fusefuda.rooms.runtime.runner import RoomRunner
from fusefuda.rooms.storage import records
from fusefuda_protocol.messages import AskEarlier, Earlier

PAGE: Final = 100
_RECORDS_PER_TURN: Final = 100


async def earlier_events(runner: RoomRunner, client: Client, wish: AskEarlier) -> Earlier:
    """A viewer's events are numbered among themselves, so the numbers tell of no event that she missed."""
    head, number = runner.journal.head.number, runner.journal.history.count_heard_by(client.viewer)
    entries = [entry for entry in await runner.node.store.read_all(runner.code) if entry.number <= head]
    page: list[dict[str, Any]] = []
    numbers: list[int] = []
    for entry in reversed(entries):
        for event in reversed(heard_by(client.viewer, records.read_record(entry).events)):
            if number < wish.before and (event["kind"] == "chat") == wish.chat:
                if len(page) == PAGE:
                    return Earlier(page[::-1], wish.chat, numbers[-1], numbers[::-1])
                page.append(event)
                numbers.append(number)
            number -= 1
        if entry.number % _RECORDS_PER_TURN == 0:
            # A long journal must not hold up other rooms' moves.
            await (client.share.turn() if client.share else asyncio.sleep(0))
    return Earlier(page[::-1], wish.chat, None, numbers[::-1])
