"""What a pack's types cannot say: unknown icons, names that lead nowhere, decks that cannot be dealt."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Final

from fusefuda.engine import Mistake
from fusefuda.games.maidens_quest.content import icons
from fusefuda.games.maidens_quest.content.needs import read_need
from fusefuda.games.maidens_quest.content.sections import AnyCard, Captor, Item, Maiden, Obstacle, Sections

MAX_CARDS: Final = 1000
_RESERVED: Final = frozenset({"hidden", "rest"})
_HEARTLESS: Final = icons.ON_FACES - {"heart"}
_ALLOWED: Final[Mapping[type, Mapping[str, Collection[str]]]] = {
    Maiden: {"front": _HEARTLESS | {"special"}, "ability": _HEARTLESS | {"double"}},
    Captor: {
        "fail": icons.PENALTIES,
        "unresolved": icons.PENALTIES | {"special"},
        "ability": icons.PENALTIES | {"seal"},
    },
    Obstacle: {
        "fail": icons.PENALTIES,
        "reward": icons.REWARDS,
        "unresolved": icons.PENALTIES,
        "resolved": _HEARTLESS,
    },
    Item: {"exit": icons.PENALTIES, "fail": icons.PENALTIES, "hazard": _HEARTLESS, "broken": _HEARTLESS},
}
_FACES: Final = ("fine", "normal", "damaged", "upper", "lower", "open", "closed", "front")


def mistakes_in(pack: Sections) -> Iterator[Mistake]:
    cards = pack.every_card()
    if len(cards) > MAX_CARDS:
        yield Mistake("file", f"it has {len(cards)} cards, and a pack may have {MAX_CARDS}")
        return
    for section in ("maidens", "captors", "dresses"):
        if not getattr(pack, section):
            yield Mistake(section, "a pack needs at least one")
    sections: dict[str, str] = {}
    for section, card, table in cards:
        if card in _RESERVED:
            yield Mistake(f"{section}.{card}", "this id is reserved; choose another")
        if sections.setdefault(card, section) != section:
            yield Mistake(f"{section}.{card}", f"{sections[card]} has a card with this id too")
        for field, cause in _card_mistakes(pack, table):
            yield Mistake(f"{section}.{card}.{field}", cause)


def _card_mistakes(pack: Sections, table: AnyCard) -> Iterator[tuple[str, str]]:
    allowed = {**dict.fromkeys(_FACES, icons.ON_FACES), **_ALLOWED.get(type(table), {})}
    for field, kinds in allowed.items():
        for icon in (getattr(table, field, None) or "").split():
            if cause := _icon_mistake(icon, kinds):
                yield field, cause
    if isinstance(table, Captor | Obstacle):
        yield from (("need", cause) for cause in _need_mistakes(table.need))
    if isinstance(table, Maiden | Captor):
        corner = table.front if isinstance(table, Maiden) else table.unresolved
        if corner.split().count("special") != bool(table.ability.split()):
            yield "ability", "an ability and one `special` icon on the card go together"
    if isinstance(table, Item):
        yield from _bottom_mistakes(table)
    elif isinstance(table, Maiden):
        yield from _maiden_mistakes(pack, table)
    elif isinstance(table, Captor):
        yield from _captor_mistakes(pack, table)


def _icon_mistake(icon: str, kinds: Collection[str]) -> str | None:
    kind, named = icons.kind_of(icon), icons.basics_named(icon)
    if kind not in kinds:
        return f"{kind!r} is no icon for this place{_hint(kind, kinds)}"
    if named and kind not in icons.MAY_NAME_BASICS | icons.MUST_NAME_BASICS:
        return f"{kind!r} takes no colon"
    if not named and kind in icons.MUST_NAME_BASICS:
        return f"{kind!r} must name a basic icon, as in {kind}:magic"
    return next((_not_basic(each) for each in named if each not in icons.BASIC), None)


def _need_mistakes(need: str) -> Iterator[str]:
    try:
        way = read_need(need)
    except ValueError:
        yield "a count goes before the colon, as in 3:melee/magic"
        return
    if not way or any(not 1 <= term.need <= 30 for term in way):
        yield "it must ask for 1 to 30 icons in each term"
    for icon, terms in Counter(icon for term in way for icon in term.icons).items():
        if icon not in icons.BASIC:
            yield _not_basic(icon)
        elif terms > 1:
            yield f"{icon!r} is named twice; an icon may count towards one term only"


def _bottom_mistakes(item: Item) -> Iterator[tuple[str, str]]:
    if [item.hazard, item.broken, item.exit].count(None) != 2:
        yield "broken", "give exactly one of hazard, broken and exit"
    elif item.exit is None:
        if item.sets or item.fail:
            yield "exit", "sets and fail belong to an exit"
    elif [len(each.split()) for each in item.sets] != [3, 3]:
        yield "sets", "an exit has two sets of three icons"
    else:
        for icon in " ".join(item.sets).split():
            if icon not in icons.BASIC:
                yield "sets", _not_basic(icon)


def _maiden_mistakes(pack: Sections, maiden: Maiden) -> Iterator[tuple[str, str]]:
    named = (
        ("health", maiden.health, pack.health),
        ("heirloom", (maiden.heirloom,), pack.heirlooms),
        ("dresses", maiden.dresses, pack.dresses),
    )
    for field, cards, section in named:
        for card, copies in Counter(cards).items():
            if card not in section:
                yield field, f"there is no such card as {card!r}{_hint(card, section)}"
            elif copies > 1:
                yield field, f"{card!r} is named twice; a deck holds one copy of a card"
    if maiden.items > len(pack.items):
        yield "items", f"she takes {maiden.items}, but the pack has {len(pack.items)}"
    own = [section[card] for _, cards, section in named[:2] for card in cards if card in section]
    if len(own) <= len(maiden.health):
        return
    if all(item.exit is None for item in own):
        yield "health", "every deck needs an exit: give one to a health card of hers or to her heirloom"
    if not any("heart" in item.normal.split() for item in own):
        yield "health", "she starts with no heart"


def _captor_mistakes(pack: Sections, captor: Captor) -> Iterator[tuple[str, str]]:
    levels = Counter(obstacle.level for obstacle in pack.obstacles.values())
    for level, count in enumerate(captor.obstacles):
        if count > levels[level]:
            yield "obstacles", f"it takes {count} of level {level}, but the pack has {levels[level]}"
    free = sum(treasure.unlock is None for treasure in pack.treasures.values())
    if captor.treasures > free:
        yield "treasures", f"it takes {captor.treasures}, but the pack has {free} that need no unlock"
    if captor.saviours > len(pack.saviours):
        yield "saviours", f"it takes {captor.saviours}, but the pack has {len(pack.saviours)}"


def _not_basic(icon: str) -> str:
    return f"{icon!r} is not a basic icon{_hint(icon, icons.BASIC)}"


def _hint(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word.lower(), sorted(known), 1)
    return f"; did you mean {close[0]!r}?" if close else ""
