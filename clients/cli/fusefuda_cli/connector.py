"""Joins, creates and resumes rooms. Each way in gives an open LiveRoom, or raises Refused."""

import contextlib
import getpass
import re
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from fusefuda_cli import files
from fusefuda_cli.credentials import PRIVATE, SEATLESS, STUCK, Credentials, Seat
from fusefuda_cli.replay.fairness import judge
from fusefuda_cli.replay.recording import LARGEST_REPLAY, PackResolver, Recording
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.scene import Line
from fusefuda_cli.typed_values import read_name
from fusefuda_cli.words import WordedRefusal, Words, harmless
from fusefuda_protocol.api import Api, Refused, server_url
from fusefuda_protocol.bodies import GameFacts, NewRoom, Profile, ProfileMatch
from fusefuda_protocol.codes import Invitation, new_token, read_invitation
from fusefuda_protocol.languages import in_language
from fusefuda_protocol.limits import MAX_NAME
from fusefuda_protocol.messages import RETRYABLE, BotLevel
from fusefuda_protocol.redaction import typed_without_credentials
from fusefuda_protocol.texts import Language

PrivateServer = Callable[[], Awaitable[str]]
"""Starts a server for this client alone, and gives its address."""

_REPLAY_LINK = re.compile(r"/\?replay=|/api/rooms/")
"""The web viewer's address, or the file's own, up to the code."""


def _by_key(server: str, code: str, name: str, seat: str) -> Seat:
    """Its entropy counts only if the seat has none yet, as in a rematch that opened while all were away."""
    return Seat(
        server, code, name, new_token(), entropy=new_token(), entropy_raced=True, shared=True, by_key=seat
    )


async def _profile_or_replaced(api: Api, key: str) -> Profile:
    """A club shuts a replaced key out, and only its door says why."""
    try:
        return await api.profile(key)
    except Refused as refusal:
        if refusal.code != "members_only":
            raise
    try:
        await api.join_club()
    except Refused as refusal:
        if refusal.code != "key_replaced":
            raise
        return Profile({}, replaced=True)
    return await api.profile(key)


class Connector:
    """`server` is where new rooms are made: an address, or PRIVATE."""

    def __init__(
        self,
        server: str | None,
        name: str | None,
        words: Words,
        credentials: Credentials,
        private: PrivateServer,
        resolve: PackResolver | None = None,
    ) -> None:
        self.server = server_url(server) if server else PRIVATE
        self.words = words
        self.credentials = credentials
        self.given_name = None if name is None else read_name(name, words)
        self.given_language: Language | None = None
        self.shows_ratings = True
        """False for a program that may not know of rated rooms, and so cannot agree to one."""
        self._private = private
        self._resolve = resolve
        self._apis: dict[str, Api] = {}
        self._live: LiveRoom | None = None
        self._notices: list[str] = []
        self._asked_about_key: set[str] = set()

    @property
    def name(self) -> str:
        """The name given, else the one last played under, else the user's on this computer."""
        if self.given_name:
            return self.given_name
        if names := [seat.name for seat in self.credentials.seats() if seat.name]:
            return names[0]
        with contextlib.suppress(OSError, KeyError):
            return getpass.getuser()[:MAX_NAME]
        return self.words("anonymous")

    async def aclose(self) -> None:
        if self._live:
            await self._live.close()
        for api in self._apis.values():
            await api.close()

    async def api(self, server: str | None = None) -> Api:
        server = server or self.server
        if server not in self._apis:
            address = await self._private() if server == PRIVATE else server
            self._apis[server] = Api(address, partial(self.credentials.profile_key, server))
        return self._apis[server]

    async def profile(self, server: str | None = None) -> Profile:
        """What this device's key opens. A key that was replaced gives way to a new one."""
        server = server or self.server
        api, key = await self.api(server), self.credentials.profile_key(server)
        self._asked_about_key.add(server)
        if not (profile := await _profile_or_replaced(api, key)).replaced:
            return profile
        self.credentials.retire_profile_key(server, key)
        # It is known if this device replaced the key, and never heard the answer.
        if not (profile := await api.profile(self.credentials.profile_key(server))).known:
            self._notices.append(self.words("profile.shut_out", server=server))
        return profile

    async def working_key(self, server: str | None = None) -> str:
        await self.profile(server)
        return self.credentials.profile_key(server or self.server)

    def take_notices(self) -> list[str]:
        """What the player has yet to be told about her key."""
        notices, self._notices = self._notices, []
        return notices

    async def known_address(self, server: str) -> str:
        """A link shows the address that answered, while our key is kept under the one that was typed."""
        same = self.server != PRIVATE and (await self.api()).server == server
        return self.server if same else server

    async def words_of(self, game: GameFacts, pack: str = "") -> Words:
        chosen = next((each for each in game.packs if each.id == pack), game.packs[0])
        return Words(self.words.language, (await (await self.api()).pack(chosen.hash)).texts)

    def game_name(self, game: GameFacts) -> str:
        return harmless(in_language(game.name, self.words.language, game.id))

    def unfinished(self) -> list[Seat]:
        """With a server named, only the seats on it."""
        return [
            seat
            for seat in self.credentials.seats()
            if not (seat.over or seat.stuck or seat.practice) and self.server in (PRIVATE, seat.server)
        ]

    def resumable(self) -> list[Seat]:
        """The seats that `--resume` tries, in order."""
        return [seat for seat in self.unfinished() if seat.answers_to(self.given_name)]

    def locate(self, typed: str) -> tuple[str, Invitation]:
        """A link names its server. A bare code is on the named server, or where it was last seen."""
        if (invitation := read_invitation(typed)) is None:
            raise self.words.mistake("code", typed=typed_without_credentials(typed)[:80])
        if invitation.server:
            return server_url(invitation.server), invitation
        known = self.credentials.find(invitation.code) if self.server == PRIVATE else None
        return known.server if known else self.server, invitation

    async def join(self, typed: str, watch: bool = False) -> LiveRoom:
        server, (code, _, token) = self.locate(typed)
        if watch:
            return await self.sit(Seat(server, code, self.name, token=""), watch=True)
        if token:
            held = (seat for seat in self.credentials.seats() if (seat.code, seat.token) == (code, token))
            carried = next(held, Seat(server, code, self.given_name or "", token))
            return await self.sit(replace(carried, server=server))
        seat = await self._seat_held(server, code) or await self._seat_of_key(server, code, self.given_name)
        return await self.sit(seat or self.new_seat(server, code))

    async def sit_reserved(self, server: str, code: str, name: str, seat: str) -> LiveRoom:
        """In the seat that an event keeps for this device's profile."""
        return await self.sit(self.credentials.find(code, server) or _by_key(server, code, name, seat))

    def seat_by_key(self, server: str, match: ProfileMatch) -> Seat:
        """A new token for a seat that was taken on another device."""
        code, name = harmless([match.code or "", match.names.get(match.seat, "")])
        return _by_key(server, code, name, match.seat)

    async def _seat_of_key(self, server: str, code: str, name: str | None) -> Seat | None:
        try:
            matches = (await self.profile(server)).matches
        except Refused as refusal:
            if refusal.code not in STUCK:
                raise
            return None
        held = (self.seat_by_key(server, match) for match in matches if match.code == code)
        return next((seat for seat in held if seat.answers_to(name)), None)

    async def _seat_held(self, server: str, code: str) -> Seat | None:
        """Our seat in the room, even if it was saved under an address that redirects to `server`."""
        if seat := self.credentials.find(code, server, self.given_name):
            return seat
        seat = self.credentials.find(code, name=self.given_name)
        if seat and PRIVATE not in (server, seat.server):
            with contextlib.suppress(Refused):
                here, there = await self.api(server), await self.api(seat.server)
                await here.room(code)
                await there.room(code)
                if here.server == there.server:
                    return seat
        return None

    async def create(self, room: NewRoom, fill: bool = False) -> LiveRoom:
        """`fill` seats bots in every other seat."""
        api = await self.api()
        try:
            code = await api.create_room(room)
        except Refused as refusal:
            if refusal.code != "bad_options":
                raise
            game = next(game for game in await api.games() if game.id == room.game)
            raise WordedRefusal(refusal, (await self.words_of(game)).refusal(refusal)) from None
        alone = fill or (await api.room(code)).free == 1
        seat = replace(self.new_seat(self.server, code), auto_ready=alone, agreed_to_rating=room.rated)
        return await self.sit(seat, fill_with=room.bot_level if fill else None)

    def new_seat(self, server: str, code: str) -> Seat:
        return Seat(server, code, self.name, new_token(), entropy=new_token())

    async def sit(self, seat: Seat, watch: bool = False, fill_with: BotLevel | None = None) -> LiveRoom:
        """If the token opens nothing, the key may still hold a seat there."""
        try:
            return await self._sit(seat, watch, fill_with)
        except Refused as refusal:
            shut_out = refusal.code in ("room_full", "removed")
            # A seat that is stored here under another name is that of someone who shares this computer.
            if watch or not shut_out or self.credentials.find(seat.code, seat.server):
                raise
            with contextlib.suppress(Refused):
                return await self._sit(_by_key(seat.server, seat.code, "", ""), False, None)
            raise

    async def _sit(self, seat: Seat, watch: bool, fill_with: BotLevel | None) -> LiveRoom:
        api = await self.api(seat.server)
        try:
            # Note the commitment first, so that the server cannot choose a seed to suit our entropy.
            facts = await api.room(seat.code)
            seat = replace(seat, game=facts.game, stuck=False, language=self.given_language or seat.language)
            if not seat.commitment:
                seat = replace(seat, commitment=facts.commitment, commitment_phase=facts.phase)
            if not watch:
                # A seat taken with a replaced key would be in no profile. No other trouble need stop play.
                if seat.server not in self._asked_about_key:
                    with contextlib.suppress(Refused):
                        await self.profile(seat.server)
                self.credentials.keep(seat)
            live = LiveRoom(api, seat, self.credentials, self.words.language, watch, self.shows_ratings)
            await live.open(fill_with)
        except Refused as refusal:
            if refusal.code in SEATLESS:
                self.credentials.forget(seat)
            if refusal.code == "no_such_room" and seat.server == PRIVATE:
                raise self.words.mistake("no_private_room", code=seat.code) from None
            if refusal.code in STUCK and self.credentials.set_aside(seat):
                text = self.words("set_aside", code=seat.code, cause=self.words.refusal(refusal))
                raise WordedRefusal(refusal, text) from None
            raise
        self._live = live
        for text in self.take_notices():
            live.tell(Line(text, "error"))
        return live

    async def resume(self, seats: list[Seat]) -> LiveRoom:
        """The first of these seats whose room can go on. Each one that is passed over is named."""
        passed_over: list[str] = []
        for seat in seats:
            try:
                live = await self.sit(seat)
            except Refused as refusal:
                last, cause = refusal, self.words.refusal(refusal)
                if refusal.code == "room_full":
                    cause = self.words("seat_lost", code=seat.code)
                named = seat.code in cause
                passed_over.append(cause if named else self.words("about_room", code=seat.code, cause=cause))
                # A server that is merely away will be back, and its match is still the one that was meant.
                if refusal.code in (*RETRYABLE, "unreachable", "no_private_server"):
                    break
            else:
                live.passed_over = passed_over
                for text in passed_over:
                    live.tell(Line(text, "error"))
                return live
        raise WordedRefusal(last, " ".join(passed_over))

    async def replay(self, typed: str) -> Recording:
        """From a file, or by a room's code or link."""
        link = _REPLAY_LINK.sub(r"/r/", typed)
        if files.is_file(typed) or read_invitation(link) is None:
            content, source = files.read_file(typed, LARGEST_REPLAY, self.words), typed
        else:
            server, (code, _, _) = self.locate(link)
            content, source = await (await self.api(server)).replay(code), code
        recording = Recording(content, source, self.words, self._resolve)
        if played := self.credentials.find(recording.file.code):
            fair, finding = judge(recording.file, played, None, self.words)
            recording.findings.append(Line(finding, "notice" if fair else "error"))
        return recording
