"""What a fan has, against what its encounter needs and what it threatens."""

from collections.abc import Iterable, Sequence

from fusefuda.games.maidens_quest.content.cards import Challenge, Face
from fusefuda.games.maidens_quest.content.icons import BASIC, Icon
from fusefuda.games.maidens_quest.content.needs import Way, shortfall
from fusefuda.games.maidens_quest.rules.fan import in_force
from fusefuda.games.maidens_quest.rules.play import QuestReader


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


def ways_of(reader: QuestReader, challenge: Challenge) -> tuple[Way, ...]:
    return challenge.strict_ways if reader.tower.strict_exits else challenge.ways


def short_of(reader: QuestReader, challenge: Challenge, fan: Sequence[Face]) -> int:
    return shortfall(ways_of(reader, challenge), *count_icons(fan, reader.encounter.lent))


def short(reader: QuestReader) -> int:
    """How many icons the fight still lacks."""
    return short_of(reader, reader.challenge, reader.fan())


def bites(reader: QuestReader) -> list[Icon]:
    """The fan's compulsory icons that are still to resolve: its downgrades, and then its damage."""
    faces, spent = in_force(reader), reader.encounter.spent
    downgrades = [
        icon for face in faces for place, icon in face.downgrades if place not in spent.get(face.card, ())
    ]
    return downgrades + ["damage"] * sum(face.damage for face in faces)


def shields_left(reader: QuestReader) -> int:
    encounter = reader.encounter
    if encounter.stance in ("fight", "maiden"):
        shields = sum(face.shields for face in in_force(reader))
    else:
        shields = sum(face.icons.count("shield") for face in reader.fan())
    return max(0, shields - encounter.shields_used)


def fan_after_haste(reader: QuestReader, card: str) -> list[Face]:
    return [*(face for face in reader.fan() if face.card != card), reader.counted(reader.encounter.card)]


def short_after_haste(reader: QuestReader, card: str) -> int:
    """How many icons the fight would lack with the fan's `card` as its encounter."""
    challenge = reader.counted(card).challenge
    assert challenge is not None
    return short_of(reader, challenge, fan_after_haste(reader, card))


def earns_a_gift(reader: QuestReader) -> bool:
    """Whether a win with a helper, as the fan now stands, is owed to her."""
    if not reader.rules.gifts_need_help:
        return True
    return not (reader.encounter.sufficed or is_enough_alone(reader, reader.challenge, reader.fan()))


def is_enough_alone(reader: QuestReader, challenge: Challenge, fan: Sequence[Face]) -> bool:
    """Whether the fan meets the challenge without a helper's icons."""
    return not shortfall(ways_of(reader, challenge), *count_icons(fan))
