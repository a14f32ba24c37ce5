"""Each house rule is a setting of the pack, and `as-written` turns them all off."""

from msgspec.structs import replace

from fusefuda.games.maidens_quest.content.rule_texts import texts_for
from fusefuda.library import texts_of
from tests.games.maidens_quest.table import AS_WRITTEN, CLASSIC, TOP_PASS, tower

HOUSE_RULES = ("icons_are_optional", "downgrade_becomes_damage", "rest_waits", "top_floor_limit")


def without(rule):
    return replace(CLASSIC.pack.rules, **{rule: False})


def test_as_written_is_the_classic_pack_without_its_house_rules():
    rules = replace(CLASSIC.pack.rules, **dict.fromkeys(HOUSE_RULES, False))
    assert replace(CLASSIC.pack, id="as-written", name=AS_WRITTEN.pack.name, rules=rules) == AS_WRITTEN.pack
    assert all(getattr(CLASSIC.pack.rules, rule) for rule in HOUSE_RULES)


def test_every_icon_but_haste_must_be_used():
    assert "finish" in tower("rat axe plus1 haste lamp .").do("fight").choices
    player = tower("rat axe plus1 haste lamp . .", rules=without("icons_are_optional")).do("fight")
    assert "finish" not in player.choices
    assert "must_use" in player.forecast.about["notes"]
    assert player.do("draw", "finish").results == ["won"]


def test_a_reward_must_be_taken():
    assert "skip" in tower("forge sword . . . .").do("fight").choices
    player = tower("forge sword . . . .", rules=without("icons_are_optional")).do("fight")
    assert player.choices == ["upgrade:sword"]


def test_a_downgrade_with_no_target_does_nothing():
    player = tower("rat . . . . . heart", rules=without("downgrade_becomes_damage"))
    assert "damage" not in player.reads("flee")
    assert player.do("flee").damage_taken == 0
    assert "damage" in texts_of(CLASSIC)["icon_help.downgrade"].en
    assert "damage" not in texts_of(AS_WRITTEN)["icon_help.downgrade"].en


def test_rest_met_in_a_search_comes_before_the_verdict():
    def order(rules):
        player = tower("forge wolf sword . . . REST heart lamp . . . . .", rules=rules).do("fight")
        return player, [
            line.data["kind"] for line in player.sitting.log if line.data["kind"] in ("rested", "result")
        ]

    assert order(None)[1] == ["result"]
    player, kinds = order(without("rest_waits"))
    assert kinds == ["rested", "result"]
    assert (player.meeting, len(player.fan), player.quest["before_rest"]) == ("forge", 5, 13)


def test_finishing_says_that_the_last_rest_comes_before_the_verdict():
    layout, rules = "tyrant wolf axe axe plus1 . REST heart", without("rest_waits")
    player = tower(layout, passes=TOP_PASS, difficulty="hard", rules=rules).do("fight")
    assert (player.told("finish").ends, player.told("finish").about["variant"]) == ("loss", "cut_short")
    assert player.do("finish").outcome == ((), "time_up")


def test_level_4_goes_on_for_ever_except_on_easy_and_hard():
    layout, rules = "lamp . . . . . REST", without("top_floor_limit")
    assert tower(layout, passes=26).do("flee").outcome == ((), "time_up")
    player = tower(layout, passes=26, rules=rules).do("flee")
    assert (player.outcome, player.view["endless"]) == (None, True)
    assert tower(layout, passes=TOP_PASS, difficulty="hard", rules=rules).do("flee").outcome == (
        (),
        "time_up",
    )


def test_the_help_names_the_pack_and_lists_the_house_rules_in_force():
    assert texts_of(AS_WRITTEN)["option.pack.as-written"] == AS_WRITTEN.pack.name
    assert texts_of(AS_WRITTEN)["rules.08.body"].en == "This pack has none."
    listed = texts_of(CLASSIC)["rules.08.body"]
    assert listed.en.count(".") == listed.ja.count("。") == len(HOUSE_RULES)
    assert len({texts_for(without(rule))["rules.08.body"].en for rule in HOUSE_RULES} - {listed.en}) == 4
