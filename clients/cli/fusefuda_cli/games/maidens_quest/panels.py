"""Above the fan: how the quests stand, and what the encounter needs."""

from rich.text import Text

from fusefuda.games.maidens_quest.wire import QuestView, TermView
from fusefuda_cli.games.maidens_quest.card_row import icon_style, packed
from fusefuda_cli.games.maidens_quest.narrator import Narrator, has_own_fight, with_wilds

ENCOUNTER_ROWS = 4
_MOST_PIPS = 8


def standing(narrator: Narrator, seat: str, width: int) -> Text:
    game, words = narrator.game, narrator.words
    quest = game["quests"][seat]
    whose = "" if seat == narrator.scene.seat else f"{narrator.scene.player(seat)}: "
    progress = Text.assemble(
        (f"♥{quest['hearts']}  ", "bold #ff7a8a"),
        words(
            "maiden.progress_over" if "ending" in quest else "maiden.progress",
            level=quest["level"],
            passes=quest["passes"],
            before_rest=quest["before_rest"],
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


def encounter(narrator: Narrator, quest: QuestView, caption: str, width: int) -> Text:
    """Always `ENCOUNTER_ROWS` rows, so that nothing below moves. `caption` is that of the cards."""
    pieces = [Text(line, "bold #9ece6a") for line in narrator.unlocked()]
    if (met := quest.get("encounter")) is None:
        rows = [Text(narrator.words.name("ending", quest["ending"]), "bold")]
    else:
        safe = (
            met.get("tally", {}).get("met") and "fatal" not in met.get("bite", {}) and not met.get("at_risk")
        )
        margin = Text(narrator.margin(met), "bold reverse #9ece6a" if safe else "bold #ff7a8a")
        title = Text(narrator.title(met), "bold #ff9e64")
        title.truncate(max(1, width - margin.cell_len - 2), overflow="ellipsis")
        rows = [Text("  ").join([title, margin])]
        if has_own_fight(met):
            needs = _needs(narrator, met["tally"]["ways"], _MOST_PIPS)
            rows.append(needs if needs.cell_len <= width else _needs(narrator, met["tally"]["ways"], 0))
        pieces += [Text(stake, "#aab0c8") for stake in narrator.stakes(met)]
        pieces += [Text(warning, "bold #ff7a8a") for warning in narrator.warnings(met)]
    flowed, free = packed(pieces, width, "   "), ENCOUNTER_ROWS - len(rows)
    if caption:
        flowed += [*[Text()] * (free - len(flowed) - 1), Text(caption, "italic #aab0c8")]
    rows += flowed if len(flowed) <= free else [*flowed[: free - 1], Text("  ").join(flowed[free - 1 :])]
    for row in rows:
        row.truncate(width, overflow="ellipsis")
    return Text("\n").join(rows)


def _needs(narrator: Narrator, ways: list[list[TermView]], pips: int) -> Text:
    words = narrator.words
    terms = [Text("  ").join(_term(narrator, term, pips) for term in way) for way in ways]
    return Text(words("maiden.needs", ways="")) + Text(f"  {words('maiden.or')}  ").join(terms)


def _term(narrator: Narrator, term: TermView, pips: int) -> Text:
    named = Text("/").join(
        Text(narrator.words.name("icon", icon), icon_style(icon)) for icon in term["icons"]
    )
    need = min(term["need"], pips)
    have = min(with_wilds(term), need)
    named.append(" " * bool(need) + "█" * have, "#9ece6a").append("░" * (need - have), "#8b8fa3")
    return named.append(f" {with_wilds(term)}/{term['need']}", "bold")
