"""The normal bot: one weighing of each question, with no search."""

from collections.abc import Sequence
from typing import Final

from fusefuda.engine import Action
from fusefuda.games.maidens_quest import tally, turning
from fusefuda.games.maidens_quest.bot import fan_sense, odds
from fusefuda.games.maidens_quest.bot.worth import WIN, Appraisal, worth_of_icons
from fusefuda.games.maidens_quest.cards import Face
from fusefuda.games.maidens_quest.encounters import cost_of_fleeing
from fusefuda.games.maidens_quest.icons import Icon
from fusefuda.games.maidens_quest.needs import Term
from fusefuda.games.maidens_quest.play import FAN_SIZE, Hand

_HASTED_FIGHTS_WON: Final = 0.45
_WORTH_HELPING: Final = 0.55
_WORTH_HELPING_FREE: Final = 0.35


def sensible(hand: Hand, appraisal: Appraisal, key: str, answers: Sequence[Action]) -> Action:
    """It reads the order of no card but those that the seat has foreseen."""
    if key == "fan":
        return fan_sense.in_the_fan(hand, appraisal, answers)
    if key == "foresight":
        return fan_sense.placing(hand, answers)
    if key in ("obstacle", "aid"):
        return _help(hand, answers) or {"kind": _stance(hand, appraisal) if key == "obstacle" else "decline"}
    return max(answers, key=lambda action: _gain(hand, appraisal, action))


def _gain(hand: Hand, appraisal: Appraisal, action: Action) -> float:
    if action["kind"] == "skip":
        return 0.0
    card = action["card"]
    face = hand.face(card)
    name = {"polish": turning.best_face(hand, card), "upgrade": face.up}.get(action["kind"], face.down)
    assert name is not None
    gain = appraisal.of_turning(hand.quest, card, name)
    if action["kind"] == "pay":
        gain -= max(0, hand.encounter.damage - face.hearts) * appraisal.of_damage(hand.quest)
    return gain


def _stance(hand: Hand, appraisal: Appraisal) -> str:
    challenge = hand.challenge
    if odds.is_last_chance(hand):
        return "fight"
    ways = tally.ways_of(hand, challenge)
    known, unseen = odds.likely_fan(hand, ways)
    chance = odds.chance(ways, known, unseen)
    damage = appraisal.of_damage(hand.quest)

    def cost(penalties: Sequence[Icon]) -> float:
        return sum(damage if icon == "damage" else -worth_of_icons([icon]) for icon in penalties)

    def side_effects(face: Face) -> float:
        gains = [icon for _, icon in face.optional if icon.startswith(("upgrade", "treasure"))]
        return worth_of_icons(gains) - cost([icon for _, icon in face.downgrades]) - face.damage * damage

    card = hand.encounter.card
    if challenge.ending:
        prize = WIN
    else:
        prize = worth_of_icons(challenge.reward) + appraisal.of_turning(hand.quest, card, "resolved")
    share = max(0, FAN_SIZE - len(known)) / max(FAN_SIZE, len(unseen))
    fan = sum(map(side_effects, known)) + share * sum(map(side_effects, unseen))
    fighting = chance * prize - (1 - chance) * cost(challenge.fail) + fan
    hasty = sum("haste" in hand.face(each).icons for each in hand.quest.ahead)
    caught = (1 - hasty / max(1, len(hand.quest.ahead))) ** FAN_SIZE
    if not challenge.ending:
        ways_out = sum(bool(face.challenge and face.challenge.ending) for face in unseen) * share
        fighting += ways_out * (1 - caught) * _HASTED_FIGHTS_WON * WIN
    return "fight" if fighting >= -caught * cost(cost_of_fleeing(challenge.level)) else "flee"


def _help(hand: Hand, answers: Sequence[Action]) -> Action | None:
    out = hand.quest.ending is not None
    if not out and hand.challenge.ending:
        return None
    unseen = [hand.face(card) for card in sorted(hand.quest.ahead)]
    for action in answers:
        if action["kind"] == "help":
            caller = Hand(hand.cards, hand.state, action["seat"])
            have, _ = tally.count_icons(caller.fan())
            way = tally.ways_of(caller, caller.challenge)[0]
            lacking = tuple(
                icon for icons, need in way if sum(map(have.__getitem__, icons)) < need for icon in icons
            )
            chance = odds.chance([(Term(lacking, tally.short(caller)),)], [], unseen)
            if chance >= (_WORTH_HELPING_FREE if out or caller.challenge.ending else _WORTH_HELPING):
                return action
    return None
