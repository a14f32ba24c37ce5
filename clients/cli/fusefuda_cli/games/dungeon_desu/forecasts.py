"""The server's forecasts in words: results, paths, threats, and why a choice is off."""

from typing import Any

from fusefuda.games.dungeon_desu.wire import Result, Square, UnitId
from fusefuda_cli.games.dungeon_desu import units
from fusefuda_cli.games.dungeon_desu.floor import Floor, Point, point_of
from fusefuda_cli.games.dungeon_desu.typed import DungeonScene, about
from fusefuda_protocol.views import ChoiceView


def result_of(choice: ChoiceView, value: Any = "*") -> Result:
    results = about(choice).get("results", {})
    return results.get(str(value), results.get("*", {}))


def told(scene: DungeonScene, result: Result, purses: bool = True) -> list[str]:
    """The gravest part first, since a narrow panel may cut off the rest."""
    say, parts = scene.words.say, []
    if ends := result.get("ends"):
        parts.append(say(f"ends.{ends}").rstrip(".。"))
    parts += [say(f"result.{flag}") for flag in ("may_lose", "may_win", "futile", "chip") if flag in result]
    for id, change in result.get("hp", {}).items():
        name = units.name(scene, id)
        if id in result.get("falls", ()):
            parts.append(say("result.falls", {"name": name}))
            continue
        parts.append(say("result.hp", {"name": name, "change": _change(scene, change)}))
        if id in result.get("may_fall", ()):
            parts.append(say("result.may_fall", {"name": name}))
    for id, statuses in result.get("statuses", {}).items():
        parts.append(say("result.statuses", {"name": units.name(scene, id), "statuses": statuses}))
    if cards := result.get("breaks"):
        parts.append(say("result.breaks", {"cards": cards}))
    for coin, amount in (("gold", result.get("gold")), ("mana", result.get("mana"))):
        if purses and amount:
            parts.append(say(f"result.{coin}", {"change": _change(scene, amount)}))
    return parts


def _change(scene: DungeonScene, change: tuple[int, int]) -> str:
    least, most = (f"{each:+}" if each else "0" for each in sorted(change, key=abs))
    return least if least == most else scene.words.say("result.range", {"least": least, "most": most})


def path_to(scene: DungeonScene, move: ChoiceView, to: Square) -> list[Square]:
    """Without the square that it starts from."""
    routes = dict(zip(move["pick"]["to"], about(move).get("paths", "").split(), strict=False))
    here, path = point_of(scene.game["units"][move["do"]["unit"]].at), []
    for digit in routes.get(to, ""):
        row, column = divmod(int(digit) - 1, 3)
        here = Point(here.x + column - 1, here.y + 1 - row)
        path.append(here.square)
    return path


def threats(scene: DungeonScene, floor: Floor) -> dict[Square, list[UnitId]] | None:
    """Who could hit each square next turn. None if the server did not say."""
    if (zones := scene.asked.get("threats")) is None:
        return None
    masks = {id: int(zone, 16) for id, zone in zones.items()}
    squares = sorted(floor.sheets, key=lambda square: point_of(square)[::-1])
    return {at: [id for id, mask in masks.items() if mask >> place & 1] for place, at in enumerate(squares)}


def why_off(scene: DungeonScene, name: str) -> str:
    why = scene.asked.get("off", {}).get(name)
    return scene.words.say(f"off.{why}") if why else ""


def all_off(scene: DungeonScene) -> list[str]:
    return [
        scene.words("dungeon.off", what=_control(scene, name), why=why_off(scene, name))
        for name in scene.asked.get("off", {})
    ]


def _control(scene: DungeonScene, name: str) -> str:
    words = scene.words
    match name.split(":"):
        case ["buy" | "use", card]:
            return words.name("card", card)
        case ["unit", id]:
            return units.name(scene, UnitId(id))
        case ["move", id]:
            return words("dungeon.off.move", name=units.name(scene, UnitId(id)))
        case ["skill", id, skill]:
            return words("dungeon.off.skill", name=units.name(scene, UnitId(id)), skill=skill)
    return words.say(f"choice.{name}", {"price": scene.cards.skill_draw_price})
