"""What happened since a player's last move, over real sockets, on both stores."""

from random import Random

import msgspec
import pytest

from fusefuda.library import builtin_game, game_type
from fusefuda.rooms.runtime import recap as recap_module
from fusefuda.rooms.storage.journal import SNAPSHOT_EVERY
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.choices import random_action
from fusefuda_protocol.messages import Act, AskRecap, Patch, Recap, RecapStep
from tests.rooms.in_process import playing, running_hub
from tests.support.player import Player, new_room, seat_all

RACE = {"mode": "race", "players": 2}


async def recap_of(player):
    assert await player.ask(t="recap") is None
    return next(each for each in reversed(player.messages) if isinstance(each, Recap))


async def move(player, times=1):
    random = Random(0)
    for _ in range(times):
        assert await player.act(**random_action(await player.until(lambda: player.prompt), random)) is None


async def test_a_recap_is_what_the_seat_was_sent_since_her_last_move(nodes):
    code = new_room(nodes.urls[0], "maidens-quest", RACE)
    ann, ben = await seat_all(nodes.urls, code)
    await move(ben)
    await move(ann)
    await ann.sync()
    left, seen = ann.view["game"], len(ann.messages)
    assert (await recap_of(ann)).steps == []
    for _ in range(4):
        await move(ben)
        # A node that lags sends several moves in one patch.
        await ann.sync()
    await ben.ask(t="chat", text="Your turn")
    await ann.sync()
    recap = await recap_of(ann)
    sent = [each for each in ann.messages[seen:] if isinstance(each, Patch) and "game" in each.patch]
    assert recap.game == left and len(sent) == 4 and not recap.skipped
    assert [(step.patch, step.events) for step in recap.steps] == [
        (each.patch["game"], each.events) for each in sent
    ]
    await ann.leave()
    assert await recap_of(await ann.join(nodes.urls[1], code)) == recap


async def test_a_secret_action_leaves_no_step(nodes):
    hider, seeker = await seat_all(nodes.urls, new_room(nodes.urls[0]))
    before = await recap_of(seeker)
    assert await hider.act(kind="slide", cup=1) is None
    assert await recap_of(seeker) == before
    assert await hider.act(kind="ready") is None
    assert (await recap_of(seeker)).steps == [RecapStep({}, [{"kind": "hidden", "seat": "p1"}])]


async def test_a_timeouts_passing_move_is_not_her_own(nodes):
    code = new_room(nodes.urls[0], "maidens-quest", RACE, clock={"bank": 1, "increment": 0})
    ann, _ = await seat_all(nodes.urls, code)
    start = next(each.patch["game"] for each in ann.messages if "game" in getattr(each, "patch", ()))
    await ann.until(lambda: {"kind": "timeout", "seat": "p1"} in ann.events)
    recap = await recap_of(ann)
    assert recap.game == start
    assert any({"kind": "timeout", "seat": "p1"} in step.events for step in recap.steps)


async def test_a_recap_reaches_back_past_a_checkpoint(nodes):
    hider, seeker = await seat_all(nodes.urls, new_room(nodes.urls[0]))
    await hider.act(kind="ready")
    while not hider.prompt:
        await move(seeker)
        await hider.sync()
    left = seeker.view["game"]
    for count in range(SNAPSHOT_EVERY):
        assert await hider.act(kind="slide", cup=1 + count % 2) is None
    await hider.act(kind="ready")
    assert await recap_of(seeker) == Recap(left, [RecapStep({}, [{"kind": "hidden", "seat": "p1"}])])


@pytest.mark.parametrize(("cap", "value"), [("MAX_STEPS", 2), ("MAX_BYTES", 1500)])
async def test_a_long_absence_keeps_the_latest_steps_and_ends_at_the_present(
    tmp_path, monkeypatch, cap, value
):
    async def recap_of_ann():
        assert await ann.say(AskRecap()) is None
        return ann.messages[-1]

    games = [builtin_game(game_type("maidens-quest"))]
    async with running_hub(tmp_path / "rooms.db", games, new_seed=lambda: bytes(32)) as hub:
        _, ann, ben = await playing(hub, NewRoom("maidens-quest", RACE))
        for _ in range(8):
            prompt = ben.view["prompt"]
            assert await ben.say(Act(prompt["id"], random_action(prompt, Random(0)))) is None
        whole = await recap_of_ann()
        monkeypatch.setattr(recap_module, cap, value)
        cut = await recap_of_ann()
    assert len(whole.steps) == 8 and not whole.skipped
    assert cut.skipped and cut.steps == whole.steps[8 - len(cut.steps) :]
    assert len(cut.steps) == value if cap == "MAX_STEPS" else len(msgspec.msgpack.encode(cut.steps)) <= value
    assert cut.games()[-1] == whole.games()[-1] == ann.view["game"]


async def test_there_is_nothing_to_recap_in_the_lobby_or_for_a_spectator(nodes):
    code = new_room(nodes.urls[0])
    (ann,) = await seat_all(nodes.urls, code, count=1, ready=False)
    assert await recap_of(ann) == Recap({}, [])
    watcher = await Player("Wes", "spectator").join(nodes.urls[0], code)
    assert await watcher.ask(t="recap") == "not_a_player"
