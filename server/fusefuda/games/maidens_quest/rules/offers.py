"""What a player is asked in her quest, and every legal answer. `prompts.py` adds the facts to show."""

from fusefuda.games.maidens_quest import wire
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


def answers(reader: QuestReader, key: str) -> list[wire.Action]:
    if key == "fan":
        return _in_the_fan(reader)
    if key in ("obstacle", "aid"):
        helps = map(wire.Help, calls.open_to(reader.state, reader.seat))
        return [*helps, wire.Decline()] if key == "aid" else [wire.Fight(), wire.Flee(), *helps]
    if key == "foresight":
        cards = foresight.unplaced(reader)
        return [wire.KeepAll(), *map(wire.Keep, cards if len(cards) > 1 else ()), *map(wire.Bury, cards)]
    if key == "damage":
        return [*map(wire.Pay, damage.payers(reader))]
    skip = [wire.Skip()] if reader.rules.icons_are_optional else []
    if key == "polish":
        return [*map(wire.Polish, turning.polishable(reader)), *skip]
    targets = turning.targets(reader, reader.encounter.due[0])
    if key == "downgrade":
        return [*map(wire.Downgrade, targets)]
    return [*map(wire.Upgrade, targets), *skip]


def _in_the_fan(reader: QuestReader) -> list[wire.Action]:
    grey = fan.replaceable(reader)
    actions: list[wire.Action] = [wire.ReplaceAll()] if len(grey) > 1 else []
    actions += map(wire.Replace, grey)
    for action, _ in (*corner_icons.uses(reader), *corner_icons.early_downgrades(reader)):
        if action not in actions:
            actions.append(action)
    if reader.encounter.call:
        if calls.may_answer(reader.state, reader.seat):
            actions.append(wire.Wait())
        actions.append(wire.Withdraw())
    elif calls.may_call(reader):
        actions.append(wire.CallForHelp())
    return actions if corner_icons.must_go_on(reader) else [*actions, wire.Finish()]
