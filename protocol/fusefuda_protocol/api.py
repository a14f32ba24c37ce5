"""The HTTP routes, for Python programs."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
import msgspec

from fusefuda_protocol.addresses import MAX_REDIRECTS, REDIRECTS, endless_redirects, redirected, server_url
from fusefuda_protocol.bodies import (
    Body,
    GameFacts,
    JoinAnswer,
    JoinRequest,
    NewRoom,
    PackFile,
    Pairing,
    PlayOn,
    Profile,
    ProfileRequest,
    QuickAnswer,
    QuickRequest,
    ReplaceRequest,
    ReviewAnswer,
    ReviewRequest,
    RoomFacts,
)
from fusefuda_protocol.club import DOOR, PROFILE_HEADER, ClubRequest, read_join_link
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.proxies import by_way_of, is_local, proxy_for
from fusefuda_protocol.refused import Refused
from fusefuda_protocol.results import Leaderboard, LeaderboardChoice, Results
from fusefuda_protocol.tournaments import (
    CorrectResult,
    FollowTournament,
    JoinTournament,
    NewTournament,
    ProfileTournaments,
    RemoveEntrant,
    StartRound,
    TournamentAnswer,
    TournamentSummary,
)

__all__ = ["Api", "Refused", "is_local", "server_url"]

T = TypeVar("T")

_PATIENCE = 20


class Api:
    """One server's routes. Use it in `async with`. Every method may raise Refused.

    After a redirect, `server` is the address that answered.

    A club's server admits the key `profile` once it has joined, which it does by itself if `server` is the
    join link. Give a function if the key may change.
    """

    def __init__(self, server: str, profile: str | Callable[[], str] | None = None) -> None:
        self.server = server_url(server)
        self._profile = profile or new_token()
        self._link = read_join_link(server)
        self._is_club = False
        self._by_proxy: dict[str | None, httpx.AsyncClient] = {}

    async def __aenter__(self) -> "Api":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        for http in self._by_proxy.values():
            await http.aclose()

    @property
    def profile_key(self) -> str:
        return self._profile if isinstance(self._profile, str) else self._profile()

    async def join_club(self, club_key: str | None = None, *, code: str | None = None) -> None:
        """Make `profile_key` a member. A member's pairing `code` lets it in only to accept that code."""
        await self._follow(DOOR, ClubRequest(self.profile_key, club_key, code))

    async def games(self) -> list[GameFacts]:
        return await self._json("/api/games", list[GameFacts], field="games")

    async def banner(self) -> str:
        """The operator's notice. Empty if there is none."""
        return await self._json("/api/banner", str, field="text")

    async def pack(self, digest: str) -> PackFile:
        return await self._json(f"/api/packs/{digest}", PackFile)

    async def create_room(self, room: NewRoom) -> str:
        return await self._json("/api/rooms", str, room, field="code")

    async def room(self, code: str) -> RoomFacts:
        return await self._json(f"/api/rooms/{code}", RoomFacts)

    async def listed_rooms(self) -> list[RoomFacts]:
        return await self._json("/api/rooms", list[RoomFacts], field="rooms")

    async def replay(self, code: str) -> bytes:
        return await self._call(f"/api/rooms/{code}/replay")

    async def review(self, code: str) -> ReviewAnswer:
        """Ask once. Ask again each second until the answer is `done`."""
        return await self._json(f"/api/rooms/{code}/review", ReviewAnswer, ReviewRequest())

    async def play_on(self, code: str, request: PlayOn) -> str:
        """The code of a practice room that goes on from a step of that finished match."""
        return await self._json(f"/api/rooms/{code}/practice", str, request, field="code")

    async def quick_match(self, request: QuickRequest) -> QuickAnswer:
        """Ask once. Ask again each second while the answer is `waiting`."""
        return await self._json("/api/quick", QuickAnswer, request)

    async def profile(self, key: str) -> Profile:
        return await self._json("/api/profile", Profile, ProfileRequest(key))

    async def keep_profile(self, key: str) -> Profile:
        """Make the key known, so that another device can join it. Call it before showing or saving a key."""
        return await self._json("/api/profile/keep", Profile, ProfileRequest(key))

    async def pair(self, key: str) -> Pairing:
        return await self._json("/api/profile/pair", Pairing, ProfileRequest(key))

    async def join_profiles(
        self, key: str, *, code: str | None = None, other: str | None = None, confirm: bool = False
    ) -> JoinAnswer:
        """Without `confirm` nothing changes, and the answer says what would be joined."""
        return await self._json("/api/profile/join", JoinAnswer, JoinRequest(key, code, other, confirm))

    async def replace_key(self, key: str, new: str) -> Profile:
        """Store `new` before calling: if the answer is lost, the same call may be made again."""
        profile = await self._json("/api/profile/replace", Profile, ReplaceRequest(key, new))
        if self._profile == key:
            self._profile = new
        return profile

    async def results(self, key: str) -> Results:
        return await self._json("/api/profile/results", Results, ProfileRequest(key))

    async def leaderboard(self, game: str) -> Leaderboard:
        return await self._json(f"/api/leaderboards/{game}", Leaderboard)

    async def choose_leaderboard(self, key: str, game: str, name: str | None) -> Results:
        """Be listed under `name`, or with None be taken off."""
        return await self._json("/api/profile/leaderboard", Results, LeaderboardChoice(key, game, name))

    async def create_tournament(self, request: NewTournament) -> str:
        return await self._json("/api/events", str, request, field="code")

    async def tournament(self, code: str, request: FollowTournament | None = None) -> TournamentAnswer:
        """Ask once. To follow it, ask again every second or two with the `version` of the last answer."""
        return await self._json(f"/api/events/{code}", TournamentAnswer, request)

    async def join_tournament(self, code: str, key: str, name: str) -> TournamentAnswer:
        return await self._json(f"/api/events/{code}/join", TournamentAnswer, JoinTournament(key, name))

    async def withdraw_from_tournament(self, code: str, key: str) -> TournamentAnswer:
        return await self._json(f"/api/events/{code}/withdraw", TournamentAnswer, ProfileRequest(key))

    async def start_round(self, code: str, key: str, number: int) -> TournamentAnswer:
        return await self._json(f"/api/events/{code}/start", TournamentAnswer, StartRound(key, number))

    async def remove_entrant(self, code: str, key: str, player: int) -> TournamentAnswer:
        return await self._json(f"/api/events/{code}/remove", TournamentAnswer, RemoveEntrant(key, player))

    async def correct_result(self, code: str, request: CorrectResult) -> TournamentAnswer:
        return await self._json(f"/api/events/{code}/correct", TournamentAnswer, request)

    async def finish_tournament(self, code: str, key: str) -> TournamentAnswer:
        """Make the round that was started last the final one."""
        return await self._json(f"/api/events/{code}/finish", TournamentAnswer, ProfileRequest(key))

    async def tournament_csv(self, code: str) -> bytes:
        return await self._call(f"/api/events/{code}/standings.csv")

    async def tournaments_of(self, key: str) -> list[TournamentSummary]:
        return (await self._json("/api/profile/events", ProfileTournaments, ProfileRequest(key))).events

    async def _json(self, path: str, kind: type[T], body: Body | None = None, field: str = "") -> T:
        content = await self._call(path, body)
        try:
            plain: Any = msgspec.json.decode(content)
            return msgspec.convert(plain[field] if field else plain, kind)
        except (msgspec.MsgspecError, KeyError, TypeError):
            raise self._stranger() from None

    async def _call(self, path: str, body: Body | None = None) -> bytes:
        """No key is shown until the server proves to be a club's."""
        for _ in range(2):
            shown = self._is_club
            try:
                return await self._follow(path, body)
            except Refused as refusal:
                if refusal.code != "members_only":
                    raise
                self._is_club = True
                if not shown:
                    continue
                if self._link is None:
                    raise
            await self.join_club(self._link.club_key)
        return await self._follow(path, body)

    async def _follow(self, path: str, body: Body | None) -> bytes:
        # httpx would turn a redirected POST into a GET, and would follow from https down to http.
        server = self.server
        for _ in range(MAX_REDIRECTS + 1):
            proxy = proxy_for(server)
            response = await self._request(server, path, body, proxy)
            if response.status_code not in REDIRECTS or "location" not in response.headers:
                self.server = server
                return self._content(response, proxy)
            server = redirected(server, path, response.headers["location"])
        raise endless_redirects(self.server)

    async def _request(self, server: str, path: str, body: Body | None, proxy: str | None) -> httpx.Response:
        try:
            if proxy not in self._by_proxy:
                # Given a transport, httpx leaves the environment's proxies alone.
                transport = httpx.AsyncHTTPTransport(proxy=proxy)
                self._by_proxy[proxy] = httpx.AsyncClient(timeout=_PATIENCE, transport=transport)
            http = self._by_proxy[proxy]
            if body is None:
                request = http.build_request("GET", server + path)
            else:
                headers = {"content-type": "application/json"}
                content = msgspec.json.encode(body)
                request = http.build_request("POST", server + path, content=content, headers=headers)
            if self._is_club:
                # Asking about a member's key needs no other, so a new device can take it up.
                key = body.key if isinstance(body, ProfileRequest) and not self._link else self.profile_key
                request.headers[PROFILE_HEADER] = quote(key)
            # httpx's own timeouts leave out the greeting of a SOCKS proxy.
            async with asyncio.timeout(2 * _PATIENCE):
                response = await http.send(request, stream=True)
            await response.aread()
        except Exception as error:
            # httpx lets the errors of its SOCKS and TLS libraries through as they are.
            cause = str(error) or "no answer"
            raise Refused(
                "unreachable",
                f"Cannot reach {by_way_of(server, proxy)}: {cause}",
                {"server": by_way_of(server, proxy)},
            ) from None
        return response

    def _content(self, response: httpx.Response, proxy: str | None) -> bytes:
        if response.is_success:
            return response.content
        try:
            refusal = response.json()["error"]
            raise Refused(str(refusal["code"]), str(refusal["message"]), refusal.get("facts"))
        except (ValueError, KeyError, TypeError):
            answered = f"{by_way_of(self.server, proxy)} answered {response.status_code}."
            if response.is_server_error:
                raise Refused("unavailable", answered) from None
            if proxy and response.status_code in (403, 407):
                raise Refused("unreachable", answered, {"server": by_way_of(self.server, proxy)}) from None
            raise self._stranger() from None

    def _stranger(self) -> Refused:
        return Refused(
            "bad_server", f"{self.server} does not answer as a Fusefuda server does.", {"server": self.server}
        )
