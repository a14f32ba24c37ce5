"""Claims, bots that stand in, and rematches."""

from msgspec.structs import replace

from fusefuda.rooms.rules import claims
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.presence import Presence
from fusefuda.rooms.rules.room import Member, Room, Settings
from tests.games.maidens_quest.table import TOP_PASS, tower
from tests.support.player import Player, new_room, seat_all


async def deserted(nodes):
    code = new_room(nodes.urls[0], options={"rounds": 30})
    ann, ben = await seat_all(nodes.urls, code)
    await ben.until(lambda: ben.room["members"]["p1"]["connected"])
    assert await ben.ask(t="claim", seat="p1", how="win") == "not_allowed"
    await ann.leave()
    await ben.until(lambda: ben.view.get("can", {}).get("claim") == {"p1": ["win", "bot"]})
    return code, ann, ben


async def test_the_win_can_be_claimed_from_one_who_stays_away(nodes):
    _, _, ben = await deserted(nodes)
    assert await ben.ask(t="claim", seat="p1", how="win") is None
    assert ben.view["outcome"]["winners"] == ["p2"]
    assert ben.heard("seat_resigned") == [{"kind": "seat_resigned", "seat": "p1", "variant": "claimed"}]


def test_nothing_can_be_claimed_from_a_racer_who_has_finished_and_left():
    ann = tower("tyrant sword/fine . . . .", "rat", mode="race", passes=TOP_PASS)

    def claims_of_her_rival():
        members = {seat: Member(seat, token=seat) for seat in ("p1", "p2")}
        room = Room("AAAAAA", ann.game.id, 1, "00", Settings({"players": 2}, ""), members)
        live = LiveRoom(replace(room, match=ann.sitting.position.match), ann.game)
        return claims.open_claims(live, "p2", Presence(overdue=frozenset({"p1"})))

    assert claims_of_her_rival() == {"p1": ["win", "bot"]}
    ann.do("fight")
    assert claims_of_her_rival() == {}


async def test_coming_back_ends_the_claim(nodes):
    code, ann, ben = await deserted(nodes)
    await ann.join(nodes.urls[0], code)
    await ben.until(lambda: "can" not in ben.view)
    assert await ben.ask(t="claim", seat="p1", how="win") == "not_allowed"


async def test_a_bot_stands_in_through_a_restart_until_the_owner_returns(nodes):
    code, ann, ben = await deserted(nodes)
    assert await ben.ask(t="claim", seat="p1", how="bot") is None
    await ben.play(stop=lambda: ben.view["game"]["played"] >= 2)
    nodes.restart()
    await ben.join(nodes.urls[1], code)
    await ben.play(stop=lambda: ben.view["game"]["played"] >= 4)
    assert await ben.ask(t="hint") == "not_allowed", "the seat is still a person's"
    await ann.join(nodes.urls[0], code)
    assert (ann.seat, "bot" in ann.room["members"]["p1"]) == ("p1", False)


async def test_a_rematch_keeps_the_table_and_swaps_sides_when_asked(nodes):
    code = new_room(nodes.urls[0], "dungeon-desu", side="master")
    ann, ben = await seat_all(nodes.urls, code)
    assert await ann.ask(t="rematch") == "not_allowed"
    await ann.ask(t="resign")
    assert await ann.ask(t="rematch", swap=True) is None
    nodes.restart()
    for player, url in zip((ann, ben), nodes.urls, strict=True):
        await player.join(url, code)
    assert (ben.room["rematch"], "next" in ben.room) == ({"p1": "swap"}, False)
    await ben.ask(t="rematch")
    following = await ann.until(lambda: ann.room.get("next"))
    assert await ben.until(lambda: ben.room.get("next")) == following != code
    old_commitment = ann.room["commitment"]
    assert await Player("Stranger").knock(nodes.urls[0], following) == "room_full"
    for player in (ben, ann):
        await (await player.join(nodes.urls[0], following)).act(kind="ready")
    assert [(each["name"], each["side"]) for each in ann.room["members"].values()] == [
        ("Ann", "heroes"),
        ("Ben", "master"),
    ]
    assert ann.room["commitment"] != old_commitment


async def test_bots_always_agree_to_a_rematch(server):
    ann = await Player().join(server.url, new_room(server.url, bots=1, bot_level="easy"))
    await ann.play()
    await ann.ask(t="rematch")
    await ann.join(server.url, await ann.until(lambda: ann.room.get("next")))
    assert ann.room["members"]["p2"]["bot"] == "easy"
