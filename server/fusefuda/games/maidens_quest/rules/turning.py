"""Changing a card's face: upgrades, downgrades, and the treasure icon."""

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Face
from fusefuda.games.maidens_quest.content.icons import DRAWS, Icon, basics_named, kind_of
from fusefuda.games.maidens_quest.rules.play import Play, QuestReader
from fusefuda.games.maidens_quest.state import Encounter


def turn(play: Play, card: str, face: str, cause: wire.Cause) -> None:
    """A card may change its face once in an encounter, but paying damage does not count as that change."""
    encounter, was = play.encounter, play.quest.faces[card]
    gain = play.cards[card][face].hearts - play.cards[card][was].hearts
    if play.rules.new_face_at_once:
        encounter = _counting_as(encounter, play.cards[card][was], play.cards[card][face])
    elif card not in encounter.turned:
        encounter = replace(encounter, turned={**encounter.turned, card: was})
    encounter = replace(
        encounter,
        changed=encounter.changed if cause == "damage" else (*encounter.changed, card),
        lowered=encounter.lowered + (cause == "downgrade"),
        hearts_lost=encounter.hearts_lost - gain * (cause in ("downgrade", "damage")),
    )
    play.put_face(card, face, encounter)
    play.tell(wire.Turned(play.seat, card=card, was=was, face=face, variant=cause))
    if gain:
        play.tell(wire.HeartsChanged(play.seat, abs(gain), play.hearts, "gained" if gain > 0 else "lost"))


def _counting_as(encounter: Encounter, old: Face, new: Face) -> Encounter:
    """An icon that was used stays used on the new face, and a card that turns grey is not replaced."""
    card = new.card
    if card not in encounter.fan:
        return encounter
    spent, kept = encounter.spent, encounter.kept
    if card in spent:
        used = [_sort_of(old.icons[place]) for place in spent[card]]
        spent = {each: places for each, places in spent.items() if each != card}
        for place, sort in enumerate(map(_sort_of, new.icons)):
            if sort in used:
                used.remove(sort)
                spent[card] = (*spent.get(card, ()), place)
    if card in kept:
        kept = tuple(each for each in kept if each != card)
    return replace(
        encounter, spent=spent, kept=kept + (card,) * new.grey, was={card: old.name, **encounter.was}
    )


def _sort_of(icon: Icon) -> str:
    """A +1 that has grown into a +2 is still the same icon."""
    return "draw" if icon in DRAWS else kind_of(icon)


def upgrade(play: Play, card: str) -> None:
    face = play.face(card).up
    assert face is not None
    turn(play, card, face, "upgrade")


def downgrade(play: Play, card: str, cause: wire.Cause = "downgrade") -> None:
    face = play.face(card).down
    assert face is not None
    turn(play, card, face, cause)


def targets(reader: QuestReader, icon: Icon) -> list[str]:
    """The fan cards that an upgrade or a downgrade, plain or green, may turn."""
    raises, named = icon.startswith("upgrade"), basics_named(icon)
    cards, faces, encounter = reader.cards, reader.quest.faces, reader.encounter
    return [
        card
        for card in encounter.fan
        if (cards[card][faces[card]].up if raises else cards[card][faces[card]].down)
        and card not in encounter.changed
        and (not named or any(each in named for each in reader.counted(card).basics))
    ]


def open_treasure(play: Play) -> None:
    """Open the closed treasure nearest the top. With none closed, a card may be polished instead."""
    quest = play.quest
    for card in (*play.encounter.fan, *quest.ahead, *quest.behind):
        if quest.faces[card] == "closed":
            play.revealed = True
            turn(play, card, "open", "treasure")
            return
    play.encounter = replace(play.encounter, due=("polish", *play.encounter.due))


def polishable(reader: QuestReader) -> list[str]:
    changed = reader.encounter.changed
    return [card for card in reader.quest.faces if reader.face(card).up and card not in changed]


def best_face(reader: QuestReader, card: str) -> str:
    return "fine" if "fine" in reader.cards[card] else "upper"


def polish(play: Play, card: str) -> None:
    turn(play, card, best_face(play, card), "polish")
