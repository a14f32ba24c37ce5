from tests.games.maidens_quest.table import TOP_PASS, tower


def test_a_shield_in_the_fan_cancels_one_damage():
    assert tower("rat axe wolf wolf shield . heart").do("fight").damage_taken == 1


def test_each_shield_works_once_against_fan_or_fail_damage():
    assert tower("rat shield . . . .").do("fight").damage_taken == 0
    assert tower("rat shield wolf . . . heart").do("fight").damage_taken == 1


def test_damage_resolves_after_the_other_icons():
    player = tower("rat wolf plus1 axe . . shield").do("fight")
    assert player.quest["encounter"]["threat"] == {"damage": 1, "downgrades": 0, "shields": 0}
    assert player.about("finish")["bites"] == ["damage"]
    assert player.do("draw").damage_taken == 0


def test_a_fails_downgrade_comes_before_its_damage():
    player = tower("brute sword . . . . heart").do("fight")
    assert [event["variant"] for event in player.heard("turned")] == ["downgrade", "damage"]


def test_the_player_picks_which_heart_pays():
    player = tower("rat heart big_heart . . .").do("fight")
    assert player.offered("pay") == ["heart", "big_heart"]
    player.do("pay:big_heart")
    assert (player.faces["heart"], player.faces["big_heart"]) == ("normal", "damaged")


def test_a_card_absorbs_up_to_its_number_of_hearts_for_one_downgrade():
    player = tower("door big_heart/fine . . . . heart").do("fight")
    assert (player.faces["big_heart"], player.faces["heart"]) == ("normal", "normal")


def test_hearts_that_are_all_needed_pay_unasked():
    player = tower("door heart big_heart . . .").do("fight")
    assert (player.faces["heart"], player.faces["big_heart"], player.meeting) == (
        "damaged",
        "damaged",
        "lamp",
    )


def test_when_the_fan_cannot_pay_cards_go_back_and_those_with_hearts_are_lowered():
    player = tower("door heart . . . . sword heart rat heart heart").do("fight")
    assert [player.faces[card] for card in ("heart", "heart2", "heart3", "heart4")] == ["damaged"] * 3 + [
        "normal"
    ]
    assert player.quest["behind"][:4] == ["sword", "heart2", "rat", "heart3"]
    assert player.faces["sword"] == "normal"


def test_shields_met_in_the_search_do_nothing():
    assert tower("rat . . . . . shield heart").do("fight").faces["heart"] == "damaged"


def test_rest_met_in_the_search_waits_until_the_damage_is_paid():
    player = tower("rat . . . . . key REST heart heart").do("fight")
    assert (player.faces["heart"], player.faces["heart2"]) == ("damaged", "normal")
    kinds = [event.data["kind"] for event in player.sitting.log]
    assert kinds.index("turned") < kinds.index("rested")


def test_rest_met_while_paying_for_a_bite_waits_for_the_verdict_and_the_reward():
    player = tower("forge sword wolf . . . REST heart").do("fight")
    assert (player.results, player.heard("rested")) == (["won"], [])
    assert player.do("upgrade:sword").heard("rested")


def test_damage_unpaid_after_a_lap_goes_round_again():
    assert tower("door . . . . . big_heart").do("fight").faces["big_heart"] == "broken"


def test_a_fan_card_pays_again_only_after_a_lap():
    player = tower("door big_heart . . . . heart").do("fight")
    assert (player.faces["big_heart"], player.faces["heart"]) == ("damaged", "damaged")
    assert tower("door big_heart . . . .").do("fight").faces["big_heart"] == "broken"


def test_hearts_count_only_on_a_card_that_can_be_lowered():
    player = tower("rat charm_of_life . . . .")
    assert player.quest["hearts"] == 0
    assert player.do("fight").outcome == ((), "out_of_health")


def test_a_roused_saviour_can_pay():
    assert tower("moth squire/upper wand wolf . .").do("fight").faces["squire"] == "lower"


def test_paying_damage_may_turn_a_card_again_and_uses_the_face_that_it_lies_on():
    player = tower("door upgrade big_heart . . .").do("fight", "upgrade:big_heart")
    assert [event["face"] for event in player.heard("turned")] == ["fine", "normal"]
    assert not player.outcome


def test_a_card_that_has_paid_may_still_have_its_one_change():
    player = tower("forge axe wolf heart . .").do("fight", "upgrade:heart")
    assert player.faces["heart"] == "normal"


def test_a_card_that_pays_for_a_bite_loses_its_icons_before_the_verdict():
    player = tower("rat brave_heart wolf . . . heart").do("fight")
    assert (player.faces["brave_heart"], player.results) == ("damaged", ["failed"])


def test_running_out_of_hearts_is_no_loss_until_more_damage_is_due():
    player = tower("rat heart . . . . rat . . . . .").do("fight")
    assert (player.quest["hearts"], player.outcome) == (0, None)
    assert player.do("fight").outcome == ((), "out_of_health")


def test_a_bite_can_kill_before_the_captor_falls():
    assert tower("tyrant sword/fine wolf . . .", passes=TOP_PASS).do("fight").outcome == ((), "out_of_health")
