"""The skills of our own pack. Their numbers are read from it."""

import pytest

from fusefuda.games.dungeon_desu.squares import SQUARE_AT
from tests.games.dungeon_desu.table import PACK, active, dungeon, passive, trapped

ABILITIES = PACK.skills | {name: card for name, card in PACK.cards.items() if card.type == "skill"}
BLOWS = [
    name
    for name, skill in ABILITIES.items()
    if skill.active and skill.active.effect == "harm" and skill.active.aim in ("reach", "foe", "foes")
]
_HOLDERS = {
    "queen": "priest",
    "battle_priest": "priest",
    "lovely": "mage",
    "demon_swordsman": "warrior",
    "true_hero": "hero",
}


def wielding(skill, gap=0):
    """A unit that has the skill at a1, and a sturdy foe `gap` squares to the east of beside it."""
    kind = next((kind for kind, unit in PACK.units.items() if skill in unit.skills), "warrior")
    between = ". " * gap
    if kind == "master":
        return dungeon(f"D {between}W", turn="master"), "master", "warrior"
    if PACK.units[kind].role == "monster":
        return dungeon(f"x {between}W", x=kind, turn="master"), f"{kind}#1", "warrior"
    name = _HOLDERS.get(kind, kind)
    table = dungeon(f"{name[0].upper()} {between}D")
    table.set(name, kind=kind)
    if skill in PACK.cards:
        table.wear(name, skill)
    return table, name, "master"


def test_no_two_kinds_of_unit_have_the_same_skills():
    skills = [frozenset(unit.skills) for unit in PACK.units.values()]
    assert all(skills) and len(set(skills)) == len(skills)


def test_there_are_at_least_twelve_skill_cards():
    assert sum(card.type == "skill" for card in PACK.cards.values()) >= 12


@pytest.mark.parametrize("skill", BLOWS)
def test_a_blow_does_what_its_card_says(skill):
    effect = active(skill)
    table, user, foe = wielding(skill)
    table.set(user, hp=1)
    table.skill(user, skill, **({} if effect.aim == "foes" else {"target": foe}))
    damage = effect.amount + table[user].atk * effect.atk_percent // 100
    assert table.lost(foe) == damage > 0
    assert table[user].hp == 1 + damage * effect.drain // 100
    statuses = table.heard(kind="status_gained") + table.heard(kind="status_resisted")
    assert [event["status"] for event in statuses] == ([effect.status] if effect.status else [])


@pytest.mark.parametrize("skill", BLOWS)
def test_a_blow_reaches_as_far_as_its_range_and_no_further(skill):
    distance = active(skill).range or 1
    for gap, offered in ((distance - 1, True), (distance, False)):
        table, user, _ = wielding(skill, gap)
        assert (f"skill:{user}:{skill}" in table.choices) == offered


def test_a_skill_rests_for_its_turns():
    table, user, foe = wielding("power_strike")
    table.skill(user, "power_strike", target=foe)
    for _ in range(active("power_strike").rest):
        table.next_turn()
        assert "skill:warrior:power_strike" not in table.choices
    table.next_turn()
    assert "skill:warrior:power_strike" in table.choices


def test_a_sweep_hits_diagonals_too_and_spares_allies():
    table = dungeon("W P", "s D")
    assert set(table.choices["skill:warrior:sweep"].about["hits"]) == {"slime#1", "master"}


@pytest.mark.parametrize("skill", ["mend", "first_aid", "pixie_dust"])
def test_a_healing_skill_is_offered_only_for_the_hurt(skill):
    table, user, _ = wielding(skill)
    assert f"skill:{user}:{skill}" not in table.choices
    table.set(user, hp=1)
    table.skill(user, skill, target=user)
    assert table[user].hp == min(1 + active(skill).amount, table[user].max_hp)


def test_purify_cures_poison_and_paralysis_but_not_drink():
    table = dungeon("P W")
    for status in ("poisoned", "paralysed", "drunk"):
        table.afflict("warrior", status)
    table.skill("priest", "purify")
    assert list(table["warrior"].statuses) == ["drunk"]


@pytest.mark.parametrize(
    ("skill", "status"), [("war_cry", "enraged"), ("war_song", "enraged"), ("sanctuary", "guarded")]
)
def test_a_boon_falls_on_allies_and_not_on_foes(skill, status):
    table, user, foe = wielding(skill)
    table.skill(user, skill)
    assert status in table[user].statuses and not table[foe].statuses


def test_blink_leaps_over_a_block_but_not_onto_a_chip_and_earns_as_a_move():
    table = dungeon("W # . ^")
    table.wear("warrior", "blink")
    assert not {"b1", "d1"} & table.picks("skill:warrior:blink")
    table.skill("warrior", "blink", at="c1")
    assert (table["warrior"].at, table.party.gold) == ("c1", 1)


def test_a_wall_breaker_smashes_a_block():
    table = dungeon("W #")
    table.wear("warrior", "wall_breaker")
    table.skill("warrior", "wall_breaker", at="b1")
    assert table.view()["dungeon"]["blocks"] == []


def test_trap_sense_softens_traps():
    table = trapped("W ^", "pitfall", wearing=["trap_sense"])
    assert table.lost("warrior") == 50 - 50 * passive("trap_sense").trap_guard // 100 < 50


def test_regeneration_heals_at_the_start_of_the_turn():
    table = dungeon()
    table.wear("hero", "regeneration")
    table.set("hero", hp=1)
    table.next_turn()
    assert table["hero"].hp == 1 + passive("regeneration").regen


def test_fleet_foot_adds_to_the_next_roll():
    table = dungeon()
    table.wear("hero", "fleet_foot")
    table.next_turn()
    assert table["hero"].steps == 3 + passive("fleet_foot").steps


def test_a_bounty_hunter_earns_more_for_a_kill():
    table = dungeon("W s")
    table.wear("warrior", "bounty_hunter")
    table.attack("warrior", "slime#1")
    assert table.party.gold == 1 + passive("bounty_hunter").bounty


def test_a_slime_oozes_through_foes_and_a_pixie_flies_over_blocks():
    assert dungeon("s W . .", "# # # .", turn="master").picks("move:slime#1") == {"c1", "d1"}
    assert "c3" in dungeon("x", ". #", x="pixie", turn="master").picks("move:pixie#1")


def test_a_poison_slime_poisons():
    table, slime, foe = wielding("toxic_touch")
    table.attack(slime, foe)
    assert "poisoned" in table[foe].statuses


def test_a_grand_slime_buds_off_a_slime():
    table, user, _ = wielding("divide")
    table.skill(user, "divide")
    assert table["slime#1"].at == "a2"


def test_goblins_gang_up():
    table = dungeon("x W s", "s", x="goblin", turn="master")
    table.attack("goblin#1", "warrior")
    assert table.lost("warrior") == PACK.units["goblin"].atk + 2 * passive("gang_up").gang


def test_a_golems_armour_blunts_attacks_but_not_skills():
    table = dungeon("W x M", x="golem")
    table.attack("warrior", "golem#1")
    assert table.lost("golem#1") == 30 - passive("stone_body").armour
    table.skill("mage", "firebolt", target="golem#1")
    effect = active("firebolt")
    assert (
        table.heard(kind="damaged")[0]["amount"]
        == effect.amount + table["mage"].atk * effect.atk_percent // 100
    )


def test_a_golem_is_slow_but_always_has_a_step():
    table = dungeon("x", x="golem")
    table.end_turn(dice=[1, 1])
    assert table["golem#1"].steps == 1
    table.do("pray")
    table.next_turn()
    assert table["golem#1"].steps == max(3 + passive("stone_body").steps, 1) < 3


def test_a_kobold_costs_the_party_gold():
    table, kobold, foe = wielding("cutpurse")
    table.give(gold=20)
    table.attack(kobold, foe)
    assert table.party.gold == 20 - passive("cutpurse").steals


@pytest.mark.parametrize(("behind", "x"), [(".", 2), ("#", 1), ("^", 1), ("H", 1)])
def test_an_orc_shoves_its_target_onto_a_vacant_square_only(behind, x):
    table = dungeon(f"x W {behind}", x="orc", turn="master")
    table.attack("orc#1", "warrior")
    assert table["warrior"].at == SQUARE_AT[x, 0]


def test_a_skeleton_gets_up_once():
    table = dungeon("W x H", x="skeleton")
    table.set("skeleton#1", hp=5)
    table.attack("warrior", "skeleton#1")
    assert table.heard(kind="endured") and not table.state.pending
    table.attack("hero", "skeleton#1")
    assert "skeleton#1" not in table.state.units


def test_a_skeleton_knight_strikes_back_if_it_lives():
    table = dungeon("W x H", x="skeleton_knight")
    table.set("skeleton_knight#1", hp=31)
    table.attack("warrior", "skeleton_knight#1")
    table.attack("hero", "skeleton_knight#1")
    assert (table.lost("warrior"), table.lost("hero")) == (passive("riposte").thorns, 0)


def test_a_doragon_bursts_and_even_a_killer_who_dies_of_it_gets_the_loot():
    table = dungeon("W x s", ". H", x="doragon")
    table.set("doragon#1", hp=1)
    table.set("warrior", hp=1)
    table.attack("warrior", "doragon#1")
    assert (table["warrior"].hp, table.lost("hero"), table.lost("slime#1")) == (0, passive("pop").burst, 0)
    table.do("call", parity="even")
    assert table.party.materials == {"dragon_egg": 1}
