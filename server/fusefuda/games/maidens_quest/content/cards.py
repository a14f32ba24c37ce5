"""The faces of a pack's cards, with what the rules need to know of each worked out once."""

from typing import Final, Literal

from msgspec import Struct

from fusefuda.engine import replace
from fusefuda.games.maidens_quest.content.icons import (
    BASIC,
    OPTIONAL,
    Icon,
    basics_named,
    damage_last,
    kind_of,
)
from fusefuda.games.maidens_quest.content.needs import Way, exit_ways, read_need
from fusefuda.games.maidens_quest.content.sections import (
    AnyCard,
    Captor,
    Item,
    Maiden,
    Obstacle,
    Rules,
    Saviour,
    Sections,
    Treasure,
)

TOP_LEVEL: Final = 4
_GREY: Final = frozenset({"broken", "resolved", "closed"})


class Challenge(Struct, frozen=True):
    """What an unresolved obstacle, a captor or an EXIT asks and gives."""

    level: int
    ways: tuple[Way, ...]
    strict_ways: tuple[Way, ...]
    """The ways on a difficulty where an EXIT needs both of its sets."""
    fail: tuple[Icon, ...]
    reward: tuple[Icon, ...] = ()
    ending: Literal["captor_defeated", "escaped"] | None = None


class Face(Struct, frozen=True, eq=False):
    """One face of one card. An icon's place is its index in `icons` followed by `ability`.

    A pack has one object for each, so it is compared and hashed by identity.
    """

    card: str
    name: str
    icons: tuple[Icon, ...]
    ability: tuple[Icon, ...]
    grey: bool
    basics: tuple[Icon, ...]
    optional: tuple[tuple[int, Icon], ...]
    downgrades: tuple[tuple[int, Icon], ...]
    damage: int
    shields: int
    wild: int
    doubles: tuple[Icon, ...]
    seals: tuple[Icon, ...]
    hearts: int
    """Zero on a face that cannot be lowered, whatever is printed."""
    up: str | None
    down: str | None
    challenge: Challenge | None = None
    is_maiden: bool = False


Faces = dict[str, Face]
"""A card's faces by name, the one that it starts on first."""


class Cards(dict[str, Faces]):
    """A pack's cards by id, and the rules that they are played by."""

    __slots__ = ("rules",)
    rules: Rules


def cards_of(pack: Sections) -> Cards:
    cards = Cards()
    cards.rules = pack.rules
    for _, card, table in pack.every_card():
        cards[card] = {face.name: face for face in _faces(card, table)}
    return cards


def starting_face(faces: Faces) -> str:
    return next(iter(faces))


def _faces(card: str, table: AnyCard) -> list[Face]:
    if isinstance(table, Item):
        return _item_faces(card, table)
    if isinstance(table, Maiden):
        return [replace(_face(card, "front", table.front, table.ability), is_maiden=True)]
    if isinstance(table, Captor):
        ways = (read_need(table.need),)
        boss = Challenge(TOP_LEVEL, ways, ways, damage_last(table.fail.split()), ending="captor_defeated")
        front = _face(card, "unresolved", table.unresolved, table.ability)
        return [replace(front, challenge=boss), _face(card, "resolved", "")]
    if isinstance(table, Obstacle):
        ways = (read_need(table.need),)
        test = Challenge(table.level, ways, ways, damage_last(table.fail.split()), (*table.reward.split(),))
        front = _face(card, "unresolved", table.unresolved)
        return [replace(front, challenge=test), _face(card, "resolved", table.resolved)]
    if isinstance(table, Saviour):
        return [
            _face(card, "lower", table.lower, up="upper"),
            _face(card, "upper", table.upper, down="lower"),
        ]
    if isinstance(table, Treasure):
        return [_face(card, "closed", table.closed), _face(card, "open", table.open)]
    return [replace(_face(card, "front", table.front), grey=True)]


def _item_faces(card: str, item: Item) -> list[Face]:
    if item.exit is not None:
        ways, strict = exit_ways(item.sets, both=False), exit_ways(item.sets, both=True)
        door = Challenge(TOP_LEVEL, ways, strict, damage_last(item.fail.split()), ending="escaped")
        bottom = replace(_face(card, "exit", item.exit), challenge=door)
    elif item.hazard is not None:
        bottom = _face(card, "hazard", item.hazard, up="damaged")
    else:
        bottom = _face(card, "broken", item.broken or "")
    return [
        _face(card, "normal", item.normal, up="fine", down="damaged"),
        _face(card, "fine", item.fine, down="normal"),
        _face(card, "damaged", item.damaged, up="normal", down=bottom.name),
        bottom,
    ]


def _face(
    card: str, name: str, printed: str, ability: str = "", *, up: str | None = None, down: str | None = None
) -> Face:
    icons = [*printed.split(), *ability.split()]
    return Face(
        card=card,
        name=name,
        icons=tuple(printed.split()),
        ability=tuple(ability.split()),
        grey=name in _GREY,
        basics=tuple(icon for icon in icons if icon in BASIC),
        optional=tuple((place, icon) for place, icon in enumerate(icons) if kind_of(icon) in OPTIONAL),
        downgrades=tuple((place, icon) for place, icon in enumerate(icons) if kind_of(icon) == "downgrade"),
        damage=icons.count("damage"),
        shields=icons.count("shield"),
        wild=icons.count("wild"),
        doubles=tuple(each for icon in icons if kind_of(icon) == "double" for each in basics_named(icon)),
        seals=tuple(each for icon in icons if kind_of(icon) == "seal" for each in basics_named(icon)),
        hearts=icons.count("heart") if down else 0,
        up=up,
        down=down,
    )
