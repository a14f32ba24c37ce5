"""Waiting in the queue for a stranger."""

import asyncio
import contextlib

from msgspec.structs import replace

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import Seat
from fusefuda_cli.dialog import Dialog
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.typed_values import read_level
from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.bodies import GameFacts, NewRoom, QuickAnswer, QuickRequest
from fusefuda_protocol.client import Client
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import RETRYABLE, BotLevel, Leave, Snapshot
from fusefuda_protocol.session import Session

_POLL_SECONDS = 1.0
_GOODBYE_SECONDS = 3.0


async def quick_match(
    connector: Connector,
    dialog: Dialog,
    game: GameFacts,
    side: str | None,
    level: BotLevel = "normal",
    rated: bool = False,
) -> LiveRoom | None:
    """None if the person gave up."""
    seat = replace(
        connector.new_seat(connector.server, ""), auto_ready=True, wished_side=side, agreed_to_rating=rated
    )
    return await _search(connector, dialog, game, seat, level)


async def search_again(
    connector: Connector, dialog: Dialog, called_off: LiveRoom, level: str
) -> LiveRoom | None:
    """The same token, with the code of the room that was called off, goes to the head of the queue."""
    old = called_off.seat
    await called_off.close()
    connector.server = old.server
    game = next(game for game in await called_off.api.games() if game.id == old.game)
    seat = Seat(
        old.server,
        "",
        old.name,
        old.token,
        entropy=new_token(),
        auto_ready=True,
        wished_side=old.wished_side,
        agreed_to_rating=old.agreed_to_rating,
    )
    return await _search(connector, dialog, game, seat, read_level(level, connector.words), again=old.code)


async def _search(
    connector: Connector,
    dialog: Dialog,
    game: GameFacts,
    seat: Seat,
    level: BotLevel,
    again: str | None = None,
) -> LiveRoom | None:
    api, words = await connector.api(), connector.words
    profile = connector.credentials.profile_key(seat.server)
    place = _Place(
        api,
        QuickRequest(
            game.id,
            seat.token,
            seat.name,
            seat.wished_side,
            profile=profile,
            again=again,
            rated=seat.agreed_to_rating,
        ),
    )
    queue = asyncio.create_task(place.hold())
    patience = asyncio.create_task(_until_given_up(connector, dialog, game, place.offered, bool(again)))
    code, wants_to_play = None, False
    try:
        await asyncio.wait([queue, patience], return_when=asyncio.FIRST_COMPLETED)
        wants_to_play = patience.result() if patience.done() else True
    finally:
        queue.cancel()
        patience.cancel()
        await asyncio.wait([queue, patience])
        code = await place.give_up() if queue.cancelled() else queue.result()
        if code and not wants_to_play:
            await _decline(api, code, Session("", token=seat.token))
    if not wants_to_play:
        return None
    if code:
        seat = replace(seat, code=code, game=game.id)
        connector.credentials.keep(seat)
        return await connector.sit(seat)
    room = NewRoom(game.id, {"players": 2}, bot_level=level, side=seat.wished_side)
    return await dialog.wait(words("connection.joining"), connector.create(room, fill=True))


async def _until_given_up(
    connector: Connector, dialog: Dialog, game: GameFacts, offered: asyncio.Event, again: bool
) -> bool:
    """True if the person would rather play a bot."""
    words = connector.words
    looking = words("quick.again" if again else "quick.looking", game=connector.game_name(game))
    if not await dialog.wait(looking, offered.wait()):
        return False
    if again and not dialog.interactive:
        return True
    while (
        answer := await dialog.choose(words("quick.nobody"), [words("quick.bot"), words("quick.wait")])
    ) == 1:
        if not await dialog.wait(looking, asyncio.sleep(60, True)):
            return False
    return answer == 0


class _Place:
    """Our place in the queue."""

    def __init__(self, api: Api, request: QuickRequest) -> None:
        self.offered = asyncio.Event()
        """Set once the server offers a bot."""
        self._api = api
        self._request = request
        self._poll: asyncio.Task[QuickAnswer] | None = None

    async def hold(self) -> str:
        """Until there is a match. Gives its room's code."""
        while True:
            self._poll = asyncio.create_task(self._api.quick_match(self._request))
            try:
                answer = await asyncio.shield(self._poll)
            except Refused as refusal:
                if refusal.code not in (*RETRYABLE, "unreachable"):
                    raise
            else:
                if answer.code:
                    return answer.code
                if answer.offer_bot:
                    self.offered.set()
            await asyncio.sleep(_POLL_SECONDS)

    async def give_up(self) -> str | None:
        """The room's code, if a match was made at the last moment."""
        in_flight = self._poll if self._poll and not self._poll.done() else None
        code = await self._cancel()
        if in_flight:
            # It may reach the server after the cancel, and so put us back in the queue.
            with contextlib.suppress(Refused, TimeoutError):
                await asyncio.wait_for(in_flight, _GOODBYE_SECONDS)
            code = code or await self._cancel()
        return code

    async def _cancel(self) -> str | None:
        with contextlib.suppress(Refused, TimeoutError):
            async with asyncio.timeout(_GOODBYE_SECONDS):
                return (await self._api.quick_match(replace(self._request, cancel=True))).code
        return None


async def _decline(api: Api, code: str, session: Session) -> None:
    """Join and leave, so that the other player need not wait for us."""
    with contextlib.suppress(Refused, TimeoutError):
        async with asyncio.timeout(_GOODBYE_SECONDS), Client(api.server, code, session) as client:
            async for message in client:
                if isinstance(message, Snapshot):
                    await client.send(Leave())
