"""The tables of a pack: a small vocabulary of effects, and the cards that are written in it."""

from typing import Annotated, Literal

from msgspec import Meta, field

from fusefuda.engine import Pack, PackPart, Text
from fusefuda.games.dungeon_desu.wire import CardType, Moves, Role, Status

Amount = Annotated[int, Meta(ge=0, le=9999)]
Positive = Annotated[int, Meta(ge=1, le=9999)]
Few = Annotated[int, Meta(ge=0, le=24)]
Percent = Annotated[int, Meta(ge=0, le=100)]

EffectName = Literal[
    "harm", "heal", "status", "haste", "leap", "recall", "smash", "spawn", "chest", "mana", "steal"
]
Aim = Literal[
    "self", "reach", "foe", "ally", "foes", "allies", "everyone", "sheet", "square", "portal", "block",
    "victim", "line",
]  # fmt: skip


class Effect(PackPart, frozen=True, kw_only=True):
    """What a skill, item, good, trap or core event does. The manual lists which fields each effect reads."""

    effect: EffectName
    aim: Aim = "self"
    range: Few = 0
    """0 is any distance."""
    amount: Amount = 0
    atk_percent: Amount = 0
    dice: Few = 0
    amount_if_hero_dead: Amount = 0
    drain: Percent = 0
    breaks: bool = False
    status: Status | None = None
    turns: Few = 0
    full: bool = False
    cures: tuple[Status, ...] = ()
    revives: bool = False
    monster: str = ""
    rest: Few = 0
    while_drunk: bool = False
    breaks_card: bool = False


class Passive(PackPart, frozen=True, kw_only=True):
    """What is always on. A unit has the sum of those of its skills and cards."""

    hp: Amount = 0
    atk: Amount = 0
    armour: Amount = 0
    steps: Annotated[int, Meta(ge=-5, le=6)] = 0
    regen: Amount = 0
    immune: tuple[Status, ...] = ()
    poisoned_atk: Amount = 0
    trap_guard: Percent = 0
    flying: bool = False
    slippery: bool = False
    poisons: bool = False
    knockback: bool = False
    gang: Amount = 0
    steals: Amount = 0
    thorns: Amount = 0
    burst: Amount = 0
    undying: Amount = 0
    second_call: bool = False
    bounty: Amount = 0
    step_on_even: bool = False
    move_on_odd: bool = False
    double_on_odd: bool = False


class Skill(PackPart, frozen=True, kw_only=True):
    """`text` may name a field of its effects or of the rules in braces, such as `{amount}`."""

    name: Text
    text: Text
    passive: Passive | None = None
    active: Effect | None = None


class Card(Skill, frozen=True, kw_only=True):
    type: CardType
    price: Amount = 0
    """Gold for the party's cards, mana for the master's."""
    star: bool = False
    copies: Few = 0
    """In the event deck; or in the black market, where 0 is no limit."""
    users: tuple[str, ...] = ()
    """The heroes who may have it; none means all."""
    grants: dict[str, str] = field(default_factory=dict)
    """A unit's kind, and the skill that the card gives to that kind."""
    instant: bool = False
    """An item that its one user takes the moment the party gets it."""


class UnitCard(PackPart, frozen=True, kw_only=True):
    name: Text
    role: Role
    hp: Positive
    atk: Amount
    moves: Moves
    skills: tuple[str, ...] = ()
    cost: Amount = 0
    materials: tuple[str, ...] = ()
    dragon: bool = False
    promotes: str = ""
    """The kind that takes this job."""
    needs: str = ""
    """The card that it must wear to do so."""
    berserk: bool = False
    """The job is forced by drink, and lasts until the unit is sober."""
    advanced: bool = False


class Recipe(PackPart, frozen=True, kw_only=True):
    makes: str
    needs: dict[str, Positive]


class Legend(PackPart, frozen=True, kw_only=True):
    card: str
    material: str
    cores: Annotated[int, Meta(ge=0, le=3)]
    job: str


class Size(PackPart, frozen=True, kw_only=True):
    chests: Few
    trap_chips: Few
    chip_distance: Annotated[int, Meta(ge=3, le=99)]
    """No chip is ever more walking steps than this from the entrance."""
    turn_limit: Annotated[int, Meta(ge=1, le=99)]


class HouseRules(PackPart, frozen=True, kw_only=True):
    """The rules of ours that override the tabletop game's. Each holds unless a pack turns it off."""

    cap_monsters: bool = True
    close_portals: bool = True
    cap_income: bool = True
    protect_legend: bool = True
    return_broken_cards: bool = True
    delay_reshuffle: bool = True
    limit_spark: bool = True
    tie_boulder_to_trap: bool = True
    limit_swap: bool = True
    limit_chips: bool = True


class Rules(PackPart, frozen=True, kw_only=True):
    sheet_size: Annotated[int, Meta(ge=3, le=6)]
    blocks: Few
    spare_blocks: Few
    """How many blocks a dealt dungeon keeps for later."""
    spare_trap_chips: Few
    starting_mana: Amount
    starting_hand: dict[str, Positive]
    starting_gold: Amount
    prayer_mana: Amount
    monster_cap: Few
    mana_income_cap: Few
    gold_income_cap: Few
    purchases_per_turn: Few
    skill_draw_price: Positive
    reshuffle_wait: Few
    poison_damage: Amount
    poison_turns: Annotated[int, Meta(ge=1, le=24)]
    rage_atk: Amount
    house: HouseRules = HouseRules()
    material_prices: dict[str, Positive] = field(default_factory=dict)
    """The materials that the shop sells, for gold."""
    breather_hp: Amount = 0
    """What a hero heals as her turn begins, unless she is poisoned or a foe is near."""
    bar_futile_items: bool = False
    """An instant item cannot be had while its user has the status that it gives, or is immune to it."""
    equip_any_time: bool = False
    """A hero may change cards after moving or acting too, but for those that may have helped with it."""
    skills_are_attacks: bool = False
    """A skill that does harm rolls for `double_on_odd`, as an attack does."""
    pay_new_squares_only: bool = False
    """A hero who walks back to where the move began gives its gold back."""


class PackTables(Pack, frozen=True, kw_only=True):
    rules: Rules
    sizes: dict[str, Size]
    """By the number of sheets."""
    legend: Legend
    units: dict[str, UnitCard]
    skills: dict[str, Skill]
    cards: dict[str, Card]
    materials: dict[str, Text]
    recipes: dict[str, Recipe]
    core_events: dict[str, Skill]
    """In the order that they happen."""

    def pictured_ids(self) -> list[str]:
        return [*self.units, *self.cards, *self.skills, *self.materials]
