"""Cores, chests, and what a kill gives."""

import pytest

from tests.games.dungeon_desu.table import HEROES, PACK, active, dungeon, trapped

MATERIALS = {
    "slime": ["sticky_fluid"],
    "poison_slime": ["poison_fluid"],
    "grand_slime": ["golden_fluid"],
    "goblin": ["goblin_ear"],
    "hobgoblin": ["edgy_eyepatch"],
    "goblin_mage": ["broken_staff"],
    "pixie": ["pixie_wing"],
    "high_pixie": ["pixie_ribbon"],
    "golem": ["golem_rock"],
    "golem_2": ["golem_eye"],
    "kobold": ["kobold_fur", "red_muffler"],
    "orc": ["orc_meat"],
    "high_orc": ["fine_oil"],
    "skeleton": ["thick_bone"],
    "skeleton_knight": ["broken_sword"],
    "dragon": ["dragon_scale"],
    "doragon": ["dragon_egg"],
    "black_dragon": ["reverse_scale"],
}
DRAGONS = ("dragon", "doragon", "black_dragon")


def slain(kind, by="warrior"):
    table = dungeon(f"{by[0].upper()} x", x=kind)
    table.set(f"{kind}#1", hp=1, endured=True)
    table.attack(by, f"{kind}#1")
    return table


def core_broken(number):
    table = dungeon("W *", cores_destroyed=number - 1)
    table.move("warrior", "b1")
    assert table.view()["cores"] == {"destroyed": number, "total": 4} and "b1" not in table.view()["chips"]
    return table


def test_the_first_core_raises_guards_beside_the_master():
    assert core_broken(1)[f"{PACK.core_events['alarm'].active.monster}#1"].at == "l7"


def test_the_second_core_gives_the_master_mana():
    assert core_broken(2).mana == PACK.core_events["mana_surge"].active.amount


def test_the_third_core_wakes_a_black_dragon():
    assert "black_dragon#1" in core_broken(3).state.units


@pytest.mark.parametrize("roll", range(1, 7))
def test_a_chest_offers_any_card_without_a_star_priced_up_to_the_roll_or_half_the_roll_in_gold(roll):
    table = dungeon("W $")
    table.move("warrior", "b1", dice=[roll])
    for_the_party = {
        name: card for name, card in PACK.cards.items() if card.type in ("item", "skill", "equipment")
    }
    del for_the_party["golden_dice"]
    assert table.picks("take_card") == {
        name for name, card in for_the_party.items() if not card.star and card.price <= roll
    }
    table.do("take_gold")
    assert table.party.gold == 1 + roll // 2


def test_a_chest_gives_no_change():
    table = dungeon("W $")
    table.move("warrior", "b1", dice=[6])
    table.do("take_card", card="potion")
    assert (table.party.cards, table.party.gold) == ({"potion": 1}, 1)


def test_a_chest_with_no_card_to_offer_pays_its_gold_without_asking():
    table = dungeon("W $")
    table.give(
        *(
            name
            for name, price in table.game.book.prices.items()
            if price <= 2
            for _ in range(PACK.cards[name].copies)
        )
    )
    table.move("warrior", "b1", dice=[2])
    assert table.asked == {HEROES: "heroes_turn"} and table.party.gold == 2


def test_there_are_eighteen_monsters():
    assert {kind for kind, unit in PACK.units.items() if unit.role == "monster"} == set(MATERIALS)


@pytest.mark.parametrize("kind", MATERIALS)
def test_a_kill_pays_the_monsters_cost_and_always_leaves_its_material(kind):
    table = slain(kind)
    assert table.party.gold == PACK.units[kind].cost
    table.do("call", parity="odd", dice=[2])
    assert list(table.party.materials) == MATERIALS[kind] and table.asked == {HEROES: "heroes_turn"}


@pytest.mark.parametrize("kind", MATERIALS)
def test_a_right_call_opens_a_chest_with_two_dice_for_a_dragon_and_the_material_comes_last(kind):
    table = slain(kind)
    dice = (6, 5) if kind in DRAGONS else (6,)
    table.do("call", parity="even", dice=[4, *dice])
    assert table.prompts[HEROES].about["dice"] == dice and not table.party.materials
    table.do("take_gold")
    assert table.party.gold == PACK.units[kind].cost + sum(dice) // 2
    assert list(table.party.materials) == MATERIALS[kind]


@pytest.mark.parametrize(("dice", "prompt"), [([1], "chest"), ([2, 1], "chest"), ([2, 4], "heroes_turn")])
def test_the_hero_rolls_again_once_after_a_wrong_call(dice, prompt):
    table = slain("slime", by="hero")
    table.do("call", parity="odd", dice=dice)
    assert table.heard(kind="called")[0]["dice"] == tuple(dice) and table.asked == {HEROES: prompt}


def test_several_kills_resolve_one_by_one():
    table = dungeon("s W s")
    table.skill("warrior", "sweep")
    assert (table.party.gold, table.party.materials) == (1, {})
    table.do("call", parity="odd", dice=[1, 1])
    table.do("take_gold")
    assert (table.party.gold, table.party.materials, table.asked) == (
        2,
        {"sticky_fluid": 1},
        {HEROES: "call"},
    )


def test_a_kill_by_a_trap_gives_nothing():
    table = trapped("W ^ s", "bomb")
    assert "slime#1" not in table.state.units and not table.state.pending and table.party.gold == 1


def test_a_kill_by_another_monster_gives_nothing():
    table = dungeon("D s", turn="master")
    table.attack("master", "slime#1")
    assert "slime#1" not in table.state.units and not table.state.pending and table.party.gold == 0


def test_the_golden_dice_open_a_chest_with_two_dice():
    table = dungeon()
    table.give("golden_dice")
    table.do("use", card="golden_dice", dice=[6, 6])
    assert active("golden_dice").dice == 2 and table.choices["take_gold"].about == {"gold": 6}
    assert "golden_dice" not in table.picks("take_card")
