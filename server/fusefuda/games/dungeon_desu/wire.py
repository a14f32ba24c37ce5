"""All that Dungeon Desu! sends and takes: the view, actions, events, prompts' facts and resolved cards.

The rules, the bots and the terminal use these types. The web client's types and the tables in
docs/games/dungeon-desu-view.md are generated from them.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, NewType, NotRequired, TypedDict, get_args

import msgspec
from msgspec import UNSET, Struct, UnsetType, field

from fusefuda.engine import Seat, Tagged, Wire, WirePart

Square = NewType("Square", str)
UnitId = NewType("UnitId", str)
Side = Literal["master", "heroes"]
Chip = Literal["trap", "chest", "core"]
ChipFace = Literal[Chip, "hidden"]
Status = Literal["poisoned", "held", "paralysed", "drunk", "guarded", "enraged"]
Moves = Literal["orthogonal", "diagonal", "all"]
Phase = Literal["throw", "side", "build", "deploy", "master", "heroes", "over"]
Altar = Literal["open", "summoning", "closed"]
Parity = Literal["odd", "even"]
Barred = Literal["no_copy", "no_user"]
CardType = Literal["equipment", "skill", "item", "trap", "good"]
Role = Literal["hero", "job", "master", "monster"]
Counts = dict[str, int]

# Parts of the state that views hold as they are. They are stored too, so no default is left out.


class Dungeon(Struct, frozen=True, cache_hash=True):
    """The floor is the union of the sheets."""

    sheet_size: int
    sheets: tuple[Square, ...]
    """The north-west corner of each."""
    blocks: tuple[Square, ...]
    portals: tuple[Square, ...]
    entrance: Square


class Unit(Struct, frozen=True):
    """Wholly public. `max_hp`, `atk`, `armour`, `moves` and `skills` count every card and status."""

    kind: str
    """Its card among the pack's units. A new job changes it."""
    side: Side
    at: Square
    """Empty for a dead hero or master. A dead monster leaves `units`."""
    hp: int
    max_hp: int
    atk: int
    armour: int
    moves: Moves
    skills: tuple[str, ...]
    """Its own skills, and the active ones that its cards give."""
    cards: tuple[str, ...] = ()
    """The equipment and skill cards that it wears."""
    roll: int = 0
    """This turn's move die; 0 outside its side's turn."""
    steps: int = 0
    """The steps that it has left."""
    moved: bool = False
    acted: bool = False
    """A unit that has acted is done for this turn."""
    endured: bool = False
    """It has used up its one return from a killing blow."""
    statuses: dict[Status, int] = {}
    """The last turn that each lasts; 0 has no set end."""
    resting: Counts = {}
    """The first turn in which each skill works again."""


class Party(Struct, frozen=True):
    """What the heroes share. Wholly public."""

    gold: int = 0
    cards: Counts = {}
    """The bag: the cards that nobody wears."""
    materials: Counts = {}
    purchases: int = 0
    """Made in this turn."""
    legend_found: bool = False


class Secrets(Struct, frozen=True):
    """What the master alone knows, besides the chips."""

    mana: int = 0
    hand: Counts = {}
    bought: Counts = {}
    """Only cards of limited stock are counted."""
    swapped: bool = False
    """Whether the master has swapped two chips in this turn."""
    orders: dict[UnitId, tuple[str, ...]] | UnsetType = UNSET
    """Only with standing orders: the trap cards to try on each hero, in order. A hero who is left out gets
    the default.
    """


class Supply(Struct, frozen=True):
    """The master's things that everyone can count."""

    hand_count: int = 0
    """The size of the hand after the master's last turn or played card, so that purchases stay secret."""
    blocks: int = 0
    trap_chips: int = 0
    returned_chips: int = 0
    """The trap chips that heroes have turned up. A reshuffle brings them back."""
    reshuffle_turn: int = 0
    """The first turn that allows a reshuffle."""
    laid: tuple[Square, ...] = ()
    """The chips laid in this turn."""


class Pending(Struct, frozen=True, tag_field="kind"):
    """An effect that waits for an answer, or for its turn to be resolved."""

    unit: UnitId


class Trap(Pending, frozen=True, tag="trap"):
    at: Square


class Kill(Pending, frozen=True, tag="kill"):
    monster: str


class Call(Pending, frozen=True, tag="call"):
    monster: str


class Chest(Pending, frozen=True, tag="chest"):
    dice: tuple[int, ...]
    monster: str = ""
    """Empty for a chest that no kill gave."""


Question = Trap | Kill | Call | Chest

# The view


class Cores(WirePart, frozen=True):
    destroyed: int
    total: int


class RecipeStatus(WirePart, frozen=True):
    lacks: Counts
    """The materials that the party still needs."""
    barred: Barred | None = None
    """The deck has no copy left, or the one hero who would use it is dead or would gain nothing."""


class DraftStatus(WirePart, frozen=True):
    problems: dict[str, tuple[Square, ...]]
    """Why the dungeon is illegal, with the squares at fault, which may be none."""
    stock: Counts
    """How many of `block`, `trap`, `chest` and `core` are left to place."""
    start_area: tuple[Square, ...]
    chip_area: tuple[Square, ...]
    """Where a chip is legal."""


class TrapPlan(WirePart, frozen=True):
    """What standing orders have in store for one hero, if no other unit is near her."""

    variant: Literal["default", "listed", "none"]
    cards: tuple[str, ...]
    """The cards that are tried, in order. A listed one need not be in the hand."""
    futile: tuple[str, ...]
    """The held cards that would do nothing to her, or give her a new job."""
    card: str | None = None
    """The one that her next trap chip would spring."""


class View(TypedDict):
    """`view.game`. The fields from `commanders` to `pending` are there from the phase `deploy` on."""

    phase: Phase
    """`master` and `heroes` say whose turn it is."""
    turn: int
    """0 during set-up. The master goes first in each turn."""
    turn_limit: int
    friendly_fire: bool
    """Whether a unit may attack its own side."""
    sides: dict[Seat, Side]
    """By seat, as far as decided."""
    waiting: Sequence[Seat]
    """The seats that are being asked something."""
    throws: dict[Seat, str]
    """This round's sealed throws, by seat: `rock`, `paper`, `scissors` or `hidden`."""
    chips: Mapping[Square, ChipFace]
    """By square. Empty until the viewer may see the dungeon."""
    units: dict[UnitId, Unit]
    """Empty until the viewer may see the dungeon."""
    dungeon: NotRequired[Dungeon]
    """From `deploy` on, and for the master from `build` on."""
    commanders: NotRequired[dict[UnitId, Seat]]
    """The seat that leads each hero."""
    cores: NotRequired[Cores]
    party: NotRequired[Party]
    deck: NotRequired[Counts]
    """The copies of each card that are left in the event deck. It has no order until a card is drawn."""
    recipes: NotRequired[dict[str, RecipeStatus]]
    supply: NotRequired[Supply]
    altar: NotRequired[Altar]
    """In the master's turn: must pray or summon, may summon more, or neither."""
    pending: NotRequired[tuple[Question, ...]]
    """The open questions, oldest first."""
    start_area: NotRequired[tuple[Square, ...]]
    """In `deploy` only: where heroes may start."""
    paid_from: NotRequired[dict[UnitId, Square]]
    """Where each hero whose move has earned gold set out. Walking back there gives the gold back."""
    secrets: NotRequired[Secrets]
    """From `deploy` on, for the master and in a revealed replay."""
    standing_orders: NotRequired[bool]
    """True if the option is on, and otherwise left out."""
    trap_plans: NotRequired[dict[UnitId, TrapPlan]]
    """With standing orders, for those who see `secrets`: by living hero."""
    draft: NotRequired[DraftStatus]
    """In `build`, for the master and in a revealed replay."""


class Shown(TypedDict, total=False):
    """The present job of each hero that the facts of the same name speak of. Texts use these instead."""

    unit: str
    target: str
    units: Sequence[str]


class Result(TypedDict, total=False):
    """What an action will do, up to the next question. A pair is the least and the most of a change."""

    hp: dict[UnitId, tuple[int, int]]
    gold: tuple[int, int]
    mana: tuple[int, int]
    falls: Sequence[UnitId]
    may_fall: Sequence[UnitId]
    statuses: dict[UnitId, Sequence[Status]]
    """Those that are sure to be gained."""
    breaks: Sequence[str]
    """The worn cards that are sure to break."""
    futile: bool
    """A trap card would change nothing."""
    chip: bool
    """The move turns up a chip, so more may follow."""
    ends: Literal["win", "loss"]
    may_win: bool
    may_lose: bool


class About(TypedDict, total=False):
    """The facts that prompts and choices carry for display. Bots of the server get none from `results` on."""

    turn: int
    unit: UnitId
    at: Square
    monster: str
    dice: tuple[int, ...]
    total: int
    draft: bool
    """The set-up can be saved and loaded now."""
    problems: tuple[str, ...]
    variant: Literal["illegal", "ally", "market", "line"]
    """Chooses the text: of an illegal `build`, an `attack` on an ally, the master's `buy`, or a `spring`
    that runs in a line.
    """
    mana: int
    """What `pray` gives."""
    gold: int
    """What `take_gold` gives."""
    price: int
    """Of `draw_skill`."""
    steps: int
    """Of a `move`."""
    damage: dict[UnitId, int]
    """What an `attack` would deal to each target."""
    hits: Sequence[UnitId]
    """Whom a `skill`, `use` or `spring` would hit, when there is nothing to pick."""
    results: dict[str, Result]
    """By the value of the choice's first `pick` field. The key `*` stands for every value that has none."""
    paths: str
    """Of a `move`: the way to each square of `to`, in that order, with spaces between. A step is a digit,
    as on a keypad: 8 is north, 6 east, 3 south-east.
    """
    threats: dict[UnitId, str]
    """Of a prompt with a `move`: the squares that each foe could hit in its next turn, with its best roll
    and nobody in its way. It is a hexadecimal number, whose bit `n` is square `n` of the floor in reading
    order. Secret cards are not counted.
    """
    off: dict[str, str]
    """Of a prompt: why a usual choice is missing, by the name that it would have. The text is
    `off.<reason>`. `unit:<unit>` stands for all orders to a unit, and `buy:<card>` for a card whose price is
    not the reason.
    """
    swap: bool
    """Of `lay_chip`: the chip can then be swapped, unless it is laid on a square of `no_swap`."""
    no_swap: Sequence[Square]
    warning: Literal["edited", "unmoved", "steps_left", "exposed", "idle_traps"]
    """The choice throws something away, or leaves the master in a hero's reach, so clients ask first."""
    units: Sequence[UnitId]
    """Those whose move a `warning` is about."""
    steps_left: int
    cards: Sequence[str]
    """Of the warning `idle_traps`: the held trap cards that no standing order names."""
    shown: Shown


# The resolved cards


class UnitFace(Struct, frozen=True):
    role: Role
    side: Side
    hp: int
    atk: int
    moves: Moves
    skills: tuple[str, ...]
    cost: int
    """A monster's price in mana; otherwise 0."""
    materials: tuple[str, ...]
    """What it leaves when a hero kills it."""
    dragon: bool
    promotes: str
    """The kind that can take this job; otherwise empty."""
    needs: str
    """The card that it must wear to do so; otherwise empty."""


class CardFace(Struct, frozen=True):
    type: CardType
    coin: Literal["gold", "mana"]
    price: int
    star: bool
    usable: bool
    """Whether it is played with `use`."""
    wearable: bool


class RecipeFace(Struct, frozen=True):
    makes: str
    needs: Counts


class Cards(Struct, frozen=True):
    """The pack as a board needs it. Lists are in the pack's order."""

    units: dict[str, UnitFace]
    cards: dict[str, CardFace]
    recipes: dict[str, RecipeFace]
    effects: dict[str, str]
    """The kind of effect of each active skill and card, such as `harm` or `heal`."""
    dropped_by: dict[str, list[str]]
    """The monsters that leave each material."""
    shop: Sequence[str]
    """The cards that the party can buy by name."""
    black_market: Sequence[str]
    monsters: Sequence[str]
    """The kinds that the master can summon."""
    monster_cap: int
    """More than any dungeon has room for, if the pack has no cap."""
    purchases_per_turn: int
    skill_draw_price: int
    material_prices: Counts = {}
    """The materials that the shop sells."""


# Actions


class Aimed(Tagged, frozen=True, kw_only=True):
    """What a skill or a card is aimed at: at most one of these fields."""

    target: UnitId | None = None
    at: Square | None = None
    sheet: int | None = None


class Throw(Tagged, frozen=True, tag="throw"):
    """A sealed `rock`, `paper` or `scissors`."""

    shape: str


class PickSide(Tagged, frozen=True, tag="side"):
    """The winner of the throws takes a side."""

    side: Side


class Ready(Tagged, frozen=True, tag="ready"):
    """The master opens the dungeon, or a hero player has finished deploying."""


class Place(Tagged, frozen=True, tag="place"):
    """Editor: a `block`, `trap`, `chest` or `core` from the stock. The `master`, the `entrance` and the
    sheet's `portal` move there.
    """

    piece: str
    at: Square


class Remove(Tagged, frozen=True, tag="remove"):
    """Editor: a block or a chip goes back to the stock."""

    at: Square


class MovePiece(Tagged, frozen=True, tag="move_piece"):
    """Editor: the two squares exchange what they hold."""

    origin: Square = field(name="from")
    to: Square


class SwapChips(Tagged, frozen=True, tag="swap_chips"):
    """In the editor, any two chips. In play it is secret, and `first` was laid this turn."""

    first: Square
    second: Square


class MoveSheet(Tagged, frozen=True, tag="move_sheet"):
    """Editor: the sheet and its pieces go to a new north-west corner."""

    sheet: int
    corner: Square


class Clear(Tagged, frozen=True, tag="clear"):
    """Editor: takes off all blocks and chips."""


class NewDungeon(Tagged, frozen=True, tag="new_dungeon"):
    """Editor: deals another legal dungeon."""


class Deploy(Tagged, frozen=True, tag="deploy"):
    """Places a hero. If the player's own unit stands there, the two change places."""

    unit: UnitId
    to: Square


class Claim(Tagged, frozen=True, tag="claim"):
    """Takes over a teammate's unit. A teammate who is left with none gets one of yours."""

    unit: UnitId


class SpareAllies(Tagged, frozen=True, tag="spare_allies"):
    """Turns friendly fire off for the match. It is offered to each of several hero players."""


class Move(Tagged, frozen=True, tag="move"):
    """By a shortest way that crosses no chip. A hero may go on with the steps left, until its player uses
    another unit.
    """

    unit: UnitId
    to: Square


class Attack(Tagged, frozen=True, tag="attack"):
    """Allies are offered apart, in the choice `attack_ally:<unit>`."""

    unit: UnitId
    target: UnitId


class UseSkill(Aimed, frozen=True, tag="skill"):
    unit: UnitId
    skill: str


class UseCard(Aimed, frozen=True, tag="use"):
    """An item from the party's bag, or a good from the master's hand."""

    card: str


class EndTurn(Tagged, frozen=True, tag="end_turn"):
    """The player has finished this turn."""


class Pray(Tagged, frozen=True, tag="pray"):
    """The master takes mana instead of summoning."""


class Summon(Tagged, frozen=True, tag="summon"):
    """Brings one monster."""

    monster: str
    at: Square


class Buy(Tagged, frozen=True, tag="buy"):
    """The party buys from the shop. The master buys from the black market, in secret."""

    card: str


class PlaceBlock(Tagged, frozen=True, tag="place_block"):
    """The master places a spare block."""

    at: Square


class LayChip(Tagged, frozen=True, tag="lay_chip"):
    """The master lays a spare trap chip."""

    at: Square


class Reshuffle(Tagged, frozen=True, tag="reshuffle"):
    """The master deals all chips anew, with the trap chips that have come back."""


class Spring(Tagged, frozen=True, tag="spring"):
    """The master answers a trap chip. Only a trap that runs in a line, such as the Boulder, has
    `direction` and `from`.
    """

    card: str
    direction: str | None = None
    origin: Square | None = field(name="from", default=None)


class Decline(Tagged, frozen=True, tag="decline"):
    """The master springs no trap."""


class ListTrap(Tagged, frozen=True, tag="list_trap"):
    """Standing orders, in secret: the card goes to the top of a hero's list. `party` is every living hero."""

    hero: str
    card: str


class UnlistTrap(Tagged, frozen=True, tag="unlist_trap"):
    """Standing orders, in secret: the card leaves a hero's list."""

    hero: str
    card: str


class ResetOrders(Tagged, frozen=True, tag="reset_orders"):
    """Standing orders, in secret: a hero gets the default again, or no card at all."""

    hero: str
    orders: Literal["default", "none"]


class DrawSkill(Tagged, frozen=True, tag="draw_skill"):
    """The party pays for a random skill card."""


class BuyMaterial(Tagged, frozen=True, tag="buy_material"):
    """The party buys one material. It counts as a purchase."""

    material: str


class Craft(Tagged, frozen=True, tag="craft"):
    recipe: str


class Equip(Tagged, frozen=True, tag="equip"):
    """If no slot is free, the oldest card of that type goes to the bag."""

    unit: UnitId
    card: str


class Unequip(Tagged, frozen=True, tag="unequip"):
    unit: UnitId
    card: str


class ChangeJob(Tagged, frozen=True, tag="change_job"):
    unit: UnitId
    job: str


class CallParity(Tagged, frozen=True, tag="call"):
    """The killer guesses a die. A right call opens a chest."""

    parity: Parity


class TakeCard(Tagged, frozen=True, tag="take_card"):
    """From a chest."""

    card: str


class TakeGold(Tagged, frozen=True, tag="take_gold"):
    """From a chest."""


Action = (
    Throw | PickSide | Ready | Place | Remove | MovePiece | SwapChips | MoveSheet | Clear | NewDungeon
    | Deploy | Claim | SpareAllies | Move | Attack | UseSkill | UseCard | EndTurn | Pray | Summon | Buy
    | PlaceBlock | LayChip | Reshuffle | Spring | Decline | DrawSkill | Craft | Equip | Unequip | ChangeJob
    | CallParity | TakeCard | TakeGold | ListTrap | UnlistTrap | ResetOrders | BuyMaterial
)  # fmt: skip

# Events


class OfUnits(Tagged, frozen=True, kw_only=True):
    """An event that may name a hero."""

    shown: Shown | None = None


class Secret(Tagged, frozen=True, kw_only=True):
    """An event that only the master hears."""

    secret: bool = False


class AimedEvent(Aimed, frozen=True, kw_only=True):
    shown: Shown | None = None
    variant: Literal["target", "at", "sheet"] | None = None


class ThrowShown(Tagged, frozen=True, tag="throw_shown"):
    """One for each thrower, once all have thrown."""

    seat: Seat
    shape: str


class ThrowTied(Tagged, frozen=True, tag="throw_tied"):
    """Nobody won this round of throws."""


class LotsDrawn(Tagged, frozen=True, tag="lots_drawn"):
    """The winner after a fifth tie in a row."""

    seat: Seat


class SideTaken(Tagged, frozen=True, tag="side_taken"):
    seat: Seat
    side: Side


class DungeonOpened(Tagged, frozen=True, tag="dungeon_opened"):
    """The heroes see the dungeon from now on."""


class PursesFilled(Tagged, frozen=True, tag="purses_filled"):
    """What the two sides start with."""

    gold: int
    mana: int


class AlliesSpared(Tagged, frozen=True, tag="allies_spared"):
    seat: Seat


class UnitClaimed(OfUnits, frozen=True, tag="unit_claimed"):
    seat: Seat
    unit: UnitId


class TurnBegan(Tagged, frozen=True, tag="turn_began"):
    turn: int
    side: Side


class Rolled(OfUnits, frozen=True, tag="rolled"):
    """The move dice of a whole side, in the order of `units`."""

    units: tuple[UnitId, ...]
    dice: tuple[int, ...]


class Moved(OfUnits, frozen=True, tag="moved"):
    """`path` includes the first and the last square. `earned` is gold or mana."""

    unit: UnitId
    path: tuple[Square, ...]
    to: Square
    earned: int
    variant: Literal["gold", "mana", "back"] | None = None


class LeapPaid(Tagged, frozen=True, tag="leap_paid"):
    """A leap earns what a move does."""

    earned: int
    variant: Literal["gold", "mana"]


class GearRolled(OfUnits, frozen=True, tag="gear_rolled"):
    """A card rolled for extra `steps`."""

    unit: UnitId
    card: str
    dice: tuple[int, ...]
    steps: int


class Displaced(OfUnits, frozen=True, tag="displaced"):
    """A leap, push, warp or rescue."""

    unit: UnitId
    origin: Square = field(name="from")
    to: Square


class Attacked(OfUnits, frozen=True, tag="attacked"):
    unit: UnitId
    target: UnitId
    variant: Literal["drunk"] | None = None


class PowerRolled(OfUnits, frozen=True, tag="power_rolled"):
    """A roll that multiplies a blow, such as the Demon Sword's."""

    unit: UnitId
    dice: tuple[int, ...]
    times: int


class SkillUsed(AimedEvent, frozen=True, tag="skill_used"):
    unit: UnitId
    skill: str


class CardUsed(AimedEvent, frozen=True, tag="card_used"):
    card: str
    side: Side


class Damaged(OfUnits, frozen=True, tag="damaged"):
    """`hp` is what is left."""

    unit: UnitId
    at: Square
    amount: int
    hp: int
    variant: Literal["poison"] | None = None


class Healed(OfUnits, frozen=True, tag="healed"):
    unit: UnitId
    at: Square
    amount: int
    hp: int
    variant: Literal["breather"] | None = None


class Died(OfUnits, frozen=True, tag="died"):
    unit: UnitId
    at: Square


class HpCapped(OfUnits, frozen=True, tag="hp_capped"):
    """A lost card or job lowered `max_hp`, which cost `amount`."""

    unit: UnitId
    amount: int
    hp: int


class Revived(OfUnits, frozen=True, tag="revived"):
    unit: UnitId
    at: Square
    hp: int | None = None
    variant: Literal["hp"] | None = None


class Endured(OfUnits, frozen=True, tag="endured"):
    """It got up from a killing blow."""

    unit: UnitId


class StatusGained(OfUnits, frozen=True, tag="status_gained"):
    unit: UnitId
    status: Status


class StatusResisted(OfUnits, frozen=True, tag="status_resisted"):
    unit: UnitId
    status: Status


class StatusEnded(OfUnits, frozen=True, tag="status_ended"):
    unit: UnitId
    status: Status


class SoberRolled(OfUnits, frozen=True, tag="sober_rolled"):
    unit: UnitId
    dice: tuple[int, ...]


class Hastened(OfUnits, frozen=True, tag="hastened"):
    """`steps` were gained."""

    unit: UnitId
    steps: int


class Prayed(Tagged, frozen=True, tag="prayed"):
    """`mana` was gained."""

    mana: int


class ManaGained(Tagged, frozen=True, tag="mana_gained"):
    mana: int


class ManaPaid(Tagged, frozen=True, tag="mana_paid"):
    """For a monster."""

    mana: int


class Summoned(OfUnits, frozen=True, tag="summoned"):
    unit: UnitId
    monster: str
    at: Square


class MarketBought(Secret, frozen=True, tag="market_bought"):
    """Secret: only the master hears it."""

    card: str
    price: int


class BlockPlaced(Tagged, frozen=True, tag="block_placed"):
    at: Square


class BlockBroken(Tagged, frozen=True, tag="block_broken"):
    at: Square


class ChipLaid(Tagged, frozen=True, tag="chip_laid"):
    at: Square


class ChipsSwapped(Secret, frozen=True, tag="chips_swapped"):
    """Secret: only the master hears it."""

    first: Square
    second: Square


class Reshuffled(Tagged, frozen=True, tag="reshuffled"):
    count: int


class ChipTurned(OfUnits, frozen=True, tag="chip_turned"):
    unit: UnitId
    at: Square
    chip: Chip


class TrapSprung(OfUnits, frozen=True, tag="trap_sprung"):
    """`squares` are all that it covers, in order if it runs in a line."""

    card: str
    unit: UnitId
    at: Square
    squares: tuple[Square, ...]


class TrapDeclined(OfUnits, frozen=True, tag="trap_declined"):
    unit: UnitId
    at: Square


class OrdersInUse(Tagged, frozen=True, tag="orders_in_use"):
    """The dungeon has opened, and standing orders will answer its traps."""


class OrdersGiven(Secret, frozen=True, tag="orders_given"):
    """Secret: a hero's standing orders, after a change."""

    unit: UnitId
    cards: tuple[str, ...]
    variant: Literal["default", "listed", "none"]
    shown: Shown | None = None


class OrdersFollowed(Secret, frozen=True, tag="orders_followed"):
    """Secret: why a trap chip springs `card`, or nothing. With `no_card` the hand has none that the orders
    name, and with `kept` none of those suits the moment.
    """

    unit: UnitId
    variant: Literal["default", "listed", "none", "no_card", "kept"]
    card: str | None = None
    shown: Shown | None = None


class CoreDestroyed(Tagged, frozen=True, tag="core_destroyed"):
    destroyed: int
    total: int


class CoreEvent(Tagged, frozen=True, tag="core_event"):
    """Its texts are `core_event.<id>` and `core_event_text.<id>`."""

    event: str


class GoldGained(Tagged, frozen=True, tag="gold_gained"):
    gold: int


class GoldPaid(Tagged, frozen=True, tag="gold_paid"):
    gold: int


class GoldLost(Tagged, frozen=True, tag="gold_lost"):
    gold: int


class Called(OfUnits, frozen=True, tag="called"):
    """There are two `dice` if the Hero rolled again."""

    unit: UnitId
    parity: Parity
    dice: tuple[int, ...]
    right: bool
    variant: Literal["right", "wrong"]


class ChestOpened(OfUnits, frozen=True, tag="chest_opened"):
    unit: UnitId
    dice: tuple[int, ...]
    total: int


class CardGained(Tagged, frozen=True, tag="card_gained"):
    card: str
    variant: Literal["bought", "drawn", "crafted", "found"]
    recipe: str | None = None


class MaterialGained(Tagged, frozen=True, tag="material_gained"):
    material: str
    variant: Literal["bought"] | None = None


class Equipped(OfUnits, frozen=True, tag="equipped"):
    unit: UnitId
    card: str


class Unequipped(OfUnits, frozen=True, tag="unequipped"):
    unit: UnitId
    card: str


class CardBroken(OfUnits, frozen=True, tag="card_broken"):
    unit: UnitId
    card: str


class JobChanged(OfUnits, frozen=True, tag="job_changed"):
    unit: UnitId
    job: str


class LegendAppeared(OfUnits, frozen=True, tag="legend_appeared"):
    unit: UnitId
    card: str


Event = (
    ThrowShown | ThrowTied | LotsDrawn | SideTaken | DungeonOpened | AlliesSpared | UnitClaimed | TurnBegan
    | Rolled | Moved | GearRolled | Displaced | Attacked | PowerRolled | SkillUsed | CardUsed | Damaged
    | Healed | Died | Revived | Endured | StatusGained | StatusResisted | StatusEnded | SoberRolled
    | Hastened | Prayed | ManaGained | Summoned | MarketBought | BlockPlaced | BlockBroken | ChipLaid
    | ChipsSwapped | Reshuffled | ChipTurned | TrapSprung | TrapDeclined | CoreDestroyed | CoreEvent
    | GoldGained | GoldLost | Called | ChestOpened | CardGained | MaterialGained | Equipped | Unequipped
    | CardBroken | JobChanged | LegendAppeared | LeapPaid | HpCapped | ManaPaid | GoldPaid | PursesFilled
    | OrdersInUse | OrdersGiven | OrdersFollowed
)  # fmt: skip

WIRE: Final = Wire(view=View, action=Action, event=Event, about=About, cards=Cards)
ACTIONS: Final[dict[str, type[Action]]] = {each.__struct_config__.tag: each for each in get_args(Action)}
EVENTS: Final[dict[str, type[Event]]] = {each.__struct_config__.tag: each for each in get_args(Event)}
ADDITIONS: Final = {
    2: (
        *(f"event.{kind}" for kind in ("leap_paid", "hp_capped", "mana_paid", "gold_paid", "purses_filled")),
        *(f"event.{kind}.shown" for kind, each in EVENTS.items() if issubclass(each, OfUnits | AimedEvent)),
        *(f"event.{kind}.secret" for kind, each in EVENTS.items() if issubclass(each, Secret)),
        "event.damaged.variant",
        "event.moved.variant",
        "event.revived.hp",
        "event.revived.variant",
    )
}


def read_event(data: Mapping[str, Any]) -> Event | None:
    """None for an event that is not the game's own, such as a chat line."""
    kind = EVENTS.get(data["kind"])
    return msgspec.convert(data, kind) if kind else None
