import pytest

from fusefuda.games.maidens_quest.content.sections import Rules
from tests.games.maidens_quest.table import TOP_PASS, tower


@pytest.mark.parametrize(
    ("card", "was", "becomes"),
    [
        ("sword", "normal", "fine"),
        ("heart", "damaged", "normal"),
        ("wand", "hazard", "damaged"),
        ("squire", "lower", "upper"),
    ],
)
def test_an_upgrade_raises_a_fan_card_by_one_face(card, was, becomes):
    player = tower(f"rat upgrade {card}/{was} axe shield .").do("fight", f"upgrade:{card}")
    assert player.faces[card] == becomes


@pytest.mark.parametrize(
    "card", ["sword/fine", "sword/broken", "trapdoor/exit", "squire/upper", "chest/closed"]
)
def test_an_upgrade_cannot_raise(card):
    assert tower(f"rat upgrade {card} plus1 . .", passes=TOP_PASS).do("fight").offered("upgrade") == []


def test_the_choice_says_what_an_upgrade_would_give():
    player = tower("rat upgrade sword . . .").do("fight")
    assert player.about("upgrade:sword:upgrade") == {
        "was": "normal",
        "face": "fine",
        "icons": ["melee", "melee"],
    }


@pytest.mark.parametrize(
    ("card", "was", "becomes"),
    [
        ("sword", "fine", "normal"),
        ("sword", "normal", "damaged"),
        ("sword", "damaged", "broken"),
        ("wand", "damaged", "hazard"),
        ("trapdoor", "damaged", "exit"),
        ("squire", "upper", "lower"),
    ],
)
def test_a_downgrade_lowers_a_fan_card_by_one_face(card, was, becomes):
    assert tower(f"rat moth {card}/{was} axe . .").do("fight").faces[card] == becomes


@pytest.mark.parametrize("card", ["sword/broken", "wand/hazard", "squire/lower", "key"])
def test_a_plain_downgrade_with_nothing_to_lower_becomes_one_damage(card):
    player = tower(f"rat {card} . . . . heart").do("flee")
    assert (player.damage_taken, player.faces["heart"]) == (1, "damaged")


def test_a_downgrade_is_compulsory():
    player = tower("rat moth sword wand plus1 .").do("fight", "finish")
    assert player.choices == ["downgrade:sword", "downgrade:wand"]


def test_a_downgrade_may_be_taken_before_other_icons():
    player = tower("rat moth wand plus1 . . sword").do("fight", "downgrade:wand", "draw")
    assert (player.faces["wand"], player.faces["sword"], player.damage_taken) == ("damaged", "normal", 0)


def test_downgrades_that_must_take_every_target_need_no_click():
    player = tower("rat moth moth sword wand axe").do("fight")
    assert (player.faces["sword"], player.faces["wand"], player.meeting) == ("damaged", "damaged", "lamp")


def test_a_green_upgrade_needs_a_card_that_shows_a_named_icon():
    player = tower("rat whetstone sword wand beads sword/damaged").do("fight")
    assert player.offered("upgrade") == ["sword", "beads"]


def test_a_green_downgrade_takes_only_a_card_that_shows_a_named_icon():
    player = tower("rat rust wand sword . .").do("fight")
    assert (player.faces["sword"], player.faces["wand"]) == ("damaged", "normal")


def test_a_green_downgrade_with_no_target_does_nothing():
    player = tower("rat rust wand axe . .").do("fight")
    assert (player.faces["wand"], player.damage_taken) == ("normal", 0)


def test_a_green_downgrade_with_no_target_is_got_out_of_the_way_before_a_draw():
    assert tower("rat rust plus1 . . . sword").do("fight", "draw").faces["sword"] == "normal"


def test_a_card_changes_face_at_most_once_in_an_encounter():
    player = tower("rat upgrade upgrade sword/damaged wand axe").do("fight", "upgrade:sword")
    assert player.offered("upgrade") == ["wand"]
    player = tower("rat upgrade moth sword . . heart").do("fight", "upgrade:sword")
    assert (player.faces["sword"], player.damage_taken) == ("fine", 1)


@pytest.mark.parametrize(("rules", "raised", "bitten"), [(None, "won", "failed"), (Rules(), "failed", "won")])
def test_a_turned_card_counts_as_its_new_face_unless_the_pack_lacks_that_setting(rules, raised, bitten):
    assert tower("wolf upgrade sword . . . heart", rules=rules).do("fight", "upgrade:sword").results == [
        raised
    ]
    assert tower("rat moth sword . . . heart", rules=rules).do("fight").results == [bitten]


def test_the_fan_shows_a_turned_card_on_its_new_face():
    player = tower("rat upgrade sword plus1 . .").do("fight", "upgrade:sword")
    sword = player.quest["encounter"]["fan"][1]
    assert (sword["face"], sword["was"], "becomes" in sword) == ("fine", "normal", False)


def test_a_used_icon_stays_used_on_the_new_face():
    player = tower("rat upgrade map evade . . .").do("fight", "draw", "upgrade:map")
    assert player.quest["encounter"]["fan"][1]["spent"] == [1]
    assert not [name for name in player.choices if name.startswith("draw")]
    assert "draw:map:2" in tower("rat upgrade map . . . . .").do("fight", "upgrade:map").choices


def test_a_hazard_that_is_raised_does_not_bite():
    assert tower("rat upgrade wand/hazard axe . . heart").do("fight", "upgrade:wand").damage_taken == 0


def test_a_card_that_breaks_in_the_fan_cannot_be_replaced():
    player = tower("rat moth sword/damaged plus1 . .").do("fight", "downgrade:sword")
    assert player.offered("replace") == []


@pytest.mark.parametrize(("passes", "foes"), [(1, ["moth"]), (TOP_PASS, ["moth", "trapdoor"])])
def test_haste_reaches_a_new_exit_only_at_level_4(passes, foes):
    player = tower("rat moth trapdoor/damaged haste . .", passes=passes).do("fight", "downgrade:trapdoor")
    assert player.offered("haste") == foes


def test_finishing_is_not_called_a_win_if_the_bite_may_take_a_needed_icon():
    doomed = tower("rat moth sword plus1 . . heart").do("fight")
    assert doomed.reads("finish").startswith("Finish and fail")
    assert doomed.quest["encounter"]["at_risk"]
    assert doomed.told("downgrade:sword").about["harmful"]
    open_ended = tower("rat moth sword wand plus1 . heart").do("fight")
    assert open_ended.reads("finish").startswith("Finish, and win if")
    open_ended.do("finish")
    assert [each.about.get("harmful") for each in open_ended.forecast.choices.values()] == [True, None]
    safe = tower("rat moth axe wand plus1 . heart").do("fight")
    assert safe.reads("finish").startswith("Finish and win")
    assert "at_risk" not in safe.quest["encounter"]


def test_the_fan_shows_what_a_turned_card_becomes_where_its_old_face_counts():
    player = tower("rat upgrade sword plus1 . .", rules=Rules()).do("fight", "upgrade:sword")
    upgrade, sword = player.quest["encounter"]["fan"][:2]
    assert (sword["face"], sword["becomes"], upgrade["spent"]) == ("normal", "fine", [0])
