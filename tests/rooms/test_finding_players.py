import asyncio
from collections import Counter

from fusefuda_protocol.api import Api
from fusefuda_protocol.bodies import QuickRequest
from fusefuda_protocol.codes import new_token
from tests.support.player import Player, http, new_room
from tests.support.waiting import eventually


def ask(url, token, game="shell-game", **fields):
    status, answer = http(f"{url}/api/quick", {"game": game, "token": token, **fields})
    assert status == 200, answer
    return answer


async def test_a_hundred_players_who_enter_quick_match_at_once_are_each_seated_once(nodes):
    players = [Player(f"Q{n}") for n in range(100)]

    async def find(api, player):
        request = QuickRequest("shell-game", player.session.token)
        while (answer := await api.quick_match(request)).state == "waiting":  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        await player.join(api.server, answer.code)
        assert (await api.quick_match(request)).code == answer.code
        return answer.code, player.seat

    async with Api(nodes.urls[0]) as one, Api(nodes.urls[1]) as other:
        places = await asyncio.gather(*(find((one, other)[n % 2], each) for n, each in enumerate(players)))
    assert len(set(places)) == 100
    assert set(Counter(code for code, _ in places).values()) == {2}
    await asyncio.gather(*(player.leave() for player in players))


async def test_quick_match_gives_each_the_side_asked_for_and_outlasts_a_restart(nodes):
    first, rival, hero = Player("Ann"), Player("Ben"), Player("Cho")
    game = "dungeon-desu"
    assert ask(nodes.urls[0], first.session.token, game, side="master")["state"] == "waiting"
    assert ask(nodes.urls[1], rival.session.token, game, side="master")["state"] == "waiting"
    code = ask(nodes.urls[1], hero.session.token, game, side="heroes")["code"]
    nodes.restart()
    assert ask(nodes.urls[0], first.session.token, game, side="master") == {"state": "matched", "code": code}
    assert ask(nodes.urls[0], rival.session.token, game, cancel=True) == {"state": "cancelled"}
    assert await Player("Stranger").knock(nodes.urls[0], code) == "room_full"
    for player, url in zip((first, hero), nodes.urls, strict=True):
        await (await player.join(url, code)).act(kind="ready")
    assert {each["name"]: each["side"] for each in hero.room["members"].values()} == {
        "Ann": "master",
        "Cho": "heroes",
    }


def test_one_who_has_cancelled_is_not_paired(nodes):
    gone, later = new_token(), new_token()
    ask(nodes.urls[0], gone)
    ask(nodes.urls[1], gone, cancel=True)
    assert ask(nodes.urls[0], later) == {"state": "waiting"}
    ask(nodes.urls[0], later, cancel=True)


async def test_rooms_are_private_unless_listed(nodes):
    def listed():
        return {room["code"]: room for room in http(f"{nodes.urls[1]}/api/rooms")[1]["rooms"]}

    private, public = new_room(nodes.urls[0]), new_room(nodes.urls[0], listed=True)
    await Player().join(nodes.urls[0], private)
    host = await Player("Hal").join(nodes.urls[0], public)
    room = await eventually(lambda: listed().get(public))
    assert (room["names"], room["free"], private in listed()) == (["Hal"], 1, False)
    nodes.restart()
    await host.join(nodes.urls[0], public)
    await Player("Ben").join(nodes.urls[1], public)
    await eventually(lambda: listed().get(public, {}).get("free") == 0)
    await host.ask(t="configure", listed=False)
    await eventually(lambda: public not in listed())
