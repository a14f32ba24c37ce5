"""Dungeon Desu! as text."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import Any, ClassVar

from msgspec.structs import asdict

from fusefuda_cli.boards.board import Board
from fusefuda_cli.games.dungeon_desu import forecasts, ledgers, trap_orders, units
from fusefuda_cli.games.dungeon_desu.drawing import Drawing
from fusefuda_cli.games.dungeon_desu.floor import Floor
from fusefuda_cli.games.dungeon_desu.typed import DungeonScene, about
from fusefuda_protocol.views import ChoiceView

_ANY_TIME = (
    "buy", "buy_material", "use", "craft", "draw_skill", "equip", "unequip", "change_job", "claim",
    "place_block", "lay_chip", "swap_chips", "reshuffle", "list_trap", "unlist_trap", "reset_orders",
)  # fmt: skip
_PRICED = ("buy", "buy_material", "summon", "draw_skill", "pray", "take_gold", "move")
"""The kinds of choice whose gold or mana is said elsewhere."""


class DungeonBoard(Board):
    ranks: ClassVar[Mapping[str, int]] = {"ready": -1, "end_turn": 1} | dict.fromkeys(_ANY_TIME, 2)

    @cached_property
    def typed(self) -> DungeonScene:
        return DungeonScene(self.scene)

    def lines(self) -> list[str]:
        scene = self.typed
        if "dungeon" not in self.typed.game:
            return [ledgers.heading(scene)]
        floor = Floor(self.typed.game)
        return [
            ledgers.heading(scene),
            *(row.plain.rstrip() for row in Drawing(scene, floor).rows(floor.bounds())),
            self.words("dungeon.legend"),
            *ledgers.landmarks(scene),
            *(units.summary(scene, unit) for unit in units.in_order(self.typed.game)),
            *ledgers.purses(scene),
            *ledgers.draft(scene),
        ]

    def moment(self) -> Hashable:
        game = self.typed.game
        layout = repr((game["dungeon"], game["chips"])) if "draft" in game else ""
        return self.chapter(), layout

    def chapter(self) -> Hashable:
        return self.typed.game["phase"], self.typed.game["turn"]

    def pages(self) -> dict[str, Callable[[], list[str]]]:
        scene = self.typed
        if not self.game or "party" not in scene.game:
            return {}
        pages: dict[str, Callable[[], list[str]]] = {
            "units": lambda: units.all_cards(scene),
            "bag": lambda: ledgers.inventory(scene),
            "recipes": lambda: ledgers.recipes(scene),
            "market": lambda: ledgers.market(scene),
        }
        if "trap_plans" in scene.game:
            pages["orders"] = lambda: trap_orders.page(scene)
        return pages

    def rank(self, choice: ChoiceView) -> int:
        harmful = units.hits_an_ally(choice) or "futile" in forecasts.result_of(choice)
        return 3 if harmful else super().rank(choice)

    def ends(self, choice: ChoiceView, action: Mapping[str, Any]) -> str | None:
        value = action.get(next(iter(choice.get("pick", {})), ""))
        return choice.get("ends") or forecasts.result_of(choice, value).get("ends")

    def choice_label(self, choice: ChoiceView) -> str:
        label = super().choice_label(choice)
        return label if "pick" in choice else self._with_result(label, choice, "*")

    def value_label(self, choice: ChoiceView, field: str, value: Any) -> str:
        unit = self.typed.game["units"].get(value) if field in ("target", "unit") else None
        if choice["do"]["kind"] == "take_card":
            label = self.words("dungeon.free_card", card=value)
        elif choice["do"]["kind"] in ("equip", "unequip") and field == "card":
            label = self.words("dungeon.owned_card", card=value)
        elif choice["do"]["kind"] == "buy_material":
            label = ledgers.material_line(self.typed, value)
        elif field == "hero" and value in self.typed.game.get("trap_plans", ()):
            label = trap_orders.summary(self.typed, value)
        elif unit is None:
            label = super().value_label(choice, field, value)
        else:
            # An older server sends no results, only an attack's damage.
            damage = None if "results" in about(choice) else about(choice).get("damage", {}).get(value)
            key = "dungeon.target" if damage is None else "dungeon.target_hit"
            label = self.words(key, **asdict(unit), name=units.name(self.typed, value), damage=damage)
        return self._with_result(label, choice, value) if field == next(iter(choice["pick"])) else label

    def _with_result(self, label: str, choice: ChoiceView, value: Any) -> str:
        result = forecasts.result_of(choice, value).copy()
        if "ends" in choice:
            result.pop("ends", None)  # The list says it of the whole choice.
        parts = forecasts.told(self.typed, result, purses=choice["do"]["kind"] not in _PRICED)
        return self.words("dungeon.result", label=label, parts=parts) if parts else label
