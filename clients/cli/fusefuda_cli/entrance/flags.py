"""Going straight to where the command line points, with no menu."""

from fusefuda_cli import typed_values
from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import PRIVATE, Seat
from fusefuda_cli.dialog import Dialog
from fusefuda_cli.entrance.club import follow_join_link, names_a_room
from fusefuda_cli.entrance.lessons import go_onward
from fusefuda_cli.entrance.pairing import is_pairing
from fusefuda_cli.entrance.quick_match import quick_match
from fusefuda_cli.entrance.your_games import YourGames, servers_played_on
from fusefuda_cli.replay.recording import Recording
from fusefuda_cli.request import Request
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.tournament.following import Following, follow, follow_or_join
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused, server_url
from fusefuda_protocol.bodies import GameFacts, NewRoom
from fusefuda_protocol.codes import read_event_link

Destination = LiveRoom | Recording | Following


def check_flags(request: Request, words: Words) -> None:
    """Refuse any flag that would have no effect."""
    ways = {
        "CODE": request.invitation,
        "--game": request.game,
        "--resume": request.resume,
        "--replay": request.replay,
        "--my-games": request.my_games,
    }
    if len(given := [flag for flag, value in ways.items() if value not in (None, False)]) > 1:
        raise words.mistake("clash", flags=given)
    for_a_room = {
        "--bots": request.bots is not None,
        "--option": request.options,
        "--clock": request.clock,
        "--pace": request.pace is not None,
        "--listed": request.listed,
        "--no-spectators": not request.spectators,
    }
    for_a_game = {"--quick": request.quick, "--side": request.side, "--level": request.level != "normal"}
    # A program that joins by code says with --rated that it agrees.
    if request.rated and request.game is None and request.mode != "json":
        raise words.mistake("needs", flag="--rated", other="--game")
    for flag, value in (for_a_game | for_a_room).items():
        if value and request.game is None:
            raise words.mistake("needs", flag=flag, other="--game")
        if value and request.quick and flag in for_a_room:
            raise words.mistake("clash", flags=["--quick", flag])
    if request.watch and (request.invitation is None or is_pairing(request.invitation)):
        raise words.mistake("needs", flag="--watch", other="CODE")
    if request.rated and request.game is not None and not request.server:
        raise words.mistake("needs", flag="--rated", other="--server")
    if request.quick and not request.server:
        raise words.mistake("needs", flag="--quick", other="--server")


async def go_directly(request: Request, connector: Connector) -> Destination | None:
    """None if the flags name no room, or ask for a quick match or a pairing."""
    invitation = None if is_pairing(request.invitation) else request.invitation
    await follow_join_link(connector, request.server)
    if invitation and await follow_join_link(connector, invitation) and not names_a_room(invitation):
        invitation = None
    if request.profile is not None:
        await _switch_key(connector, _server_of(connector, invitation), request.profile)
    if request.replay is not None:
        return await connector.replay(request.replay)
    if invitation is not None:
        if not read_event_link(invitation):
            connector.server = connector.locate(invitation)[0]
        return await follow_or_join(connector, invitation, request.watch)
    if request.resume:
        if not (seats := connector.resumable() or await _seats_of_the_key(connector)):
            raise connector.words.mistake("no_seat")
        return await connector.resume(seats)
    if request.game is not None and not request.quick:
        return await _new_room(request, connector)
    return None


def _server_of(connector: Connector, invitation: str | None) -> str:
    if invitation and (event := read_event_link(invitation)) and event.server:
        return server_url(event.server)
    return connector.locate(invitation)[0] if invitation else connector.server


async def go_on_from(connector: Connector, dialog: Dialog, live: LiveRoom) -> Destination | None:
    """Where `live.onward` leads. None is the first menu."""
    if live.onward != "standings":
        return await go_onward(connector, dialog, live)
    await live.close()
    following = await follow(connector, live.seat.server, live.scene.room["event"]["code"])
    return (await following.sit() if live.summoned else None) or following


async def _switch_key(connector: Connector, server: str, typed: str) -> None:
    """Nothing is joined, so nothing need be asked: the device's own key stays among its earlier ones."""
    key = typed_values.read_profile_key(typed, connector.words)
    if key != connector.credentials.profile_key(server):
        profile = await (await connector.api(server)).profile(key)
        if profile.replaced:
            raise connector.words.mistake("old_key")
        if not profile.known and server == PRIVATE:
            raise connector.words.mistake("key_server")
        if not profile.known:
            raise Refused("unknown_key", connector.words.say("error.unknown_key"))
        connector.credentials.adopt_profile_key(server, key)


async def _seats_of_the_key(connector: Connector) -> list[Seat]:
    """For a device that has not yet opened any of its owner's unfinished matches."""
    yours = YourGames(connector)
    await yours.fetch([server for server in servers_played_on(connector) if server != PRIVATE])
    if yours.failures and not yours.games:
        raise yours.failures[0]
    seats = [
        connector.seat_by_key(each.server, each.match) for each in yours.games if each.match and not each.over
    ]
    return [seat for seat in seats if seat.answers_to(connector.given_name)]


async def go_by_quick_match(request: Request, connector: Connector, dialog: Dialog) -> LiveRoom | None:
    game, side = await _game_and_side(request, connector)
    return await quick_match(
        connector, dialog, game, side, typed_values.read_level(request.level, connector.words), request.rated
    )


async def _game_and_side(request: Request, connector: Connector) -> tuple[GameFacts, str | None]:
    game = typed_values.read_game(request.game or "", await (await connector.api()).games(), connector.words)
    return game, request.side and typed_values.one_of(request.side, game.sides, "--side", connector.words)


async def _new_room(request: Request, connector: Connector) -> LiveRoom:
    words = connector.words
    game, side = await _game_and_side(request, connector)
    options = typed_values.read_options(request.options, game, words)
    if request.bots:
        default = game.options.get("properties", {}).get("players", {}).get("default") or 1
        if request.bots >= default:
            options.setdefault("players", request.bots + 1)
    room = NewRoom(
        game.id,
        options or None,
        bots=request.bots or 0,
        bot_level=typed_values.read_level(request.level, words),
        side=side,
        clock=typed_values.read_clock(request.clock, words) if request.clock else None,
        pace=None if request.pace is None else typed_values.read_pace(request.pace, words),
        rated=request.rated,
        listed=request.listed,
        spectators=request.spectators,
    )
    if room.clock and room.pace:
        raise words.mistake("clash", flags=["--clock", "--pace"])
    # Nobody else can reach a private server, so its other seats go to bots.
    return await connector.create(room, fill=request.bots is None and connector.server == PRIVATE)
