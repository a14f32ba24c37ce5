"""The panels beside the map: both sides at a glance, and what is under the cursor."""

from msgspec.structs import asdict
from rich.cells import set_cell_size
from rich.text import Text

from fusefuda.games.dungeon_desu.wire import Square, UnitId
from fusefuda_cli.games.dungeon_desu import ledgers, units
from fusefuda_cli.games.dungeon_desu.drawing import SIDE_COLOURS
from fusefuda_cli.games.dungeon_desu.floor import Floor
from fusefuda_cli.games.dungeon_desu.typed import DungeonScene

_BAR = 6


def ledger(scene: DungeonScene, selected: UnitId | None, width: int) -> Text:
    if "draft" in scene.game:
        return Text("\n").join(
            Text(line, "bold #ff7a8a" * line.startswith("!")) for line in ledgers.draft(scene)
        )
    leaders = [id for id in units.in_order(scene.game) if "#" not in id]
    rows = [_health(scene, id, id == selected, width) for id in leaders]
    purses = zip(ledgers.purses(scene), ("#ffd75f", "#c792ea"), strict=False)
    return Text("\n").join([*rows, *(Text(line, colour) for line, colour in purses)])


def _health(scene: DungeonScene, id: UnitId, selected: bool, width: int) -> Text:
    unit = scene.game["units"][id]
    share = unit.hp / max(unit.max_hp, 1)
    filled = min(_BAR, max(round(share * _BAR), unit.hp > 0))
    colour = "#9ece6a" if share > 0.5 else "#e0af68" if share > 0.25 else "#ff7a8a"
    name = scene.words("dungeon.master") if id == "master" else units.name(scene, id)
    row = Text(">" if selected else " ")
    row.append(
        set_cell_size(name, 8 if width < 40 else 15),
        SIDE_COLOURS[unit.side] if unit.at else "dim strike",
    )
    row.append(" " + "━" * filled, colour).append("─" * (_BAR - filled), "#565a6e").append(f"{unit.hp:4} ")
    row.append(
        scene.words.listing(units.condition(scene, id)), "bold #ff87ff" if unit.statuses else "#aab0c8"
    )
    row.truncate(width, overflow="ellipsis")
    return row


def look(scene: DungeonScene, floor: Floor, square: Square, tall: bool) -> Text:
    words = scene.words
    if id := floor.units.get(square):
        unit = scene.game["units"][id]
        text = Text()
        text.append(f"{square} {units.name(scene, id)}", f"bold {SIDE_COLOURS[unit.side]}")
        text.append("\n" + words("dungeon.numbers", **asdict(unit)))
        worn = [words.name("card", card) for card in unit.cards]
        skills = [words.name("skill", skill) for skill in unit.skills]
        brief = words.listing(dict.fromkeys([*units.condition(scene, id), *worn, *skills]))
        details = [line.strip() for line in units.card(scene, id)[1:]]
        return text.append("\n" + "\n".join([brief, *details] if tall else [brief]), "#aab0c8")
    if square not in floor.sheets:
        return Text(square, "dim")
    text = Text(words("dungeon.square", at=square, sheet=floor.sheets[square]))
    if piece := floor.pieces.get(square):
        text.append("\n" + ledgers.piece_name(scene, piece), "bold")
    return text
