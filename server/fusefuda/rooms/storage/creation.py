"""Making rooms."""

from fusefuda.engine import Refusal, Seat, replace
from fusefuda.rooms.node import Node
from fusefuda.rooms.rules import lobby, options, views
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.room import Member, Room, Settings
from fusefuda.rooms.rules.settle import settle
from fusefuda.rooms.storage.journal import Journal
from fusefuda.store.interface import StoreUnavailable
from fusefuda_protocol.bodies import NewRoom


async def create_requested_room(node: Node, request: NewRoom) -> Journal:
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
    settings = Settings(values, pack, request.clock, request.listed, request.spectators, pace=request.pace)
    return await create_room(node, settings, bots)


async def create_room(node: Node, settings: Settings, members: dict[Seat, Member]) -> Journal:
    """Store a new room under an unused code, with a seed of its own."""
    game = await node.game_for(settings.pack)
    settings = replace(settings, waits=settings.waits or node.policy.waits)
    for _ in range(10):
        room = Room(node.new_code(), game.id, game.revision, node.new_seed().hex(), settings, members)
        empty = LiveRoom(room, game)
        change = lobby.start_if_ready(empty)
        after = settle(empty, change, node.now(), False)
        if after.room.match is not None:
            views.check_showable(after)
        if journal := await Journal.create(node, after, change):
            return journal
    raise StoreUnavailable("No unused room code was found.")
