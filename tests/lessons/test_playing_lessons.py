"""Lessons at real sockets, by a learner who knows only what she is pointed at."""

from random import Random

import pytest

from fusefuda.lessons import usable_lessons
from fusefuda.library import builtin_game, game_type, installed_games
from fusefuda_protocol.choices import random_action
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import Hint
from fusefuda_protocol.texts import Texts
from tests.support.player import Player, http, new_room

LESSONS = [
    (game, each) for game in installed_games() for each in usable_lessons(builtin_game(game_type(game)))
]


async def begin(url, game, lesson, **secrets):
    return await Player(**secrets).join(url, new_room(url, game, lesson=lesson))


async def next_step(learner):
    await learner.until(lambda: learner.view["lesson"].keys() & {"point", "done"})
    return learner.view["lesson"]


def pointed_action(learner):
    point = learner.view["lesson"]["point"]
    return learner.prompt["choices"][point["choice"]]["do"] | point.get("pick", {})


def other_action(learner, right, random):
    choice = random.choice(list(learner.prompt["choices"].values()))
    action = random_action({"choices": {"only": choice}}, random)
    return other_action(learner, right, random) if action == right else action


async def follow(learner, steps=40):
    for _ in range(steps):
        if "done" in await next_step(learner):
            break
        assert await learner.act(**pointed_action(learner)) is None
    return await next_step(learner)


def test_each_game_lists_its_lessons_in_order(server):
    games = {game["id"]: game.get("lessons", []) for game in http(f"{server.url}/api/games")[1]["games"]}
    assert [each["id"] for each in games["dungeon-desu"]] == ["heroes", "master"]
    assert [each["id"] for each in games["maidens-quest"]] == ["escape"]
    assert games["maidens-quest"][0]["title"] == {"en": "Escape the tower", "ja": "塔から脱出する"}


@pytest.mark.parametrize(("game", "lesson"), LESSONS)
async def test_a_learner_who_strays_at_every_step_recovers_wins_and_is_offered_a_match(nodes, game, lesson):
    url, key, random = nodes.urls[0], new_token(), Random(lesson)
    learner = await begin(url, game, lesson, profile=key)
    assert (learner.room["phase"], learner.room["practice"], learner.room["commitment"]) == (
        "playing",
        True,
        "",
    )
    texts = Texts("ja", http(f"{url}/api/packs/{learner.room['pack']}")[1]["texts"])
    numbers = []
    while "done" not in (step := await next_step(learner)):
        numbers.append(step["step"])
        board, right = learner.view["game"], pointed_action(learner)
        assert await learner.act(**other_action(learner, right, random)) is None
        astray = learner.view["lesson"]
        assert (astray["astray"], astray["point"], astray["step"]) == (True, {"retry": True}, step["step"])
        assert texts.has(step["caption"])
        assert texts.has(astray["caption"])
        assert await learner.ask(t="retry") is None
        assert (learner.view["game"], learner.view["lesson"]) == (board, step)
        assert await learner.act(**right) is None
    assert numbers == list(range(1, step["steps"] + 1))
    assert learner.view["outcome"]["winners"] == [learner.seat]
    assert http(f"{url}/api/rooms", step["offer"])[0] == 201

    status, answer = http(f"{url}/api/rooms/{learner.room['code']}/replay")
    assert (status // 100, "practice" in str(answer)) == (4, True)
    assert await learner.ask(t="rematch") == "not_allowed"
    assert await learner.ask(t="configure", listed=True) == "not_allowed"
    assert http(f"{url}/api/profile", {"key": key})[1] == {"unlocks": {}, "matches": []}


async def test_bots_wait_while_the_learner_is_astray_and_even_a_resignation_can_be_retried(server):
    learner = await begin(server.url, "dungeon-desu", "heroes")
    first = learner.view["lesson"]
    await learner.act(kind="end_turn")
    await learner.sync()
    assert (learner.room["asked"], learner.heard("prayed")) == (["p2"], [])
    assert await learner.ask(t="resign") is None
    assert learner.view["lesson"]["point"] == {"retry": True}
    for _ in range(2):
        assert await learner.ask(t="retry") is None
    assert (learner.room["phase"], learner.view["lesson"]) == ("playing", first)
    assert len(learner.heard("lesson_retried")) == 1
    assert (await follow(learner))["done"]


async def test_a_lesson_gives_no_hint_that_could_lead_off_its_script(server):
    learner = await begin(server.url, "dungeon-desu", "master")
    assert await learner.ask(t="hint") == "not_allowed"
    assert not [each for each in learner.messages if isinstance(each, Hint)]


async def test_what_is_no_lesson_is_refused_by_name(server):
    status, answer = http(f"{server.url}/api/rooms", {"game": "dungeon-desu", "lesson": "../pack"})
    assert (status, "Lessons: heroes, master." in str(answer)) == (400, True)
    solo = await Player().join(server.url, new_room(server.url, "maidens-quest"))
    assert await solo.ask(t="retry") == "not_allowed"


async def test_a_lesson_goes_on_after_a_crash_even_from_astray(nodes):
    learner = await begin(nodes.urls[0], "dungeon-desu", "heroes")
    step = await follow(learner, 5)
    await learner.act(kind="end_turn")
    nodes.restart()
    await learner.join(nodes.urls[1], learner.room["code"])
    assert await learner.ask(t="retry") is None
    assert learner.view["lesson"] == step
    assert (await follow(learner))["done"]
