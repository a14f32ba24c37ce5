import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from fusefuda.engine import Refusal, replace
from fusefuda.games.dungeon_desu.game import DungeonDesu
from fusefuda.games.maidens_quest.game import MaidensQuest
from fusefuda.library import builtin_game
from fusefuda.matchmaking.quick import QuickMatch
from fusefuda.profiles import find
from fusefuda.profiles.keys import join, replace_keys
from fusefuda.results import leaderboards
from fusefuda.results.forgetting import forget_results
from fusefuda.results.ratings import Skill, steps
from fusefuda.rooms.rules import claims
from fusefuda.rooms.rules.presence import Presence
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.rooms.storage.creation import create_practice_room
from fusefuda_protocol.bodies import NewRoom, QuickRequest
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import AddBot, AskHint, Configure, Resign, Takeback
from fusefuda_protocol.results import Tally
from tests.results.club import RATED, beat, counted, keys, results, seated
from tests.rooms.in_process import Visitor, answer, running_hub
from tests.support.example_game import SHELL, ShellGame

CASUAL = NewRoom("shell-game")


@pytest.fixture
async def hub(tmp_path):
    house_rules = ShellGame(replace(SHELL.pack, id="house", cups=9))
    games = [SHELL, house_rules, builtin_game(DungeonDesu), builtin_game(MaidensQuest)]
    async with running_hub(tmp_path / "rooms.db", games) as running:
        yield running


async def test_ratings_are_those_of_openskill_and_the_view_shows_the_change(hub):
    model, people = PlackettLuce(), keys(3)
    expected, rating = [model.rating() for _ in people], [1500] * 3
    for winner, loser in [(0, 1), (0, 2), (2, 1), (1, 0)]:
        players = await beat(hub, people[winner], people[loser])
        [[expected[winner]], [expected[loser]]] = model.rate([[expected[winner]], [expected[loser]]])
        for seat, who in (("p1", winner), ("p2", loser)):
            was, rating[who] = rating[who], round(1500 + 40 * (expected[who].mu - 25))
            shown = {"rating": rating[who], "change": rating[who] - was, "provisional": True}
            assert players[0].view["room"]["ratings"][seat] == shown
    own = await results(hub, people[0])
    assert own.games[0].rating == rating[0]
    assert own.games[0].sides == [Tally(2, 0, 0, "hider"), Tally(0, 0, 1, "seeker")]
    assert [each.result for each in own.matches] == ["loss", "win", "win"]


@given(st.lists(st.integers(1, 4), min_size=2, max_size=4))
def test_among_newcomers_the_first_team_gains_and_the_last_loses_whatever_their_sizes(sizes):
    first, *_, last = steps([[Skill()] * size for size in sizes], range(len(sizes)))
    assert all(step.mu_added > 0 for step in first) and all(step.mu_added < 0 for step in last)


async def test_a_side_of_two_wins_together_but_for_the_one_who_resigned(hub):
    people = keys(3)
    players = await seated(hub, people, NewRoom("dungeon-desu", {"players": 3}, side="master", rated=True))
    await players[2].say(Resign())
    await players[0].say(Resign())
    await counted(hub, players[0])
    matches = [(await results(hub, key)).matches[0] for key in people]
    assert [(each.result, each.change > 0) for each in matches] == [
        ("loss", False),
        ("win", True),
        ("loss", False),
    ]


async def test_an_unrated_match_is_history_and_a_practice_match_is_nothing(hub):
    ann, ben = keys(2)
    player, _ = await seated(hub, [ann, ben], CASUAL)
    live = player.runner.live
    practice = await create_practice_room(hub.node, live.room.settings, live.match, "p1")
    learner = Visitor(profile=ann)
    await learner.enter(hub, practice.live.room.code)
    for each in (learner, player):
        assert await each.say(Resign()) is None
        await counted(hub, each)
    own = await results(hub, ann)
    assert [(each.code, each.others, each.change) for each in own.matches] == [
        (live.room.code, ["Guest 1"], None)
    ]
    assert own.games[0].rating is None


@pytest.mark.parametrize(
    ("variant", "room"),
    [
        ("rated_bots", replace(RATED, bots=1)),
        ("rated_pack", replace(RATED, options={"pack": "house"})),
        ("rated_alone", NewRoom("maidens-quest", {"players": 1}, rated=True)),
    ],
)
async def test_a_room_that_could_never_be_rated_is_refused(hub, variant, room):
    with pytest.raises(Refusal) as refused:
        await hub.create(room)
    assert refused.value.facts == {"variant": variant}


@pytest.mark.parametrize("why", ["old_client", "no_profile", "same_profile"])
async def test_the_lobby_says_why_these_people_play_unrated(hub, why):
    ann, ben = keys(2)
    other = {"old_client": ben, "no_profile": None, "same_profile": ann}[why]
    players = await seated(hub, [ann, other], ready=False, ratings=why != "old_client")
    assert players[0].view["room"]["unrated"] == why
    for player in players:
        await answer(player, kind="ready")
    await players[1].say(Resign())
    await counted(hub, players[0])
    assert not {"rated", "ratings"} & players[0].view["room"].keys()
    assert [each.rating for each in (await results(hub, ann)).matches] == [None]


async def test_those_who_play_together_against_the_game_are_not_rated(hub):
    room = NewRoom("maidens-quest", {"players": 2, "mode": "coop"}, rated=True)
    player, _ = await seated(hub, keys(2), room)
    assert player.view["room"]["unrated"] == "one_side"


async def test_making_a_room_rated_asks_everyone_again_and_is_over_once_the_match_starts(hub):
    host, guest = await seated(hub, keys(2), CASUAL, ready=False)
    await answer(guest, kind="ready")
    assert await host.say(Configure(rated=True)) is None
    await answer(host, kind="ready")
    assert (guest.view["room"]["phase"], guest.view["room"]["rated"]) == ("lobby", True)
    await answer(guest, kind="ready")
    assert await host.say(Configure(rated=False)) == "not_allowed"


async def test_a_ready_said_in_an_old_client_does_not_agree_to_a_rated_match(hub):
    player, _ = await seated(hub, keys(2), ready=False, ratings=False)
    await answer(player, kind="ready")
    player.session.ratings = True
    await player.enter(hub, player.runner.code)
    assert not player.view["room"]["members"]["p1"]["ready"]


async def test_a_rated_match_has_no_bots_hints_or_takebacks(hub):
    [host] = await seated(hub, keys(1), ready=False)
    assert await host.say(AddBot()) == "bad_options"
    hider, _ = await seated(hub, keys(2))
    assert await answer(hider, kind="slide", cup=1) is None
    assert await hider.say(Takeback(hider.view["prompt"]["id"])) == "not_allowed"
    assert await hider.say(AskHint()) == "not_allowed"
    assert claims.open_claims(hider.runner.live, "p2", Presence(overdue=frozenset({"p1"}))) == {"p1": ["win"]}


async def test_results_follow_a_join_and_a_new_key_and_two_ratings_do_not_add_up(hub):
    phone, laptop, ben, new = keys(4)
    store = hub.node.store
    for key in (phone, phone, laptop):
        await beat(hub, key, ben)
    rating = (await results(hub, phone)).games[0].rating
    for _ in range(2):
        await join(store, fingerprint(phone), fingerprint(laptop))
    await replace_keys(store, fingerprint(laptop), fingerprint(new))
    assert (await results(hub, new)).games[0].rating == rating
    await beat(hub, new, ben)
    [game] = (await results(hub, new)).games
    assert (game.sides[0].wins, game.rated_matches) == (4, 3)


async def test_profiles_that_are_joined_during_their_match_are_not_rated(hub):
    people = keys(2)
    winner, loser = await seated(hub, people)
    await join(hub.node.store, *map(fingerprint, people))
    await loser.say(Resign())
    await counted(hub, winner)
    assert winner.view["room"]["unrated"] == "same_profile"
    assert (await results(hub, people[0])).games[0].rating is None


async def test_forgetting_a_person_erases_her_results_and_her_name_in_those_of_others(hub):
    ann, ben = keys(2)
    store = hub.node.store
    await beat(hub, ann, ben)
    await leaderboards.choose(store, await find(store, fingerprint(ann)), SHELL.id, "Ann")
    await forget_results(store, fingerprint(ann))
    assert (await results(hub, ann)).games == (await leaderboards.leaderboard(store, SHELL.id)).rows == []
    assert [(each.others, each.rating) for each in (await results(hub, ben)).matches] == [([], 1395)]


async def test_quick_match_prefers_a_near_rating_and_widens_with_the_wait(tmp_path):
    now = [10**12]
    async with running_hub(tmp_path / "rooms.db", [SHELL], now=lambda: now[0]) as hub:
        quick, (strong, weak, fresh, casual) = QuickMatch(hub), keys(4)
        await beat(hub, strong, weak)

        async def ask(key, token=None, rated=True):
            return await quick.ask(
                QuickRequest(SHELL.id, token or key, profile=key, rated=rated), lambda: None
            )

        assert {(await ask(strong)).state, (await ask(weak)).state} == {"waiting"}
        assert (await ask(casual, rated=False)).state == "waiting"
        now[0] += 3000
        room = (await hub.peek((await ask(weak)).code)).room
        assert room.rated and {each.profile for each in room.members.values()} == {
            *map(fingerprint, (strong, weak))
        }

        await beat(hub, fresh, new_token())
        first, second = keys(2)
        assert {(await ask(weak, first)).state, (await ask(strong, second)).state} == {"waiting"}
        now[0] += 4000
        assert (await ask(fresh)).code == (await ask(strong, second)).code is not None
        with pytest.raises(Refusal, match="needs a profile"):
            await ask(None, new_token())
