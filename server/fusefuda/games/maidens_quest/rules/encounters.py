"""From one decision to the next: meeting a card, fighting or fleeing, and moving on."""

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import TOP_LEVEL
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.rules import calls, consequences, corner_icons, damage, deck, fan
from fusefuda.games.maidens_quest.rules.play import FAN_SIZE, Play
from fusefuda.games.maidens_quest.state import Encounter, Result, Stance


def carry_on(play: Play) -> None:
    """Resolve everything that leaves no choice, until the player is asked something or the quest ends."""
    while play.quest.ending is None and step(play):
        pass


def step(play: Play) -> bool:
    """Resolve the next thing, unless the player has a choice in it. Returns whether it did."""
    encounter = play.quest.encounter
    if encounter is None:
        _meet_next(play)
    elif encounter.stance == "undecided" or encounter.foresight or encounter.helping:
        return False
    elif encounter.damage:
        return damage.pay_unasked(play)
    elif encounter.due and encounter.rest_aside and not play.rules.rest_waits:
        play.encounter = replace(encounter, rest_aside=False)
        deck.rest(play)
    elif encounter.due:
        return consequences.resolve_unasked(play)
    elif encounter.closed:
        deck.put_encounter_away(play)
        if encounter.rest_aside or encounter.result == "broken_off":
            deck.rest(play)
    elif fan.replaceable(play) or encounter.call or any(corner_icons.uses(play)) or calls.may_call(play):
        return False
    else:
        consequences.close_fan(play)
    return True


def _meet_next(play: Play) -> None:
    ahead, level = play.quest.ahead, play.level
    stops = (place for place, card in enumerate(ahead) if deck.stops_the_deck(play.face(card), level))
    skipped = deck.take(play, next(stops, len(ahead)))
    if skipped:
        deck.send_back(play, skipped)
        play.tell(wire.Skipped(play.seat, cards=list(skipped)))
    if not play.quest.ahead:
        deck.rest(play)
        return
    (card,) = deck.take(play, 1)
    face = play.face(card)
    play.quest = replace(
        play.quest, encounter=Encounter(card), encounters=play.quest.encounters + 1, skipped=skipped
    )
    play.tell(
        wire.Met(
            play.seat,
            card=card,
            variant="maiden" if face.is_maiden else "exit" if face.name == "exit" else "obstacle",
        )
    )
    if len(play.quest.ahead) < FAN_SIZE and (face.is_maiden or not calls.open_to(play.state, play.seat)):
        # Too few cards are left for a fan, so the encounter would break off whatever she chose.
        play.encounter = replace(play.encounter, stance="maiden" if face.is_maiden else "fight")
        fan.break_off(play)
    elif face.is_maiden:
        _open_fan(play, "maiden")


def fight(play: Play) -> None:
    _open_fan(play, "fight")


def cost_of_fleeing(level: int) -> tuple[Icon, ...]:
    return () if level == 0 else ("downgrade", "damage") if level == TOP_LEVEL else ("downgrade",)


def flee(play: Play) -> None:
    cost = cost_of_fleeing(play.challenge.level)
    result: Result = "fled"
    if cost:
        _open_fan(play, "flight")
        if play.encounter.result == "broken_off":
            return
        if any("haste" in face.icons for face in play.fan()):
            cost, result = (), "outran"
    play.encounter = replace(play.encounter, stance="flight", closed=True, due=cost, result=result)
    play.tell(wire.Decided(play.seat, card=play.encounter.card, variant=result))
    play.owe(cost, "flight")


def _open_fan(play: Play, stance: Stance) -> None:
    play.encounter = replace(play.encounter, stance=stance)
    play.tell(wire.Opened(play.seat, card=play.encounter.card, variant=stance))
    fan.draw(play, FAN_SIZE)
