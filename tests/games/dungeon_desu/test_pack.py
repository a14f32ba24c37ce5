"""Mistakes in a pack are named with their place and cause."""

import tomllib

import msgspec
import pytest

from fusefuda.games.dungeon_desu.pack import DungeonPack
from tests.games.dungeon_desu.table import CLASSIC, PACK_TEXT

CLASSIC_TABLE = msgspec.json.encode(tomllib.loads(PACK_TEXT))


def pack_with(path, value):
    """The classic pack with one key changed; None removes it."""
    root = table = msgspec.json.decode(CLASSIC_TABLE)
    *parents, last = path.split(".")
    for key in parents:
        table = table[key]
    if value is None:
        del table[last]
    else:
        table[last] = value
    return msgspec.convert(root, DungeonPack)


def test_the_classic_pack_has_no_mistake():
    assert list(CLASSIC.pack.mistakes()) == []


@pytest.mark.parametrize(
    ("path", "value", "place", "cause"),
    [
        ("units.slime.skills", ["oze"], None, "no skill 'oze'; did you mean 'ooze'?"),
        ("units.slime.materials", ["goo"], None, "no material 'goo'"),
        ("units.slime.cost", 0, None, "at least 1"),
        ("units.slime.promotes", "hero", "units.slime", "only a job"),
        ("units.priest", None, "units", "must be exactly"),
        ("units.lovely.needs", "potion", None, "no wearable card"),
        ("units.queen.advanced", True, None, "lose a card slot"),
        ("materials.Bad#1", {"en": "x", "ja": "x"}, None, "an id is"),
        ("materials.fine_oil", None, "recipes.sages_drop.needs", "no material 'fine_oil'"),
        ("recipes.potion.makes", "bomb", None, "no card 'bomb'"),
        ("recipes.potion.needs", {}, None, "at least one material"),
        ("rules.starting_hand", {"potion": 1}, None, "no trap or good"),
        ("legend.card", "demon_sword", None, "no recipe"),
        ("sizes.4", None, "sizes", "exactly sizes.4 and sizes.6"),
        ("sizes.6.chip_distance", 3, "sizes.6", "do not fit"),
        ("cards.potion.copies", 0, None, "at least 1"),
        ("cards.potion.price", 0, None, "at least 1"),
        ("cards.potion.active", None, None, "needs an effect"),
        ("cards.potion.active.aim", "line", None, "can aim at: self, ally, allies"),
        ("cards.potion.instant", True, None, "one user"),
        ("cards.potion.text.ja", "{amuont}", None, "did you mean 'amount'?"),
        ("cards.demon_sword.users", ["paladin"], None, "no hero"),
        ("cards.golden_dice.active.dice", 0, None, "at least 1 die"),
        ("cards.bear_trap.active.status", None, None, "needs a status"),
        ("cards.dark_tonic.active.revives", True, None, "only the heroes'"),
        ("skills.divide.active.monster", "hero", None, "no monster 'hero'"),
        (
            "skills.ember.active",
            {"effect": "chest", "dice": 1},
            "skills.ember.active.effect",
            "no monster's skill can",
        ),
    ],
)
def test_a_mistake_is_named(path, value, place, cause):
    mistakes = list(pack_with(path, value).mistakes())
    assert any(each.place == (place or path) and cause in each.cause for each in mistakes), mistakes


def test_a_cards_text_follows_its_numbers():
    text = pack_with("cards.potion.active.amount", 77).texts()["card_line.potion"]
    assert text.en == "Potion (1 gold): One hero heals 77." and "77" in text.ja
