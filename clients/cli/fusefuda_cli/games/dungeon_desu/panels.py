"""The panels beside the map: both sides at a glance, and what is under the cursor."""

from msgspec.structs import asdict
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from fusefuda.games.dungeon_desu.wire import Square, UnitId
from fusefuda_cli.games.dungeon_desu import forecasts, ledgers, units
from fusefuda_cli.games.dungeon_desu.drawing import SIDE_COLOURS
from fusefuda_cli.games.dungeon_desu.floor import Floor
from fusefuda_cli.games.dungeon_desu.typed import DungeonScene
from fusefuda_protocol.views import ChoiceView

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
    gauge = Text.assemble(("━" * filled, colour), ("─" * (_BAR - filled), "#565a6e"))
    notes = scene.words.listing(units.condition(scene, id)) if unit.at else scene.words("dungeon.down")
    if unit.statuses and row.cell_len + _BAR + 6 + cell_len(notes) > width:
        # There is no room for both, so short forms of the statuses take the bar's place.
        marks = "".join(scene.words(f"dungeon.mark.{status}") for status in unit.statuses)
        gauge = Text(marks, "bold #ff87ff")
        gauge.truncate(_BAR, overflow="ellipsis", pad=True)
        notes = "".join(units.turn_left(scene, id))
    row.append(" ").append(gauge).append(f"{unit.hp:4} ")
    row.append(notes, "bold #ff87ff" if unit.statuses else "#aab0c8")
    row.truncate(width, overflow="ellipsis")
    return row


def preview(
    scene: DungeonScene,
    square: Square,
    choice: ChoiceView,
    value: object,
    foes: list[UnitId] | None,
    width: int,
) -> Text | None:
    """What Enter on this square would do. `foes` are those who could hit the square next turn."""
    words, result = scene.words, forecasts.result_of(choice, value)
    parts, style = forecasts.told(scene, result), "bold #ff7a8a" * (result.get("ends") == "loss")
    if choice["do"]["kind"] != "move":
        unit = scene.game["units"].get(UnitId(str(value)))
        name = units.name(scene, UnitId(str(value))) if unit else ""
        title = words("dungeon.target", **asdict(unit), name=name) if unit else square
        return Text.assemble((title, "bold"), "\n", (words.listing(parts), style)) if parts else None
    if not (path := forecasts.path_to(scene, choice, square)):
        return None
    text = Text(words("dungeon.path", to=square, steps=len(path)), "bold")
    if foes is not None:
        danger = words("dungeon.threats", foes=[units.name(scene, id) for id in foes])
        if cell_len(danger) > width:
            danger = words("dungeon.threat_count", count=len(foes))
        line = Text(danger, "not bold #ff9e64") if foes else Text(words("dungeon.safe"), "not bold #9ece6a")
        line.truncate(width, overflow="ellipsis")
        text.append("\n").append(line)
    return text.append("\n" + words.listing(parts), style or "not bold")


def look(scene: DungeonScene, floor: Floor, square: Square, width: int, tall: bool) -> Text:
    words = scene.words
    if id := floor.units.get(square):
        unit = scene.game["units"][id]
        text = Text()
        text.append(f"{square} {units.name(scene, id)}", f"bold {SIDE_COLOURS[unit.side]}")
        text.append("\n" + words("dungeon.numbers", **asdict(unit)))
        worn = [words.name("card", card) for card in unit.cards]
        resting = units.resting(scene, id)
        waits = [words("dungeon.rests", skill=skill, turn=turn) for skill, turn in resting.items()]
        skills = [words.name("skill", skill) for skill in unit.skills if skill not in resting]
        statuses = [words.name("status", status) for status in unit.statuses]
        facts = [*statuses, *waits, *units.turn_left(scene, id), *worn, *skills]
        brief = Text(words.listing(dict.fromkeys(facts)))
        if not tall:
            brief.truncate(width, overflow="ellipsis")
        details = [line.strip() for line in units.card(scene, id)[1:]] if tall else []
        return text.append("\n" + "\n".join([brief.plain, *details]), "#aab0c8")
    if square not in floor.sheets:
        return Text(square, "dim")
    text = Text(words("dungeon.square", at=square, sheet=floor.sheets[square]))
    if piece := floor.pieces.get(square):
        text.append("\n" + ledgers.piece_name(scene, piece), "bold")
    return text
