"""An event as this device last heard of it, and the way from there to a table."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec

from fusefuda_cli.connector import Connector
from fusefuda_cli.room.live_room import POLL_SECONDS, LiveRoom
from fusefuda_cli.words import harmless
from fusefuda_protocol.api import Api, Refused, server_url
from fusefuda_protocol.codes import read_event_link
from fusefuda_protocol.messages import RETRYABLE
from fusefuda_protocol.redaction import without_credentials
from fusefuda_protocol.tournaments import (
    FollowTournament,
    TournamentAnswer,
    TournamentPlace,
    TournamentRound,
    TournamentView,
)


class Following:
    """Get one from `follow`."""

    view: TournamentView
    game: str
    """The name of its game."""

    def __init__(self, connector: Connector, server: str, api: Api, key: str, code: str) -> None:
        self.connector = connector
        self.words = connector.words
        self.api = api
        self.key = key
        self.code = code
        self.you = TournamentPlace()
        self.stale = False
        """The server did not answer when it was last asked."""
        self._server = server
        self._version: int | None = None
        self._visited: str | None = None

    @property
    def link(self) -> str:
        return f"{without_credentials(self.api.server)}/e/{self.code}"

    @property
    def summoned(self) -> bool:
        """Whether she has a table that she has not been to. One that she has left does not call her back."""
        return self.you.room not in (None, self._visited)

    async def open(self) -> None:
        await self.refresh()
        games = (game for game in await self.api.games() if game.id == self.view.game)
        self.game = next(map(self.connector.game_name, games), self.view.game)
        if self.you.room and self.connector.credentials.find(self.you.room, self._server):
            self._visited = self.you.room

    def take(self, answer: TournamentAnswer) -> None:
        # An answer that was overtaken on its way is older than what is shown.
        if self._version is None or answer.version >= self._version:
            answer = _printable(answer)
            self._version, self.you, self.view = answer.version, answer.you, answer.event or self.view

    async def refresh(self) -> None:
        self.take(await self.api.tournament(self.code, FollowTournament(self.key, self._version)))

    async def keep_up(self, heard: Callable[[], object]) -> None:
        """Never ends, but raises Refused if the event is gone."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self.refresh()
                self.stale = False
            except Refused as refusal:
                if refusal.code not in (*RETRYABLE, "unreachable"):
                    raise
                self.stale = True
            heard()

    async def round(self, number: int) -> TournamentRound | None:
        view = _printable(await self.api.tournament(self.code, FollowTournament(round=number))).event
        return view.shown if view else None

    async def sit(self) -> LiveRoom | None:
        room = self._visited = self.you.room
        if room is None:
            return None
        name = next(row.name for row in self.view.standings if row.player == self.you.player)
        return await self.connector.sit_reserved(self._server, room, name, self.you.seat or "")

    async def watch(self, room: str) -> LiveRoom | None:
        if room == self.you.room:
            return await self.sit()
        return await self.connector.sit(self.connector.new_seat(self._server, room), watch=True)


async def follow(connector: Connector, server: str, code: str) -> Following:
    api, key = await connector.api(server), await connector.working_key(server)
    following = Following(connector, server, api, key, code)
    await following.open()
    return following


async def follow_or_join(connector: Connector, typed: str, watch: bool) -> Following | LiveRoom:
    """An event's code looks like a room's, so a bare code that no room has is tried as an event's."""
    if event := await _follow_link(connector, typed):
        return event
    server, invitation = connector.locate(typed)
    try:
        return await connector.join(typed, watch)
    except Refused as refusal:
        if refusal.code == "no_such_room" and not invitation.server:
            with suppress(Refused):
                return await follow(connector, server, invitation.code)
        raise


async def _follow_link(connector: Connector, typed: str) -> Following | None:
    """None if what was typed is not an event's link. Its server becomes the current one."""
    if (link := read_event_link(typed)) is None or link.server is None:
        return None
    following = await follow(
        connector, server := await connector.known_address(server_url(link.server)), link.code
    )
    connector.server = server
    return following


def _printable(answer: TournamentAnswer) -> TournamentAnswer:
    return msgspec.convert(harmless(msgspec.to_builtins(answer)), TournamentAnswer)
