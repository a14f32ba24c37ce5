"""The cursor and the selected unit, and how a square on the map turns into a choice."""

from typing import Any

from fusefuda.games.dungeon_desu.wire import Square, UnitId
from fusefuda_cli.games.dungeon_desu import forecasts, units
from fusefuda_cli.games.dungeon_desu.drawing import Light
from fusefuda_cli.games.dungeon_desu.floor import Floor, Point, is_square, point_of
from fusefuda_cli.games.dungeon_desu.typed import DungeonScene, about
from fusefuda_cli.room import lesson
from fusefuda_cli.room.decision import Decision
from fusefuda_protocol.views import ChoiceView

_ORDERS = ("move", "attack", "skill", "deploy")
_NOWHERE = Square("")
_UNIT_FIELDS = ("target", "unit")

Start = tuple[str, dict[str, Any]]
"""A choice's name, and the picks that a square settles."""


class Aim:
    def __init__(self, decision: Decision) -> None:
        self.decision = decision
        self.scene = DungeonScene(decision.scene)
        self.floor: Floor | None = None
        self.cursor: Point | None = None
        self.unit: UnitId | None = None
        self._stood = _NOWHERE
        self._asked: int | None = None
        self.threats: dict[Square, list[UnitId]] | None = None

    @property
    def square(self) -> Square:
        return self.cursor.square if self.cursor else _NOWHERE

    def follow(self) -> None:
        """After a new scene: the cursor goes with the selected unit, and on to the next when it is done."""
        scene = self.decision.scene
        before, self.scene = self.scene, DungeonScene(scene)
        self.floor = Floor(self.scene.game) if "dungeon" in self.scene.game else None
        if self.floor is None:
            return
        self.cursor = self.cursor or point_of(self.scene.game["dungeon"].entrance)
        self.step(0, 0)
        self.threats = forecasts.threats(self.scene, self.floor)
        if scene.prompt is None:
            return
        fresh, self._asked = scene.prompt["id"] != self._asked, scene.prompt["id"]
        busy = self.commandable(busy=True)
        if fresh and (at := self._at(about(scene.prompt).get("unit"))):
            self.cursor = point_of(at)
        elif restored := [id for id in busy if self._was_taken_back(before, id)]:
            self.select(restored[0])
        elif busy and (self.unit not in self.commandable() or (fresh and self.unit not in busy)):
            self.select(busy[0])
        elif self.unit and self.unit in self.commandable() and self._at(self.unit) != self._stood:
            self.select(self.unit)

    def _was_taken_back(self, before: DungeonScene, id: UnitId) -> bool:
        then, now = before.game, self.scene.game
        if (then["phase"], then["turn"]) != (now["phase"], now["turn"]) or id not in then["units"]:
            return False
        was, unit = then["units"][id], now["units"][id]
        return (was.acted and not unit.acted) or (was.moved and not unit.moved)

    def commandable(self, busy: bool = False) -> list[UnitId]:
        """The units that some choice is for; with `busy`, a move, attack or skill."""
        named = {
            choice["do"].get("unit")
            for choice in self.decision.choices.values()
            if not busy or (choice["do"]["kind"] in _ORDERS and not units.hits_an_ally(choice))
        }
        return [id for id in units.in_order(self.scene.game) if id in named]

    def select(self, unit: UnitId) -> None:
        self.unit, self._stood = unit, self._at(unit)
        if self._stood:
            self.cursor = point_of(self._stood)

    def step(self, x: int, y: int) -> None:
        if self.floor and self.cursor:
            self.cursor = self.floor.bounds(self.picks()).nearest(self.cursor.x + x, self.cursor.y + y)

    def cycle(self, direction: int) -> None:
        """To the next lit square while picking, else to the next unit."""
        if picks := sorted(map(point_of, self.picks()), key=lambda point: point[::-1]):
            self.cursor = _after(picks, self.cursor, direction)
        elif commandable := self.commandable():
            self.select(_after(commandable, self.unit, direction))
        elif self.floor and self.floor.units:
            self.cursor = _after([point_of(square) for square in self.floor.units], self.cursor, direction)

    def turns_to(self, unit: UnitId | None) -> int:
        """How often `cycle` must go forward to select this unit."""
        order = self.commandable()
        if unit not in order:
            return 0
        return (
            (order.index(unit) - order.index(self.unit)) % len(order)
            if self.unit in order
            else order.index(unit) + 1
        )

    def taught_square(self, value: Any) -> Square | None:
        """Where Enter takes the option that a lesson points at, if that is on the map."""
        if self.decision.field:
            return next((at for at, each in self.picks().items() if each == value), None)
        point = lesson.point_in(self.decision.scene)
        return next((at for at, start in self.shortcuts().items() if lesson.fits(point, *start)), None)

    def approach(self) -> None:
        """Put the cursor on the nearest square that can be picked without losing the match."""
        if (picks := self.picks()) and (here := self.cursor) and (choice := self.decision.choice):
            safe = [at for at in picks if forecasts.result_of(choice, picks[at]).get("ends") != "loss"]
            self.cursor = min(
                map(point_of, safe or picks), key=lambda there: abs(there.x - here.x) + abs(there.y - here.y)
            )

    def pointed_at(self, square: Square) -> tuple[ChoiceView, Any] | None:
        """The choice that Enter on this square would take, and the value that it would pick."""
        if choice := self.decision.choice:
            return (choice, picks[square]) if square in (picks := self.picks()) else None
        name, picked = self.shortcuts().get(square, ("", {}))
        return next(((self.decision.choices[name], value) for value in picked.values()), None)

    def picks(self) -> dict[Square, Any]:
        """Square to value, for the field being picked; empty if that field is not on the map."""
        field = self.decision.field
        return self._placed(field, self.decision.values) if field else {}

    def shortcuts(self) -> dict[Square, Start]:
        """What Enter on a square does at once for the selected unit: go there, or hit what stands there."""
        found: dict[Square, Start] = {}
        for name, choice in self.decision.choices.items():
            do = choice["do"]
            if (
                do.get("unit") == self.unit
                and do["kind"] in ("move", "deploy", "attack")
                and not units.hits_an_ally(choice)
            ):
                for field, values in choice["pick"].items():
                    found |= {at: (name, {field: value}) for at, value in self._placed(field, values).items()}
        mine = {self._at(id) for id in self.commandable()}
        return {square: start for square, start in found.items() if square not in mine}

    def starts_here(self) -> list[Start]:
        """Every choice that can begin with the square under the cursor."""
        found: list[Start] = []
        for name, choice in self.decision.choices.items():
            do = choice["do"]
            if do.get("unit", self.unit) != self.unit:
                continue
            if self.floor and "sheet" in do and do["sheet"] == self.floor.sheets.get(self.square):
                found.append((name, {}))
            elif "sheet" not in do:
                placed = (
                    (field, self._placed(field, values)) for field, values in choice.get("pick", {}).items()
                )
                field, squares = next((each for each in placed if each[1]), ("", {}))
                if self.square in squares:
                    found.append((name, {field: squares[self.square]}))
        return found

    def lights(self, pointed: Square) -> dict[Square, Light]:
        decision, game = self.decision, self.scene.game
        lit: dict[Square, Light] = {}
        for squares in game["draft"].problems.values() if "draft" in game else ():
            lit |= dict.fromkeys(squares, "fault")
        if picks := self.picks():
            lit |= dict.fromkeys(picks, "target" if decision.field == "target" else "reach")
            lit |= dict.fromkeys(filter(is_square, decision.picked.values()), "chosen")
            if decision.field == "corner" and self.floor and self.square in picks:
                lit |= dict.fromkeys(self.floor.sheet_at(self.square), "chosen")
        else:
            lit |= {
                at: "target" if "target" in picked else "reach"
                for at, (_, picked) in self.shortcuts().items()
            }
        lit |= self._way_lights(lit, pointed)
        if self.unit in self.commandable() and self._stood:
            lit.setdefault(self._stood, "chosen")
        return lit

    def _way_lights(self, lit: dict[Square, Light], pointed: Square) -> dict[Square, Light]:
        """Which squares of a move are exposed; the way to the one pointed at, and who could hit it."""
        if self.picks() and (choice := self.decision.choice) and choice["do"]["kind"] != "move":
            return {}
        threats = self.threats or {}
        more: dict[Square, Light] = {at: "exposed" for at in lit if lit[at] == "reach" and threats.get(at)}
        if (found := self.pointed_at(pointed)) and found[0]["do"]["kind"] == "move":
            more |= dict.fromkeys(forecasts.path_to(self.scene, found[0], pointed), "path")
            more |= dict.fromkeys(self.squares_of(threats.get(pointed, [])), "threat")
        return more

    def squares_of(self, values: list[Any]) -> list[Square]:
        """Where these squares and units are."""
        return [at for value in values if (at := value if is_square(value) else self._at(value))]

    def _at(self, unit: Any) -> Square:
        found = self.scene.game["units"].get(unit)
        return found.at if found else _NOWHERE

    def _placed(self, field: str, values: list[Any]) -> dict[Square, Any]:
        if self.floor is None:
            return {}
        if field == "sheet":
            return {square: sheet for square, sheet in self.floor.sheets.items() if sheet in values}
        if field in _UNIT_FIELDS:
            return {self._at(id): id for id in values if self._at(id)}
        return {value: value for value in values if is_square(value)}


def _after(items: list[Any], current: Any, direction: int) -> Any:
    return items[(items.index(current) + direction) % len(items)] if current in items else items[0]
