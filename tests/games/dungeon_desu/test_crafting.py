"""Recipes, the shop, the event deck and the items."""

import pytest

from tests.games.dungeon_desu.table import HEROES, PACK, active, dungeon

RECIPES = [
    ("fur_armour", "kobold_fur"),
    ("poison_guard", "golem_rock poison_fluid"),
    ("scarf_of_reason", "red_muffler pixie_wing"),
    ("heart_eyepatch", "golem_eye edgy_eyepatch"),
    ("magical_rod", "pixie_wing broken_staff sticky_fluid"),
    ("demon_sword", "broken_sword poison_fluid"),
    ("potion", "sticky_fluid"),
    ("hi_potion", "sticky_fluid goblin_ear"),
    ("hi_potion", "sticky_fluid sticky_fluid sticky_fluid"),
    ("sages_drop", "fine_oil dragon_scale sticky_fluid"),
    ("sober_up", "sticky_fluid"),
    ("liquor_bottle", "sticky_fluid fine_oil"),
    ("elixir", "golden_fluid"),
    ("antidote", "poison_fluid"),
    ("smelling_salts", "goblin_ear sticky_fluid"),
    ("golden_dice", "dragon_egg"),
    ("homing_ribbon", "pixie_ribbon"),
    ("orc_roast", "orc_meat"),
    ("bone_broth", "thick_bone"),
]
STARRED = {
    "scarf_of_reason",
    "heart_eyepatch",
    "magical_rod",
    "demon_sword",
    "legendary_sword",
    "hi_potion",
    "sages_drop",
}


def holding(*cards, rows=(), **setting):
    table = dungeon(*rows)
    table.give(*cards, **setting)
    return table


def recipes_for(table, card):
    return [name for name in table.picks("craft") if PACK.recipes[name].makes == card]


@pytest.mark.parametrize(("card", "materials"), RECIPES)
def test_a_recipe_spends_exactly_its_materials(card, materials):
    *all_but_one, last = materials.split()
    table = holding(materials=all_but_one)
    assert not recipes_for(table, card)
    table.give(materials=[last])
    (recipe,) = recipes_for(table, card)
    table.do("craft", recipe=recipe)
    assert table.heard(kind="card_gained")[0]["card"] == card and not table.party.materials


def test_every_material_has_a_use():
    used = {material for recipe in PACK.recipes.values() for material in recipe.needs}
    assert used | {PACK.legend.material} == set(PACK.materials) and len(PACK.recipes) == len(RECIPES)


def test_the_view_says_what_each_recipe_lacks():
    recipes = holding(materials=["sticky_fluid"]).view()["recipes"]
    assert recipes["potion"] == {"lacks": {}}
    assert recipes["hi_potion_distilled"] == {"lacks": {"sticky_fluid": 2}}


def test_copies_are_finite_and_a_used_card_goes_back_into_the_deck():
    table = holding(*["potion"] * PACK.cards["potion"].copies, materials=["sticky_fluid"], gold=9)
    assert "potion" not in table.picks("craft") | table.picks("buy")
    assert table.view()["recipes"]["potion"]["barred"] == "no_copy"
    table.set("mage", hp=1)
    table.do("use", card="potion", target="mage")
    assert table.view()["deck"]["potion"] == 1
    table.do("craft", recipe="potion")
    assert "potion" not in table.view()["deck"]


def test_gold_buys_items_and_equipment_without_a_star_and_no_skill_card():
    assert {name for name, card in PACK.cards.items() if card.star} == STARRED
    on_sale = {name for name, card in PACK.cards.items() if card.type in ("item", "equipment")} - STARRED
    assert holding(gold=99).picks("buy") == on_sale


def test_a_potion_costs_one_gold():
    table = holding(gold=1)
    table.do("buy", card="potion")
    assert (table.party.gold, table.party.cards) == (0, {"potion": 1}) and "buy" not in table.choices


def test_the_pack_limits_the_partys_purchases_in_a_turn():
    table = holding(gold=99)
    table.do("buy", card="potion")
    table.do("draw_skill")
    assert not {"buy", "draw_skill"} & set(table.choices)
    table.next_turn()
    assert {"buy", "draw_skill"} <= set(table.choices)


def test_the_party_can_pay_to_draw_a_skill_card_blind():
    drawn = set()
    for draws in range(20):
        table = holding(gold=PACK.rules.skill_draw_price)
        table.dice.draws = draws
        table.do("draw_skill")
        assert table.party.gold == 0 and not table.step.undoable
        drawn |= set(table.party.cards)
    assert len(drawn) > 4 and {PACK.cards[card].type for card in drawn} == {"skill"}


def test_there_is_no_draw_when_the_skill_cards_have_run_out():
    skills = [name for name, card in PACK.cards.items() if card.type == "skill" for _ in range(card.copies)]
    assert "draw_skill" not in holding(*skills, gold=99).choices


@pytest.mark.parametrize(("card", "hp"), [("potion", 31), ("hi_potion", 61), ("elixir", 200)])
def test_a_draught_heals_one_unit(card, hp):
    table = holding(card)
    assert f"use:{card}" not in table.choices
    table.set("mage", hp=1)
    table.set("hero", hp=1)
    table.do("use", card=card, target="mage")
    assert (table["mage"].hp, table["hero"].hp, table.party.cards) == (hp, 1, {})


def test_healing_stops_at_the_maximum_and_does_not_raise_the_dead():
    table = holding("potion")
    table.kill("hero")
    table.set("mage", hp=195)
    assert table.picks("use:potion") == {"mage"}
    table.do("use", card="potion", target="mage")
    assert table.lost("mage") == 0


def test_an_item_takes_no_units_turn_and_can_be_used_after_it():
    table = holding("potion", "potion", rows=["W D"])
    table.set("warrior", hp=1)
    table.do("use", card="potion", target="warrior")
    table.attack("warrior", "master")
    assert table.picks("use:potion") == {"warrior"}


def test_the_sages_drop_heals_everyone_and_the_dead_return_nearest_to_a_living_hero():
    table = holding("sages_drop", rows=["W ^"])
    table.kill("hero", "mage", "priest")
    table.set("warrior", hp=1)
    table.do("use", card="sages_drop")
    assert [table.lost(name) for name in ("hero", "warrior", "mage", "priest")] == [0, 0, 0, 0]
    assert [table[name].at for name in ("hero", "mage", "priest")] == ["a2", "b2", "c2"]


@pytest.mark.parametrize(
    ("card", "status"), [("antidote", "poisoned"), ("smelling_salts", "paralysed"), ("sober_up", "drunk")]
)
def test_a_remedy_cures_its_own_status(card, status):
    table = holding(card)
    for each in ("poisoned", "paralysed", "drunk"):
        table.afflict("warrior", each)
    table.do("use", card=card, target="warrior")
    assert set(table["warrior"].statuses) == {"poisoned", "paralysed", "drunk"} - {status}


def test_a_hero_cured_of_paralysis_moves_in_the_same_turn():
    table = holding("smelling_salts")
    table.afflict("warrior", "paralysed")
    table.next_turn()
    table.do("use", card="smelling_salts", target="warrior")
    assert "move" in table.orders("warrior")


@pytest.mark.parametrize("how", ["made", "bought", "found"])
def test_the_priest_drinks_the_liquor_the_moment_the_party_has_it(how):
    table = holding("golden_dice", gold=99, materials=["sticky_fluid", "fine_oil"])
    if how == "found":
        table.do("use", card="golden_dice", dice=[6, 6])
        table.do("take_card", card="liquor_bottle")
    elif how == "bought":
        table.do("buy", card="liquor_bottle")
    else:
        table.do("craft", recipe="liquor_bottle")
    assert table["priest"].kind == "queen" and "liquor_bottle" not in table.party.cards


def test_the_liquor_is_not_to_be_had_while_the_priest_is_dead():
    table = holding("golden_dice", gold=99, materials=["sticky_fluid", "fine_oil"])
    table.kill("priest")
    assert "liquor_bottle" not in table.picks("buy") | table.picks("craft")
    table.do("use", card="golden_dice", dice=[6, 6])
    assert table.asked == {HEROES: "chest"} and "liquor_bottle" not in table.picks("take_card")


def test_the_homing_ribbon_frees_a_unit_and_returns_it_to_the_entrance():
    table = holding("homing_ribbon", rows=["W . . . E"])
    table.afflict("warrior", "held")
    table.do("use", card="homing_ribbon", target="warrior")
    assert (table["warrior"].at, table["warrior"].statuses) == ("e1", {})


def test_an_orc_roast_feeds_the_whole_party():
    table = holding("orc_roast")
    table.set("mage", hp=1)
    table.set("hero", hp=1)
    table.do("use", card="orc_roast")
    assert table["mage"].hp == table["hero"].hp == 1 + active("orc_roast").amount


def test_bone_broth_raises_atk():
    table = holding("bone_broth")
    table.do("use", card="bone_broth", target="warrior")
    assert table["warrior"].atk == 30 + PACK.rules.rage_atk
