"""The five jobs."""

import pytest
from msgspec.structs import replace

from tests.games.dungeon_desu.table import PACK, dungeon, trapped


def lovely(*rows, **monsters):
    table = dungeon(*rows, **monsters)
    table.set("mage", kind="lovely")
    table.wear("mage", "heart_eyepatch", "magical_rod")
    return table


def test_every_job_but_the_queen_is_advanced():
    advanced = {kind: unit.advanced for kind, unit in PACK.units.items() if unit.role == "job"}
    assert advanced == {
        "queen": False,
        "battle_priest": True,
        "lovely": True,
        "demon_swordsman": True,
        "true_hero": True,
    }


def test_liquor_makes_the_priest_the_queen_who_never_sobers_by_herself():
    table = trapped("P ^", "devils_liquor")
    table.end_turn(dice=[2])
    assert table["priest"].kind == "queen" and "drunk" in table["priest"].statuses


def test_the_queen_uses_her_own_skill_and_no_other():
    table = trapped("P ^ D", "devils_liquor", ". H", wearing=["power_strike"])
    assert [name for name in table.choices if name.startswith("skill:priest")] == ["skill:priest:rampage"]
    table.skill("priest", "rampage")
    assert table.lost("master") == table.lost("hero") > 0 == table.lost("priest")


def test_without_friendly_fire_the_queens_skill_spares_her_friends():
    table = trapped("P ^ D", "devils_liquor", ". H")
    table.state = replace(table.state, friendly_fire=False)
    table.skill("priest", "rampage")
    assert table.lost("master") > 0 == table.lost("hero")


def test_sober_up_turns_the_queen_back_into_the_priest():
    table = trapped("P ^", "devils_liquor")
    table.give("sober_up")
    table.do("use", card="sober_up", target="priest")
    assert (table["priest"].kind, table["priest"].statuses) == ("priest", {})


def test_a_queen_who_dies_comes_back_as_the_queen():
    table = trapped("P ^ W", "devils_liquor")
    table.set("priest", hp=1)
    table.give("sages_drop")
    table.attack("warrior", "priest")
    table.do("use", card="sages_drop")
    assert table["priest"].kind == "queen" and "drunk" in table["priest"].statuses


def test_the_scarf_makes_only_the_drunk_priest_a_battle_priest_who_is_sober_and_immune_to_liquor():
    table = dungeon()
    table.wear("priest", "scarf_of_reason")
    assert "change_job:priest:battle_priest" not in table.choices
    table.afflict("priest", "drunk")
    table.do("change_job", unit="priest", job="battle_priest")
    assert (table["priest"].kind, table["priest"].statuses) == ("battle_priest", {})
    table.afflict("priest", "drunk")
    assert (table["priest"].kind, table["priest"].statuses) == ("battle_priest", {})


@pytest.mark.parametrize(
    ("unit", "card", "job"),
    [("mage", "heart_eyepatch", "lovely"), ("warrior", "demon_sword", "demon_swordsman")],
)
def test_a_job_is_the_players_choice_and_outlasts_its_card(unit, card, job):
    table = dungeon()
    table.give(card)
    table.do("equip", unit=unit, card=card)
    assert table[unit].kind == unit
    table.do("change_job", unit=unit, job=job)
    table.do("unequip", unit=unit, card=card)
    assert table[unit].kind == job


def test_the_demon_sword_gives_the_hero_no_job():
    table = dungeon()
    table.wear("hero", "demon_sword")
    assert not [name for name in table.choices if name.startswith("change_job")]


def test_only_lovely_gets_love_spark_from_the_rod():
    table = dungeon("M s")
    table.wear("mage", "magical_rod")
    assert "love_spark" not in table["mage"].skills and "love_spark" in lovely("M s")["mage"].skills


def test_love_spark_reaches_her_own_sheet_or_one_that_touches_it():
    rows = ("M s . . s . . . s", ".", ".", ".", "s . . . s")
    assert lovely(*rows).picks("skill:mage:love_spark") == {1, 2, 4}


@pytest.mark.parametrize(("dead", "damage"), [((), 24), (("hero",), 36)])
def test_love_spark_deals_three_dice_times_two_or_three_to_every_enemy_on_a_sheet_and_breaks_the_rod(
    dead, damage
):
    table = lovely("M . . x x W . D", x="dragon")
    table.kill(*dead)
    table.skill("mage", "love_spark", sheet=2, dice=[3, 4, 5])
    assert [table.lost(name) for name in ("dragon#1", "dragon#2", "master", "warrior")] == [
        0,
        damage,
        damage,
        0,
    ]
    assert table["mage"].cards == ("heart_eyepatch",)


def test_the_legendary_sword_forces_itself_on_the_hero_at_the_third_core():
    table = dungeon("W * *", cores_destroyed=1)
    table.wear("hero", "magical_rod", "first_aid")
    table.give(materials=["reverse_scale"])
    table.move("warrior", "b1")
    assert table["hero"].kind == "hero"
    table.move("warrior", "c1")
    assert (table["hero"].kind, table["hero"].cards) == ("true_hero", ("first_aid", "legendary_sword"))
    assert table.party.cards == {"magical_rod": 1} and table.picks("unequip:hero") == {"first_aid"}


def test_the_legendary_sword_also_comes_when_the_scale_comes_last():
    table = dungeon("W x", x="black_dragon", cores_destroyed=3)
    table.set("black_dragon#1", hp=1)
    table.attack("warrior", "black_dragon#1")
    assert table["hero"].kind == "hero"
    table.do("call", parity="even")
    assert table["hero"].kind == "true_hero"


def test_the_legendary_sword_waits_for_a_living_hero():
    table = dungeon("W *", cores_destroyed=2)
    table.kill("hero")
    table.give("sages_drop", materials=["reverse_scale"])
    table.move("warrior", "b1")
    assert not table.party.legend_found
    table.do("use", card="sages_drop")
    assert table["hero"].kind == "true_hero"


def test_the_legendary_sword_appears_once_and_never_breaks():
    table = dungeon("H * ^", cores_destroyed=2, hand=["pitfall"])
    table.give(materials=["reverse_scale"] * 2)
    table.move("hero", "b1")
    table.move("hero", "c1")
    table.do("spring", card="pitfall")
    assert table["hero"].cards == ("legendary_sword",) and not table.heard(kind="legend_appeared")
