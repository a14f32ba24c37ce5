"""Making rooms."""

from fusefuda.engine import Refusal, Seat, replace
from fusefuda.engine.referee import Match
from fusefuda.rooms.node import Node
from fusefuda.rooms.rules import lobby, options, practice, rated, views
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.room import Guide, Member, Practice, Room, Settings
from fusefuda.rooms.rules.settle import settle
from fusefuda.rooms.storage.journal import Journal
from fusefuda.rooms.storage.lessons import lesson_table
from fusefuda.store.interface import StoreUnavailable
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import BotLevel


async def create_requested_room(node: Node, request: NewRoom) -> Journal:
    if request.lesson is not None:
        settings, start, guide = lesson_table(node.library, request)
        return await create_room(node, settings, _bots_around(guide.seat, settings, "easy"), start, guide)
    sides = {"p1": request.side} if request.side else None
    options.refuse_clock_with_pace(request.clock, request.pace)
    usual = options.at_pace(options.default_game(node.library, request.game), {}, None, request.pace)
    values, pack = options.resolve(node.library, request.game, usual | (request.options or {}), sides)
    players = values["players"]
    if request.bots > players:
        raise Refusal(
            "bad_options",
            f"{request.bots} bots do not fit in a room for {players}.",
            {"variant": "too_many_bots", "bots": request.bots, "players": players},
        )
    seats = [f"p{number + 1}" for number in range(players - request.bots, players)]
    bots = {seat: lobby.new_bot(seat, request.bot_level) for seat in seats}
    settings = Settings(
        values,
        pack,
        request.clock,
        request.listed,
        request.spectators,
        pace=request.pace,
        rated=request.rated,
    )
    return await create_room(node, settings, bots)


async def create_practice_room(
    node: Node, settings: Settings, match: Match, seat: Seat, level: BotLevel = "normal"
) -> Journal:
    """A room that goes on from `match` with fresh dice, as soon as someone takes `seat`. Bots have the rest.

    Of `settings`, only the options, the pack and `spectators` count.
    """
    game = await node.game_for(settings.pack)
    plain = Settings(settings.options, settings.pack, spectators=settings.spectators)
    start = practice.prepared(game, match, node.new_seed())
    return await create_room(node, plain, _bots_around(seat, plain, level), start)


def _bots_around(seat: Seat, settings: Settings, level: BotLevel) -> dict[Seat, Member]:
    seats = (f"p{number + 1}" for number in range(settings.options["players"]))
    return {other: lobby.new_bot(other, level) for other in seats if other != seat}


async def create_room(
    node: Node,
    settings: Settings,
    members: dict[Seat, Member],
    start: Practice | None = None,
    guide: Guide | None = None,
) -> Journal:
    """Store a new room under an unused code, with a seed of its own."""
    for _ in range(10):
        if journal := await create_room_at(node, node.new_code(), settings, members, start, guide):
            return journal
    raise StoreUnavailable("No unused room code was found.")


async def create_room_at(
    node: Node,
    code: str,
    settings: Settings,
    members: dict[Seat, Member],
    start: Practice | None = None,
    guide: Guide | None = None,
) -> Journal | None:
    """None if the code is taken."""
    game = await node.game_for(settings.pack)
    settings = replace(settings, waits=settings.waits or node.policy.waits)
    room = Room(code, game.id, game.revision, node.new_seed().hex(), settings, members)
    empty = LiveRoom(replace(room, practice=start, guide=guide), game)
    rated.check(empty)
    change = lobby.start_if_ready(empty)
    after = settle(empty, change, node.now(), False)
    if after.room.match is not None:
        views.Builder().build(after)
    return await Journal.create(node, after, change)
