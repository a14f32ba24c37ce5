"""What a fan has, against what its encounter needs and what it threatens."""

from collections.abc import Iterable, Sequence

from fusefuda.games.maidens_quest.cards import Challenge, Face
from fusefuda.games.maidens_quest.fan import in_force
from fusefuda.games.maidens_quest.icons import BASIC, Icon
from fusefuda.games.maidens_quest.needs import Way, shortfall
from fusefuda.games.maidens_quest.play import Hand


def count_icons(fan: Sequence[Face], lent: Iterable[Icon] = ()) -> tuple[dict[Icon, int], int]:
    """The basic icons and the wilds."""
    have = dict.fromkeys(BASIC, 0)
    wild = 0
    for icon in lent:
        have[icon] += 1
    for face in fan:
        wild += face.wild
        for icon in face.basics:
            have[icon] += 1
    for face in fan:
        for icon in face.doubles:
            have[icon] *= 2
        for icon in face.seals:
            have[icon] = 0
    return have, wild


def ways_of(hand: Hand, challenge: Challenge) -> tuple[Way, ...]:
    return challenge.strict_ways if hand.tower.strict_exits else challenge.ways


def short_of(hand: Hand, challenge: Challenge, fan: Sequence[Face]) -> int:
    return shortfall(ways_of(hand, challenge), *count_icons(fan, hand.encounter.lent))


def short(hand: Hand) -> int:
    """How many icons the fight still lacks."""
    return short_of(hand, hand.challenge, hand.fan())


def bites(hand: Hand) -> list[Icon]:
    """The fan's compulsory icons that are still to resolve, damage last."""
    faces, spent = in_force(hand), hand.encounter.spent
    downgrades = [
        icon for face in faces for place, icon in face.downgrades if place not in spent.get(face.card, ())
    ]
    return downgrades + ["damage"] * sum(face.damage for face in faces)


def shields_left(hand: Hand) -> int:
    encounter = hand.encounter
    if encounter.stance in ("fight", "maiden"):
        shields = sum(face.shields for face in in_force(hand))
    else:
        shields = sum(face.icons.count("shield") for face in hand.fan())
    return shields - encounter.shields_used


def short_after_haste(hand: Hand, card: str) -> int:
    """How many icons the fight would lack with the fan's `card` as its encounter."""
    challenge = hand.counted(card).challenge
    assert challenge is not None
    fan = [face for face in hand.fan() if face.card != card]
    return short_of(hand, challenge, [*fan, hand.counted(hand.encounter.card)])
