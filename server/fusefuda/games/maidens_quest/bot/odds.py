"""The chance that the cards to come will meet a requirement, from their mix alone."""

from collections.abc import Sequence
from statistics import NormalDist

from fusefuda.games.maidens_quest.content.cards import Face
from fusefuda.games.maidens_quest.content.icons import DRAWS
from fusefuda.games.maidens_quest.content.needs import Term, Way
from fusefuda.games.maidens_quest.rules.deck import is_above
from fusefuda.games.maidens_quest.rules.play import FAN_SIZE, QuestReader

_BELL = NormalDist()


def is_last_chance(reader: QuestReader) -> bool:
    return reader.quest.passes == reader.tower.last_pass and reader.tower.ending == "time_up"


def gives(face: Face, term: Term) -> int:
    return face.wild + sum(icon in term.icons for icon in face.basics)


def gives_to(face: Face, ways: Sequence[Way]) -> int:
    return face.wild + sum(any(icon in term.icons for way in ways for term in way) for icon in face.basics)


def likely_fan(reader: QuestReader, ways: Sequence[Way]) -> tuple[list[Face], list[Face]]:
    """The foreseen cards that would stay in a fan, and the unseen ones that would."""
    level, quest = reader.level, reader.quest

    def staying(cards: Sequence[str]) -> list[Face]:
        faces = (reader.face(card) for card in cards)
        return [
            face for face in faces if not is_above(face, level) and (not face.grey or gives_to(face, ways))
        ]

    return staying(quest.ahead[: quest.foreseen]), staying(sorted(quest.ahead[quest.foreseen :]))


def chance(ways: Sequence[Way], known: Sequence[Face], unseen: Sequence[Face]) -> float:
    """For a fan of the known cards, filled up from the unseen."""
    draws = max(0, FAN_SIZE - len(known)) + sum(map(_extra_draws, known))
    if unseen:
        draws_each = sum(map(_extra_draws, unseen)) / len(unseen)
        size = min(draws * (1 + draws_each), len(unseen))
    else:
        size = 0
    best = 0.0
    for way in ways:
        odds = 1.0
        for term in way:
            odds *= _reaching(term.need - sum(gives(face, term) for face in known), term, unseen, size)
        best = max(best, odds)
    return best


def _extra_draws(face: Face) -> int:
    return sum(DRAWS.get(icon, 0) for _, icon in face.optional)


def _reaching(need: int, term: Term, unseen: Sequence[Face], size: float) -> float:
    if need <= 0 or not size:
        return float(need <= 0)
    counts = [gives(face, term) for face in unseen]
    mean = sum(counts) / len(counts)
    spread = sum(count * count for count in counts) / len(counts) - mean * mean
    deviation = (max(0.0, size * spread * (1 - size / (len(counts) + 1))) + 0.01) ** 0.5
    return _BELL.cdf((size * mean - need + 0.5) / deviation)
