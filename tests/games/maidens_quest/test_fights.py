import pytest

from tests.games.maidens_quest.table import TOP_PASS, tower


def test_fight_or_flee_is_chosen_before_any_further_card_is_seen():
    player = tower("forge sword")
    assert player.choices == ["fight", "flee"]
    assert player.fan == []
    assert player.about("fight") == {"card": "forge", "fail": ["damage"], "reward": ["upgrade"]}
    assert player.about("flee") == {"cost": ["downgrade"]}


def test_a_fight_fans_the_next_five_cards():
    assert tower("rat plus1 sword wand beads key axe").do("fight").fan == [
        "plus1",
        "sword",
        "wand",
        "beads",
        "key",
    ]


def test_meeting_the_requirement_turns_the_obstacle_over():
    player = tower("rat sword . . . .").do("fight")
    assert (player.results, player.faces["rat"]) == (["won"], "resolved")


def test_falling_short_brings_the_fail_and_leaves_the_obstacle():
    player = tower("wolf sword . . . .").do("fight")
    assert player.results == ["failed"]
    assert (player.faces["wolf"], player.faces["sword"]) == ("unresolved", "damaged")


@pytest.mark.parametrize(
    ("fan", "result"),
    [
        ("beads sword sword wand .", "won"),
        ("beads wand/fine wand . .", "won"),
        ("beads/fine sword wand . .", "failed"),
        ("sword/fine wand/fine . . .", "failed"),
    ],
)
def test_any_x_is_met_when_the_named_icons_total_x(fan, result):
    assert tower(f"riddle {fan} heart").do("fight").results == [result]


def test_the_view_says_what_the_fan_has_against_what_is_needed():
    player = tower("riddle sword wand wild plus1 key").do("fight")
    tally = player.quest["encounter"]["tally"]
    assert tally["ways"] == [
        [
            {"icons": ["faith"], "need": 1, "have": 0, "wild": 1},
            {"icons": ["melee", "magic"], "need": 3, "have": 2},
        ]
    ]
    assert (tally["wild"], tally["short"], tally["met"], tally["have"]["key"]) == (1, 1, False, 1)


@pytest.mark.parametrize("grey", ["sword/broken", "rat/resolved", "chest/closed", "button"])
def test_a_grey_card_may_be_sent_back_and_replaced(grey):
    player, card = tower(f"door {grey} plus1 . . . key").do("fight"), grey.partition("/")[0]
    assert player.offered("replace") == [card]
    player.do("replace")
    assert player.quest["behind"] == [card]
    assert player.fan[-1] == "key"


def test_a_grey_card_may_be_kept_for_its_icons():
    assert tower("wolf rat/resolved sword . . .").do("fight", "finish").results == ["won"]


def test_all_grey_cards_can_be_replaced_at_once():
    player = tower("wolf chest/closed chest/closed plus1 . . sword axe").do("fight", "replace_all")
    assert player.fan == ["plus1", "blank", "blank2", "sword", "axe"]


def test_grey_cards_are_replaced_before_icons_are_used_but_each_newcomer_gets_its_chance():
    player = tower("wolf chest/closed plus1 . . . button").do("fight", "draw")
    assert player.offered("replace") == ["button"]


def test_an_obstacle_above_the_level_is_replaced_and_the_others_stay():
    player = tower("rat ogre wolf plus1 . . tyrant sword").do("fight")
    assert player.fan == ["wolf", "plus1", "blank", "blank2", "sword"]
    assert player.quest["behind"] == ["ogre", "tyrant"]


def test_an_obstacle_above_the_level_is_replaced_whenever_it_enters():
    player = tower("rat plus1 evade . . . ogre sword").do("fight", "draw")
    assert player.fan[-1] == "sword"


def test_an_obstacle_in_the_fan_bites_but_the_encounters_own_corner_does_not():
    assert tower("wolf sword/fine . . . . heart").do("fight").damage_taken == 0
    assert tower("rat sword wolf . . . heart").do("fight").damage_taken == 1


def test_rest_entering_by_a_replacement_breaks_off_the_fight():
    player = tower("rat sword wolf ogre . . REST heart").do("fight")
    assert player.results[0] == "broken_off"
    assert (player.faces["rat"], player.damage_taken) == ("unresolved", 0)
    assert player.heard("rested")


def test_when_rest_enters_what_was_resolved_stands_and_the_rest_lapses():
    player = tower("rat sword upgrade plus1 wolf moth REST heart").do("fight", "upgrade:sword", "draw")
    assert (player.faces["sword"], player.faces["heart"], player.faces["rat"]) == (
        "fine",
        "normal",
        "unresolved",
    )


def test_no_card_enters_a_fan_twice():
    player = tower("door chest/closed plus3 . . . . REST").do("fight", "replace", "draw")
    drawn = [card for event in player.heard("drew") for card in event["cards"]]
    assert drawn.count("chest") == 1
    assert player.results[0] == "broken_off"


def test_a_fight_with_nothing_to_decide_resolves_by_itself_and_stays_on_show():
    player = tower("rat sword . . . .").do("fight")
    assert player.prompt.key == "obstacle"
    last = player.quest["last"]
    assert (last["card"], last["result"], last["fan"][0]["icons"]) == ("rat", "won", ["melee"])


def test_a_reward_is_paid_once():
    player = tower("forge sword . . . .").do("fight", "upgrade:sword")
    assert player.faces["sword"] == "fine"
    again = tower("rat sword forge/resolved . . .").do("fight", "finish")
    assert (again.faces["sword"], again.meeting) == ("normal", "lamp")


def test_a_reward_may_be_declined():
    assert tower("forge sword . . . .").do("fight", "skip").faces["sword"] == "normal"


def test_a_reward_with_no_target_is_not_asked_about():
    assert tower("forge axe . . . .").do("fight").meeting == "lamp"


def test_a_reward_may_open_a_treasure_or_give_foresight():
    assert tower("vault axe . . . . chest/closed").do("fight").faces["chest"] == "open"
    assert tower("window axe . . . .").do("fight").prompt.key == "foresight"


def test_a_gift_joins_the_back_of_the_deck_but_never_as_a_second_copy():
    player = tower("beggar axe . . . . button").do("fight")
    assert player.quest["behind"][0] == "ribbon"
    assert not tower("beggar axe . . . . button ribbon").do("fight").heard("gift")


def test_the_captor_in_a_fan_uses_its_ability():
    player = tower("moth wand tyrant wild plus1 .", passes=TOP_PASS).do("fight")
    assert player.quest["encounter"]["tally"]["have"]["magic"] == 0
