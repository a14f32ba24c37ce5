"""Above the fan: how the quests stand, and what the encounter needs."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

from fusefuda_cli.games.maidens_quest import quest as said
from fusefuda_cli.games.maidens_quest.card_row import icon_style
from fusefuda_cli.scene import Scene

_MOST_PIPS = 8


def standing(scene: Scene, seat: str, width: int) -> Text:
    game, words = scene.game, scene.words
    quest = game["quests"][seat]
    whose = "" if seat == scene.seat else f"{scene.player(seat)}: "
    progress = Text.assemble((f"♥{quest['hearts']}  ", "bold #ff7a8a"), words("maiden.progress", **quest))
    first = Text(whose + words("maiden.versus", maiden=quest["maiden"], captor=game["captor"]))
    first.stylize("bold")
    first.truncate(max(1, width - progress.cell_len - 1), overflow="ellipsis", pad=True)
    rows = [Text.assemble(first, " ", progress)]
    if others := [_rival(scene, each) for each in game["quests"] if each != seat]:
        for other in others:
            other.truncate(max(1, width // len(others) - 1), overflow="ellipsis", pad=True)
        rows.append(Text(" ").join(others))
    return Text("\n").join(rows)


def _rival(scene: Scene, seat: str) -> Text:
    quest, words = scene.game["quests"][seat], scene.words
    calling = "call" in quest.get("encounter", {})
    if "ending" in quest:
        state = words.name("ending", quest["ending"])
    else:
        state = words("maiden.calling") if calling else words("maiden.brief", **quest)
    return Text.assemble(
        (f"{scene.player(seat)} ♥{quest['hearts']} {state}", "bold #e0af68" if calling else "#aab0c8")
    )


def encounter(scene: Scene, quest: Mapping[str, Any]) -> Text:
    if (met := quest.get("encounter")) is None:
        return Text(scene.words.name("ending", quest.get("ending", "")), "bold")
    rows = [Text(said.title(scene, met), "bold #ff9e64")]
    if "tally" in met:
        ways = [Text("  ").join(_term(scene, term) for term in way) for way in met["tally"]["ways"]]
        needs = Text(scene.words("maiden.needs", ways="")) + Text(f"  {scene.words('maiden.or')}  ").join(
            ways
        )
        verdict = "bold reverse #9ece6a" if met["tally"]["met"] else "bold #ff7a8a"
        rows.append(needs.append("  ").append(said.margin(scene, met), verdict))
    rows.append(Text("   ".join(said.stakes(scene, met)), "#aab0c8"))
    rows.append(Text("   ".join(said.warnings(scene, met)), "bold #ff7a8a"))
    return Text("\n").join(row for row in rows if row)


def _term(scene: Scene, term: Mapping[str, Any]) -> Text:
    named = Text("/").join(Text(scene.words.name("icon", icon), icon_style(icon)) for icon in term["icons"])
    need = min(term["need"], _MOST_PIPS)
    have = min(term["have"], need)
    named.append(" " + "█" * have, "#9ece6a").append("░" * (need - have), "#8b8fa3")
    return named.append(f" {term['have']}/{term['need']}", "bold")
