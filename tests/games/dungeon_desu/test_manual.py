"""The documents say what the code and the pack do."""

import json
import re

import pytest

from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.content.parts import Card, Effect, Passive, Rules, Size, UnitCard
from fusefuda.games.dungeon_desu.pack import DungeonPack
from fusefuda.games.dungeon_desu.tools.tables import MANUAL, current_manual
from fusefuda.packs.reader import read_pack
from tests.games.dungeon_desu.table import MASTER, PACK_TEXT, Sitting, dungeon, with_levers

PACK_GUIDE = MANUAL.with_name("dungeon-desu-pack.md").read_text("utf-8")


def example(text, language):
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


def test_the_card_tables_are_current():
    assert MANUAL.read_text("utf-8") == current_manual(), "run fusefuda.games.dungeon_desu.tools.tables"


def test_the_manuals_saved_dungeon_loads():
    text = example(MANUAL.read_text("utf-8"), "json")
    table = Sitting(with_levers(chests=3), master=MASTER, sheets=4)
    saved = table.game.save_draft(table.game.load_draft(table.state, MASTER, text).state, MASTER)
    assert set(json.loads(saved)["cores"]) == set(json.loads(text)["cores"])


def test_the_pack_guides_monster_can_be_played():
    pack = read_pack((PACK_TEXT + example(PACK_GUIDE, "toml")).encode(), {DungeonDesu.id: DungeonPack})
    table = dungeon("x . W", x="ghost", turn="master", game=with_levers(pack))
    table.skill("ghost#1", "chill", target="warrior")
    assert "held" in table["warrior"].statuses


@pytest.mark.parametrize("part", [Card, Effect, Passive, Rules, Size, UnitCard])
def test_the_pack_guide_names_every_key(part):
    assert [field for field in part.__struct_fields__ if f"`{field}`" not in PACK_GUIDE] == []
