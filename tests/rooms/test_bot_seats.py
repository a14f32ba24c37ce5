from fusefuda_protocol.messages import Hint
from tests.support.player import Player, http, new_room, seat_all
from tests.support.server import Server
from tests.support.waiting import eventually


async def test_a_bot_acts_once_however_many_nodes_hold_the_room(nodes):
    code = new_room(nodes.urls[0], options={"rounds": 10}, bots=1)
    watcher = await Player("Wes", "spectator").join(nodes.urls[1], code)
    ann = await Player().join(nodes.urls[0], code)
    await ann.play()
    await watcher.play()
    assert watcher.events == ann.events
    lifts = len(ann.heard("found")) + len(ann.heard("empty"))
    replay = http(f"{nodes.urls[1]}/api/rooms/{code}/replay")[1]
    assert sum(step.get("move", {}).get("seat") == "p2" for step in replay["steps"]) == lifts
    assert len(ann.heard("hidden")) == 10


async def test_a_room_of_bots_that_nobody_watches_plays_itself_out_without_pauses():
    with Server("--bot-pause", "2") as server:
        code = new_room(server.url, options={"rounds": 99}, bots=2)
        await eventually(lambda: http(f"{server.url}/api/rooms/{code}")[1]["phase"] == "over")


async def test_a_hint_is_a_legal_answer_to_the_prompt_held(server):
    solo = await Player().join(server.url, new_room(server.url, "maidens-quest"))
    assert solo.view["can"]["hint"]
    assert await solo.ask(t="hint") is None
    hint = next(message for message in solo.messages if isinstance(message, Hint))
    assert hint.prompt == solo.prompt["id"]
    assert await solo.act(**hint.action) is None


async def test_there_are_no_hints_against_a_person(server):
    ann, _ = await seat_all(server.url, new_room(server.url))
    assert await ann.ask(t="hint") == "not_allowed"
