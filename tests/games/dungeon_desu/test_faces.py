"""The lists that boards draw are the ones that the rules sell from."""

from tests.games.dungeon_desu.rich_match import rich_steps
from tests.games.dungeon_desu.table import GAME
from tests.games.dungeon_desu.test_pack import pack_with

CARDS = GAME.resolve_cards()


def test_whatever_is_offered_is_on_its_list():
    offered = {"altar": set(), "heroes_turn": set(), "summon": set()}
    for prompt, _ in rich_steps(GAME, 0):
        if "buy" in prompt.choices and prompt.key in offered:
            offered[prompt.key].update(prompt.choices["buy"].pick["card"])
        if "summon" in prompt.choices:
            offered["summon"].update(prompt.choices["summon"].pick["monster"])

    assert offered["heroes_turn"] == set(CARDS.shop)
    assert offered["altar"] == set(CARDS.black_market)
    assert offered["summon"] == set(CARDS.monsters)


def test_a_star_does_not_take_a_trap_off_the_black_market():
    assert "bomb" in type(GAME)(pack_with("cards.bomb.star", True)).resolve_cards().black_market


def test_the_master_pays_in_mana_and_the_party_in_gold():
    assert {CARDS.cards[card].coin for card in CARDS.black_market} == {"mana"}
    assert {CARDS.cards[card].coin for card in CARDS.shop} == {"gold"}
