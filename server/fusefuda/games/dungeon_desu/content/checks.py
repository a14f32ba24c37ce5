"""The mistakes in a pack that its types cannot catch."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Final

from fusefuda.engine import Mistake
from fusefuda.games.dungeon_desu.content.catalogue import PLACEHOLDER, numbers_of
from fusefuda.games.dungeon_desu.content.parts import Card, Effect, PackTables, Skill, UnitCard
from fusefuda.games.dungeon_desu.state import CORES, MASTER, PARTY

_ID: Final = re.compile(r"[a-z][a-z0-9_]{0,39}")
_AT_UNITS: Final = ("self", "reach", "foe", "ally", "foes", "allies", "everyone", "sheet", "victim", "line")
_AIMS_OF_EFFECT: Final = {
    "harm": _AT_UNITS,
    "status": _AT_UNITS,
    "heal": ("self", "ally", "allies"),
    "haste": ("ally", "allies"),
    "recall": ("self", "ally"),
    "leap": ("square", "portal"),
    "smash": ("block",),
    "spawn": ("self", "portal"),
    "chest": ("self",),
    "mana": ("self",),
    "steal": ("self",),
}
_AIMS_OF_SKILL: Final = (
    "self",
    "reach",
    "foe",
    "ally",
    "foes",
    "allies",
    "everyone",
    "sheet",
    "square",
    "block",
)
_AIMS_OF_HOLDER: Final = {
    "hero's skill": _AIMS_OF_SKILL,
    "monster's skill": (*_AIMS_OF_SKILL, "portal"),
    "item": ("self", "foe", "ally", "foes", "allies"),
    "good": (*_AIMS_OF_SKILL, "portal"),
    "trap": ("self", "victim", "line", "foes", "everyone"),
    "core event": ("self", "foes", "allies", "everyone"),
}
_HEROES_ONLY: Final = ("chest", "recall")
_MASTER_ONLY: Final = ("spawn", "mana", "steal")


def mistakes_in(pack: PackTables) -> Iterator[Mistake]:
    yield from _names(pack)
    yield from _rules(pack)
    for kind, unit in pack.units.items():
        yield from _unit(pack, f"units.{kind}", unit)
    for name, card in pack.cards.items():
        yield from _card(pack, f"cards.{name}", card)
    for name, skill in pack.skills.items():
        yield from _placeholders(pack, f"skills.{name}", skill)
        wielders = {unit.role for unit in pack.units.values() if name in unit.skills}
        if skill.active and wielders & {"master", "monster"}:
            yield from _effect(pack, f"skills.{name}", skill.active, "monster's skill")
        granted = any(name in card.grants.values() for card in pack.cards.values())
        if skill.active and (granted or wielders & {"hero", "job"}):
            yield from _effect(pack, f"skills.{name}", skill.active, "hero's skill")
    for name, event in pack.core_events.items():
        yield from _placeholders(pack, f"core_events.{name}", event)
        yield from _effect(pack, f"core_events.{name}", event.active, "core event")
    for name, recipe in pack.recipes.items():
        yield from _known(
            f"recipes.{name}.makes", recipe.makes, _cards(pack, "equipment", "skill", "item"), "card"
        )
        if not recipe.needs:
            yield Mistake(f"recipes.{name}.needs", "a recipe needs at least one material")
        for material in recipe.needs:
            yield from _known(f"recipes.{name}.needs", material, pack.materials, "material")


def _known(place: str, name: str, names: Collection[str], what: str) -> Iterator[Mistake]:
    if name not in names:
        nearest = "".join(f"; did you mean {each!r}?" for each in get_close_matches(name, names, 1))
        yield Mistake(place, f"there is no {what} {name!r}{nearest}")


def _cards(pack: PackTables, *types: str) -> list[str]:
    return [name for name, card in pack.cards.items() if card.type in types]


def _units(pack: PackTables, *roles: str) -> list[str]:
    return [kind for kind, unit in pack.units.items() if unit.role in roles]


def _names(pack: PackTables) -> Iterator[Mistake]:
    for table in ("units", "skills", "cards", "materials", "recipes", "core_events"):
        for name in getattr(pack, table):
            if not _ID.fullmatch(name):
                yield Mistake(f"{table}.{name}", "an id is a letter and up to 39 more of a-z, 0-9 and _")
    for name in pack.skills:
        if name in pack.cards:
            yield Mistake(f"skills.{name}", "a card has the same id")
    for role, kinds in (("hero", PARTY), ("master", (MASTER,))):
        if set(_units(pack, role)) != set(kinds):
            yield Mistake("units", f"the units of role {role!r} must be exactly: {', '.join(kinds)}")


def _rules(pack: PackTables) -> Iterator[Mistake]:
    for card in pack.rules.starting_hand:
        yield from _known("rules.starting_hand", card, _cards(pack, "trap", "good"), "trap or good")
    yield from _known("legend.card", pack.legend.card, _cards(pack, "equipment"), "equipment")
    for material in pack.rules.material_prices:
        yield from _known("rules.material_prices", material, pack.materials, "material")
    yield from _known("legend.material", pack.legend.material, pack.materials, "material")
    yield from _known("legend.job", pack.legend.job, _units(pack, "job"), "job")
    legend = pack.cards.get(pack.legend.card)
    if legend and (not legend.star or any(each.makes == pack.legend.card for each in pack.recipes.values())):
        yield Mistake("legend.card", "it must have a star and no recipe, so that it comes in no other way")
    if len(pack.core_events) >= CORES:
        yield Mistake("core_events", f"there can be {CORES - 1} at most, as the last core ends the match")
    if set(pack.sizes) != {"4", "6"}:
        yield Mistake("sizes", "there must be exactly sizes.4 and sizes.6")


def _unit(pack: PackTables, place: str, unit: UnitCard) -> Iterator[Mistake]:
    for skill in unit.skills:
        yield from _known(f"{place}.skills", skill, pack.skills, "skill")
    for material in unit.materials:
        yield from _known(f"{place}.materials", material, pack.materials, "material")
    if unit.role == "monster" and not unit.cost:
        yield Mistake(f"{place}.cost", "a monster costs at least 1")
    if unit.role == "job":
        yield from _known(f"{place}.promotes", unit.promotes, _units(pack, "hero", "job"), "hero or job")
        before = pack.units.get(unit.promotes)
        if before and (unit.advanced != before.advanced if unit.berserk else before.advanced > unit.advanced):
            yield Mistake(
                f"{place}.advanced", "a unit could lose a card slot by entering or leaving this job"
            )
        if not unit.berserk:
            yield from _known(
                f"{place}.needs", unit.needs, _cards(pack, "equipment", "skill"), "wearable card"
            )
    elif unit.promotes or unit.needs or unit.berserk:
        yield Mistake(place, "only a job has promotes, needs or berserk")


def _card(pack: PackTables, place: str, card: Card) -> Iterator[Mistake]:
    yield from _placeholders(pack, place, card)
    in_deck = card.type not in ("trap", "good")
    if in_deck and not card.copies:
        yield Mistake(f"{place}.copies", "the event deck needs at least 1")
    if not card.price and not (card.star and in_deck):
        yield Mistake(f"{place}.price", "a card that can be bought costs at least 1")
    for user in card.users:
        yield from _known(f"{place}.users", user, PARTY, "hero")
    for kind, skill in card.grants.items():
        yield from _known(f"{place}.grants", kind, _units(pack, "hero", "job"), "hero or job")
        yield from _known(f"{place}.grants", skill, pack.skills, "skill")
    if card.instant and not (
        card.type == "item" and len(card.users) == 1 and card.active and card.active.aim == "self"
    ):
        yield Mistake(f"{place}.instant", "an instant card is an item with one user, aimed at 'self'")
    if card.type not in ("equipment", "skill"):
        yield from _effect(pack, place, card.active, card.type)
    elif card.active:
        yield from _effect(pack, place, card.active, "hero's skill")


def _effect(pack: PackTables, place: str, effect: Effect | None, holder: str) -> Iterator[Mistake]:
    place += ".active"
    if effect is None:
        yield Mistake(place, f"every {holder} needs an effect")
        return
    aims = [aim for aim in _AIMS_OF_EFFECT[effect.effect] if aim in _AIMS_OF_HOLDER[holder]]
    for_heroes = holder in ("hero's skill", "item")
    if not aims or effect.effect in (_MASTER_ONLY if for_heroes else _HEROES_ONLY):
        yield Mistake(f"{place}.effect", f"no {holder} can have the effect {effect.effect!r}")
    elif effect.aim not in aims:
        yield Mistake(f"{place}.aim", f"here {effect.effect!r} can aim at: {', '.join(aims)}")
    if effect.effect == "status" and not effect.status:
        yield Mistake(f"{place}.status", "the effect 'status' needs a status")
    if effect.effect == "chest" and not effect.dice:
        yield Mistake(f"{place}.dice", "a chest needs at least 1 die")
    if effect.effect == "spawn":
        yield from _known(f"{place}.monster", effect.monster, _units(pack, "monster"), "monster")
    if effect.revives and not (for_heroes and effect.effect == "heal" and effect.aim == "allies"):
        yield Mistake(f"{place}.revives", "only the heroes' 'heal', aimed at 'allies', can revive")


def _placeholders(pack: PackTables, place: str, skill: Skill) -> Iterator[Mistake]:
    numbers = numbers_of(skill, pack.rules)
    for language, text in skill.text.by_language().items():
        for name in PLACEHOLDER.findall(text):
            yield from _known(f"{place}.text.{language}", name, numbers, "number")
