from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.messages import Chat
from tests.rooms.in_process import Visitor, running_hub
from tests.support.example_game import SHELL
from tests.support.player import Player, new_room, seat_all


def said(player):
    return [event["text"] for event in player.heard("chat")]


async def test_a_chat_reaches_everyone_once_however_often_it_is_sent(nodes):
    code = new_room(nodes.urls[0])
    ann, ben = await seat_all(nodes.urls, code)
    assert await ann.ask(t="chat", text="<b>よろしく</b>\x1b[2J", id="one") is None
    nodes.restart()
    await ann.join(nodes.urls[1], code)
    assert await ann.ask(t="chat", text="<b>よろしく</b>\x1b[2J", id="one") is None
    late = await Player("Ben", token=ben.session.token).join(nodes.urls[0], code)
    assert [(event["name"], event["text"]) for event in late.heard("chat")] == [("Ann", "<b>よろしく</b>[2J")]


async def test_a_chat_is_said_once_after_many_others_and_under_a_new_name(tmp_path):
    async with running_hub(tmp_path / "db", [SHELL]) as hub:
        code, ann = (await hub.create(NewRoom("shell-game"))).code, Visitor()
        for name in ("Ann", "Annie"):
            ann.session.name = name
            await ann.enter(hub, code)
            for line in range(50):
                assert await ann.say(Chat(f"line {line}", line)) is None
        await ann.enter(hub, code)
        lines = [event["text"] for event in ann.messages[-1].events if event["kind"] == "chat"]
        assert lines == [f"line {line}" for line in range(50)]


async def test_spectators_are_heard_by_the_players_only_outside_the_match(nodes):
    code = new_room(nodes.urls[0])
    ann, ben = await seat_all(nodes.urls, code)
    wes, zoe = [await Player("Wes", "spectator").join(url, code) for url in nodes.urls]
    await wes.ask(t="chat", text="it is under cup 3")
    await ann.ask(t="resign")
    await wes.ask(t="chat", text="well played")
    await ben.sync()
    await zoe.sync()
    assert said(ben) == ["well played"]
    assert said(zoe) == ["it is under cup 3", "well played"]


async def test_team_chat_and_pointing_never_reach_the_other_side_or_a_spectator(nodes):
    code = new_room(nodes.urls[0], "dungeon-desu", {"players": 3}, side="master")
    master, one, other = await seat_all(nodes.urls, code, 3)
    watcher = await Player("Wes", "spectator").join(nodes.urls[1], code)
    assert one.view["can"]["team"]
    assert await one.ask(t="chat", text="go left", to="team") is None
    assert await one.ask(t="point", at="c3") is None
    await other.until(lambda: other.heard("point"))
    assert said(other) == ["go left"]
    nodes.restart()
    for outsider in (master, watcher):
        await outsider.join(nodes.urls[0], code)
        assert not any(b"go left" in frame for frame in outsider.frames)
        assert outsider.heard("point") == []
