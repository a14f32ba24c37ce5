"""The black market and its goods."""

import pytest

from fusefuda.engine import REVEALED, SPECTATOR
from tests.games.dungeon_desu.table import HEROES, MASTER, PACK, active, dungeon

WARES = {name: card for name, card in PACK.cards.items() if card.type in ("trap", "good")}


def test_the_market_has_eight_traps_and_at_least_six_other_goods():
    types = [card.type for card in WARES.values()]
    assert types.count("trap") == 8 and types.count("good") >= 6


@pytest.mark.parametrize("turn", ["altar", "master"])
@pytest.mark.parametrize("name", WARES)
def test_a_ware_is_bought_for_its_price_at_any_time_in_the_turn(name, turn):
    assert name not in dungeon(turn=turn, mana=WARES[name].price - 1).picks("buy")
    table = dungeon(turn=turn, mana=WARES[name].price)
    table.do("buy", card=name)
    assert (table.mana, table.state.secrets.hand) == (0, {name: 1})


def test_a_purchase_changes_not_one_byte_for_the_others():
    table = dungeon(turn="master", mana=99)
    before = [table.bytes_for(viewer) for viewer in (HEROES, SPECTATOR)]
    table.do("buy", card="big_bomb")
    assert [table.bytes_for(viewer) for viewer in (HEROES, SPECTATOR)] == before
    assert not table.heard(HEROES) and not table.heard(SPECTATOR) and table.heard(MASTER, "market_bought")
    assert table.step.undoable


def test_only_the_master_and_a_revealed_replay_see_the_hand_the_mana_and_the_chips():
    table = dungeon("$", mana=5, hand=["bomb"])
    for viewer in (MASTER, REVEALED):
        view = table.view(viewer)
        assert (view["secrets"]["mana"], view["secrets"]["hand"], view["chips"]["a1"]) == (
            5,
            {"bomb": 1},
            "chest",
        )
    behind_screen = table.view(MASTER)
    del behind_screen["secrets"]
    behind_screen["chips"] = dict.fromkeys(behind_screen["chips"], "hidden")
    assert table.view(HEROES) == table.view(SPECTATOR) == behind_screen


def test_the_heroes_learn_the_size_of_the_hand_when_the_turn_ends_or_a_card_is_played():
    table = dungeon(turn="master", mana=99)
    for card in ("bomb", "bomb", "war_drum"):
        table.do("buy", card=card)
    table.do("use", card="war_drum")
    assert table.view()["supply"]["hand_count"] == 2 and not table.step.undoable
    table.do("buy", card="bomb")
    assert table.view()["supply"]["hand_count"] == 2
    table.end_turn()
    assert table.view()["supply"]["hand_count"] == 3


def test_there_is_one_big_bomb_in_a_match():
    table = dungeon("W ^", turn="master", mana=999)
    table.do("buy", card="big_bomb")
    table.end_turn()
    table.move("warrior", "b1")
    table.do("spring", card="big_bomb")
    table.end_turn()
    assert "bomb" in table.picks("buy") and "big_bomb" not in table.picks("buy")


def test_a_tailwind_adds_steps():
    table = dungeon("s", turn="master", hand=["tailwind"])
    table.do("use", card="tailwind", target="slime#1")
    assert table["slime#1"].steps == 3 + active("tailwind").amount


def test_an_iron_charm_halves_damage_through_the_heroes_turn():
    table = dungeon("W D", turn="master", hand=["iron_charm"])
    table.do("use", card="iron_charm", target="master")
    table.end_turn()
    table.attack("warrior", "master")
    assert table.lost("master") == 15


def test_a_dark_tonic_heals_and_is_not_offered_for_the_unhurt():
    table = dungeon(turn="master", hand=["dark_tonic"])
    assert "use:dark_tonic" not in table.choices
    table.set("master", hp=1)
    table.do("use", card="dark_tonic", target="master")
    assert table["master"].hp == 1 + active("dark_tonic").amount


def test_a_toll_notice_takes_gold_but_makes_no_debt():
    table = dungeon(turn="master", hand=["toll_notice"] * 2)
    table.give(gold=active("toll_notice").amount + 1)
    table.do("use", card="toll_notice")
    assert table.party.gold == 1
    table.do("use", card="toll_notice")
    assert table.party.gold == 0


def test_a_goblin_whistle_calls_a_goblin_in_a_turn_of_prayer():
    table = dungeon("O", turn="master", hand=["goblin_whistle"])
    table.do("use", card="goblin_whistle", at="b2")
    assert table["goblin#1"].at == "b2" and not table.orders("goblin#1")


def test_a_war_drum_enrages_the_whole_side_for_this_turn():
    table = dungeon("s", turn="master", hand=["war_drum"])
    calm = table["slime#1"].atk
    table.do("use", card="war_drum")
    assert table["slime#1"].atk == calm + PACK.rules.rage_atk
    table.end_turn()
    assert table["slime#1"].atk == calm


def test_an_escape_mirror_takes_the_master_to_a_portal():
    table = dungeon("O", turn="master", hand=["escape_mirror"])
    table.do("use", card="escape_mirror", at="a1")
    assert table["master"].at == "a1"
