from collections import Counter

import msgspec
import pytest

from fusefuda.games.maidens_quest.options import QuestOptions
from tests.games.maidens_quest.table import TOP_PASS, new_match, small_game, tower

GAME = small_game(namesakes=False)
PACK = GAME.pack
LOCKED = {"trophy", "medal"}


def dealt(player, seat="p1"):
    return set(player.state.quests[seat].faces) - set(PACK.gifts)


def decks(maiden="heroine", **options):
    picks = (f"maiden:{maiden}", "captor:tyrant")
    return [
        dealt(new_match(GAME, seed=seed, maiden="choose", captor="choose", **options).do(*picks))
        for seed in range(30)
    ]


def test_a_maiden_brings_her_health_her_heirloom_random_items_and_a_dress():
    for deck in decks():
        assert {"heroine", "heart", "trapdoor", "frock"} <= deck
        assert not {"nun", "big_heart", "smock"} & deck
        assert len(deck & set(PACK.items)) == 2
    assert set(PACK.items) <= set().union(*decks())


def test_a_maiden_who_names_no_dress_wears_any_one():
    assert {frozenset(deck & set(PACK.dresses)) for deck in decks("nun")} == {
        frozenset({"frock"}),
        frozenset({"smock"}),
    }


def test_a_captor_is_shuffled_in_with_its_obstacles_by_level_treasures_and_saviours():
    for deck in decks():
        levels = Counter(PACK.obstacles[card].level for card in deck & set(PACK.obstacles))
        assert levels == {0: 1, 1: 3, 2: 1, 3: 1, 4: 1}
        assert len(deck & set(PACK.treasures)) == 2
        assert {"tyrant", "squire"} <= deck


def test_every_card_starts_on_its_starting_face_at_level_one():
    player = new_match(GAME, seed=1)
    assert set(player.faces.values()) == {"front", "normal", "unresolved", "lower", "closed"}
    assert (player.quest["level"], player.quest["passes"]) == (1, 1)


def test_a_treasure_with_a_condition_is_in_the_pool_only_once_it_has_been_earned():
    assert not LOCKED & set().union(*decks())
    assert LOCKED & set().union(*decks(unlocks={"p1": ("trophy", "from_another_pack")})) == {"trophy"}


def test_all_unlocks_puts_every_treasure_in_the_pool():
    assert set().union(*decks(all_unlocks=True)) >= LOCKED


def test_racers_share_their_unlocks_and_partners_do_not():
    def found(mode):
        matches = (new_match(GAME, seed=seed, mode=mode, unlocks={"p2": ("trophy",)}) for seed in range(40))
        return any("trophy" in dealt(match) for match in matches)

    assert found("race")
    assert not found("coop")


def test_a_feat_unlocks_its_treasure_and_the_view_shows_the_progress():
    player = tower("rat/resolved tyrant sword/fine . . . .", passes=TOP_PASS)
    assert player.view["unlocks"]["medal"] == {"have": 1, "need": 2, "owned": False}
    assert list(player.game.unlocked(player.state, "p1")) == []
    player.do("fight")
    assert set(player.game.unlocked(player.state, "p1")) == LOCKED


def test_a_solo_game_starts_with_no_question_about_set_up():
    assert new_match(GAME).prompt.key in ("obstacle", "fan")


def test_in_a_race_the_first_player_picks_for_all_and_the_next_takes_over_if_she_resigns():
    ann = new_match(GAME, mode="race", maiden="choose", captor="choose")
    assert ann.other().prompt is None
    ann.do("maiden:nun").resign()
    bea = ann.other().do("captor:tyrant")
    assert (bea.quest["maiden"], ann.quest["ending"]) == ("nun", "resigned")


def test_in_coop_each_picks_her_own_maiden_at_once():
    ann = new_match(GAME, mode="coop", maiden="choose")
    ann.other().do("maiden:nun")
    assert ann.do("maiden:heroine").view["maidens"] == {"p1": "heroine", "p2": "nun"}


@pytest.mark.parametrize(
    ("given", "players", "mode"),
    [
        ({}, 1, "solo"),
        ({"mode": "race"}, 2, "race"),
        ({"mode": "coop"}, 2, "coop"),
        ({"players": 3}, 3, "race"),
    ],
)
def test_players_and_mode_follow_from_each_other(given, players, mode):
    options = msgspec.convert(given, QuestOptions)
    assert (options.players, options.mode) == (players, mode)
    assert msgspec.convert(msgspec.to_builtins(options), QuestOptions) == options


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"mode": "solo", "players": 2}, "solo is for one player"),
        ({"mode": "coop", "players": 1}, "needs 2 to 4 players"),
        ({"players": 5}, "players"),
        ({"players": 0}, "players"),
        ({"players": None}, "players"),
        ({"difficulty": "nightmare"}, "difficulty"),
    ],
)
def test_impossible_options_are_refused_with_their_cause(given, cause):
    with pytest.raises(ValueError, match=cause):
        msgspec.convert(given, QuestOptions)
