"""A quest's prompt, with the facts that let a client say what each choice costs and gives."""

from collections.abc import Iterable
from typing import Any

from fusefuda.engine import Action, Choice, Prompt
from fusefuda.games.maidens_quest.content.cards import Face
from fusefuda.games.maidens_quest.rules import fan, foresight, offers, tally, turning
from fusefuda.games.maidens_quest.rules.encounters import cost_of_fleeing
from fusefuda.games.maidens_quest.rules.play import QuestReader

Facts = dict[str, Any]


def by_name(choices: Iterable[Choice]) -> dict[str, Choice]:
    return {":".join(map(str, choice.do.values())): choice for choice in choices}


def prompt_for(reader: QuestReader) -> Prompt | None:
    key = offers.question(reader)
    if key is None:
        return None
    choices = by_name(
        Choice(action, about=_about_choice(reader, action)) for action in offers.answers(reader, key)
    )
    # The topic holds nothing that another player's action can change.
    topic = f"{reader.quest.encounters}/{len(reader.quest.helped)}"
    return Prompt(key, choices, _about_question(reader, key), topic)


def _about_question(reader: QuestReader, key: str) -> Facts:
    if key == "obstacle":
        strict = reader.tower.strict_exits and reader.challenge.ending == "escaped"
        variant = {"variant": "strict"} if strict else {}
        return {"card": reader.encounter.card, "level": reader.challenge.level, **variant}
    if key == "fan":
        return {"card": reader.encounter.card, **_standing(reader)}
    if key == "foresight":
        cards = foresight.unplaced(reader)
        return {"cards": list(cards), "left": len(cards)}
    if key == "damage":
        return {"damage": reader.encounter.damage}
    return {"icon": reader.encounter.due[0]} if key in ("upgrade", "downgrade") else {}


def _standing(reader: QuestReader) -> Facts:
    if reader.encounter.stance == "maiden":
        return {"short": 0, "variant": "maiden"}
    return _shortness(tally.short(reader))


def _shortness(short: int) -> Facts:
    return {"short": short, "variant": "short" if short else "met"}


def _about_choice(reader: QuestReader, action: Action) -> Facts:
    kind = action["kind"]
    if kind in ("upgrade", "downgrade", "polish", "pay"):
        return _about_turning(reader, kind, action["card"])
    if kind == "fight":
        challenge = reader.challenge
        variant = {"variant": "final" if challenge.ending else "plain"} if not challenge.reward else {}
        return {
            "card": reader.encounter.card,
            "fail": [*challenge.fail],
            "reward": [*challenge.reward],
            **variant,
        }
    if kind == "flee":
        cost = cost_of_fleeing(reader.challenge.level)
        return {"cost": list(cost)} if cost else {"cost": [], "variant": "free"}
    if kind == "finish":
        return _about_finishing(reader)
    if kind == "haste":
        return _shortness(tally.short_after_haste(reader, action["card"]))
    if kind == "help":
        caller = QuestReader(reader.cards, reader.state, action["seat"])
        risk = (
            {"fail": [], "variant": "free"} if reader.quest.ending else {"fail": list(caller.challenge.fail)}
        )
        return {"card": caller.encounter.card, "short": tally.short(caller), **risk}
    if kind in ("keep", "bury"):
        return _about_foreseen(reader.face(action["card"]))
    if kind == "replace_all":
        return {"cards": fan.replaceable(reader)}
    return {"cards": list(foresight.unplaced(reader))} if kind == "keep_all" else {}


def _about_foreseen(face: Face) -> Facts:
    facts: Facts = {"face": face.name, "icons": list(face.icons)}
    if face.challenge:
        return {**facts, "level": face.challenge.level, "variant": "obstacle"}
    return facts if face.icons else {**facts, "variant": "blank"}


def _about_turning(reader: QuestReader, kind: str, card: str) -> Facts:
    was = reader.face(card)
    name = turning.best_face(reader, card) if kind == "polish" else was.up if kind == "upgrade" else was.down
    assert name is not None
    icons = list(reader.cards[card][name].icons)
    facts: Facts = {"was": was.name, "face": name, "icons": icons}
    if kind == "pay":
        facts["hearts"] = was.hearts
    if name == "exit" or not icons:
        facts["variant"] = "exit" if name == "exit" else "blank"
    return facts


def _about_finishing(reader: QuestReader) -> Facts:
    bites = tally.bites(reader)
    downgrades = [
        icon for icon in bites if icon == "downgrade" or (":" in icon and turning.targets(reader, icon))
    ]
    damage = max(0, bites.count("damage") - tally.shields_left(reader))
    standing = _standing(reader)
    return {
        "short": standing["short"],
        "variant": standing["variant"] + ("_bitten" if downgrades or damage else ""),
        "fail": [] if reader.encounter.stance == "maiden" else list(reader.challenge.fail),
        "bites": downgrades + ["damage"] * damage,
        "damage": damage,
        "downgrades": len(downgrades),
    }
