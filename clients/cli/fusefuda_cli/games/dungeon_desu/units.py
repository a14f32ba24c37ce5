"""Units in words: a line for a list, and a whole card."""

from msgspec.structs import asdict
from rich.cells import set_cell_size

from fusefuda.games.dungeon_desu.wire import UnitId, View
from fusefuda_cli.games.dungeon_desu.typed import DungeonScene, about
from fusefuda_protocol.views import ChoiceView

_PARTY = tuple(map(UnitId, ("hero", "warrior", "mage", "priest", "master")))


def in_order(game: View) -> list[UnitId]:
    known = [id for id in _PARTY if id in game["units"]]
    return known + [id for id in game["units"] if id not in known]


def hits_an_ally(choice: ChoiceView) -> bool:
    return about(choice).get("variant") == "ally"


def name(scene: DungeonScene, id: UnitId) -> str:
    """By its present job."""
    _, mark, number = id.partition("#")
    return scene.words.name("unit", scene.game["units"][id].kind + mark + number)


def condition(scene: DungeonScene, id: UnitId) -> list[str]:
    """What it has left this turn, and then its statuses."""
    statuses = scene.game["units"][id].statuses
    return [*turn_left(scene, id), *(scene.words.name("status", status) for status in statuses)]


def turn_left(scene: DungeonScene, id: UnitId) -> list[str]:
    unit = scene.game["units"][id]
    if scene.game["phase"] == "over":
        return []
    if unit.side == scene.game["phase"] and unit.acted:
        return [scene.words("dungeon.done")]
    return [scene.words("dungeon.steps", steps=unit.steps)] if unit.steps else []


def resting(scene: DungeonScene, id: UnitId) -> dict[str, int]:
    """Its skills that cannot be used yet, and the turn in which each is ready."""
    unit = scene.game["units"][id]
    return {skill: turn for skill in unit.skills if (turn := unit.resting.get(skill, 0)) > scene.game["turn"]}


def glyph(scene: DungeonScene, id: UnitId) -> str:
    kind = scene.game["units"][id].kind
    return set_cell_size(scene.words.say(f"cli.glyph.{kind}", None, scene.words.name("unit", kind)), 2)


def summary(scene: DungeonScene, id: UnitId) -> str:
    unit, words = scene.game["units"][id], scene.words
    if not unit.at:
        return words("dungeon.fallen", name=name(scene, id))
    return words.listing([words("dungeon.unit", **asdict(unit), name=name(scene, id)), *condition(scene, id)])


def card(scene: DungeonScene, id: UnitId) -> list[str]:
    unit, words = scene.game["units"][id], scene.words
    lines = [summary(scene, id), "  " + words("dungeon.build", **asdict(unit))]
    if seat := scene.game.get("commanders", {}).get(id):
        lines.append("  " + words("dungeon.commander", seat=seat))
    for group, ids in (("card", unit.cards), ("skill", unit.skills), ("status", unit.statuses)):
        for each in ids:
            text = f"  {words.name(group, each)}: {words.name(f'{group}_text', each)}"
            if group == "skill" and each in resting(scene, id):
                text += " " + words("dungeon.resting", turn=unit.resting[each])
            lines.append(text)
    return lines


def all_cards(scene: DungeonScene) -> list[str]:
    return [line for id in in_order(scene.game) for line in card(scene, id)]
