"""The corner icons that the player resolves in her own order while the fan is open."""

from collections.abc import Iterator

from fusefuda.engine import Action
from fusefuda.games.maidens_quest.content.icons import DRAWS, Icon
from fusefuda.games.maidens_quest.rules import foresight, turning
from fusefuda.games.maidens_quest.rules.fan import draw, exchange, in_force, replaceable
from fusefuda.games.maidens_quest.rules.play import Play, QuestReader


def uses(reader: QuestReader) -> Iterator[tuple[Action, int]]:
    """Each way to use an optional icon, with that icon's place on the card `by`."""
    for face in in_force(reader):
        spent = reader.encounter.spent.get(face.card, ())
        for place, icon in face.optional:
            if place not in spent:
                for action in _uses_of(reader, face.card, icon):
                    yield action, place


def early_downgrades(reader: QuestReader) -> Iterator[tuple[Action, int]]:
    """A downgrade is compulsory, but she may take it before the fan changes."""
    for face in in_force(reader):
        for place, icon in face.downgrades:
            if place not in reader.encounter.spent.get(face.card, ()):
                for card in turning.targets(reader, icon):
                    yield {"kind": "downgrade", "card": card, "by": face.card}, place


def _uses_of(reader: QuestReader, by: str, icon: Icon) -> Iterator[Action]:
    if icon in DRAWS:
        yield {"kind": "draw", "by": by, "count": DRAWS[icon]}
    elif icon == "evade":
        yield from ({"kind": "evade", "card": card, "by": by} for card in reader.encounter.fan)
    elif icon == "foresight":
        if reader.quest.ahead:
            yield {"kind": "foresee", "by": by}
    elif icon == "treasure":
        if "closed" in reader.quest.faces.values() or turning.polishable(reader):
            yield {"kind": "treasure", "by": by}
    elif icon == "haste":
        if reader.encounter.stance == "fight":
            yield from (
                {"kind": "haste", "card": face.card, "by": by} for face in reader.fan() if face.challenge
            )
    else:
        yield from ({"kind": "upgrade", "card": card, "by": by} for card in turning.targets(reader, icon))


def use(play: Play, action: Action) -> None:
    kind = action["kind"]
    _spend(play, action)
    if kind == "draw":
        draw(play, action["count"])
    elif kind == "evade":
        exchange(play, [action["card"]], "evade")
    elif kind == "foresee":
        foresight.foresee(play)
    elif kind == "treasure":
        turning.open_treasure(play)
    elif kind == "haste":
        _swap_encounter(play, action["card"])
    elif kind == "upgrade":
        turning.upgrade(play, action["card"])
    else:
        turning.downgrade(play, action["card"])


def _spend(play: Play, action: Action) -> None:
    offers = early_downgrades(play) if action["kind"] == "downgrade" else uses(play)
    places = [place for offered, place in offers if offered == action]
    # Where a green icon and a plain one would both do, the plain one is worth more later.
    by = play.counted(action["by"])
    icons = (*by.icons, *by.ability)
    used = [(by.card, min(places, key=lambda place: ":" not in icons[place]))]
    # A green downgrade with no target costs nothing now, so she takes it before the fan can change.
    for face in in_force(play):
        used += [
            (face.card, at) for at, icon in face.downgrades if ":" in icon and not turning.targets(play, icon)
        ]
    spent = dict(play.encounter.spent)
    for card, place in used:
        if place not in spent.get(card, ()):
            spent[card] = (*spent.get(card, ()), place)
    play.change_encounter(spent=spent, kept=(*play.encounter.kept, *replaceable(play)))


def _swap_encounter(play: Play, card: str) -> None:
    displaced = play.encounter.card
    fan = tuple(displaced if each == card else each for each in play.encounter.fan)
    play.change_encounter(card=card, fan=fan)
    play.tell("hasted", card=card, displaced=displaced)
