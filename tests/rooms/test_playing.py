"""The contract of acts and acks, over real sockets, on both stores."""

import asyncio

import msgpack

from fusefuda_protocol.messages import Patch
from tests.support.player import Player, http, new_room, seat_all


async def table(nodes, **fields):
    code = new_room(nodes.urls[0], **fields)
    return code, *await seat_all(nodes.urls, code)


async def test_a_match_is_played_to_its_end_and_every_patched_view_equals_a_fresh_snapshot(nodes):
    code, hider, seeker = await table(nodes)
    watcher = await Player("Wes", "spectator").join(nodes.urls[1], code)
    outcomes = await asyncio.gather(hider.play(), seeker.play(), watcher.play())
    assert outcomes[0] == outcomes[1] == outcomes[2]
    for player in (hider, seeker, watcher):
        twin = await Player("Twin", player.session.role, token=player.session.token).join(nodes.urls[0], code)
        await twin.until(lambda twin=twin: all(each["connected"] for each in twin.room["members"].values()))
        assert twin.view == player.view
    assert http(f"{nodes.urls[1]}/api/rooms/{code}")[1]["phase"] == "over"


async def test_a_secret_action_sends_the_others_no_frame(nodes):
    code, hider, seeker = await table(nodes)
    watcher = await Player("Wes", "spectator").join(nodes.urls[0], code)
    for other in (seeker, watcher):
        await other.until(
            lambda other=other: all(each["connected"] for each in other.room["members"].values())
        )
    before = len(seeker.frames), len(watcher.frames)
    for cup in (1, 2, 3):
        assert await hider.act(kind="slide", cup=cup) is None
    await seeker.sync()
    await watcher.sync()
    assert (len(seeker.frames), len(watcher.frames)) == (before[0] + 1, before[1] + 1), "only the pongs came"


async def test_secret_events_do_not_push_public_ones_out_of_a_snapshot(nodes):
    code, hider, seeker = await table(nodes)
    heard = list(seeker.events)
    for turn in range(70):
        await hider.act(kind="slide", cup=turn % 4 + 1)
    await seeker.join(nodes.urls[1], code)
    assert [each for each in seeker.messages if hasattr(each, "view")][-1].events == heard


async def test_a_repeated_act_is_acknowledged_again_and_counts_once_even_after_a_restart(nodes):
    code, hider, _ = await table(nodes)
    asked = hider.prompt["id"]
    slide = msgpack.packb({"t": "act", "prompt": asked, "action": {"kind": "slide", "cup": 2}})
    await hider.act(kind="slide", cup=2)
    assert await hider.ask(slide) is None
    assert Patch({}, [], asked) in hider.messages
    nodes.restart()
    hider.messages.clear()
    await hider.join(nodes.urls[1], code)
    assert await hider.ask(slide) is None
    assert Patch({}, [], asked) in hider.messages
    assert (hider.prompt["id"], hider.view["game"]["pea"]) == (asked + 1, 2)


async def test_an_old_prompt_with_another_action_is_stale(nodes):
    _, hider, _ = await table(nodes)
    asked = hider.prompt["id"]
    await hider.act(kind="slide", cup=2)
    assert await hider.ask(t="act", prompt=asked, action={"kind": "slide", "cup": 3}) == "stale_prompt"
    assert hider.errors[-1].prompt == asked
    assert hider.view["game"]["pea"] == 2


async def test_two_tabs_that_answer_at_once_make_one_action(nodes):
    code, hider, _ = await table(nodes)
    tab = await Player(token=hider.session.token).join(nodes.urls[1], code)
    asked = hider.prompt["id"]
    acts = [{"t": "act", "prompt": asked, "action": {"kind": "slide", "cup": cup}} for cup in (1, 2)]
    answers = await asyncio.gather(hider.ask(**acts[0]), tab.ask(**acts[1]))
    assert sorted(answers, key=str) == [None, "stale_prompt"]
    for each in (hider, tab):
        await each.sync()
        assert each.heard("slid") == [{"kind": "slid", "cup": answers.index(None) + 1}]


async def test_only_the_sender_gets_the_ack(nodes):
    code, hider, _ = await table(nodes)
    tab = await Player(token=hider.session.token).join(nodes.urls[0], code)
    await hider.act(kind="slide", cup=4)
    await tab.sync()
    assert tab.view["game"]["pea"] == 4
    assert not any(getattr(message, "ack", None) for message in tab.messages)


async def test_a_seat_is_connected_while_any_of_its_sockets_is(nodes):
    code, hider, seeker = await table(nodes)
    tab = await Player(token=hider.session.token).join(nodes.urls[1], code)
    await hider.leave()
    await tab.act(kind="ready")
    await seeker.until(lambda: seeker.prompt)
    assert seeker.room["members"]["p1"]["connected"]
    await tab.leave()
    await seeker.until(lambda: not seeker.room["members"]["p1"]["connected"])


async def test_resigning_ends_the_match(nodes):
    _, hider, seeker = await table(nodes)
    assert await seeker.ask(t="resign") is None
    await hider.until(lambda: "outcome" in hider.view)
    assert hider.view["outcome"] == {"winners": ["p1"], "reason": "resigned"}
    assert "prompt" not in hider.view
    assert await hider.ask(t="resign") == "not_allowed"


async def test_every_room_has_a_seed_of_its_own(server):
    codes = [new_room(server.url) for _ in range(20)]
    assert len({http(f"{server.url}/api/rooms/{code}")[1]["commitment"] for code in codes}) == 20


async def test_a_takeback_undoes_one_action_and_tells_nobody_of_a_secret_one(nodes):
    code, hider, seeker = await table(nodes)
    await hider.act(kind="slide", cup=1)
    await hider.act(kind="slide", cup=2)
    nodes.restart()
    await hider.join(nodes.urls[0], code)
    await seeker.join(nodes.urls[1], code)
    await seeker.until(lambda: seeker.room["members"]["p1"]["connected"])
    frames, held = len(seeker.frames), hider.prompt["id"]
    assert hider.view["can"]["takeback"]
    assert await hider.ask(t="takeback", prompt=held) is None
    assert await hider.ask(t="takeback", prompt=held) == "stale_prompt", "a double click undoes no more"
    assert hider.view["game"]["pea"] == 1
    await seeker.sync()
    assert len(seeker.frames) == frames + 1, "only the pong came"


async def test_nothing_can_be_taken_back_once_the_other_player_is_asked(nodes):
    _, hider, _ = await table(nodes)
    await hider.act(kind="slide", cup=1)
    await hider.act(kind="ready")
    assert "can" not in hider.view
    assert await hider.ask(t="takeback", prompt=1) == "not_allowed"
