"""What a choice says beforehand, and that it then comes true."""

import pytest

from fusefuda.bots import sight_of
from fusefuda.conformance import check_mode
from fusefuda.engine import Dice
from tests.games.maidens_quest.table import CLASSIC, TOP_PASS, say, tower

THREE_HEARTS = " lamp heart heart heart . . . . . ."


def exactly(number):
    return {"least": number, "most": number}


def test_a_fan_that_meets_the_need_but_bites_the_last_heart_promises_no_win():
    player = tower("rat axe wolf evade . .").do("fight")
    assert player.reads("finish") == "Finish and fall (damage 1, too few hearts to pay)"
    assert player.told("finish").ends == "loss"
    assert player.forecast.about["notes"] == ["finish_is_fatal"]
    assert player.quest["encounter"]["bite"]["fatal"] == "sure"
    assert player.do("finish").outcome == ((), "out_of_health")


@pytest.mark.parametrize(
    ("deck", "words", "ending"),
    [
        ("rat axe wolf evade . .", "Finishing now is fatal", "out_of_health"),
        ("door plus1 . . . .", "giving up is fatal", "out_of_health"),
        ("rat axe wolf evade . ." + THREE_HEARTS, "Your fan beats", None),
    ],
)
def test_the_question_says_when_finishing_is_fatal(deck, words, ending):
    player = tower(deck).do("fight")
    assert words in say("prompt.fan", player.forecast.about)
    assert player.forecast.about["variant"] == player.prompt.about["variant"]
    assert player.do("finish").quest.get("ending") == ending


def test_the_question_says_when_finishing_ends_the_last_pass():
    player = tower("rat axe plus1 . . . lamp . . REST", passes=TOP_PASS, difficulty="hard").do("fight")
    assert "loses the quest" in say("prompt.fan", player.forecast.about)
    assert player.do("finish").outcome == ((), "time_up")


@pytest.mark.parametrize("steps", [["fight"], ["fight", "finish"]], ids=["early", "due"])
def test_lowering_a_heart_card_says_that_it_costs_the_heart(steps):
    player = tower("rat sword moth heart plus1 axe" + THREE_HEARTS).do(*steps)
    early = ["early_bite"] if player.prompt.key == "fan" else []
    assert player.told("downgrade:sword").about.get("notes", []) == early
    assert player.told("downgrade:heart").about["notes"] == [*early, "hearts#1"]
    assert player.quest["hearts"] == 4
    assert player.do("downgrade:heart").quest["hearts"] == 3


def test_a_player_with_no_hearts_is_told_what_that_means():
    assert tower("rat axe").forecast.about["notes"] == ["no_hearts"]
    assert "notes" not in tower("rat axe . . . ." + THREE_HEARTS).forecast.about


def test_the_warning_of_a_needed_card_says_if_the_draw_may_be_fatal():
    player = tower("rat rat/resolved . . . . wolf shield").do("fight")
    assert player.told("replace").about["warning"] == "needed_card_fatal"
    assert player.do("replace").outcome == ((), "out_of_health")


def test_the_bot_and_the_passing_move_do_not_finish_that_fight():
    player = tower("rat axe wolf evade . .").do("fight")
    game, sight = player.game, sight_of(player.game, player.state, "p1", player.prompt, [])
    assert game.advise(sight, Dice.seeded(0)) == {"kind": "evade", "card": "wolf", "by": "evade"}
    assert game.ponder(sight, Dice.seeded(0), 50)["kind"] == "evade"
    assert game.passing_action(player.state, "p1", player.prompt)["kind"] == "evade"


def test_three_downgrades_with_nothing_to_lower_cost_three_hearts_and_the_log_says_why():
    player = tower("rat axe moth moth moth plus1" + THREE_HEARTS).do("fight")
    assert player.reads("finish") == "Finish and win (damage 3, hearts lost 3)"
    assert player.about("finish")["bites"] == ["damage"] * 3
    assert player.quest["encounter"]["bite"] == {"downgrades": exactly(0), "damage": exactly(3)}
    assert player.do("finish").quest["hearts"] == 0
    assert player.log.count("p1 has no card to lower, so the downgrade becomes 1 damage.") == 3
    assert "p1: hearts -1, now 0." in player.log


def test_a_fail_with_nothing_to_lower_is_shown_as_damage():
    player = tower("wolf plus1 . . . ." + THREE_HEARTS).do("fight")
    assert player.reads("finish") == "Give up the fight (damage 1, hearts lost 1)"
    assert player.do("finish").quest["hearts"] == 2


def test_a_shield_is_taken_off_the_damage_shown():
    player = tower("door shield plus1 . . ." + THREE_HEARTS).do("fight")
    assert player.reads("finish") == "Give up the fight (damage 2, hearts lost 2)"
    assert player.do("finish").quest["hearts"] == 1


def test_a_green_downgrade_without_a_target_is_no_bite():
    player = tower("rat axe rust plus1 . .").do("fight")
    assert player.reads("finish") == "Finish and win"
    assert "bite" not in player.quest["encounter"]
    assert player.do("finish").results == ["won"]
    assert player.damage_taken == 0


def test_a_price_that_hangs_on_her_own_choice_is_a_may():
    player = tower("wolf plus1 wand heart . .").do("fight")
    assert player.reads("finish") == "Give up the fight (downgrades 1, may lose hearts up to 1)"


def test_a_price_that_hangs_on_the_order_of_the_deck_is_a_range():
    player = tower("door shield plus1 . . . lamp big_heart heart heart . . . . .").do("fight")
    assert player.told("finish").about["price"]["hearts"] == {"least": 1, "most": 2}


def test_only_the_downgrade_that_takes_the_last_heart_is_fatal():
    player = tower("brute wand heart . . .").do("fight")
    assert [player.told(f"downgrade:{card}").ends for card in ("wand", "heart")] == [None, "loss"]
    assert player.do("downgrade:heart").outcome == ((), "out_of_health")


def test_the_last_icon_of_a_fan_shows_the_price_of_the_fight_that_it_ends():
    player = tower("door upgrade wand . . .").do("fight")
    assert player.told("upgrade").ends == "loss"
    assert player.told("upgrade").about["notes"] == ["closes", "damage#3", "fatal_sure"]
    assert player.do("upgrade").outcome == ((), "out_of_health")


@pytest.mark.parametrize(
    ("deck", "words"),
    [
        (". . . . . REST heart", "Flee (damage 1, hearts lost 1)"),
        (". . . . . . . REST heart", "Flee (damage 1)"),
        ("sword . . . . REST heart", "Flee (downgrades 1)"),
        ("haste . . . . REST heart", "Flee (no cost)"),
        ("sword . . . . . REST heart", "Flee (Downgrade; no haste can come) | a downgrade may become damage"),
        (
            "haste . . . . . REST",
            "Flee (Downgrade, unless you draw haste) | the downgrade would become damage | may be fatal",
        ),
    ],
)
def test_fleeing_says_as_much_as_she_can_know(deck, words):
    assert tower(f"rat {deck}").reads("flee").lower() == words.lower()


def test_fleeing_with_no_heart_no_haste_and_nothing_to_lower_is_fatal():
    player = tower("rat axe")
    assert (player.told("flee").ends, player.told("fight").ends) == ("loss", None)
    assert player.reads("fight").endswith("may be fatal")
    assert player.do("flee").outcome == ((), "out_of_health")


def test_a_draw_that_may_close_the_fan_on_her_last_heart_says_so():
    player = tower("rat axe plus1 . . . wolf shield").do("fight")
    assert player.reads("draw").endswith("may be fatal")
    assert player.told("draw").ends is None
    assert player.do("draw").outcome == ((), "out_of_health")


def test_a_draw_that_is_fatal_whichever_card_comes_is_marked():
    player = tower("door plus1 . . . . axe . . REST").do("fight")
    assert player.told("draw").ends == "loss"
    assert player.do("draw").outcome == ((), "out_of_health")


def test_beating_the_captor_is_marked_as_the_win():
    player = tower("tyrant axe axe plus1 . .", passes=TOP_PASS).do("fight")
    assert player.told("finish").ends == "win"
    assert player.do("finish").outcome == (("p1",), "captor_defeated")


@pytest.mark.parametrize(("difficulty", "ends"), [("hard", "loss"), ("easy", "win")])
def test_a_choice_after_which_the_last_pass_must_end_says_so(difficulty, ends):
    player = tower("rat axe plus1 . . . lamp . . REST", passes=TOP_PASS, difficulty=difficulty).do("fight")
    assert player.told("finish").ends == ends
    assert bool(player.do("finish").outcome[0]) == (ends == "win")


def test_drawing_rest_in_a_won_fight_warns():
    player = tower("rat axe plus1 . . . REST").do("fight")
    assert player.told("draw").about["warning"] == "rest_ends_fight"
    assert player.do("draw").results[0] == "broken_off"


def test_drawing_only_cards_above_the_level_warns_too():
    player = tower("rat axe plus1 . . . ogre troll REST").do("fight")
    assert player.told("draw").about["warning"] == "rest_ends_fight"
    assert player.do("draw").results[0] == "broken_off"


def test_drawing_rest_in_a_fight_that_falls_short_is_said_but_not_questioned():
    player = tower("rat plus1 . . . . REST").do("fight")
    assert player.reads("draw").endswith("Rest comes up and ends the encounter")
    assert "warning" not in player.told("draw").about


def test_giving_up_a_needed_card_or_hasting_to_a_harder_fight_warns():
    player = tower("rat rat/resolved evade haste door ." + THREE_HEARTS).do("fight")
    warnings = {name: each.about.get("warning") for name, each in player.forecast.choices.items()}
    assert {name: warning for name, warning in warnings.items() if warning} == {
        "replace:rat2": "needed_card",
        "evade:rat2:evade": "needed_card",
        "haste:door:haste": "harder_fight",
    }


def test_using_an_icon_says_beforehand_which_grey_cards_then_stay():
    player = tower("door sword/broken plus1 evade . ." + THREE_HEARTS).do("fight")
    assert player.forecast.about["notes"] == ["grey_first"]
    assert player.told("draw").about["keeps"] == ["sword"]
    assert "keeps" not in player.told("evade:sword").about
    assert player.do("draw").offered("replace") == []


def test_a_helper_is_shown_her_own_stakes():
    caller = tower("wolf . . . . . sword", "door . . . . ." + THREE_HEARTS, mode="coop").do("fight", "call")
    helper = caller.other()
    assert helper.reads("help").endswith("a downgrade may become damage")
    risk = helper.do("help").quest["encounter"]["risk"]
    assert (risk["card"], risk["costs"]) == ("wolf", ["damage#1"])
    caller.do("finish")
    assert helper.damage_taken == 1
    assert "As the helper, p2 shares the FAIL: downgrade.".lower() in map(str.lower, helper.log)


def test_a_fight_with_no_options_is_still_shown_when_the_maiden_follows():
    player = tower("rat axe . . . . heroine sword . . . .").do("fight")
    assert player.meeting == "heroine"
    (unseen,) = player.quest["unseen"]
    assert (unseen["card"], unseen["result"], unseen["fan"][0]["card"]) == ("rat", "won", "axe")
    assert "unseen" not in player.do("finish").quest


def test_it_is_shown_even_when_the_maidens_own_fan_resolves_by_itself():
    player = tower("rat axe . . . . nun . . . . .").do("fight")
    assert [unseen["card"] for unseen in player.quest["unseen"]] == ["rat", "nun"]


def test_the_harness_holds_a_win_to_its_promise():
    def sensible(state, seat, prompt, dice):
        return CLASSIC.advise(sight_of(CLASSIC, state, seat, prompt, []), dice)

    assert check_mode(CLASSIC, "solo", matches=2, policy=sensible).promises["finish: win"] > 0
