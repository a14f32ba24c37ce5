"""Dungeon Desu! between two remote players, over real sockets against the real command."""

import asyncio
from random import Random

from fusefuda_protocol.choices import random_action
from tests.support.player import Player, http, new_room, seat_all
from tests.support.server import Server

ENDINGS = {"master_slain", "cores_destroyed", "party_wiped", "time_up"}


async def test_the_heroes_and_a_spectator_get_no_frame_when_the_master_swaps_two_chips(server):
    code = new_room(server.url, "dungeon-desu", side="master")
    master, heroes = await seat_all(server.url, code)
    watcher = await Player("Wes", "spectator").join(server.url, code)
    square_of = {chip: square for square, chip in master.view["game"]["chips"].items()}
    before = [len(each.frames) for each in (heroes, watcher)]

    assert await master.act(kind="swap_chips", first=square_of["core"], second=square_of["trap"]) is None

    assert master.view["game"]["chips"][square_of["core"]] == "trap"
    for each, frames in zip((heroes, watcher), before, strict=True):
        await each.sync()
        assert len(each.frames) == frames + 1, "only the pong came"


async def test_the_heroes_socket_never_learns_what_a_face_down_chip_is(server):
    code = new_room(server.url, "dungeon-desu")
    players = await seat_all(server.url, code)
    seen = {player.seat: set() for player in players}

    def note(player):
        seen[player.seat] |= set(player.view["game"]["chips"].values())

    outcomes = await asyncio.gather(*(each.play(stop=lambda each=each: note(each)) for each in players))
    by_side = {member["side"]: seen[seat] for seat, member in players[0].room["members"].items()}
    assert outcomes[0]["reason"] in ENDINGS
    assert by_side["heroes"] == {"hidden"}
    assert by_side["master"] >= {"trap", "chest", "core"}


async def test_a_match_outlives_kill_9_at_any_point_with_nothing_acknowledged_lost():
    random, answered = Random(4), []
    with Server() as server:
        code = new_room(server.url, "dungeon-desu", {"turn_limit": 6})
        players = await seat_all(server.url, code)
        kills = 0
        while "outcome" not in players[0].view:
            player = next(each for each in players if each.prompt)
            action = random_action(player.prompt, random)
            answered.append({"move": "act", "seat": player.seat, "action": action})
            if len(answered) in (1, 10):
                # With the act in flight, it may or may not be stored; the session sends it again.
                await player.socket.send(player.session.act(action))
                views = None
            else:
                assert await player.act(**action) is None
                await asyncio.gather(*(each.sync() for each in players))
                views = [each.view for each in players]
            if len(answered) in (1, 5, 10, 25):
                kills += 1
                server.restart()
                for each in players:
                    await each.join(server.url, code)
                await player.until(lambda player=player: player.session.pending is None)
                await asyncio.gather(*(each.sync() for each in players))
                assert views in (None, [each.view for each in players])
        replay = http(f"{server.url}/api/rooms/{code}/replay")[1]
    assert kills == 4
    assert [step["move"] for step in replay["steps"][1:]] == answered
    assert players[0].view["outcome"]["reason"] in ENDINGS


async def test_a_sealed_throw_outlasts_a_restart_and_stays_sealed(nodes):
    code = new_room(nodes.urls[0], "dungeon-desu")
    ann, ben = await seat_all(nodes.urls, code)
    assert await ann.act(kind="throw", shape="paper") is None
    nodes.restart()
    for player, url in zip((ann, ben), nodes.urls, strict=True):
        await player.join(url, code)
    assert [each.view["game"]["throws"] for each in (ann, ben)] == [{"p1": "paper"}, {"p1": "hidden"}]
    assert await ben.act(kind="throw", shape="rock") is None
    assert (await ann.until(lambda: ann.prompt))["key"] == "side"


async def test_a_saved_dungeon_loads_in_another_room_and_a_bad_file_is_refused_with_the_reason(nodes):
    first, _ = await seat_all(nodes.urls, new_room(nodes.urls[0], "dungeon-desu", side="master"))
    assert await first.ask(t="save_draft") is None
    saved = next(message.text for message in first.messages if type(message).__name__ == "Draft")
    code = new_room(nodes.urls[0], "dungeon-desu", side="master")
    master, heroes = await seat_all(nodes.urls, code)
    assert await heroes.ask(t="save_draft") == await heroes.ask(t="load_draft", text=saved) == "not_allowed"
    assert await master.ask(t="load_draft", text=saved[:40]) == "bad_draft"
    assert await master.ask(t="load_draft", text="\ufeff" + saved.replace("\n", "\r\n")) is None
    nodes.restart()
    await master.join(nodes.urls[1], code)
    assert master.view["game"] == first.view["game"]
