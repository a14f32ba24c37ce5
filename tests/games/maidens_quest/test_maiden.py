from tests.games.maidens_quest.table import tower


def test_the_maiden_opens_a_fan_of_five_with_her_own_icons_and_ability():
    player = tower("heroine sword . . . . wand")
    assert player.choices == ["upgrade:sword:heroine", "draw:heroine:1", "finish"]
    assert player.do("draw").fan[-1] == "wand"


def test_in_her_encounter_grey_and_high_cards_are_replaced_and_the_fans_icons_work():
    player = tower("heroine ogre chest/closed wand upgrade . . key").do("replace", "upgrade:wand")
    assert player.quest["behind"] == ["ogre", "chest"]
    assert player.faces["wand"] == "fine"


def test_in_her_encounter_obstacles_do_not_bite():
    player = tower("heroine wolf moth sword . .").do("finish")
    assert (player.damage_taken, player.faces["sword"]) == (0, "normal")


def test_in_her_encounter_a_hazard_still_bites():
    assert tower("heroine wand/hazard . . . . heart").do("finish").damage_taken == 1


def test_in_her_encounter_haste_does_nothing():
    assert tower("heroine haste rat . . .").offered("haste") == []


def test_rest_breaks_off_her_encounter_too():
    player = tower("heroine sword . . . . REST").do("draw")
    assert player.results[0] == "broken_off"


def test_her_encounter_with_nothing_to_use_needs_no_click():
    assert tower("nun . . . . .").meeting == "lamp"


def test_in_a_fight_her_special_brings_her_ability():
    player = tower("priest nun beads wolf . .").do("fight", "finish")
    assert (player.results, player.damage_taken) == (["won"], 0)
