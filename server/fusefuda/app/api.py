"""The JSON routes."""

import asyncio
import json
from typing import Any, Final, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from fusefuda.app import limits
from fusefuda.app.assets import SAFE_HEADERS, Asset
from fusefuda.app.boards import Boards
from fusefuda.app.guard import RequestGuard
from fusefuda.app.limits import address_of
from fusefuda.app.replays import Replays
from fusefuda.engine import AnyGame, Refusal, Text
from fusefuda.engine.seating import offered_sides, quick_match_trouble
from fusefuda.engine.wire import replace
from fusefuda.lessons import usable_lessons
from fusefuda.library import Library, has_random_bots, pack_file, texts_of
from fusefuda.matchmaking.public_rooms import listed_rooms
from fusefuda.matchmaking.quick import QuickMatch
from fusefuda.packs.naming import named_apart
from fusefuda.rooms.rules import practice, views
from fusefuda.rooms.rules.options import options_schema
from fusefuda_protocol.bodies import (
    GameFacts,
    LessonFacts,
    NewRoom,
    PackFacts,
    PackFile,
    QuickRequest,
)
from fusefuda_protocol.limits import MAX_BODY_BYTES, MAX_POSTED_PACK_BYTES

T = TypeVar("T")

_JSON: Final = "application/json"
_BODY_SECONDS: Final = 10


def json_response(content: Any, status: int = 200, **headers: str) -> Response:
    all_headers = {**SAFE_HEADERS, "cache-control": "no-store", **headers}
    return Response(msgspec.json.encode(content), status, all_headers, _JSON)


def refusal_response(refusal: Refusal, status: int) -> Response:
    facts = {"facts": refusal.facts} if refusal.facts else {}
    return json_response({"error": {"code": refusal.code, "message": refusal.message, **facts}}, status)


class Api:
    def __init__(self, guard: RequestGuard, boards: Boards) -> None:
        self._boards = boards
        self._guard = guard
        self._node = guard.hub.node
        self._quick = QuickMatch(guard.hub)
        self._games = Asset(msgspec.json.encode({"games": _game_facts(self._node.library, boards)}), _JSON)
        self._packs: dict[str, Asset] = {}
        self._replays = Replays(self._node.store)

    async def games(self, request: Request) -> Response:
        return self._games.response(request)

    async def banner(self, _: Request) -> Response:
        return json_response({"text": self._guard.orders.banner})

    async def pack(self, request: Request) -> Response:
        digest = request.path_params["hash"]
        if digest not in self._packs:
            game = await self._node.find_pack(digest) if len(digest) == 64 else None
            if game is None:
                raise Refusal("not_found", "There is no pack with that hash.")
            self._packs[digest] = Asset(msgspec.json.encode(self._pack_file(game)), _JSON)
        return self._packs[digest].response(request)

    async def posted_pack(self, request: Request) -> Response:
        """A replay holds a pack but not its cards, which only the rules can work out. Nothing is kept."""
        self._guard.limits.spend(address_of(request), limits.POSTED_PACKS, "packs")
        table = await read_body(request, dict[str, Any], MAX_POSTED_PACK_BYTES)
        return json_response(self._pack_file(_game_with(table, self._node.library)))

    def _pack_file(self, game: AnyGame) -> PackFile:
        return replace(pack_file(game), board=self._boards.facts.get(game.id))

    async def create_room(self, request: Request) -> Response:
        asked = await read_body(request, NewRoom)
        self._guard.limits.spend(address_of(request), limits.NEW_ROOMS, "new rooms")
        return json_response({"code": (await self._guard.hub.create(asked)).code}, 201)

    async def room(self, request: Request) -> Response:
        runner = await self._guard.find_room(request)
        await runner.refresh()
        return json_response(views.present_facts(runner.live))

    async def listed_rooms(self, request: Request) -> Response:
        return json_response({"rooms": await listed_rooms(self._node.store)})

    async def replay(self, request: Request) -> Response:
        runner = await self._guard.find_room(request)
        await runner.refresh()
        live = runner.live
        if live.room.practice:
            raise practice.refusal()
        if live.room.phase != "over":
            raise Refusal("not_over", "The replay is served once the match is over.")
        if not self._replays.has(live.room):
            self._guard.limits.spend(address_of(request), limits.REPLAYS, "replays")
        replay = await self._replays.of(live, address_of(request))
        name = f"{live.room.game}-{runner.code}.json"
        return replay.response(request, content_disposition=f'attachment; filename="{name}"')

    async def quick(self, request: Request) -> Response:
        asked, address = await read_body(request, QuickRequest), address_of(request)
        return json_response(
            await self._quick.ask(
                asked, lambda: self._guard.limits.spend(address, limits.NEW_ROOMS, "new rooms")
            )
        )


async def read_body(request: Request, kind: type[T], most_bytes: int = MAX_BODY_BYTES) -> T:
    too_large = Refusal(
        "too_large", f"A body may hold at most {most_bytes} bytes.", {"variant": "body", "limit": most_bytes}
    )
    declared = request.headers.get("content-length", "0")
    if declared.isdecimal() and int(declared[:20]) > most_bytes:
        raise too_large
    body = b""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise too_large
        # `json` reads every Unicode encoding. msgspec then refuses what it lets through, such as NaN.
        asked = msgspec.json.decode(json.dumps(json.loads(body)), type=kind)
    except (TimeoutError, ClientDisconnect):
        raise Refusal("bad_request", "The body did not arrive in time.") from None
    except RecursionError:
        raise Refusal("bad_request", "The body is nested too deeply.") from None
    except (msgspec.MsgspecError, ValueError) as error:
        raise Refusal(
            "bad_request", f"The body is not the JSON that this route takes: {error}"[:300]
        ) from None
    # Every body that carries a profile's key passes here, so no route can forget the bans.
    if orders := getattr(request.state, "orders", None):
        await orders.check_keys(request, [getattr(asked, field, None) for field in ("key", "profile")])
    return asked


def _game_with(table: dict[str, Any], library: Library) -> AnyGame:
    """The game bound to a stranger's pack. The check stops at the first mistake, to stay cheap."""
    game_id = table.get("game")
    if not isinstance(game_id, str):
        raise Refusal("bad_request", "The pack names no game.")
    if game_id not in library.offered:
        raise Refusal("game_missing", f"This server does not have the game {game_id:.60}.")
    rules = type(library.default(game_id))
    try:
        pack = msgspec.convert(table, rules.pack_type)
    except msgspec.ValidationError as error:
        raise Refusal("bad_request", f"The pack cannot be used: {error}"[:300], {"variant": "pack"}) from None
    if mistake := next(iter(pack.mistakes()), None):
        raise Refusal(
            "bad_request",
            f"The pack cannot be used: {mistake.place}: {mistake.cause}"[:300],
            {"variant": "pack"},
        )
    return rules(pack)


def _pack_name(game: AnyGame) -> dict[str, str]:
    name: Text = game.pack.name
    return texts_of(game).get(f"option.pack.{game.pack.id}", name).by_language()


def _game_facts(library: Library, boards: Boards) -> list[GameFacts]:
    facts = []
    for game_id, hashes in library.offered.items():
        game = library.default(game_id)
        texts = texts_of(game)
        packs = [
            PackFacts(pack_id, digest, _pack_name(bound))
            for pack_id, digest in hashes.items()
            if (bound := library.by_hash(digest))
        ]
        name = texts.get("game.name", Text(game_id)).by_language()
        blurb = texts.get("game.blurb", Text("")).by_language()
        options, board = options_schema(library, game_id), boards.facts.get(game_id)
        slow = dict(game.slow_room_options)
        lessons = [
            LessonFacts(each.id, *(texts[each.text_key(name)].by_language() for name in ("title", "summary")))
            for each in usable_lessons(game).values()
        ]
        facts.append(
            GameFacts(
                game_id,
                name,
                blurb,
                options,
                list(offered_sides(game)),
                named_apart(packs),
                board,
                slow,
                lessons=lessons,
                random_bots=has_random_bots(type(game)),
                no_quick_match=quick_match_trouble(game) is not None,
                cover=boards.covers.get(game_id),
            )
        )
    return facts
