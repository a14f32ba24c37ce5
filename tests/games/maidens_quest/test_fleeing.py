import pytest

from tests.games.maidens_quest.table import TOP_PASS, tower


def test_a_level_zero_obstacle_just_goes_to_the_back():
    player = tower("lamp rat sword").do("flee")
    assert (player.meeting, player.quest["behind"]) == ("rat", ["lamp"])


@pytest.mark.parametrize("obstacle", ["rat", "ogre", "troll"])
def test_fleeing_levels_one_to_three_fans_five_and_costs_a_downgrade(obstacle):
    player = tower(f"{obstacle} sword wand . . . beads", passes=TOP_PASS).do("flee")
    assert player.offered("downgrade") == ["sword", "wand"]
    player.do("downgrade:wand")
    assert (player.faces["wand"], player.faces[obstacle], player.damage_taken) == ("damaged", "unresolved", 0)


@pytest.mark.parametrize("obstacle", ["dragon", "tyrant", "trapdoor/exit"])
def test_fleeing_level_four_costs_a_downgrade_and_a_damage(obstacle):
    player = tower(f"{obstacle} sword . . . . heart", passes=TOP_PASS).do("flee")
    assert (player.faces["sword"], player.faces["heart"]) == ("damaged", "damaged")


@pytest.mark.parametrize("obstacle", ["rat", "dragon"])
def test_haste_in_the_fan_cancels_the_penalty(obstacle):
    player = tower(f"{obstacle} sword haste . . .", passes=TOP_PASS).do("flee")
    assert (player.results, player.faces["sword"], player.damage_taken) == (["outran"], "normal", 0)


def test_in_flight_no_card_is_replaced_and_no_other_icon_counts():
    player = tower("rat ogre wolf chest/closed upgrade sword").do("flee")
    assert player.quest["behind"] == ["rat", "ogre", "wolf", "chest", "upgrade", "sword"]
    assert (player.faces["sword"], player.damage_taken) == ("damaged", 0)


def test_in_flight_shields_and_hearts_count():
    assert tower("dragon sword shield . . .", passes=TOP_PASS).do("flee").damage_taken == 0
    player = tower("dragon sword heart . . .", passes=TOP_PASS).do("flee", "downgrade:sword")
    assert player.faces["heart"] == "damaged"
    assert not player.heard("searched")


def test_in_flight_the_maidens_ability_does_not_count():
    player = tower("rat nun . . . . heart").do("flee")
    assert (player.results, player.damage_taken) == (["fled"], 1)
