"""A slow match of each game, between two people who are never online together."""

from itertools import count

import pytest

from fusefuda_protocol.codes import new_token
from tests.conftest import running_nodes
from tests.support.player import Player, http, new_room


class Person:
    def __init__(self, name, url):
        self.name, self.url, self.visits = name, url, 0
        self.key = new_token()
        self.device = Player(name, profile=self.key)

    def call(self, route, **body):
        status, answer = http(f"{self.url}/api/profile{route}", {"key": self.key, **body})
        assert status == 200, answer
        return answer

    def change_device(self):
        code = self.call("/pair")["code"]
        self.key = new_token()
        assert self.call("/join", code=code, confirm=True)["joined"]
        self.device = Player(self.name, profile=self.key, resume=True)

    async def take_turn(self, code):
        self.visits += 1
        device = await self.device.join(self.url, code)
        await device.until(lambda: sum(each["connected"] for each in device.room["members"].values()) == 1)
        deadline = device.room["deadlines"][device.seat]
        await device.play(self.visits, lambda: device.room.get("deadlines", {}).get(device.seat) != deadline)
        await device.leave()


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def site(request):
    with running_nodes(request.param) as running:
        yield running


@pytest.mark.parametrize(
    ("game", "options"),
    [("dungeon-desu", {"sheets": 4, "turn_limit": 4}), ("maidens-quest", {"mode": "coop"})],
)
async def test_two_people_finish_by_turns_on_new_devices_across_a_restart(site, game, options):
    code = new_room(site.urls[0], game, {"players": 2, **options}, pace=1)
    people = [Person(name, url) for name, url in zip(("Ann", "Ben"), site.urls, strict=True)]
    for person in people:
        await person.device.join(person.url, code)
        assert await person.device.act(kind="ready") is None
        await person.device.leave()
    for person in people:
        person.change_device()

    for visit in count():
        listed = [person.call("")["matches"] for person in people]
        if listed[0][0]["phase"] == "over":
            break
        due = [person for person, (match,) in zip(people, listed, strict=True) if match["your_move"]]
        await min(due, key=lambda person: person.visits).take_turn(code)
        if visit == 0:
            site.restart()

    assert [match["seat"] for (match,) in listed] == ["p1", "p2"]
    assert all(person.visits for person in people)
    outcome = http(f"{site.urls[0]}/api/rooms/{code}")[1]["outcome"]
    assert [match["outcome"] for (match,) in listed] == [outcome] * 2
    assert not any(
        person.device.heard("timeout") or person.device.heard("seat_resigned") for person in people
    )
