"""What a player plays for and waits for, and why the match ended. Each is the facts of a text."""

from typing import Any

from fusefuda.engine import Seat, Viewer
from fusefuda.games.maidens_quest.content.cards import TOP_LEVEL, Cards
from fusefuda.games.maidens_quest.rules import calls, endings
from fusefuda.games.maidens_quest.rules.play import QuestReader
from fusefuda.games.maidens_quest.state import WINS, State

Facts = dict[str, Any]


def goal(cards: Cards, state: State, viewer: Viewer) -> Facts:
    quest = state.quests.get(viewer)
    if quest is None or quest.ending is not None:
        return {"kind": state.mode}
    reader = QuestReader(cards, state, viewer)
    if reader.level < TOP_LEVEL:
        return {"kind": "climb", "rests": len(reader.tower.stages) - quest.passes}
    if reader.tower.ending == "survived":
        return {"kind": "survive"}
    if reader.tower.is_endless:
        return {"kind": "get_out"}
    return {"kind": "get_out", "variant": "timed", "last": reader.tower.last_pass}


def wait(state: State, viewer: Viewer) -> Facts | None:
    if not state.quests:
        return _for_a_pick(state)
    inside = [seat for seat, quest in state.quests.items() if quest.ending is None]
    quest = state.quests.get(viewer)
    if quest is None:
        return {"kind": "quests", "seats": inside}
    if quest.ending is not None:
        free = endings.has_finished(state, viewer) or viewer in state.resigned
        variant = "on_call" if not free else "out" if quest.ending in WINS else "fallen"
        return {"kind": "quests", "seats": inside, "variant": variant}
    assert quest.encounter is not None
    if caller := quest.encounter.helping:
        return {"kind": "fight", "seat": caller}
    if quest.encounter.call:
        return {"kind": "answer", "seats": calls.may_answer(state, viewer)}
    return None


def _for_a_pick(state: State) -> Facts:
    playing = [seat for seat in state.seats if seat not in state.resigned]
    pickers = [
        seat for seat in (playing if state.mode == "coop" else playing[:1]) if seat not in state.maidens
    ]
    if not pickers:
        return {"kind": "captor", "seats": playing[:1]}
    return {"kind": "maiden", "seats": pickers} | ({"variant": "shared"} if state.mode == "race" else {})


def outcome(cards: Cards, state: State) -> list[Facts]:
    """How each quest ended, the best first, and then what decided the match. The room tells of resigning."""
    readers = [QuestReader(cards, state, seat) for seat in state.quests]
    ended = [each for each in readers if each.quest.ending not in (None, "resigned")]
    ended.sort(key=lambda each: (each.quest.ending not in WINS, endings.rank(each)))
    lines = [_how_it_ended(each) for each in ended]
    out = [each for each in ended if each.quest.ending in WINS]
    if state.mode == "coop" and state.quests:
        lines.append({"kind": "together", "variant": "won" if len(out) == len(readers) else "lost"})
    elif state.mode == "race" and len(out) > 1:
        lines += _tie_breaks(out)
    return lines


def _how_it_ended(reader: QuestReader) -> Facts:
    quest = reader.quest
    facts = {"kind": "quest", "variant": quest.ending, "seat": reader.seat, "passes": quest.passes}
    if quest.ending in WINS:
        facts["hearts"] = reader.hearts
    if quest.last and quest.ending not in ("survived", "time_up"):
        facts["card"] = quest.last.encounter.card
        if quest.ending == "out_of_health" and quest.last.encounter.stance in ("maiden", "help"):
            facts["variant"] = f"fell_in_{quest.last.encounter.stance}"
    return facts


def _tie_breaks(out: list[QuestReader]) -> list[Facts]:
    first, *others = out
    level: list[Seat] = [each.seat for each in out if endings.rank(each) == endings.rank(first)]
    lines: list[Facts] = [{"kind": "dead_heat", "seats": level}] if len(level) > 1 else []
    for other in others[len(level) - 1 :]:
        if other.quest.passes > first.quest.passes:
            figures = {"variant": "passes", "best": first.quest.passes, "theirs": other.quest.passes}
        else:
            figures = {"variant": "hearts", "best": first.hearts, "theirs": other.hearts}
        lines.append({"kind": "tie_break", "seat": other.seat, "seats": level, **figures})
    return lines
