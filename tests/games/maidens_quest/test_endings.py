import pytest

from tests.games.maidens_quest.table import TOP_PASS, tower

WON = ("p1",)


def test_meeting_the_captors_requirement_wins():
    assert tower("tyrant sword/fine . . . .", passes=TOP_PASS).do("fight").outcome == (WON, "captor_defeated")


def test_failing_against_the_captor_brings_its_fail_and_play_goes_on():
    player = tower("tyrant sword heart . . .", passes=TOP_PASS).do("fight")
    assert (player.damage_taken, player.outcome) == (1, None)


@pytest.mark.parametrize("icons", ["sword/fine axe", "wand/fine beads"])
def test_an_exit_opens_to_a_key_and_either_set_of_three(icons):
    assert tower(f"trapdoor/exit key {icons} . .", passes=TOP_PASS).do("fight").outcome == (WON, "escaped")


@pytest.mark.parametrize("icons", ["sword/fine axe .", "key sword/fine wand/fine"])
def test_an_exit_stays_shut_without_the_key_or_a_whole_set(icons):
    player = tower(f"trapdoor/exit {icons} heart .", passes=TOP_PASS).do("fight")
    assert (player.results, player.damage_taken, player.faces["trapdoor"]) == (["failed"], 1, "exit")


@pytest.mark.parametrize("difficulty", ["advanced_exit", "extreme"])
def test_with_the_second_switch_an_exit_needs_a_key_and_both_sets(difficulty):
    one_set = tower("trapdoor/exit key sword/fine axe heart .", passes=TOP_PASS, difficulty=difficulty)
    assert one_set.do("fight").results == ["failed"]
    both = tower("trapdoor/exit key sword/fine axe wand/fine beads", passes=TOP_PASS, difficulty=difficulty)
    assert both.do("fight").outcome == (WON, "escaped")


def test_the_first_switch_alone_leaves_exits_as_they_are():
    player = tower("trapdoor/exit key sword/fine axe . .", passes=4, difficulty="advanced_rest")
    assert player.do("fight").outcome == (WON, "escaped")


@pytest.mark.parametrize(
    ("difficulty", "outcome"), [("easy", (WON, "survived")), ("hard", ((), "time_up")), ("normal", None)]
)
def test_finishing_one_pass_at_level_four(difficulty, outcome):
    assert tower("lamp . . . . . REST", passes=TOP_PASS, difficulty=difficulty).do("flee").outcome == outcome


def test_twenty_passes_at_level_four_end_the_game():
    assert tower("lamp . . . . . REST", passes=TOP_PASS + 19).do("flee").outcome == ((), "time_up")


def test_on_easy_the_last_rest_saves_her_only_once_the_damage_is_paid():
    paid = tower("rat . . . . . REST heart", passes=TOP_PASS, difficulty="easy").do("fight")
    assert (paid.faces["heart"], paid.outcome) == ("damaged", (WON, "survived"))
    unpaid = tower("door . . . . . REST heart", passes=TOP_PASS, difficulty="easy").do("fight")
    assert unpaid.outcome == ((), "out_of_health")


def test_on_hard_a_search_for_hearts_past_the_last_rest_does_not_rob_a_won_fight():
    player = tower("tyrant sword/fine wolf . . . REST heart", passes=TOP_PASS, difficulty="hard")
    assert player.do("fight").outcome == (WON, "captor_defeated")


def test_resigning_loses_a_solo_game():
    player = tower("rat plus1").do("fight")
    player.resign()
    assert player.outcome == ((), "resigned")
    assert not any("resign" in line.lower() for line in player.log), "the room says so, once"


def test_a_player_out_of_time_flees_and_finishes():
    player = tower("heart rat plus1")
    assert player.game.passing_action(player.state, "p1", player.prompt) == {"kind": "flee"}
    assert player.game.passing_action(player.state, "p1", player.do("fight").prompt) == {"kind": "finish"}
