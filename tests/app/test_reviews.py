"""Serving a review, and playing on from a step of the match."""

import asyncio
import json

import pytest

from fusefuda.app.reviews.keeping import NAMESPACE, Reviews
from fusefuda.app.reviews.play_on import redrawn
from fusefuda.engine import REVEALED, Refusal, replace
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.library import builtin_game
from fusefuda.replays.building import plain
from fusefuda.rooms.storage.replay import replay_of
from fusefuda_protocol import merge_patch
from fusefuda_protocol.bodies import NewRoom
from tests.rooms.in_process import running_hub
from tests.support.player import Player, http, new_room
from tests.support.reviewed import review_of
from tests.support.waiting import eventually

DUNGEON = builtin_game(DungeonDesu)
SHORT = {"sheets": 4, "turn_limit": 1, "master": "p1"}


def refusal(url, body):
    status, answer = http(url, body)
    return status, answer["error"]["code"]


async def test_only_a_finished_match_is_reviewed_or_played_on_and_every_node_agrees(nodes):
    code = new_room(nodes.urls[0], "maidens-quest")
    first, second = (f"{url}/api/rooms/{code}" for url in nodes.urls)
    ann = await Player("Ann").join(nodes.urls[0], code)
    await ann.until(lambda: ann.room["phase"] == "playing")
    opening = ann.view["game"]
    for route in ("review", "practice"):
        assert refusal(f"{second}/{route}", {"step": 0, "seat": "p1"}) == (409, "not_over")
    await ann.ask(t="resign")
    await ann.until(lambda: "outcome" in ann.view)
    await ann.leave()
    review = review_of(nodes.urls[0], code)
    assert review["chances"]["p1"][-1] == 0
    assert http(f"{second}/review", {}) == (200, {"state": "done", "progress": 1, "review": review})

    for step, seat, why in [
        (1, "p1", "not_allowed"),
        (10**30, "p1", "not_allowed"),
        (-1, "p1", "bad_request"),
        (0, "p2", "bad_request"),
    ]:
        assert refusal(f"{first}/practice", {"step": step, "seat": seat}) == (400, why)
    status, made = http(f"{first}/practice", {"step": 0, "seat": "p1"})
    key = "a profile key for practice"
    ben = await Player("Ben", profile=key).join(nodes.urls[1], made["code"])
    await ben.until(lambda: ben.room["phase"] == "playing")
    assert (status, ben.room["practice"], ben.view["game"]) == (201, True, opening)
    await ben.play()
    await ben.leave()
    profile = http(f"{nodes.urls[0]}/api/profile", {"key": key})[1]
    assert not profile.get("matches") and not profile["unlocks"]
    assert refusal(f"{nodes.urls[0]}/api/rooms/{made['code']}/review", {}) == (400, "not_allowed")


@pytest.fixture
async def hub(tmp_path):
    async with running_hub(tmp_path / "rooms.db", [DUNGEON]) as running:
        yield running


async def finished(hub):
    runner = await hub.create(NewRoom("dungeon-desu", SHORT, bots=2))
    await eventually(lambda: runner.live.room.outcome)
    return runner.live


async def done(reviews, live, pay):
    async with asyncio.timeout(240):
        while not (answer := await reviews.ask(live, "an address", pay)).review:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return answer.review


async def test_a_review_is_paid_for_once_and_an_address_has_one_at_a_time(hub):
    live, other, paid = await finished(hub), await finished(hub), []
    here, there = Reviews(hub), Reviews(hub)
    assert (await here.ask(live, "an address", lambda: paid.append("here"))).state == "working"
    assert (await here.ask(other, "an address", lambda: paid.append("other"))).state == "waiting"
    await done(here, live, lambda: paid.append("again"))
    await done(there, live, lambda: paid.append("there"))
    assert paid == ["here"]


async def test_an_address_past_its_limit_starts_nothing(hub):
    def refuse():
        raise Refusal("rate_limited", "Too many.")

    with pytest.raises(Refusal):
        await Reviews(hub).ask(await finished(hub), "an address", refuse)
    assert not await hub.node.store.items(NAMESPACE, 1)


async def test_another_node_takes_over_the_review_of_one_that_died(hub):
    live, paid = await finished(hub), []
    dying = Reviews(hub, claim_seconds=0.5)
    await dying.ask(live, "an address", lambda: None)
    job = dying._jobs["an address"]

    async def die_once_it_is_claimed():
        job.task.cancel()

    job._result = die_once_it_is_claimed
    await asyncio.wait([job.task])
    assert job.task.cancelled()
    assert (await done(Reviews(hub), live, lambda: paid.append(1))).game == "dungeon-desu"
    assert paid == [1]


async def test_playing_on_keeps_what_the_seat_knew_at_that_step_and_redraws_the_rest(hub):
    live = await finished(hub)
    entries = await hub.node.store.read_all(live.room.code)
    view, secrets_moved = {}, False
    for number, step in enumerate(json.loads(replay_of(live, entries))["steps"][:-1]):
        for seen in step.get("patches", ()):
            view = merge_patch.apply(view, seen["patch"]) if "p2" in seen.get("to", ["p2"]) else view
        one, other = (redrawn(DUNGEON, entries, number, "p2", key).state for key in (b"a" * 32, b"b" * 32))
        assert json.loads(json.dumps(plain(DUNGEON.view(one, "p2")))) == view["game"]
        secrets_moved |= DUNGEON.view(one, REVEALED) != DUNGEON.view(other, REVEALED)
    assert secrets_moved


async def test_a_match_that_does_not_follow_from_its_seed_is_refused_as_damaged(hub):
    live = await finished(hub)
    with pytest.raises(Refusal) as caught:
        await done(Reviews(hub), live.with_room(replace(live.room, seed="ab" * 32)), lambda: None)
    assert (caught.value.code, caught.value.facts) == ("not_reviewable", {"variant": "damaged"})


async def test_a_game_without_bots_is_refused_at_once(hub, monkeypatch):
    live = await finished(hub)
    monkeypatch.delattr(DungeonDesu, "imagine")
    with pytest.raises(Refusal) as caught:
        await Reviews(hub).ask(live, "an address", lambda: None)
    assert (caught.value.code, caught.value.facts) == ("not_reviewable", {"variant": "no_bots"})
