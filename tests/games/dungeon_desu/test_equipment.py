"""Card slots and the seven pieces of equipment."""

import pytest

from tests.games.dungeon_desu.table import HERO_HP, PACK, dungeon, trapped, with_levers

EVERYONE = {"hero", "warrior", "mage", "priest"}


@pytest.mark.parametrize(
    ("card", "users", "hp", "atk"),
    [
        ("fur_armour", EVERYONE, 30, 0),
        ("poison_guard", EVERYONE - {"warrior"}, 30, 0),
        ("scarf_of_reason", EVERYONE, 50, 0),
        ("heart_eyepatch", {"mage"}, 0, 0),
        ("magical_rod", EVERYONE, 0, 20),
        ("demon_sword", {"hero", "warrior"}, 0, 80),
    ],
)
def test_who_may_wear_what_and_that_an_hp_bonus_raises_only_the_maximum(card, users, hp, atk):
    table = dungeon()
    table.give(card)
    assert {name for name in EVERYONE if card in table.picks(f"equip:{name}")} == users
    name = min(users)
    table.do("equip", unit=name, card=card)
    assert (table[name].hp, table[name].max_hp) == (HERO_HP, HERO_HP + hp)
    assert table[name].atk == PACK.units[name].atk + atk


def test_a_unit_carries_one_piece_of_equipment_and_one_skill_card():
    table = dungeon()
    table.give("fur_armour", "first_aid", "magical_rod", "toughness")
    for card in ("fur_armour", "first_aid", "magical_rod", "toughness"):
        table.do("equip", unit="hero", card=card)
    assert table["hero"].cards == ("magical_rod", "toughness")
    assert table.party.cards == {"fur_armour": 1, "first_aid": 1}


@pytest.mark.parametrize("third", ["magical_rod", "toughness"])
def test_an_advanced_job_carries_one_more_of_either_kind(third):
    table = dungeon()
    table.set("mage", kind="lovely")
    table.wear("mage", "heart_eyepatch", "first_aid")
    table.give(third, "fur_armour")
    table.do("equip", unit="mage", card=third)
    assert table["mage"].cards == ("heart_eyepatch", "first_aid", third)
    table.do("equip", unit="mage", card="fur_armour")
    assert table["mage"].cards == ("first_aid", third, "fur_armour")


def test_trading_one_hp_bonus_for_another_costs_no_hp():
    table = dungeon()
    table.wear("hero", "fur_armour")
    table.give("poison_guard")
    table.do("equip", unit="hero", card="poison_guard")
    assert table["hero"].hp == HERO_HP + 30


def test_a_card_can_be_passed_on_before_either_unit_moves_or_acts():
    table = dungeon()
    table.wear("hero", "magical_rod")
    table.do("unequip", unit="hero", card="magical_rod")
    table.do("equip", unit="mage", card="magical_rod")
    assert (table["hero"].cards, table["mage"].cards) == ((), ("magical_rod",))


def test_a_hero_puts_on_what_a_chest_gave_in_the_same_turn():
    table = dungeon("H $")
    table.wear("hero", "magical_rod")
    table.move("hero", "b1", dice=[6])
    table.do("take_card", card="fur_armour")
    table.do("equip", unit="hero", card="fur_armour")
    assert table["hero"].cards == ("fur_armour",)


def test_a_card_that_has_served_stays_on_its_hero_until_the_turn_ends():
    table = dungeon("H D", "M")
    table.wear("hero", "magical_rod", "toughness")
    table.wear("mage", "fur_armour", "first_aid")
    table.attack("hero", "master")
    table.move("mage", "a3")
    assert (table.picks("unequip:hero"), table.picks("unequip:mage")) == ({"toughness"}, {"first_aid"})
    table.next_turn()
    assert "magical_rod" in table.picks("unequip:hero") and "fur_armour" in table.picks("unequip:mage")


@pytest.mark.parametrize(("rolls", "dice", "damage"), [(True, [2], 110), (True, [5], 220), (False, [], 110)])
def test_the_demon_sword_rolls_once_for_a_skill_if_the_pack_says_so(rolls, dice, damage):
    table = dungeon("s W s", game=with_levers(skills_are_attacks=rolls))
    table.wear("warrior", "demon_sword")
    table.skill("warrior", "sweep", dice=dice)
    assert [event["amount"] for event in table.heard(kind="damaged")] == [damage, damage]
    assert len(table.heard(kind="power_rolled")) == len(dice)


def test_without_the_setting_a_unit_that_has_moved_or_acted_changes_no_cards():
    table = dungeon("H D", "M", game=with_levers(equip_any_time=False))
    table.wear("hero", "magical_rod")
    table.give("fur_armour")
    table.attack("hero", "master")
    table.move("mage", "a3")
    assert not {"unequip:hero", "equip:hero", "equip:mage"} & set(table.choices)


def test_a_resting_skill_card_stays_with_its_user():
    table = dungeon("W D")
    table.wear("warrior", "power_strike")
    table.skill("warrior", "power_strike", target="master")
    table.next_turn()
    assert "unequip:warrior" not in table.choices


def test_the_cards_of_the_dead_can_be_taken_back():
    table = dungeon()
    table.wear("hero", "magical_rod")
    table.kill("hero")
    table.do("unequip", unit="hero", card="magical_rod")
    assert table.party.cards == {"magical_rod": 1} and "equip:hero" not in table.choices


@pytest.mark.parametrize(
    ("card", "dice", "steps"),
    [
        ("fur_armour", [2], 1),
        ("fur_armour", [5], 0),
        ("scarf_of_reason", [1, 4], 4),
        ("scarf_of_reason", [6], 0),
    ],
)
def test_fur_gives_a_step_on_an_even_roll_and_the_scarf_a_second_move_on_an_odd_one(card, dice, steps):
    table = dungeon("W")
    table.wear("warrior", card)
    table.move("warrior", "d1", dice=dice)
    assert table["warrior"].steps == steps
    if steps:
        table.move("warrior", "e1")
        assert not table.heard(kind="gear_rolled") and table.party.gold == 1


@pytest.mark.parametrize("card", ["poison_guard", "demon_sword"])
def test_the_poison_guard_and_the_demon_sword_keep_poison_off(card):
    assert not trapped("H ^", "poison_arrow", wearing=[card])["hero"].statuses


def test_putting_on_an_immunity_cures_nothing():
    table = dungeon()
    table.afflict("hero", "poisoned")
    table.give("poison_guard")
    table.do("equip", unit="hero", card="poison_guard")
    assert "poisoned" in table["hero"].statuses


@pytest.mark.parametrize(("roll", "damage"), [(2, 110), (5, 220)])
def test_the_demon_sword_doubles_the_damage_on_an_odd_roll(roll, damage):
    table = dungeon("W D")
    table.wear("warrior", "demon_sword")
    table.attack("warrior", "master", dice=[roll])
    assert table.heard(kind="damaged")[0]["amount"] == damage
