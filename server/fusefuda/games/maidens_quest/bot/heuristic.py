"""The normal bot: it answers each question by rules of thumb, with no search."""

from collections.abc import Sequence
from typing import Final

from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.bot import fan_heuristic, odds
from fusefuda.games.maidens_quest.bot.evaluation import WIN, Evaluation, worth_of_icons
from fusefuda.games.maidens_quest.bot.fan_heuristic import Advice, because
from fusefuda.games.maidens_quest.content.cards import TOP_LEVEL, Face
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.content.needs import Term
from fusefuda.games.maidens_quest.forecast.futures import copy_of
from fusefuda.games.maidens_quest.forecast.outlook import is_fatal
from fusefuda.games.maidens_quest.rules import tally, turning
from fusefuda.games.maidens_quest.rules.encounters import cost_of_fleeing
from fusefuda.games.maidens_quest.rules.play import FAN_SIZE, QuestReader
from fusefuda.games.maidens_quest.wire import Action

_PUT_OFF: Final = 3.5
"""What a flight costs besides its price: the obstacle comes back, and the cards that went by are wasted."""
_PUT_OFF_AT_THE_TOP: Final = 8.0
"""At level 4 the deck only wears out, and only a fight can bring the captor or an EXIT within reach."""
_HASTED_FIGHTS_WON: Final = 0.45
_SWAPS_THAT_SAVE: Final = 0.7
"""How often haste and another obstacle in the fan turn a lost fight into a win."""
_WORTH_HELPING: Final = 0.55
_WORTH_HELPING_FREE: Final = 0.35


def choose(reader: QuestReader, evaluation: Evaluation, key: str, answers: Sequence[Action]) -> Action:
    return judge(reader, evaluation, key, answers)[0]


def judge(reader: QuestReader, evaluation: Evaluation, key: str, answers: Sequence[Action]) -> Advice:
    """It reads the order of no card but those that the seat has foreseen."""
    if key == "fan":
        return fan_heuristic.in_the_fan(reader, evaluation, answers)
    if key == "foresight":
        return fan_heuristic.placing(reader, answers)
    if key == "obstacle":
        return _help(reader, answers) or _fight_or_flee(reader, evaluation)
    if key == "aid":
        return _help(reader, answers) or because("decline", wire.Decline())
    best = max(answers, key=lambda action: _gain(reader, evaluation, action))
    if isinstance(best, wire.Downgrade | wire.Pay):
        return because("least_loss", best)
    return because("most_gain" if isinstance(best, wire.Polish | wire.Upgrade) else "no_gain", best)


def unless_fatal(
    reader: QuestReader, evaluation: Evaluation, key: str, answers: Sequence[Action], wish: Action
) -> Action:
    """The wish, or if that is sure to lose, the best of the answers that are not."""
    start = copy_of(reader)  # A bot's state is rebuilt from its view, so its order is no secret.
    if not is_fatal(start, wish):
        return wish
    safe = [action for action in answers if not is_fatal(start, action)]
    if not safe:
        return wish
    best = choose(reader, evaluation, key, safe)
    return best if best in safe else fan_heuristic.last_resort(reader, safe)


def _gain(reader: QuestReader, evaluation: Evaluation, action: Action) -> float:
    """What the deck gains by an answer that turns a card. Passing up a reward gains nothing."""
    if not isinstance(action, wire.Polish | wire.Upgrade | wire.Downgrade | wire.Pay):
        return 0.0
    card = action.card
    face = reader.face(card)
    if isinstance(action, wire.Polish):
        name: str | None = turning.best_face(reader, card)
    else:
        name = face.up if isinstance(action, wire.Upgrade) else face.down
    assert name is not None
    gain = evaluation.of_turning(reader.quest, card, name)
    if "verdict" in reader.encounter.due and not tally.short(reader):
        spoils = fan_heuristic.short_once_turned(reader, reader.encounter.card, card, name) > 0
        gain -= spoils * (
            _prize(reader, evaluation) + _cost(reader.challenge.fail, evaluation.of_damage(reader.quest))
        )
    if isinstance(action, wire.Pay):
        gain -= max(0, reader.encounter.damage - face.hearts) * evaluation.of_damage(reader.quest)
    return gain


def _prize(reader: QuestReader, evaluation: Evaluation) -> float:
    challenge = reader.challenge
    if challenge.ending:
        return WIN
    return worth_of_icons(challenge.reward) + evaluation.of_turning(
        reader.quest, reader.encounter.card, "resolved"
    )


def _cost(penalties: Sequence[Icon], damage: float) -> float:
    return sum(damage if icon == "damage" else -worth_of_icons([icon]) for icon in penalties)


def _fight_or_flee(reader: QuestReader, evaluation: Evaluation) -> Advice:
    """Compares the expected gain of a fight with the expected cost of fleeing."""
    challenge = reader.challenge
    if odds.is_last_chance(reader):
        return because("last_chance", wire.Fight())
    ways = tally.ways_of(reader, challenge)
    known, unseen = odds.likely_fan(reader, ways)
    chance = odds.chance(ways, known, unseen)
    damage = evaluation.of_damage(reader.quest)

    def cost(penalties: Sequence[Icon]) -> float:
        return _cost(penalties, damage)

    def side_effects(face: Face) -> float:
        gains = [icon for _, icon in face.optional if icon.startswith(("upgrade", "treasure"))]
        return worth_of_icons(gains) - cost([icon for _, icon in face.downgrades]) - face.damage * damage

    prize = _prize(reader, evaluation)
    share = max(0, FAN_SIZE - len(known)) / max(FAN_SIZE, len(unseen))
    fan = sum(map(side_effects, known)) + share * sum(map(side_effects, unseen))
    hasty = sum("haste" in reader.face(each).icons for each in reader.quest.ahead)
    caught = (1 - hasty / max(1, len(reader.quest.ahead))) ** FAN_SIZE
    alone = (1 - sum(bool(face.challenge) for face in unseen) / max(1, len(unseen))) ** FAN_SIZE
    stuck = 1 - (1 - caught) * (1 - alone) * _SWAPS_THAT_SAVE
    fighting = chance * prize - (1 - chance) * stuck * cost(challenge.fail) + fan
    if not challenge.ending:
        ways_out = sum(bool(face.challenge and face.challenge.ending) for face in unseen) * share
        fighting += ways_out * (1 - caught) * _HASTED_FIGHTS_WON * WIN
    percent = 5 * round(20 * chance)
    if fighting >= -caught * cost(cost_of_fleeing(challenge.level)) - _of_putting_off(reader):
        return because("fight" if chance >= 0.5 else "long_shot", wire.Fight(), percent=percent)
    return because("flee", wire.Flee(), percent=percent)


def _of_putting_off(reader: QuestReader) -> float:
    if reader.level < TOP_LEVEL:
        return _PUT_OFF
    return _PUT_OFF / 2 if reader.tower.ending == "survived" else _PUT_OFF_AT_THE_TOP


def _help(reader: QuestReader, answers: Sequence[Action]) -> Advice | None:
    out = reader.quest.ending is not None
    if not out and reader.challenge.ending:
        return None
    unseen = [reader.face(card) for card in sorted(reader.quest.ahead)]
    for action in answers:
        if isinstance(action, wire.Help):
            caller = QuestReader(reader.cards, reader.state, action.seat)
            have, _ = tally.count_icons(caller.fan())
            way = tally.ways_of(caller, caller.challenge)[0]
            lacking = tuple(
                icon for icons, need in way if sum(map(have.__getitem__, icons)) < need for icon in icons
            )
            chance = odds.chance([(Term(lacking, tally.short(caller)),)], [], unseen)
            if chance >= (_WORTH_HELPING_FREE if out or caller.challenge.ending else _WORTH_HELPING):
                return because("help", action, percent=5 * round(20 * chance))
    return None
