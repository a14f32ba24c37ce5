"""What a player is asked in her quest, and every legal answer. `prompts` dresses these for display."""

from collections.abc import Iterable

from fusefuda.engine import Action
from fusefuda.games.maidens_quest.rules import calls, corner_icons, damage, fan, foresight, turning
from fusefuda.games.maidens_quest.rules.play import QuestReader


def question(reader: QuestReader) -> str | None:
    """The key of the seat's prompt, if she is asked anything."""
    encounter = reader.quest.encounter
    if encounter is None:
        return "aid" if calls.open_to(reader.state, reader.seat) else None
    if encounter.stance == "undecided":
        return "obstacle"
    if encounter.helping or (encounter.call and encounter.call.waiting):
        return None
    if encounter.foresight:
        return "foresight"
    if encounter.damage:
        return "damage"
    return encounter.due[0].partition(":")[0] if encounter.due else "fan"


def answers(reader: QuestReader, key: str) -> list[Action]:
    if key == "fan":
        return _in_the_fan(reader)
    if key in ("obstacle", "aid"):
        helps = [{"kind": "help", "seat": caller} for caller in calls.open_to(reader.state, reader.seat)]
        return (
            [*helps, {"kind": "decline"}] if key == "aid" else [{"kind": "fight"}, {"kind": "flee"}, *helps]
        )
    if key == "foresight":
        cards = foresight.unplaced(reader)
        return [{"kind": "keep_all"}, *_each("keep", cards if len(cards) > 1 else ()), *_each("bury", cards)]
    if key == "damage":
        return _each("pay", damage.payers(reader))
    if key == "polish":
        return [*_each("polish", turning.polishable(reader)), {"kind": "skip"}]
    turns = _each(key, turning.targets(reader, reader.encounter.due[0]))
    return turns if key == "downgrade" else [*turns, {"kind": "skip"}]


def _each(kind: str, cards: Iterable[str]) -> list[Action]:
    return [{"kind": kind, "card": card} for card in cards]


def _in_the_fan(reader: QuestReader) -> list[Action]:
    grey = fan.replaceable(reader)
    actions: list[Action] = [{"kind": "replace_all"}] if len(grey) > 1 else []
    actions += _each("replace", grey)
    for action, _ in (*corner_icons.uses(reader), *corner_icons.early_downgrades(reader)):
        if action not in actions:
            actions.append(action)
    if reader.encounter.call:
        if calls.may_be_answered(reader.state, reader.seat):
            actions.append({"kind": "wait"})
        actions.append({"kind": "withdraw"})
    elif calls.may_call(reader):
        actions.append({"kind": "call"})
    return [*actions, {"kind": "finish"}]
