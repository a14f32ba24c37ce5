"""A user's pack and a saved dungeon in which every choice comes up within two turns, whatever is rolled."""

import json
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import pytest

from tests.support.server import Server
from tests.web.dungeon_hands import Mouse
from tests.web.steps import take_seat

#     e f g h i j k l
#  5  E . . t . . . .      E entrance   M master   P portal   # block
#  6  . . t . . P . C      t trap       c chest    C core
#  7  . C . . # . . .
#  8  c . . P # . t .
#  9  . . . . . . . .
# 10  . P . # . . c C
# 11  . . t . . P . .
# 12  C . . c . . . M
DUNGEON = {
    "format": 1,
    "game": "dungeon-desu",
    "sheet_size": 4,
    "sheets": ["e5", "i5", "e9", "i9"],
    "entrance": "e5",
    "master": "l12",
    "portals": ["j6", "h8", "f10", "j11"],
    "cores": ["l6", "f7", "l10", "e12"],
    "chests": ["e8", "k10", "h12"],
    "traps": ["h5", "g6", "k8", "g11"],
    "blocks": ["i7", "i8", "h10"],
}
# The smallest window with two columns: drawing without a GPU is most of what these tests cost.
SMALL_DESKTOP = {"width": 780, "height": 620}
ROOM = {"pack": "generous", "sheets": 4, "turn_limit": 2}
ORDER_KINDS = {"list_trap", "unlist_trap", "reset_orders"}


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_toml(each)}' for key, each in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def write_pack(folder: Path) -> Path:
    """The classic pack with full purses, and an Imp that we have no drawing of."""
    pack = tomllib.loads((files("fusefuda.games.dungeon_desu") / "content/pack.toml").read_text("utf-8"))
    pack |= {"id": "generous", "name": {"en": "Generous", "ja": "大盤振る舞い"}}
    pack["rules"] |= {
        "starting_gold": 60,
        "starting_mana": 60,
        "purchases_per_turn": 9,
        "monster_cap": 9,
        "starting_hand": {"poison_arrow": 2, "boulder": 1, "bomb": 1},
    }
    pack["sizes"]["4"] |= {"chests": 3, "trap_chips": 10, "chip_distance": 13}
    pack["units"]["imp"] = pack["units"]["slime"] | {
        "name": {"en": "Imp", "ja": "インプ"},
        "hp": 1,
        "materials": list(pack["recipes"]["heart_eyepatch"]["needs"]),
    }
    # Every hero has at least two steps, and the Mage outlives what is done to her.
    pack["skills"]["brisk"] = pack["skills"]["wings"] | {"passive": {"steps": 1}}
    for kind in ("hero", "warrior", "mage", "priest"):
        pack["units"][kind]["skills"].append("brisk")
    pack["units"]["mage"]["hp"] = 200
    # One blow slays the master.
    pack["units"]["master"]["hp"] = 20
    # So does a blow of his own at the Priest.
    pack["skills"]["barbed"] = pack["skills"]["wings"] | {"passive": {"thorns": 20}}
    pack["units"]["priest"]["skills"].append("barbed")
    lines = [f"{key} = {_toml(value)}\n" for key, value in pack.items()]
    (folder / "generous.toml").write_text("".join(lines), "utf-8")
    return folder


@pytest.fixture(scope="module")
def generous_site(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """A module takes this as its `site`."""
    with Server("--packs", write_pack(tmp_path_factory.mktemp("packs"))) as server:
        yield server


def sit_down(*players: Mouse) -> None:
    """Take the seats in this order, and start the match."""
    for number, player in enumerate(players, 1):
        take_seat(player.page, f"Player {number}")
    for player in players:
        player.press(".room .button.primary")


def send_file(master: Mouse, text: str) -> None:
    with master.page.expect_file_chooser() as chooser:
        master.press("[data-draft=load]")
    chooser.value.set_files({"name": "dungeon.json", "mimeType": "application/json", "buffer": text.encode()})


def load_dungeon(master: Mouse, /, **changes: object) -> None:
    """Load `DUNGEON` with these changes, and wait until it is on the map."""
    master.asked("build")
    send_file(master, json.dumps(DUNGEON | changes))
    master["[role=row]:first-child > [data-square=e5]:first-child"].wait_for()
    master["[role=row]:last-child > [data-square=l12]:last-child"].wait_for()
