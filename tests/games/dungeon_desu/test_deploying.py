"""Set-up by the heroes, and several players sharing the party."""

from collections import Counter

import pytest

from tests.games.dungeon_desu.hall import building
from tests.games.dungeon_desu.table import HEROES, MASTER, TEAMMATE, dungeon


def deploying(**setting):
    table = building(**setting)
    table.do("ready")
    return table


def test_heroes_start_within_two_walking_steps_and_not_on_a_portal():
    table = deploying(blocks=["b1"], entrance="a2", portals=["b2", "h4", "l4", "d5", "h5", "l5"])
    area = {"a1", "a2", "a3", "a4", "c2", "b3"}
    assert set(table.view()["start_area"]) == area
    assert table.picks("deploy:mage") | {table["mage"].at} == area


def test_a_default_placement_is_offered_and_the_monsters_move_first():
    table = deploying()
    table.do("ready")
    assert table.asked == {MASTER: "altar"} and table.view()["turn"] == 1


def test_two_heroes_of_one_player_can_change_places():
    table = deploying()
    hero, mage = table["hero"].at, table["mage"].at
    table.do("deploy", unit="hero", to=mage)
    assert (table["hero"].at, table["mage"].at) == (mage, hero)


@pytest.mark.parametrize(("players", "shares"), [(2, [4]), (3, [2, 2]), (4, [2, 1, 1]), (5, [1, 1, 1, 1])])
def test_the_party_is_shared_out_evenly(players, shares):
    assert list(Counter(deploying(players=players).view()["commanders"].values()).values()) == shares


def test_a_player_can_claim_a_unit_and_nobody_is_left_without_one():
    table = deploying(players=3)
    table.do("claim", by=HEROES, unit="warrior")
    assert list(table.state.commanders.values()) == [HEROES, HEROES, HEROES, TEAMMATE]
    table.do("claim", by=HEROES, unit="priest")
    assert list(table.state.commanders.values()) == [TEAMMATE, HEROES, HEROES, HEROES]


def test_a_player_who_is_ready_keeps_their_units_and_is_not_asked_again():
    table = deploying(players=3)
    table.do("ready", by=TEAMMATE)
    assert table.asked == {HEROES: "deploy"} and "claim" not in table.choices


def test_any_of_several_hero_players_can_turn_friendly_fire_off():
    table = deploying(players=3)
    table.do("spare_allies", by=TEAMMATE)
    assert table.view()["friendly_fire"] is False and "spare_allies" not in table.choices


def test_each_player_commands_only_their_own_units():
    table = dungeon("H . W", players=3)
    assert {"move:hero", "move:warrior"} & set(table.prompts[HEROES].choices) == {"move:hero"}


def test_the_turn_ends_when_all_have_ended_it():
    table = dungeon(players=3)
    table.do("end_turn", by=TEAMMATE)
    assert table.asked == {HEROES: "heroes_turn"}
    table.do("end_turn", by=HEROES)
    assert table.asked == {MASTER: "altar"}


def test_one_players_loot_does_not_interrupt_a_teammate():
    table = dungeon("H s . W", players=3)
    before = table.prompts[TEAMMATE]
    table.attack("hero", "slime#1")
    assert table.asked == {HEROES: "call", TEAMMATE: "heroes_turn"}
    assert table.prompts[TEAMMATE].topic == before.topic
    table.move("warrior", "e1")
    assert table.asked[HEROES] == "call"


def test_a_trap_holds_everyone_up_and_their_questions_come_back():
    table = dungeon("H ^ . W", players=3)
    before = table.prompts[TEAMMATE]
    table.move("hero", "b1")
    assert table.asked == {MASTER: "trap"}
    table.do("decline")
    assert (table.prompts[TEAMMATE].key, table.prompts[TEAMMATE].topic) == (before.key, before.topic)


def test_a_player_whose_units_are_dead_is_not_asked():
    table = dungeon(players=3)
    table.kill("warrior", "priest")
    assert list(table.asked) == [HEROES]


def test_a_teammates_action_never_ends_ones_turn_for_one():
    table = dungeon("H", "W D", players=3)
    table.kill("priest")
    table.give(gold=1)
    table.attack("warrior", "master")
    table.do("buy", by=HEROES, card="potion")
    assert list(table.prompts[TEAMMATE].choices) == ["end_turn"]
