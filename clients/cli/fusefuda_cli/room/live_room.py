"""What a player or a spectator can do in a room. All three modes are built on it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any, Final

from msgspec.structs import replace

from fusefuda_cli.credentials import PRIVATE, SEATLESS, Seat
from fusefuda_cli.replay.recap import RecapFootage
from fusefuda_cli.replay.recording import Recording
from fusefuda_cli.room.connection import Connection, Update
from fusefuda_cli.room.deadlines import deadline_lines, local_time, ticking
from fusefuda_cli.scene import Line
from fusefuda_protocol.api import Refused
from fusefuda_protocol.bodies import PlayOn
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import (
    AskRecap,
    Recap,
    Rename,
)
from fusefuda_protocol.plain_text import plain_text
from fusefuda_protocol.redaction import without_credentials
from fusefuda_protocol.tournaments import FollowTournament, TournamentRound

POLL_SECONDS: Final = 2.0
"""How often an event is asked for its news."""


class LiveRoom(Connection):
    _returning = True
    onward: str | None = None
    """How the player has left a lesson (`stop`, `easy` or `next`), or an event's table (`standings`)."""
    summoned = False
    """The event's next round has started, and has a table for her."""
    _no_show_at: int | None = None
    _walked_over = False

    @property
    def time_to_get_ready(self) -> str:
        """At an event's table, until whoever is not ready forfeits. Empty if that is not being waited for."""
        room = self.scene.room
        waits = room["phase"] == "lobby" and "event" in room and not room["event"].get("called_off")
        return ticking(self.words, self._no_show_at) if waits and self._no_show_at else ""

    @property
    def link(self) -> str:
        return f"{without_credentials(self.api.server)}/r/{self.seat.code}"

    @property
    def resumable(self) -> bool:
        return not (self.watching or self.seat.over or self.seat.practice or self._place.credentials.trouble)

    @property
    def private(self) -> bool:
        return self.seat.server == PRIVATE

    @property
    def invites(self) -> bool:
        return not (self.private or "practice" in self.scene.room or "event" in self.scene.room)

    @property
    def has_replay(self) -> bool:
        return "outcome" in self.scene.view and "practice" not in self.scene.room

    @property
    def has_review(self) -> bool:
        return self.has_replay and self._scenery.pack_file.reviewable

    def shows(self, line: Line) -> bool:
        """Whether a line is meant for this viewer, and not muted."""
        return (self.watching or line.whose in (None, self.scene.seat)) and not self.mutes.hides(line.speaker)

    def set_muted(self, name: str, muted: bool) -> None:
        if muted:
            self.mutes.seats[name] = ""
            self.mutes.follow(self.scene.room, [])
        else:
            self.mutes.seats.pop(name, None)
        self._place.keep_bookmark(self.heard)

    async def rename(self, name: str) -> None:
        before = self.audience.names
        await self.send(Rename(name))
        await self.flush()
        if self.watching:
            # Only the list of spectators tells whether the name was taken as it is, numbered or refused.
            unlisted = self.audience.count > len(self.audience.names)
            new = [each for each in self.audience.names if each not in before]
            self._place.name = name if unlisted or name in new else new[0] if new else self.name
            self._client.session.name = self.name
            self.tell(Line(self.words("name.now", name=self.name), "notice"))
        else:
            self._place.adopt_name()

    async def sit_down(self) -> None:
        """Go from watching to a free seat. Raises Refused, and goes on watching, if there is none."""
        await self._switch(self._place.new_seat(), watching=False, seated=False)

    async def play_on(self, step: int, seat: str) -> None:
        """Go to a practice room that begins at that step of this finished match. Raises Refused."""
        code, old = await self.api.play_on(self.seat.code, PlayOn(step, seat)), self.seat
        new = Seat(old.server, code, self.name, new_token(), game=old.game, language=old.language)
        await self._switch(new, watching=False, seated=False)

    async def act(self, action: dict[str, Any]) -> None:
        if self.prompt:
            self._returning = False
            await self._client.act(action)

    async def answer(self, prompt_id: int, action: dict[str, Any]) -> None:
        """Act for a person: only on the question that was shown, and saying so if the action must wait."""
        if self.prompt and self.prompt["id"] == prompt_id:
            await self.act(action)
            if not self.connected:
                self.tell(Line(self.words("offline.move"), "notice"))
        elif not self.pending:
            self.tell(Line(self.words.say("error.stale_prompt"), "error"))
        elif not self.connected:
            self.tell(Line(self.words("offline.earlier_move"), "error"))

    async def chat(self, text: str, team: bool = False) -> None:
        await self._client.chat(text, "team" if team else "all")
        if not self.connected:
            self.tell(Line(self.words("offline.line", text=plain_text(text)), "notice"))

    async def updates(self) -> AsyncIterator[Update]:
        """Whoever was not ready in time at an event's table goes to the standings, which tell her so."""
        try:
            async for update in super().updates():
                yield update
        except Refused as refusal:
            if refusal.code not in SEATLESS or "event" not in self.scene.room:
                raise
            self.onward = "standings"

    async def until_next_round(self, *, counts_down: bool = False) -> None:
        """Ends when this room's event has given the player another table, and otherwise never.

        A client that `counts_down` by itself gets no time left in its log, where it would stand still.
        """
        key, version, given = self._place.credentials.profile_key(self.seat.server), None, None
        while event := self.scene.room.get("event"):
            with contextlib.suppress(Refused):
                answer = await self.api.tournament(event["code"], FollowTournament(key, version))
                if answer.event and answer.event.shown:
                    self._learn_wait(answer.event.shown, counts_down)
                    self._learn_walkover(answer.event.shown, answer.you.player)
                room = answer.you.room
                # Someone who has left her table to watch another is not called back to it.
                been_there = version is None and room and self._place.credentials.find(room)
                if room not in (None, given, self.seat.code) and not been_there:
                    self.onward, self.summoned = "standings", True
                    return
                version, given = answer.version, room
            await asyncio.sleep(POLL_SECONDS)
        await asyncio.Future()

    def _learn_wait(self, latest: TournamentRound, counts_down: bool) -> None:
        is_open = any(each.code == self.seat.code and each.result is None for each in latest.tables)
        known, self._no_show_at = self._no_show_at, latest.no_show_at if is_open else None
        if self._no_show_at and not known and (left := self.time_to_get_ready):
            key = "tournament.no_show.at" if counts_down else "tournament.no_show"
            self.tell(Line(self.words(key, time=local_time(self._no_show_at), left=left), "notice"))

    def _learn_walkover(self, latest: TournamentRound, player: int | None) -> None:
        won = any(
            (each.result, player) in (("first_by_forfeit", each.first), ("second_by_forfeit", each.second))
            for each in latest.tables
            if each.code == self.seat.code
        )
        if won and not self._walked_over:
            self.tell(Line(self.words.say("tournament.you.walkover"), "notice"))
        self._walked_over = won

    def mark_shared(self) -> None:
        self._place.keep(replace(self.seat, shared=True))

    def parting_lines(self) -> list[str]:
        """What a player who leaves now should know. `flush` first."""
        lines = [self.words("offline.left")] if self.unconfirmed else []
        if not self.resumable:
            return lines
        kept = self.words("seat_kept.slow" if "pace" in self.scene.room else "seat_kept", code=self.seat.code)
        return [*lines, *deadline_lines(self.scene), kept]

    @property
    def has_recaps(self) -> bool:
        room = self.scene.room
        begun = room["phase"] != "lobby" and "lesson" not in self.scene.view
        return self.scene.seat is not None and begun and len(room["seats"]) > 1

    @property
    def offers_recap(self) -> bool:
        """In a slow match, until the player has watched one or moved."""
        return self._returning and self.has_recaps and "pace" in self.scene.room

    async def recap(self) -> RecapFootage | None:
        """None if there is nothing to watch, in which case the log says why."""
        self._returning = False
        recap = await self.request(AskRecap(), Recap)
        if recap and not recap.steps:
            self.tell(Line(self.words("recap.nothing"), "notice"))
        return RecapFootage(recap, self.scene) if recap and recap.steps else None

    async def recording(self) -> Recording:
        """The replay of the finished match."""
        code = self.seat.code
        return Recording(await self.api.replay(code), code, self.words, lambda _: self._scenery.pack_file)
