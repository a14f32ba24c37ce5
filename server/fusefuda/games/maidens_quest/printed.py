"""The pack's cards as a board draws them, so that no client has to read a pack."""

from typing import Final

from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Cards, Face, Faces
from fusefuda.games.maidens_quest.content.difficulty import TOWERS
from fusefuda.games.maidens_quest.content.sections import Section, Sections

_BEST_FIRST: Final = (
    "fine", "normal", "damaged", "hazard", "broken", "exit",
    "resolved", "unresolved", "upper", "lower", "open", "closed", "front",
)  # fmt: skip


def resolve(pack: Sections, cards: Cards) -> wire.ResolvedCards:
    return wire.ResolvedCards(
        by_id={card: _card(section, cards[card]) for section, card, _ in pack.every_card()},
        strict_difficulties=[name for name, tower in TOWERS.items() if tower.strict_exits],
    )


def _card(section: Section, faces: Faces) -> wire.PrintedCard:
    printed = [printed_face(faces[name]) for name in _BEST_FIRST if name in faces]
    challenge = next((face.challenge for face in faces.values() if face.challenge), None)
    if challenge is None:
        return {"section": section, "faces": printed}
    return {
        "section": section,
        "faces": printed,
        "challenge": {
            "ways": [[{"icons": list(icons), "need": need} for icons, need in way] for way in challenge.ways],
            "fail": list(challenge.fail),
            "reward": list(challenge.reward),
        },
    }


def printed_face(face: Face) -> wire.PrintedFace:
    printed: wire.PrintedFace = {
        "card": face.card,
        "face": face.name,
        "icons": list(face.icons),
        "grey": face.grey,
    }
    if face.ability:
        printed["ability"] = list(face.ability)
    if face.challenge:
        printed["level"] = face.challenge.level
    return printed
