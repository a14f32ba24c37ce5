"""Waiting in the queue for a stranger."""

import asyncio
import contextlib

from msgspec.structs import replace

from fusefuda_cli.dialog import Dialog
from fusefuda_cli.entrance.connector import Connector
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.bodies import GameFacts, NewRoom, QuickRequest
from fusefuda_protocol.messages import RETRYABLE, BotLevel

_POLL_SECONDS = 1.0
_GOODBYE_SECONDS = 3.0


async def quick_match(
    connector: Connector, dialog: Dialog, game: GameFacts, side: str | None, level: BotLevel = "normal"
) -> LiveRoom | None:
    """None if the person gave up."""
    api, words = await connector.api(), connector.words
    seat = replace(connector.new_seat(connector.server, ""), auto_ready=True)
    request = QuickRequest(game.id, seat.token, seat.name, side)
    offered = asyncio.Event()
    queue = asyncio.create_task(_queue(api, request, offered))
    patience = asyncio.create_task(_until_given_up(connector, dialog, game, offered))
    try:
        await asyncio.wait([queue, patience], return_when=asyncio.FIRST_COMPLETED)
    finally:
        queue.cancel()
        patience.cancel()
        await asyncio.wait([queue, patience])
        code = await _leave_queue(api, request) if queue.cancelled() else queue.result()
        if code:
            seat = replace(seat, code=code, game=game.id)
            connector.credentials.keep(seat)
    if code:
        return await connector.sit(seat)
    if patience.result():
        room = NewRoom(game.id, {"players": 2}, bot_level=level, side=side)
        return await dialog.wait(words("connection.joining"), connector.create(room, fill=True))
    return None


async def _until_given_up(
    connector: Connector, dialog: Dialog, game: GameFacts, offered: asyncio.Event
) -> bool:
    """True if the person would rather play a bot."""
    words = connector.words
    looking = words("quick.looking", game=connector.game_name(game))
    if not await dialog.wait(looking, offered.wait()):
        return False
    while (
        answer := await dialog.choose(words("quick.nobody"), [words("quick.bot"), words("quick.wait")])
    ) == 1:
        if not await dialog.wait(looking, asyncio.sleep(60, True)):
            return False
    return answer == 0


async def _queue(api: Api, request: QuickRequest, offered: asyncio.Event) -> str:
    while True:
        try:
            answer = await api.quick_match(request)
        except Refused as refusal:
            if refusal.code not in (*RETRYABLE, "unreachable"):
                raise
        else:
            if answer.code:
                return answer.code
            if answer.offer_bot:
                offered.set()
        await asyncio.sleep(_POLL_SECONDS)


async def _leave_queue(api: Api, request: QuickRequest) -> str | None:
    """The room's code, if a match was made at the last moment."""
    with contextlib.suppress(Refused, TimeoutError):
        return (await asyncio.wait_for(api.quick_match(replace(request, cancel=True)), _GOODBYE_SECONDS)).code
    return None
