"""Changing a card's face: upgrades, downgrades, and the treasure icon."""

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.icons import Icon, basics_named
from fusefuda.games.maidens_quest.rules.play import Play, QuestReader


def turn(play: Play, card: str, face: str, cause: wire.Cause) -> None:
    """A card may change its face once in an encounter, but paying damage does not count as that change."""
    encounter, was = play.encounter, play.quest.faces[card]
    gain = play.cards[card][face].hearts - play.cards[card][was].hearts
    play.quest = replace(play.quest, faces={**play.quest.faces, card: face})
    play.encounter = replace(
        play.encounter,
        turned=encounter.turned if card in encounter.turned else {**encounter.turned, card: was},
        changed=encounter.changed if cause == "damage" else (*encounter.changed, card),
        lowered=encounter.lowered + (cause == "downgrade"),
        hearts_lost=encounter.hearts_lost - gain * (cause in ("downgrade", "damage")),
    )
    play.tell(wire.Turned(play.seat, card=card, was=was, face=face, variant=cause))
    if gain:
        play.tell(wire.HeartsChanged(play.seat, abs(gain), play.hearts, "gained" if gain > 0 else "lost"))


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
    changed = reader.encounter.changed
    return [
        card
        for card in reader.encounter.fan
        if (reader.face(card).up if raises else reader.face(card).down)
        and card not in changed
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
