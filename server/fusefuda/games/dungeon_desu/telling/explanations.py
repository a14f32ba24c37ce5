"""What a viewer plays for and waits for, and why the match ended. All come from public facts."""

from typing import Any

from fusefuda.engine import Viewer
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.prompts import asked
from fusefuda.games.dungeon_desu.rules.traps import open_trap
from fusefuda.games.dungeon_desu.state import CORES, State, present_name, seats_of

Facts = dict[str, Any]


def goal_of(state: State, viewer: Viewer) -> Facts:
    cores = CORES - state.cores_destroyed
    goal: Facts = {"kind": state.sides.get(viewer, "either"), "cores": cores, "limit": state.turn_limit}
    return goal | {"variant": "last"} if cores == 1 else goal


def wait_of(book: Rulebook, state: State) -> Facts | None:
    if not (seats := asked(book, state)):
        return None
    if trap := open_trap(state):
        return {"kind": "trap", "seats": seats, "unit": present_name(state, trap.unit), "at": trap.at}
    if state.pending and {state.commanders[question.unit] for question in state.pending} == set(seats):
        return {"kind": "loot", "seats": seats}
    return {"kind": state.phase, "seats": seats}


def ending_of(state: State) -> list[Facts]:
    line: Facts = {"kind": state.ending, "turn": state.turn}
    if blow := state.last_blow:
        line |= {"variant": blow.how, "by": blow.by, "victim": blow.victim}
    elif state.ending == "time_up":
        line["variant"] = "turn"
    elif state.ending == "resigned" and state.dungeon:
        line["variant"] = "heroes" if seats_of(state, "master") else "master"
    if not state.turn or state.ending == "cores_destroyed":
        return [line]
    return [line, {"kind": "cores", "destroyed": state.cores_destroyed, "total": CORES}]
