"""The master prays or summons."""

import pytest

from tests.games.dungeon_desu.table import MASTER, PACK, dungeon, with_levers

MONSTERS = [kind for kind, unit in PACK.units.items() if unit.role == "monster"]


def test_the_master_chooses_before_any_unit_acts_and_is_asked_even_with_no_mana():
    table = dungeon("s W", turn="altar")
    assert table.asked == {MASTER: "altar"} and list(table.choices) == ["pray"]


def test_praying_gives_six_mana_and_rules_out_summoning():
    table = dungeon("O", turn="altar")
    table.do("pray")
    assert table.mana == 6 and not {"pray", "summon"} & set(table.choices)


def test_any_number_of_monsters_can_be_summoned_and_that_rules_out_praying():
    table = dungeon("O", turn="altar", mana=2)
    table.do("summon", monster="slime", at="a1")
    table.do("summon", monster="slime", at="b2")
    assert (table["slime#1"].at, table["slime#2"].at) == ("a1", "b2")
    assert not {"pray", "summon"} & set(table.choices)


@pytest.mark.parametrize("kind", MONSTERS)
def test_a_monster_is_summoned_at_its_cost(kind):
    cost = PACK.units[kind].cost
    assert kind not in dungeon("O", turn="altar", mana=cost - 1).picks("summon", "monster")
    table = dungeon("O", turn="altar", mana=cost)
    table.do("summon", monster=kind, at="a1")
    assert table.mana == 0 and table[f"{kind}#1"].hp == PACK.units[kind].hp


def test_the_newly_summoned_act_from_the_next_turn():
    table = dungeon("O . W", turn="altar", mana=1)
    table.do("summon", monster="slime", at="b1")
    assert not table.orders("slime#1")
    table.next_turn()
    table.do("pray")
    assert table.orders("slime#1") == {"move", "attack"}


def test_summoning_is_over_once_a_unit_moves():
    table = dungeon("O . . s", turn="altar", mana=5)
    table.do("summon", monster="slime", at="a1")
    table.move("slime#1", "e1")
    assert "summon" not in table.choices


def test_monsters_appear_on_or_beside_a_portal_where_there_is_no_unit_chip_or_block():
    table = dungeon("^ . .", ". O s", ". . #", turn="altar", mana=1)
    assert table.picks("summon", "at") == {"b1", "c1", "a2", "b2", "a3", "b3"}


def test_a_hero_beside_a_portal_shuts_it():
    table = dungeon("O . . . . O", ". W", turn="altar", mana=1)
    assert table.picks("summon", "at") == {"e1", "f1", "g1", "e2", "f2", "g2"}


def test_the_pack_caps_the_monsters_on_the_board():
    table = dungeon("O s", turn="altar", mana=9, game=with_levers(monster_cap=2))
    table.do("summon", monster="slime", at="a1")
    assert "summon" not in table.choices
