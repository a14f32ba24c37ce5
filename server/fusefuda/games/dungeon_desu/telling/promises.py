"""Forecasts as the conformance harness reads them."""

from fusefuda.engine import Action, Choice
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.telling.results import result_of

_BOUNDLESS = 10**6


def gauges_of(state: State) -> dict[str, int]:
    hp = {f"hp.{name}": unit.hp for name, unit in state.units.items()}
    return {"gold": state.party.gold, "mana": state.secrets.mana, **hp}


def promised_changes(choice: Choice, action: Action) -> dict[str, tuple[int, int]]:
    result = result_of(choice.about.get("results", {}), action.get(next(iter(choice.pick), "")))
    promised = {f"hp.{name}": change for name, change in result.get("hp", {}).items()}
    if gold := result.get("gold"):
        promised["gold"] = (gold[0], _BOUNDLESS) if result.get("chip") else gold
    if mana := result.get("mana"):
        promised["mana"] = mana
    return promised
