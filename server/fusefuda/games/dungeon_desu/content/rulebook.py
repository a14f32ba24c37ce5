"""A pack, indexed for play."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Final, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu.content.parts import Card, Effect, PackTables, Passive, Size
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Side, Square, Unit, UnitId

_T = TypeVar("_T")

_MOST_SQUARES: Final = 6 * 6 * 6
"""Six of the largest sheets. It stands for no limit on monsters or on a walk."""
_OF_MOVING: Final = ("step_on_even", "move_on_odd", "flying", "slippery")
_OF_ACTING: Final = (
    "atk", "poisoned_atk", "poisons", "knockback", "gang", "second_call", "bounty", "double_on_odd"
)  # fmt: skip


class Loadout(Struct, frozen=True):
    """What a kind of unit has when it wears certain cards."""

    skills: tuple[str, ...]
    traits: Passive
    actives: dict[str, Effect]


class Rulebook:
    def __init__(self, pack: PackTables) -> None:
        self.pack = pack
        self.rules = pack.rules
        self.house = house = pack.rules.house
        self.monster_cap = pack.rules.monster_cap if house.cap_monsters else _MOST_SQUARES
        self.cards = cards = pack.cards
        self.costs = {kind: unit.cost for kind, unit in pack.units.items() if unit.role == "monster"}
        self.jobs = {kind: unit for kind, unit in pack.units.items() if unit.role == "job"}
        self.market = {name: card for name, card in cards.items() if card.type in ("trap", "good")}
        self.full_deck = {name: cards[name].copies for name in sorted(cards) if name not in self.market}
        self.prices = {
            name: card.price for name, card in cards.items() if name in self.full_deck and not card.star
        }
        self.treasures = tuple(name for name in self.prices if not _opens_chest(cards[name]))
        """What a chest can hold. An item that opens another chest would be a free roll."""
        self.skill_cards = tuple(name for name in self.prices if cards[name].type == "skill")
        self.shop = tuple(name for name in self.prices if cards[name].type != "skill")
        self.instants = {name: UnitId(card.users[0]) for name, card in cards.items() if card.instant}
        """The items that are used at once, each with its user."""
        self.products = tuple((name, recipe.makes) for name, recipe in pack.recipes.items())
        self.moving_aids = {name for name, card in cards.items() if _has_any(card, _OF_MOVING)}
        self.acting_aids = {
            name for name, card in cards.items() if card.active or card.grants or _has_any(card, _OF_ACTING)
        }
        self.loadout = lru_cache(maxsize=4096)(self._loadout)

    def size(self, state: State) -> Size:
        return self.pack.sizes[str(state.sheet_count)]

    def chip_distance(self, state: State) -> int:
        return self.size(state).chip_distance if self.house.limit_chips else _MOST_SQUARES

    def traits(self, unit: Unit) -> Passive:
        return self.loadout(unit.kind, unit.cards).traits

    def effect_of(self, card: str) -> Effect:
        """Of an item, trap or good."""
        effect = self.cards[card].active
        assert effect is not None
        return effect

    def new_unit(self, kind: str, side: Side, at: Square) -> Unit:
        unit = self.refitted(Unit(kind, side, at, hp=0, max_hp=0, atk=0, armour=0, moves="all", skills=()))
        return replace(unit, hp=unit.max_hp)

    def refitted(self, unit: Unit) -> Unit:
        """The unit with the numbers that its kind, cards and statuses give. HP only ever falls to fit."""
        card, loadout = self.pack.units[unit.kind], self.loadout(unit.kind, unit.cards)
        traits = loadout.traits
        max_hp = card.hp + traits.hp
        atk = card.atk + traits.atk
        atk += traits.poisoned_atk if "poisoned" in unit.statuses else 0
        atk += self.rules.rage_atk if "enraged" in unit.statuses else 0
        return replace(
            unit,
            hp=min(unit.hp, max_hp),
            max_hp=max_hp,
            atk=atk,
            armour=traits.armour,
            moves=card.moves,
            skills=loadout.skills,
        )

    def _loadout(self, kind: str, cards: tuple[str, ...]) -> Loadout:
        granted = [self.cards[card].grants[kind] for card in cards if kind in self.cards[card].grants]
        own = {name: self.pack.skills[name] for name in (*self.pack.units[kind].skills, *granted)}
        sources = {**own, **{name: self.cards[name] for name in cards}}
        actives = {name: source.active for name, source in sources.items() if source.active}
        traits = _summed([source.passive for source in sources.values() if source.passive])
        return Loadout(tuple({**own, **actives}), traits, actives)


def keep_latest(work: Callable[[Rulebook, State], _T]) -> Callable[[Rulebook, State], _T]:
    """Remembers one answer, since a state's prompts, forecasts and views are made one after the other."""
    latest: tuple[Rulebook, State, _T] | None = None

    @wraps(work)
    def kept(book: Rulebook, state: State) -> _T:
        nonlocal latest
        known = latest
        if known is None or known[1] is not state or known[0] is not book:
            known = latest = book, state, work(book, state)
        return known[2]

    return kept


def _has_any(card: Card, traits: tuple[str, ...]) -> bool:
    return card.passive is not None and any(getattr(card.passive, trait) for trait in traits)


def _opens_chest(card: Card) -> bool:
    return card.type == "item" and card.active is not None and card.active.effect == "chest"


def _summed(passives: list[Passive]) -> Passive:
    total: dict[str, Any] = asdict(Passive())
    for passive in passives:
        for name, value in asdict(passive).items():
            total[name] = total[name] or value if isinstance(value, bool) else total[name] + value
    return Passive(**total)
