"""Materials for gold, and the breather. A pack that names neither has neither."""

import pytest
from msgspec.structs import replace

from fusefuda.games.dungeon_desu.content.checks import mistakes_in
from tests.games.dungeon_desu.table import HERO_HP, dungeon, with_levers

SELLING = with_levers(material_prices={"golem_eye": 5, "edgy_eyepatch": 3})
RESTFUL = with_levers(breather_hp=10)


def test_the_shop_offers_the_materials_that_the_party_can_pay_for():
    table = dungeon(game=SELLING)
    assert table.told().about["off"]["buy_material"] == "no_gold"
    table.give(gold=4)
    assert list(table.picks("buy_material")) == ["edgy_eyepatch"]
    assert table.told().choices["buy_material"].about["results"] == {"edgy_eyepatch": {"gold": (-3, -3)}}


def test_bought_materials_count_as_purchases_and_can_be_crafted_at_once():
    table = dungeon(game=SELLING)
    table.give(gold=20)
    table.do("buy_material", material="golem_eye")
    table.do("buy_material", material="edgy_eyepatch")
    assert table.log() == ["The party pays 3 gold.", "The party buys Edgy Eyepatch."]
    assert table.told().about["off"]["buy_material"] == "purchases_spent"
    table.do("craft", recipe="heart_eyepatch")
    assert (table.state.party.gold, table.state.party.cards) == (12, {"heart_eyepatch": 1})


def test_a_pack_without_prices_sells_no_material():
    table = dungeon(game=with_levers(material_prices={}))
    table.give(gold=99)
    assert "buy_material" not in {*table.choices, *table.told().about["off"]}


def test_a_price_for_an_unknown_material_is_a_mistake():
    pack = replace(SELLING.pack, rules=replace(SELLING.pack.rules, material_prices={"moon_dust": 1}))
    assert ["rules.material_prices" in str(mistake) for mistake in mistakes_in(pack)] == [True]


@pytest.mark.parametrize(
    ("row", "state", "hp"),
    [
        ("W . s", {"hp": 50}, 60),
        ("W . s", {"hp": HERO_HP - 4}, HERO_HP),
        ("W s", {"hp": 50}, 50),
        ("W . s", {"hp": 50, "statuses": {"poisoned": 3}}, 40),
    ],
)
def test_a_hero_takes_a_breather_unless_poisoned_or_beside_a_foe(row, state, hp):
    table = dungeon(row, turn="master", game=RESTFUL)
    table.set("warrior", **state)
    promised = table.told().choices["end_turn"].about.get("results", {}).get("*", {})
    table.do("end_turn")
    assert table["warrior"].hp == hp
    assert promised.get("hp", {}).get("warrior", (0, 0)) == (hp - state["hp"],) * 2
