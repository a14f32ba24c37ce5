from itertools import product

import msgspec
import pytest

from fusefuda.games.maidens_quest.audit import deck_size
from fusefuda.games.maidens_quest.content import icons
from fusefuda.games.maidens_quest.content.pack import QuestPack
from tests.games.maidens_quest.table import CLASSIC, small_pack_table

PACK = CLASSIC.pack


def test_the_classic_pack_has_eight_maidens_ten_captors_and_160_cards():
    assert len(PACK.maidens) >= 8
    assert len(PACK.captors) >= 10
    assert len(CLASSIC.cards) >= 160


def test_every_deck_has_30_to_50_cards_and_about_half_are_encounters():
    for maiden, captor in product(PACK.maidens, PACK.captors):
        size = deck_size(PACK, maiden, captor)
        assert 30 <= size <= 50
        assert 0.4 <= (sum(PACK.captors[captor].obstacles) + 2) / size <= 0.62, (maiden, captor)


def test_no_two_maidens_or_captors_are_alike():
    assert len({maiden.ability for maiden in PACK.maidens.values()}) == len(PACK.maidens)
    assert len({captor.need for captor in PACK.captors.values()}) == len(PACK.captors)
    assert len({captor.obstacles for captor in PACK.captors.values()}) == len(PACK.captors)


def test_every_icon_is_on_some_card():
    faces = [face for each in CLASSIC.cards.values() for face in each.values()]
    used = {icons.kind_of(icon) for face in faces for icon in (*face.icons, *face.ability)}
    assert used == icons.ON_FACES | icons.MUST_NAME_BASICS | {"special"}


def test_no_two_cards_share_a_name():
    for language in ("en", "ja"):
        assert len({getattr(card.name, language) for _, _, card in PACK.every_card()}) == len(CLASSIC.cards)


def small_pack_with(place, value):
    table = small_pack_table()
    *path, field = place.split(".")
    part = table
    for key in path:
        part = part[key]
    part[field] = value
    return msgspec.convert(table, QuestPack)


def test_the_test_cards_make_a_sound_pack():
    assert list(small_pack_with("id", "small").mistakes()) == []


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("items.sword.fine", "melee meele", "did you mean 'melee'"),
        ("items.sword.fine", "shield:melee", "takes no colon"),
        ("items.sword.fine", "upgrade:heart", "not a basic icon"),
        ("items.sword.fine", "upgrade:", "not a basic icon"),
        ("items.sword.broken", "heart", "no icon for this place"),
        ("items.wand.broken", "", "exactly one of"),
        ("heirlooms.trapdoor.sets", ["melee melee melee"], "two sets of three"),
        ("heirlooms.trapdoor.sets", ["melee melee wild", "key key key"], "not a basic icon"),
        ("obstacles.rat.need", "melee:3", "count goes before the colon"),
        ("obstacles.rat.need", "", "1 to 30"),
        ("obstacles.rat.need", "0:melee", "1 to 30"),
        ("obstacles.rat.need", "melee 2:melee/magic", "named twice"),
        ("obstacles.rat.fail", "upgrade", "no icon for this place"),
        ("obstacles.rat.reward", "damage", "no icon for this place"),
        ("maidens.heroine.heirloom", "trapdor", "did you mean 'trapdoor'"),
        ("maidens.heroine.health", ["heart", "heart"], "named twice"),
        ("maidens.heroine.health", [], "no heart"),
        ("maidens.heroine.items", 9, "the pack has 4"),
        ("maidens.heroine.ability", "", "go together"),
        ("maidens.heroine.ability", "double", "must name a basic icon"),
        ("captors.tyrant.obstacles", [1, 1, 2, 1, 1], "2 of level 2"),
        ("captors.tyrant.treasures", 17, "need no unlock"),
        ("captors.tyrant.saviours", 2, "the pack has 1"),
        ("gifts.sword", {"name": {"en": "", "ja": ""}, "front": ""}, "items has a card with this id"),
        ("gifts.hidden", {"name": {"en": "", "ja": ""}, "front": ""}, "reserved"),
        ("captors", {}, "at least one"),
    ],
)
def test_a_mistake_is_reported_with_its_place_and_cause(place, value, cause):
    (mistake,) = small_pack_with(place, value).mistakes()
    assert mistake.place == place
    assert cause in mistake.cause


def test_every_deck_must_hold_an_exit():
    plain = {"name": {"en": "", "ja": ""}, "fine": "", "normal": "", "broken": ""}
    causes = [mistake.cause for mistake in small_pack_with("heirlooms.trapdoor", plain).mistakes()]
    assert ["needs an exit" in cause for cause in causes] == [True, True]


def test_icons_may_be_typed_in_full_width_and_in_capitals():
    pack = small_pack_with("obstacles.rat.need", " Key　３：ｍｅｌｅｅ／MAGIC ")
    assert (pack.obstacles["rat"].need, list(pack.mistakes())) == ("key 3:melee/magic", [])
