"""What follows once a fan is closed: its damage and downgrades, the verdict, and the reward or the FAIL."""

from itertools import takewhile

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.rules import damage, foresight, tally, turning
from fusefuda.games.maidens_quest.rules.deck import end_quest
from fusefuda.games.maidens_quest.rules.play import Play


def close_fan(play: Play) -> None:
    verdict = ("verdict",) if play.encounter.stance == "fight" else ()
    bites = tally.bites(play)
    play.encounter = replace(play.encounter, closed=True, call=None, due=(*bites, *verdict))
    play.owe(bites, "bite")


def drop_due(play: Play, count: int = 1) -> None:
    play.encounter = replace(play.encounter, due=play.encounter.due[count:])


def resolve_unasked(play: Play) -> bool:
    """Resolve the first thing due, unless the player has a choice in it. Returns whether it did."""
    due = play.encounter.due
    first = due[0]
    if first.startswith("downgrade"):
        return _downgrade_unasked(play)
    if first == "polish" and turning.polishable(play):
        return False
    if first.startswith("upgrade") and turning.targets(play, first):
        return False
    count = _leading(due) if first == "damage" else 1
    drop_due(play, count)
    if first == "damage":
        damage.suffer(play, count)
    elif first == "verdict":
        _give_verdict(play)
    elif first == "treasure":
        turning.open_treasure(play)
    elif first == "foresight":
        foresight.foresee(play)
    elif first == "gift":
        _receive_gift(play)
    return True


def _leading(due: tuple[str, ...]) -> int:
    """How many times in a row the first thing is due."""
    return len(list(takewhile(due[0].__eq__, due)))


def _downgrade_unasked(play: Play) -> bool:
    """She chooses only if there are more targets than downgrades."""
    icon, *later = due = play.encounter.due
    cards = turning.targets(play, icon)
    if len(cards) > _leading(due):
        return False
    if cards:
        turning.downgrade(play, cards[0])
    elif icon == "downgrade" and play.rules.downgrade_becomes_damage:
        later.insert(sum(each.startswith("downgrade") for each in later), "damage")
        play.tell(wire.NoTarget(play.seat, icon=icon, variant="damage"))
    else:
        play.tell(wire.NoTarget(play.seat, icon=icon, variant="harmless"))
    play.encounter = replace(play.encounter, due=tuple(later))
    return True


def _give_verdict(play: Play) -> None:
    card, challenge = play.encounter.card, play.challenge
    if tally.short(play):
        play.helpers_share = challenge.fail
        play.encounter = replace(play.encounter, result="failed", due=challenge.fail)
        play.tell(wire.Decided(play.seat, card=card, variant="failed"))
        play.owe(challenge.fail, "fail")
        return
    play.helpers_share = ("gift",) if tally.earns_a_gift(play) else ()
    together = play.helpers_share if play.encounter.helper and not play.state.instant_help else ()
    play.encounter = replace(play.encounter, result="won", due=(*together, *challenge.reward))
    if play.face(card).name == "unresolved":
        play.encounter = replace(play.encounter, turned={**play.encounter.turned, card: "unresolved"})
        play.quest = replace(play.quest, faces={**play.quest.faces, card: "resolved"})
    play.tell(wire.Decided(play.seat, card=card, variant="won"))
    if challenge.ending:
        end_quest(play, challenge.ending)


def _receive_gift(play: Play) -> None:
    quest = play.quest
    gifts = [card for card, faces in play.cards.items() if "front" in faces and faces["front"].grey]
    if new := [card for card in gifts if card not in quest.faces]:
        gift = play.dice.choice(new)
        faces = dict(sorted({**quest.faces, gift: "front"}.items()))
        play.quest = replace(play.quest, faces=faces, behind=(*quest.behind, gift))
        play.tell(wire.GotGift(play.seat, card=gift))
