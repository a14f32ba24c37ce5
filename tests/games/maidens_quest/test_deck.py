import pytest

from tests.games.maidens_quest.table import TOP_PASS, tower


def test_cards_go_to_the_back_unasked_and_unturned_until_an_obstacle_is_on_top():
    player = tower("sword/fine squire chest/closed button rat/resolved wolf")
    assert player.meeting == "wolf"
    assert player.quest["behind"] == player.quest["skipped"] == ["sword", "squire", "chest", "button", "rat"]
    assert (player.faces["sword"], player.faces["chest"]) == ("fine", "closed")


def test_an_obstacle_above_the_towers_level_goes_to_the_back():
    assert tower("ogre rat").meeting == "rat"
    assert tower("troll ogre rat", passes=3).meeting == "ogre"


@pytest.mark.parametrize("card", ["trapdoor/exit", "tyrant"])
def test_exits_and_the_captor_wait_for_level_four(card):
    assert tower(f"{card} rat", passes=TOP_PASS - 1).meeting == "rat"
    assert tower(f"{card} rat", passes=TOP_PASS).meeting == card.partition("/")[0]


def test_an_encounter_and_its_whole_fan_go_to_the_back():
    player = tower("rat sword wand beads key axe").do("fight")
    assert player.quest["behind"] == ["rat", "sword", "wand", "beads", "key", "axe"]
    assert player.meeting == "lamp"


def test_rest_shuffles_without_turning_a_card_and_goes_to_the_back():
    player = tower("lamp . . . . . REST sword/fine wand/hazard rat/resolved rat rat" + " ." * 15)
    faces = player.faces
    player.do("flee")
    assert player.heard("rested")[0]["passes"] == 2
    assert player.faces == faces
    assert player.quest["before_rest"] + len(player.quest["behind"]) + 1 == len(faces)
    assert player.quest["behind"] == player.quest["skipped"]


def levels_climbed(difficulty):
    player = tower("", difficulty=difficulty)
    while not player.outcome:
        player.do("flee")
    return [1] + [event["level"] for event in player.heard("rested")]


@pytest.mark.parametrize("difficulty", ["normal", "advanced_exit"])
def test_the_tower_rises_at_every_second_rest_and_stays_at_four_for_twenty_passes(difficulty):
    assert levels_climbed(difficulty) == [1, 1, 2, 2, 3, 3] + [4] * 20


@pytest.mark.parametrize("difficulty", ["advanced_rest", "extreme"])
def test_with_the_first_switch_the_tower_rises_at_every_rest(difficulty):
    assert levels_climbed(difficulty) == [1, 2, 3] + [4] * 20


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_easy_and_hard_have_one_pass_at_level_four(difficulty):
    assert levels_climbed(difficulty) == [1, 1, 2, 2, 3, 3, 4]


def test_an_obstacle_too_near_rest_for_a_fan_breaks_off_unasked():
    player = tower("rat sword . . . REST")
    assert player.results[0] == "broken_off"
    assert player.faces["rat"] == "unresolved"
    assert player.quest["passes"] > 1


def test_an_obstacle_with_just_five_cards_before_rest_can_be_fought():
    assert tower("rat sword . . . . REST").do("fight").results[0] == "won"
