"""The eight traps, and the statuses that they leave."""

import pytest

from tests.games.dungeon_desu.table import HEROES, MASTER, PACK, dungeon, passive, trapped


@pytest.mark.parametrize("hand", [[], ["war_drum"], ["pitfall"]])
def test_the_master_is_always_asked_and_may_decline(hand):
    table = dungeon("W ^", hand=hand)
    table.move("warrior", "b1")
    assert table.asked == {MASTER: "trap"}
    assert set(table.choices) == {"decline"} | {f"spring:{card}" for card in hand if card == "pitfall"}
    table.do("decline")
    assert table.lost("warrior") == 0 and table.asked == {HEROES: "heroes_turn"}


def test_the_card_is_spent_the_chip_returns_and_the_hero_still_earns_the_gold():
    table = trapped("W ^", "pitfall")
    supply = table.view()["supply"]
    assert (supply["hand_count"], supply["returned_chips"], table.party.gold) == (0, 1, 1)
    assert "b1" not in table.state.chips


def test_a_poison_arrow_deals_10_and_poisons():
    table = trapped("M ^", "poison_arrow")
    assert table.lost("mage") == 10 and "poisoned" in table["mage"].statuses


def test_poison_costs_hp_at_the_start_of_each_of_the_victims_next_turns_and_then_ends():
    table = trapped("M ^", "poison_arrow")
    doses = []
    for _ in range(4):
        table.next_turn()
        doses.append((table.lost("mage") - 10) / PACK.rules.poison_damage)
    assert doses == [1, 2, 3, 3] and not table["mage"].statuses


def test_poison_can_wipe_out_the_party():
    table = dungeon(turn="master")
    table.kill("hero", "warrior", "priest")
    table.set("mage", hp=1)
    table.afflict("mage", "poisoned")
    table.end_turn()
    assert table.outcome.reason == "party_wiped"


def test_the_warrior_gains_atk_while_poisoned():
    table = trapped("W ^", "poison_arrow")
    assert table["warrior"].atk == 30 + passive("venom_rage").poisoned_atk > 30
    table.next_turn(4)
    assert table["warrior"].atk == 30


def test_a_pitfall_deals_50_and_breaks_equipment_but_no_skill_card():
    table = trapped("W ^", "pitfall", wearing=["magical_rod", "first_aid"])
    assert table.lost("warrior") == 50 and table["warrior"].cards == ("first_aid",)
    assert table.state.deck["magical_rod"] == PACK.cards["magical_rod"].copies


def test_losing_an_hp_bonus_never_kills():
    table = dungeon("M ^", hand=["pitfall"])
    table.wear("mage", "poison_guard")
    table.set("mage", hp=51)
    table.move("mage", "b1")
    table.do("spring", card="pitfall")
    assert table["mage"].hp == 1


def test_a_bear_trap_holds_the_warrior_for_his_next_three_turns_but_lets_him_fight():
    table = trapped("W ^ s", "bear_trap")
    for _ in range(4):
        assert table.orders("warrior") == {"attack"}
        table.next_turn()
    assert table.orders("warrior") == {"move", "attack", "skill"}


def test_the_hero_is_immune_to_the_bear_trap():
    table = trapped("H ^", "bear_trap")
    assert table.heard(kind="status_resisted") and "move" in table.orders("hero")


def test_a_boulder_starts_on_any_square_whose_line_crosses_the_trap():
    table = dungeon(". # . W ^ .", hand=["boulder"])
    table.move("warrior", "e1")
    assert table.picks("spring:boulder:east") == {"c1", "d1", "e1"}
    assert table.picks("spring:boulder:south") == {"e1"}
    assert len(table.picks("spring:boulder:north")) == len(table.picks("spring:boulder:west")) == 8


def test_a_boulder_deals_30_to_every_hero_from_its_start_to_the_edge_and_spares_monsters():
    table = dungeon("P M W ^ s . . . . . . H", hand=["boulder"])
    table.move("warrior", "d1")
    table.do("spring", card="boulder", direction="east", from_="b1")
    assert [table.lost(name) for name in ("priest", "mage", "warrior", "slime#1", "hero")] == [
        0,
        30,
        30,
        0,
        30,
    ]


def test_a_block_stops_the_boulder():
    table = dungeon("W ^ # H", hand=["boulder"])
    table.move("warrior", "b1")
    table.do("spring", card="boulder", direction="east", from_="a1")
    assert table.lost("hero") == 0 and table.heard(kind="trap_sprung")[0]["squares"] == ("a1", "b1")


def test_a_paralysis_arrow_deals_30_and_bars_moving_attacking_and_skills_for_three_turns():
    table = trapped("W ^ s", "paralysis_arrow")
    assert table.lost("warrior") == 30
    for _ in range(4):
        assert not table.orders("warrior")
        table.next_turn()
    assert table.orders("warrior") == {"move", "attack", "skill"}


def test_the_mage_takes_the_arrows_damage_but_is_not_paralysed():
    table = trapped("M ^", "paralysis_arrow")
    assert table.lost("mage") == 30 and "move" in table.orders("mage")


def test_a_second_dose_does_not_extend_the_first():
    table = trapped("M ^ ^", "poison_arrow")
    statuses = table["mage"].statuses
    table.next_turn()
    table.afflict("mage", "poisoned")
    assert table["mage"].statuses == statuses


def test_a_status_given_in_the_masters_turn_counts_the_heroes_go_in_that_turn():
    table = dungeon("W", turn="master")
    table.afflict("warrior", "paralysed", turns=1)
    table.end_turn()
    assert not table.orders("warrior")
    table.next_turn()
    assert table.orders("warrior")


def test_a_drunk_unit_uses_no_skill():
    assert trapped("M ^ s", "devils_liquor").orders("mage") == {"move", "attack"}


def test_a_drunk_unit_that_has_not_attacked_strikes_someone_in_reach_friend_or_foe():
    struck = set()
    for seed in range(12):
        table = trapped("W ^ P . H", "devils_liquor", ". D M")
        table.dice.draws = seed
        table.end_turn()
        (blow,) = table.heard(kind="attacked")
        assert table.lost(blow["target"]) == 30
        struck.add(blow["target"])
    assert struck == {"priest", "master"}


def test_a_drunk_unit_that_has_attacked_strikes_no_more():
    table = trapped("W ^ D", "devils_liquor")
    table.attack("warrior", "master")
    table.end_turn()
    assert table.lost("master") == 30


def test_a_drunken_kill_is_looted_before_the_turn_ends():
    table = trapped("W ^ s", "devils_liquor")
    table.end_turn()
    assert table.asked == {HEROES: "call"}
    table.do("call", parity="even")
    assert table.asked == {MASTER: "altar"} and len(table.heard(kind="sober_rolled")) == 1


@pytest.mark.parametrize(("roll", "drunk"), [(1, True), (4, False)])
def test_a_drunk_unit_sobers_on_an_even_roll(roll, drunk):
    table = trapped("W ^", "devils_liquor")
    table.end_turn(dice=[roll])
    assert ("drunk" in table["warrior"].statuses) == drunk


def test_a_bomb_deals_50_to_both_sides_within_one_square_and_breaks_their_equipment():
    table = dungeon("W ^ D H", ". . M", hand=["bomb"])
    table.wear("mage", "magical_rod")
    table.wear("hero", "demon_sword")
    table.move("warrior", "b1")
    assert set(table.choices["spring:bomb"].about["hits"]) == {"warrior", "master", "mage"}
    table.do("spring", card="bomb")
    assert [table.lost(name) for name in ("warrior", "master", "mage", "hero")] == [50, 50, 50, 0]
    assert (table["mage"].cards, table["hero"].cards) == ((), ("demon_sword",))


def test_the_big_bomb_deals_100_within_two_squares():
    table = trapped("W ^ . D H", "big_bomb", ".", ". . . M", wearing=["magical_rod"])
    assert [table.lost(name) for name in ("warrior", "master", "mage", "hero")] == [100, 100, 100, 0]
    assert not table["warrior"].cards
