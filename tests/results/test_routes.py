from fusefuda_protocol.api import Api
from fusefuda_protocol.codes import new_token
from tests.results.club import keys
from tests.support.player import Player, http, new_room

GAME = "dungeon-desu"


async def test_a_player_is_on_the_leaderboard_only_by_her_choice_under_the_name_that_she_gives(nodes):
    people, name = keys(2), f"<b>{new_token()[:9]}"
    code = new_room(nodes.urls[0], GAME, rated=True)
    players = [
        await Player("Seated", profile=key, ratings=True).join(url, code)
        for key, url in zip(people, nodes.urls, strict=True)
    ]
    for player in players:
        assert await player.act(kind="ready") is None
    await players[1].ask(t="resign")
    await players[0].until(lambda: "ratings" in players[0].room)
    assert http(f"{nodes.urls[1]}/api/rooms/{code}/replay")[0] == 200

    async with Api(nodes.urls[1]) as api:
        before = (await api.leaderboard(GAME)).rows
        assert "Seated" not in [row.name for row in before]
        assert (await api.choose_leaderboard(people[0], GAME, name)).games[0].listed_as == name
        assert [row.rating for row in (await api.leaderboard(GAME)).rows if row.name == name] == [1605]
        await api.choose_leaderboard(people[0], GAME, None)
        assert (await api.leaderboard(GAME)).rows == before
        assert [(each.code, each.change) for each in (await api.results(people[1])).matches] == [(code, -105)]
    for player in players:
        await player.leave()


def test_a_blank_name_and_an_unknown_game_are_refused(nodes):
    url = nodes.urls[0]
    blank = http(f"{url}/api/profile/leaderboard", {"key": new_token(), "game": GAME, "name": "\u3000"})
    assert blank[1]["error"]["facts"] == {"variant": "blank_name"}
    assert http(f"{url}/api/leaderboards/chess")[1]["error"]["code"] == "no_such_game"
