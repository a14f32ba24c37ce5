"""The corner icons that the player resolves in her own order while the fan is open."""

from collections.abc import Iterator

from fusefuda.engine import replace
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.icons import DRAWS, Icon
from fusefuda.games.maidens_quest.rules import foresight, turning
from fusefuda.games.maidens_quest.rules.deck import stops_the_deck
from fusefuda.games.maidens_quest.rules.fan import draw, exchange, in_force, replaceable
from fusefuda.games.maidens_quest.rules.play import Play, QuestReader


def uses(reader: QuestReader, by: str | None = None) -> Iterator[tuple[wire.IconUse, int]]:
    """Each way to use an optional icon, of any card or of `by`, with that icon's place on its card."""
    spent = reader.encounter.spent
    for face in in_force(reader):
        for place, icon in face.optional:
            if by in (None, face.card) and place not in spent.get(face.card, ()):
                for action in _uses_of(reader, face.card, icon):
                    yield action, place


def must_go_on(reader: QuestReader) -> bool:
    """Whether an icon has to be used before the fan may close. Haste is always a choice."""
    return not reader.rules.icons_are_optional and any(
        not isinstance(action, wire.Haste) for action, _ in uses(reader)
    )


def early_downgrades(reader: QuestReader) -> Iterator[tuple[wire.IconUse, int]]:
    """A downgrade is compulsory, but she may take it before the fan changes."""
    for face in in_force(reader):
        for place, icon in face.downgrades:
            if place not in reader.encounter.spent.get(face.card, ()):
                for card in turning.targets(reader, icon):
                    yield wire.Downgrade(card, by=face.card), place


def _uses_of(reader: QuestReader, by: str, icon: Icon) -> Iterator[wire.IconUse]:
    if icon in DRAWS:
        yield wire.Draw(by, DRAWS[icon])
    elif icon == "evade":
        yield from (wire.Evade(card, by) for card in reader.encounter.fan)
    elif icon == "foresight":
        if reader.quest.ahead:
            yield wire.Foresee(by)
    elif icon == "treasure":
        if "closed" in reader.quest.faces.values() or turning.polishable(reader):
            yield wire.OpenTreasure(by)
    elif icon == "haste":
        if reader.encounter.stance == "fight":
            yield from (
                wire.Haste(face.card, by)
                for face in reader.fan()
                if stops_the_deck(face, reader.level) and face.challenge
            )
    else:
        yield from (wire.Upgrade(card, by) for card in turning.targets(reader, icon))


def use(play: Play, action: wire.IconUse) -> None:
    _spend(play, action)
    match action:
        case wire.Draw():
            draw(play, action.count)
        case wire.Evade():
            exchange(play, [action.card], "evade")
        case wire.Foresee():
            foresight.foresee(play)
        case wire.OpenTreasure():
            turning.open_treasure(play)
        case wire.Haste():
            _swap_encounter(play, action.card)
        case wire.Upgrade():
            turning.upgrade(play, action.card)
        case wire.Downgrade():
            turning.downgrade(play, action.card)


def _spend(play: Play, action: wire.IconUse) -> None:
    """Mark the action's icon as used. From then on, the grey cards in the fan may not be replaced."""
    assert action.by is not None
    offers = early_downgrades(play) if isinstance(action, wire.Downgrade) else uses(play, action.by)
    places = [place for offered, place in offers if offered == action]
    # If a green icon and a plain one would both do, spend the green one: it has fewer other uses.
    by = play.counted(action.by)
    icons = (*by.icons, *by.ability)
    used = [(by.card, min(places, key=lambda place: ":" not in icons[place]))]
    # A green downgrade with no target is harmless now. Spend it before a new card can become its target.
    used += [
        (face.card, at)
        for face in in_force(play)
        for at, icon in face.downgrades
        if ":" in icon and not turning.targets(play, icon)
    ]
    spent = dict(play.encounter.spent)
    for card, place in used:
        if place not in spent.get(card, ()):
            spent[card] = (*spent.get(card, ()), place)
    play.encounter = replace(play.encounter, spent=spent, kept=(*play.encounter.kept, *replaceable(play)))


def _swap_encounter(play: Play, card: str) -> None:
    displaced = play.encounter.card
    fan = tuple(displaced if each == card else each for each in play.encounter.fan)
    play.encounter = replace(play.encounter, card=card, fan=fan)
    play.tell(wire.Hasted(play.seat, card=card, displaced=displaced))
