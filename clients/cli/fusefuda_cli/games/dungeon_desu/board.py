"""Dungeon Desu! as text."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, ClassVar

from fusefuda_cli.boards.board import Board
from fusefuda_cli.games.dungeon_desu import ledgers, units
from fusefuda_cli.games.dungeon_desu.drawing import Drawing
from fusefuda_cli.games.dungeon_desu.floor import Floor
from fusefuda_protocol.views import ChoiceView

_ANY_TIME = (
    "buy", "use", "craft", "draw_skill", "equip", "unequip", "change_job", "claim",
    "place_block", "lay_chip", "swap_chips", "reshuffle",
)  # fmt: skip


class DungeonBoard(Board):
    ranks: ClassVar[Mapping[str, int]] = {"ready": -1, "end_turn": 1} | dict.fromkeys(_ANY_TIME, 2)

    def lines(self) -> list[str]:
        scene = self.scene
        if "dungeon" not in self.game:
            return [ledgers.heading(scene)]
        floor = Floor(self.game)
        return [
            ledgers.heading(scene),
            *(row.plain.rstrip() for row in Drawing(scene, floor).rows(floor.bounds())),
            self.words("dungeon.legend"),
            *ledgers.landmarks(scene),
            *(units.summary(scene, unit) for unit in units.in_order(self.game)),
            *ledgers.purses(scene),
            *ledgers.draft(scene),
        ]

    def moment(self) -> Hashable:
        layout = repr((self.game["dungeon"], self.game["chips"])) if "draft" in self.game else ""
        return self.chapter(), layout

    def chapter(self) -> Hashable:
        return self.game["phase"], self.game["turn"]

    def pages(self) -> dict[str, Callable[[], list[str]]]:
        scene = self.scene
        if "party" not in self.game:
            return {}
        return {
            "units": lambda: units.all_cards(scene),
            "bag": lambda: ledgers.inventory(scene),
            "recipes": lambda: ledgers.recipes(scene),
            "market": lambda: ledgers.market(scene),
        }

    def rank(self, choice: ChoiceView) -> int:
        return 3 if units.hits_an_ally(choice) else super().rank(choice)

    def value_label(self, choice: ChoiceView, field: str, value: Any) -> str:
        unit = self.game["units"].get(value) if field in ("target", "unit") else None
        if unit is None:
            return super().value_label(choice, field, value)
        damage = choice.get("about", {}).get("damage", {}).get(value)
        key = "dungeon.target" if damage is None else "dungeon.target_hit"
        return self.words(key, **unit, name=units.name(self.scene, value), damage=damage)
