"""Above the fan: how the quests stand, and what the encounter needs."""

from rich.text import Text

from fusefuda.games.maidens_quest.wire import QuestView, TermView
from fusefuda_cli.games.maidens_quest.card_row import icon_style
from fusefuda_cli.games.maidens_quest.narrator import Narrator, with_wilds

_MOST_PIPS = 8


def standing(narrator: Narrator, seat: str, width: int) -> Text:
    game, words = narrator.game, narrator.words
    quest = game["quests"][seat]
    whose = "" if seat == narrator.scene.seat else f"{narrator.scene.player(seat)}: "
    progress = Text.assemble(
        (f"♥{quest['hearts']}  ", "bold #ff7a8a"),
        words(
            "maiden.progress", level=quest["level"], passes=quest["passes"], before_rest=quest["before_rest"]
        ),
    )
    first = Text(whose + words("maiden.versus", maiden=quest["maiden"], captor=game["captor"]))
    first.stylize("bold")
    first.truncate(max(1, width - progress.cell_len - 1), overflow="ellipsis", pad=True)
    rows = [Text.assemble(first, " ", progress)]
    if others := [_rival(narrator, each) for each in game["quests"] if each != seat]:
        for other in others:
            other.truncate(max(1, width // len(others) - 1), overflow="ellipsis", pad=True)
        rows.append(Text(" ").join(others))
    return Text("\n").join(rows)


def _rival(narrator: Narrator, seat: str) -> Text:
    quest, words = narrator.game["quests"][seat], narrator.words
    calling = "encounter" in quest and "call" in quest["encounter"]
    if "ending" in quest:
        state = words.name("ending", quest["ending"])
    else:
        state = (
            words("maiden.calling")
            if calling
            else words("maiden.brief", level=quest["level"], passes=quest["passes"])
        )
    return Text.assemble(
        (
            f"{narrator.scene.player(seat)} ♥{quest['hearts']} {state}",
            "bold #e0af68" if calling else "#aab0c8",
        )
    )


def encounter(narrator: Narrator, quest: QuestView) -> Text:
    if (met := quest.get("encounter")) is None:
        return Text(narrator.words.name("ending", quest["ending"]), "bold")
    rows = [Text(narrator.title(met), "bold #ff9e64")]
    if "tally" in met:
        ways = [Text("  ").join(_term(narrator, term) for term in way) for way in met["tally"]["ways"]]
        needs = Text(narrator.words("maiden.needs", ways="")) + Text(
            f"  {narrator.words('maiden.or')}  "
        ).join(ways)
        verdict = "bold reverse #9ece6a" if met["tally"]["met"] else "bold #ff7a8a"
        rows.append(needs.append("  ").append(narrator.margin(met), verdict))
    rows.append(Text("   ".join(narrator.stakes(met)), "#aab0c8"))
    rows.append(Text("   ".join(narrator.warnings(met)), "bold #ff7a8a"))
    return Text("\n").join(row for row in rows if row)


def _term(narrator: Narrator, term: TermView) -> Text:
    named = Text("/").join(
        Text(narrator.words.name("icon", icon), icon_style(icon)) for icon in term["icons"]
    )
    need = min(term["need"], _MOST_PIPS)
    have = min(with_wilds(term), need)
    named.append(" " + "█" * have, "#9ece6a").append("░" * (need - have), "#8b8fa3")
    return named.append(f" {with_wilds(term)}/{term['need']}", "bold")
