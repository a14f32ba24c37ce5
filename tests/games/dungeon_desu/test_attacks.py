"""Attacking, and how a match ends."""

from msgspec.structs import replace

from fusefuda.engine import Outcome
from tests.games.dungeon_desu.table import CLASSIC, HEROES, MASTER, TEAMMATE, dungeon


def test_the_warrior_has_atk_30_and_a_slime_has_10_hp_and_costs_1():
    units = CLASSIC.pack.units
    assert (units["warrior"].atk, units["slime"].hp, units["slime"].cost) == (30, 10, 1)


def test_an_attack_deals_the_units_atk():
    table = dungeon("W D")
    assert table.choices["attack:warrior"].about["damage"] == {"master": 30}
    table.attack("warrior", "master")
    assert table.lost("master") == 30


def test_a_unit_attacks_only_a_neighbour_in_its_move_directions():
    assert dungeon("W s s", ". s").picks("attack:warrior") == {"slime#1"}
    assert dungeon("H s s", ". s").picks("attack:hero") == {"slime#1", "slime#3"}
    assert dungeon("x W", ". H", x="pixie", turn="master").picks("attack:pixie#1") == {"hero"}


def test_no_attack_goes_between_two_blocks():
    assert "attack:hero" not in dungeon(". . .", ". H #", ". # s").choices


def test_the_attacker_does_not_advance_and_its_turn_is_over():
    table = dungeon("W s", "s")
    table.attack("warrior", "slime#1")
    table.do("call", parity="even")
    assert table["warrior"].at == "a1" and not table.orders("warrior")


def test_a_skill_takes_the_attacks_place():
    table = dungeon("M D")
    table.skill("mage", "firebolt", target="master")
    assert not table.orders("mage")


def test_a_unit_may_hit_an_ally():
    table = dungeon("W P")
    table.attack("warrior", "priest")
    assert table.lost("priest") == 30


def test_friendly_fire_can_be_turned_off():
    table = dungeon("W P", "s")
    table.state = replace(table.state, friendly_fire=False)
    assert "attack_ally:warrior" not in table.choices and table.picks("attack:warrior") == {"slime#1"}


def test_a_turn_with_nothing_left_to_choose_ends_by_itself():
    table = dungeon("W D")
    table.kill("hero", "mage", "priest")
    table.attack("warrior", "master")
    assert table.asked == {MASTER: "altar"}


def test_the_heroes_win_by_killing_the_master():
    table = dungeon("W D", players=3)
    table.set("master", hp=30)
    table.attack("warrior", "master")
    assert table.outcome == Outcome((HEROES, TEAMMATE), "master_slain")


def test_the_heroes_win_by_destroying_the_fourth_core():
    table = dungeon("W *", cores_destroyed=3)
    table.move("warrior", "b1")
    assert table.outcome == Outcome((HEROES,), "cores_destroyed") and not table.heard(kind="core_event")


def test_the_master_wins_when_the_whole_party_is_dead():
    table = dungeon("W s", turn="master")
    table.kill("hero", "mage", "priest")
    table.set("warrior", hp=1)
    table.attack("slime#1", "warrior")
    assert table.outcome == Outcome((MASTER,), "party_wiped")


def test_the_master_wins_once_the_heroes_have_had_their_go_in_the_last_turn():
    table = dungeon()
    table.state = replace(table.state, turn_limit=2)
    table.next_turn()
    assert table.outcome is None
    table.end_turn()
    assert table.outcome == Outcome((MASTER,), "time_up")


def test_the_heroes_win_if_one_blast_kills_the_master_and_the_last_hero():
    table = dungeon("W ^ D", hand=["bomb"])
    table.kill("hero", "mage", "priest")
    table.set("warrior", hp=50)
    table.set("master", hp=50)
    table.move("warrior", "b1")
    table.do("spring", card="bomb")
    assert table.outcome == Outcome((HEROES,), "master_slain")


def test_the_master_loses_by_resigning():
    table = dungeon(players=3)
    table.resign(MASTER)
    assert table.outcome == Outcome((HEROES, TEAMMATE), "resigned")


def test_a_hero_player_who_resigns_leaves_units_and_loot_to_a_teammate_and_the_last_one_loses():
    table = dungeon("H s", players=3)
    table.do("end_turn", by=TEAMMATE)
    table.attack("hero", "slime#1")
    table.resign(HEROES)
    assert table.asked == {TEAMMATE: "call"}
    table.do("call", parity="even")
    assert "move:mage" in table.prompts[TEAMMATE].choices
    table.resign(TEAMMATE)
    assert table.outcome == Outcome((MASTER,), "resigned")


def test_a_player_who_resigned_does_not_share_the_win():
    table = dungeon("W *", cores_destroyed=3, players=3)
    table.resign(HEROES)
    table.move("warrior", "b1")
    assert table.outcome.winners == (TEAMMATE,)
