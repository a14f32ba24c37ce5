"""What changed while the other side played. Its turn is longer than the log beside the map."""

from fusefuda.games.dungeon_desu.wire import UnitId
from fusefuda_cli.games.dungeon_desu import units
from fusefuda_cli.games.dungeon_desu.typed import DungeonScene


class Recap:
    """It compares two views, since a list of events would also count what was taken back."""

    def __init__(self) -> None:
        self.text = ""
        self._own_turn: DungeonScene | None = None

    def follow(self, scene: DungeonScene, to_play: bool) -> None:
        before = self._own_turn
        if before and _turn(before) == _turn(scene):
            self._own_turn = scene
        elif to_play:
            parts = _changes(before, scene) if before else []
            self._own_turn, self.text = scene, scene.words("dungeon.recap", parts=parts) if parts else ""
        else:
            self.text = ""


def _turn(scene: DungeonScene) -> tuple[str, int]:
    return scene.game["phase"], scene.game["turn"]


def _changes(before: DungeonScene, after: DungeonScene) -> list[str]:
    """The gravest first, since there may be no room for all."""
    words, then, now = after.words, _standing(before), _standing(after)
    parts = [words("dungeon.recap.fell", name=units.name(before, id)) for id in then if id not in now]
    for id in (id for id in now if id in then):
        was, unit, name = before.game["units"][id], after.game["units"][id], units.name(after, id)
        if unit.hp != was.hp:
            parts.append(words.say("result.hp", {"name": name, "change": f"{unit.hp - was.hp:+}"}))
        if gained := [status for status in unit.statuses if status not in was.statuses]:
            parts.append(words.say("result.statuses", {"name": name, "statuses": gained}))
    return parts + [words("dungeon.recap.came", name=units.name(after, id)) for id in now if id not in then]


def _standing(scene: DungeonScene) -> list[UnitId]:
    return [id for id in units.in_order(scene.game) if scene.game["units"][id].at]
