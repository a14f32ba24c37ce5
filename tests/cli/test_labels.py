"""Each label and question says what will really happen, and nothing is offered that has no effect."""

from dataclasses import replace

import pytest

from fusefuda_cli.app.keys import KeyBar
from fusefuda_cli.boards import board_of
from fusefuda_cli.games.dungeon_desu import ledgers
from fusefuda_cli.games.dungeon_desu.board import DungeonBoard
from fusefuda_cli.room.commands import command_label, commands_at
from fusefuda_protocol.api import Refused
from tests.cli.still import DUNGEON, MAIDEN, StillRoom, showing, still_scene
from tests.cli.test_first_menu import Script


class Heard(Script):
    async def choose(self, title, labels, start=0):
        self.title = title
        return await super().choose(title, labels, start)


@pytest.mark.parametrize(
    ("sides", "variant"),
    [([None], "solo"), ([None, None], "plain"), (["a", "b"], "side"), (["a", "b", "a"], "team")],
)
async def test_the_question_before_resigning_tells_the_effect(sides, variant):
    def seated(shot):
        room = shot["view"]["room"]
        member = room["members"]["p1"]
        room["members"] = {f"p{n}": member | {"side": side} for n, side in enumerate(sides, 1)}
        room["seats"] = list(room["members"])

    scene, events = still_scene(MAIDEN, "obstacle", change=seated)
    scene.words._entries["resign.effect"] = {"en": "plain"}
    scene.words._entries |= {f"resign.effect.{each}": {"en": each} for each in ("solo", "side", "team")}
    live, dialog = StillRoom(scene, events), Heard("Play on")
    await commands_at(live)["resign"](live, dialog, "")
    assert (dialog.title, live.sent) == (f"Give up this match? {variant}", [])


async def test_a_claim_on_someone_who_returned_during_the_question_says_so():
    class Returning(Script):
        async def choose(self, title, labels, start=0):
            live.scene.view["can"] = {}
            return await super().choose(title, labels, start)

    live = StillRoom(*still_scene(DUNGEON, "heroes"))
    live.scene.view["can"] = {"claim": {"p1": ["bot"]}}
    live.scene.room["members"]["p1"]["connected"] = True
    with pytest.raises(Refused, match="has come back"):
        await commands_at(live)["claim"](live, Returning("Let a bot", "Yes"), "")
    assert live.sent == []


def test_the_rematch_entry_follows_the_offers():
    live = StillRoom(*still_scene(DUNGEON, "over"))
    other = next(seat for seat in live.scene.room["seats"] if seat != live.scene.seat)
    for offers, label in [({}, "Ask for"), ({other: "any"}, "Accept"), ({live.scene.seat: "any"}, "Change")]:
        live.scene.room["rematch"] = offers
        assert command_label(live, "rematch").startswith(label)


def test_a_spectator_has_no_seat_to_keep():
    assert command_label(StillRoom(*still_scene(DUNGEON, "heroes")), "quit") == "Quit"


def test_a_lost_solo_match_names_the_loser_to_an_onlooker():
    scene, _ = still_scene(MAIDEN, "obstacle")
    scene.room["seats"] = ["p1"]
    scene.view["outcome"] = {"winners": [], "reason": "resigned"}
    assert replace(scene, seat=None).verdict().startswith(f"Match over: {scene.player('p1')} loses.")


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_a_crowded_footer_keeps_its_gaps(language):
    def with_undo(shot):
        shot["view"]["can"] = {"hint": True, "takeback": True}

    async with showing(DUNGEON, "heroes", language, change=with_undo) as (_, screen):
        footer, words = screen.query_one(KeyBar).render().plain, screen.live.words
        assert f"  u {words('key.undo')}  t " in footer
        assert f"  ? {words('key.help')}" in footer


def test_a_material_says_what_it_makes_and_a_recipe_where_its_materials_are_found():
    scene, _ = still_scene(DUNGEON, "heroes")
    board = DungeonBoard(scene)
    price = board.typed.cards.material_prices["golem_eye"]
    choice = {"do": {"kind": "buy_material"}, "pick": {"material": ["golem_eye"]}}
    label = board.value_label(choice, "material", "golem_eye")
    assert label == f"Golem's Eye ({price} gold): a material for Heart Eyepatch"
    price = board.typed.cards.material_prices["pixie_wing"]
    assert f"    Pixie's Wing: {price} gold at the shop, dropped by Pixie" in ledgers.recipes(board.typed)


@pytest.mark.parametrize("kind", ["equip", "unequip"])
def test_a_card_that_the_party_owns_shows_no_price(kind):
    choice = {"do": {"kind": kind, "unit": "hero"}, "pick": {"card": ["fur_armour"]}}
    label = board_of(still_scene(DUNGEON, "heroes")[0]).value_label(choice, "card", "fur_armour")
    assert label.startswith("Fur Armour: +")
