"""A quest's prompt, with the facts that let a client say what each choice costs and gives."""

from collections.abc import Iterable
from typing import Any

from fusefuda.engine import Action, Choice, Prompt
from fusefuda.games.maidens_quest import fan, foresight, offers, tally, turning
from fusefuda.games.maidens_quest.cards import Face
from fusefuda.games.maidens_quest.encounters import cost_of_fleeing
from fusefuda.games.maidens_quest.play import Hand

Facts = dict[str, Any]


def by_name(choices: Iterable[Choice]) -> dict[str, Choice]:
    return {":".join(map(str, choice.do.values())): choice for choice in choices}


def prompt_for(hand: Hand) -> Prompt | None:
    key = offers.question(hand)
    if key is None:
        return None
    choices = by_name(
        Choice(action, about=_about_choice(hand, action)) for action in offers.answers(hand, key)
    )
    # The topic holds nothing that another player's action can change.
    topic = f"{hand.quest.encounters}/{len(hand.quest.helped)}"
    return Prompt(key, choices, _about_question(hand, key), topic)


def _about_question(hand: Hand, key: str) -> Facts:
    if key == "obstacle":
        strict = hand.tower.strict_exits and hand.challenge.ending == "escaped"
        variant = {"variant": "strict"} if strict else {}
        return {"card": hand.encounter.card, "level": hand.challenge.level, **variant}
    if key == "fan":
        return {"card": hand.encounter.card, **_standing(hand)}
    if key == "foresight":
        cards = foresight.unplaced(hand)
        return {"cards": list(cards), "left": len(cards)}
    if key == "damage":
        return {"damage": hand.encounter.damage}
    return {"icon": hand.encounter.due[0]} if key in ("upgrade", "downgrade") else {}


def _standing(hand: Hand) -> Facts:
    if hand.encounter.stance == "maiden":
        return {"short": 0, "variant": "maiden"}
    return _shortness(tally.short(hand))


def _shortness(short: int) -> Facts:
    return {"short": short, "variant": "short" if short else "met"}


def _about_choice(hand: Hand, action: Action) -> Facts:
    kind = action["kind"]
    if kind in ("upgrade", "downgrade", "polish", "pay"):
        return _about_turning(hand, kind, action["card"])
    if kind == "fight":
        challenge = hand.challenge
        variant = {"variant": "final" if challenge.ending else "plain"} if not challenge.reward else {}
        return {
            "card": hand.encounter.card,
            "fail": [*challenge.fail],
            "reward": [*challenge.reward],
            **variant,
        }
    if kind == "flee":
        cost = cost_of_fleeing(hand.challenge.level)
        return {"cost": list(cost)} if cost else {"cost": [], "variant": "free"}
    if kind == "finish":
        return _about_finishing(hand)
    if kind == "haste":
        return _shortness(tally.short_after_haste(hand, action["card"]))
    if kind == "help":
        caller = Hand(hand.cards, hand.state, action["seat"])
        risk = {"fail": [], "variant": "free"} if hand.quest.ending else {"fail": list(caller.challenge.fail)}
        return {"card": caller.encounter.card, "short": tally.short(caller), **risk}
    if kind in ("keep", "bury"):
        return _about_foreseen(hand.face(action["card"]))
    if kind == "replace_all":
        return {"cards": fan.replaceable(hand)}
    return {"cards": list(foresight.unplaced(hand))} if kind == "keep_all" else {}


def _about_foreseen(face: Face) -> Facts:
    facts: Facts = {"face": face.name, "icons": list(face.icons)}
    if face.challenge:
        return {**facts, "level": face.challenge.level, "variant": "obstacle"}
    return facts if face.icons else {**facts, "variant": "blank"}


def _about_turning(hand: Hand, kind: str, card: str) -> Facts:
    was = hand.face(card)
    name = turning.best_face(hand, card) if kind == "polish" else was.up if kind == "upgrade" else was.down
    assert name is not None
    icons = list(hand.cards[card][name].icons)
    facts: Facts = {"was": was.name, "face": name, "icons": icons}
    if kind == "pay":
        facts["hearts"] = was.hearts
    if name == "exit" or not icons:
        facts["variant"] = "exit" if name == "exit" else "blank"
    return facts


def _about_finishing(hand: Hand) -> Facts:
    bites = tally.bites(hand)
    downgrades = [
        icon for icon in bites if icon == "downgrade" or (":" in icon and turning.targets(hand, icon))
    ]
    damage = max(0, bites.count("damage") - tally.shields_left(hand))
    standing = _standing(hand)
    return {
        "short": standing["short"],
        "variant": standing["variant"] + ("_bitten" if downgrades or damage else ""),
        "fail": [] if hand.encounter.stance == "maiden" else list(hand.challenge.fail),
        "bites": downgrades + ["damage"] * damage,
        "damage": damage,
        "downgrades": len(downgrades),
    }
