"""Everything that Maiden's Quest sends and takes: its cards, view, actions and events.

The web client's types and the tables in docs/games/maidens-quest-view.md are made from this file.
The view is made of TypedDicts, so that it is sent and compared as it is built, with no conversion.
"""

from typing import Final, Literal, NotRequired, TypedDict, get_args

import msgspec

from fusefuda import engine
from fusefuda.engine import Seat, Tagged, Wire
from fusefuda.games.maidens_quest.content.icons import Icon
from fusefuda.games.maidens_quest.content.sections import Section
from fusefuda.games.maidens_quest.options import Difficulty, Mode
from fusefuda.games.maidens_quest.state import Ending, Result, Stance

HIDDEN: Final = "hidden"
"""Stands for a card whose id the viewer may not know."""

Cause = Literal["upgrade", "downgrade", "damage", "treasure", "polish"]


# Cards


class PrintedFace(TypedDict):
    """One face of a card."""

    card: str
    face: str
    icons: list[Icon]
    ability: NotRequired[list[Icon]]
    """What its `special` icon stands for."""
    level: NotRequired[int]
    """Only an unresolved obstacle, a captor and an EXIT have one."""
    grey: bool
    """In a fan it may be replaced."""


class Need(TypedDict):
    """One term of a requirement."""

    icons: list[Icon]
    """Any mix of these basic icons counts."""
    need: int


class PrintedChallenge(TypedDict):
    """What an obstacle, a captor or an EXIT asks and gives."""

    ways: list[list[Need]]
    """Meeting every term of any one way wins the fight. An EXIT has two ways."""
    fail: list[Icon]
    reward: list[Icon]


class PrintedCard(TypedDict):
    section: Section
    faces: list[PrintedFace]
    """From best to worst."""
    challenge: NotRequired[PrintedChallenge]


class ResolvedCards(TypedDict):
    """The `cards` that come with a pack."""

    by_id: dict[str, PrintedCard]
    """In the pack's order."""
    strict_difficulties: list[Difficulty]
    """Those on which an EXIT needs both of its sets."""


# The view


class FanCard(PrintedFace):
    """A card in a fan: the PrintedFace that it counts as in that encounter, and how it has been used."""

    spent: list[int]
    """Its used icons, as places in `icons` followed by `ability`."""
    kept: bool
    """It is grey, but it is too late to replace it."""
    was: NotRequired[str]
    """It has been turned from this face, and already counts as the new one."""
    becomes: NotRequired[str]
    """It has been turned, and shows this face from the next encounter on."""


class TermView(Need):
    """One term of a requirement, and how much of it the fan has."""

    have: int
    """Wilds are not counted here."""
    wild: NotRequired[int]
    """The wilds that stand in for this term's missing icons."""


class Tally(TypedDict):
    """What the fan has, against what the encounter needs. It has nothing until a fight begins."""

    have: dict[Icon, int]
    """The count of each basic icon."""
    wild: int
    ways: list[list[TermView]]
    """Any one way will do."""
    short: int
    """The icons still missing on the best way, after wilds."""
    met: bool


class Span(TypedDict):
    """The two are equal when the number is sure."""

    least: int
    most: int


class Price(TypedDict):
    """What is still to be paid in an encounter, found by running the rules. Her own choices widen a span."""

    downgrades: Span
    """Cards that downgrades will lower."""
    damage: Span
    """After shields, and with the downgrades that find nothing to lower."""
    hearts: NotRequired[Span]
    """Hearts lost to both. It is left out if it hangs on a fan that is still hidden."""
    fatal: NotRequired[Literal["may", "sure"]]
    """Whether the hearts run out."""


class Risk(TypedDict):
    """Co-op: the fight that a helper has a stake in. She gets a gift if it is won."""

    no_gift: NotRequired[bool]
    """The caller could have won alone, so there will be none."""
    card: str
    short: int
    fail: list[Icon]
    """The FAIL as printed."""
    price: Price
    """What it would cost her with the fan that she has lent."""
    costs: list[str]
    """`price` in words, as in a choice."""


class Threat(TypedDict):
    """The harmful icons and the shields in the fan, as printed. `bite` has what they will do."""

    damage: int
    downgrades: int
    shields: int
    """Those not yet used."""


class ForesightView(TypedDict):
    """Of the quest's `known` cards, the first `placed` are in place and the next `left` are not."""

    placed: int
    left: int


class CallView(TypedDict):
    """Co-op: an open call for help."""

    waiting: bool
    declined: list[Seat]


class EncounterView(TypedDict):
    """The card being met. The maiden has no `level`, `fail`, `reward`, `flee`, `wins_game` or `tally`."""

    card: str
    face: str
    icons: list[Icon]
    ability: NotRequired[list[Icon]]
    level: NotRequired[int]
    stance: Stance
    fan: list[FanCard]
    spent: list[int]
    """The maiden's own used icons, in her encounter."""
    threat: Threat
    bite: NotRequired[Price]
    """What closing the fan will do before any FAIL. It is left out if that is nothing."""
    closed: bool
    """No more icons may be used."""
    due: list[str]
    """What is left to resolve, in order: icons, `polish` and `verdict`."""
    damage: int
    """Still to be paid."""
    paid: list[str]
    """The fan cards that have paid towards it."""
    turned: dict[str, str]
    """The earlier face of each card that has turned in this encounter."""
    changed: list[str]
    """The cards that have used their one change of face."""
    shields_used: int
    sufficed: NotRequired[bool]
    """Co-op: she could have won this fight alone, so help in it earns no gift."""
    at_risk: NotRequired[bool]
    """The need is met, but the fan's bite can be paid in a way that takes a needed icon."""
    rest_aside: bool
    """A search for hearts went past Rest, which is still to be resolved."""
    fail: NotRequired[list[Icon]]
    reward: NotRequired[list[Icon]]
    flee: NotRequired[list[Icon]]
    """The cost of fleeing."""
    wins_game: NotRequired[bool]
    tally: NotRequired[Tally]
    result: NotRequired[Result]
    foresight: NotRequired[ForesightView]
    call: NotRequired[CallView]
    helper: NotRequired[Seat]
    """Co-op: who answered the call."""
    lent: NotRequired[list[Icon]]
    """Co-op: what the helper brought."""
    helping: NotRequired[Seat]
    """Co-op: whom this fan is lent to."""
    risk: NotRequired[Risk]
    """Co-op: a helper's stakes. The `fail`, `reward` and `tally` of her own card no longer count."""


class LastEncounter(TypedDict):
    """The latest encounter that had a fan, as it ended."""

    card: str
    face: str
    stance: Stance
    fan: list[FanCard]
    result: NotRequired[Result]


class UnseenEncounter(LastEncounter):
    """An encounter that ended in the step that drew its cards, so no view showed its whole fan."""

    number: int
    """Counted as the quest's `encounters` are."""
    downgrades: int
    """The cards that downgrades lowered in it."""
    damage: int
    """The damage taken in it."""


class QuestView(TypedDict):
    """One player's quest."""

    maiden: str
    status: Literal["playing", "won", "lost"]
    level: int
    passes: int
    """The number of the pass under way, from 1."""
    hearts: int
    """On all the deck's cards as they lie."""
    overcome: int
    """Obstacles resolved."""
    encounters: int
    """Encounters met."""
    cards: dict[str, str]
    """The whole deck, sorted by id, and the face that each card lies on."""
    before_rest: int
    """The cards still to come, not counting the encounter and its fan."""
    behind: list[str]
    """Sent to the back since the shuffle, oldest first. One sent by foresight is `hidden` to others."""
    skipped: list[str]
    """The cards that went by on the way to this encounter."""
    known: int
    """How many of the cards to come she has foreseen."""
    called: bool
    """Co-op: she has used this pass's call."""
    helped: list[Seat]
    """Co-op: the partners whom she has helped since she got out."""
    ending: NotRequired[Ending]
    foreseen: NotRequired[list[str]]
    """The `known` cards, next first. She alone gets this."""
    order: NotRequired[list[str]]
    """All the cards to come. Only a replay with secrets shown has this."""
    encounter: NotRequired[EncounterView]
    last: NotRequired[LastEncounter]
    unseen: NotRequired[list[UnseenEncounter]]
    """Those since her latest choice, oldest first. A board shows them before the present encounter."""


class UnlockView(TypedDict):
    """How far the quest has come towards a locked treasure."""

    have: int
    need: int
    owned: bool
    """It was earned in an earlier match."""
    earned: NotRequired[bool]
    """Her quest or the match is over, and has newly unlocked it."""


class GameView(TypedDict):
    """The `game` part of a view."""

    seats: list[Seat]
    mode: Mode
    difficulty: Difficulty
    stages: list[int]
    """The tower's level in each pass. The last one repeats."""
    last_pass: int
    """A quest ends when this pass does."""
    maidens: dict[Seat, str]
    """By seat. It is filled in as set-up goes, as is `captor`."""
    resigned: list[Seat]
    quests: dict[Seat, QuestView]
    """By seat. It is empty during set-up."""
    captor: NotRequired[str]
    unlocks: NotRequired[dict[str, UnlockView]]
    """The viewer's own, by treasure."""
    endless: NotRequired[bool]
    """The pack sets no limit to the passes at level 4, and `last_pass` is out of reach."""
    instant_help: NotRequired[bool]
    """Co-op: calls are answered at once. It is absent if they are not."""


class About(TypedDict, total=False):
    """The facts of a prompt or a choice. Each has only those that concern it."""

    variant: str
    """Picks the wording of the text."""
    shown: dict[str, str]
    """On the `fan` prompt, the `variant` that people read when finishing may lose the quest."""
    card: str
    """The encounter; for `help`, the caller's."""
    helper: Seat
    """Whose deck answers a `call` at once."""
    cards: list[str]
    """The cards to replace, or the foreseen cards still to place."""
    left: int
    """How many foreseen cards are still to place."""
    level: int
    short: int
    """The icons that the fight lacks."""
    fail: list[Icon]
    reward: list[Icon]
    cost: list[Icon]
    """Of fleeing."""
    icon: Icon
    """The upgrade or downgrade that is due."""
    was: str
    """The face that the card lies on."""
    face: str
    """The face that the card would get, or that a foreseen card has."""
    icons: list[Icon]
    """Those on `face`."""
    hearts: int
    """The damage that the card would absorb."""
    bites: list[Icon]
    """The downgrades and the damage that closing the fan brings, after shields."""
    damage: int
    """The damage among `bites`, or the damage to pay."""
    downgrades: int
    """The downgrades among `bites`."""
    price: Price
    """What the rest of the encounter costs, on a choice that closes the fan or flees."""
    encounter: int
    """The number of the encounter that `price` is for."""
    costs: list[str]
    """`price` in words, each a text `note.<id>`. The texts of `finish` and `flee` hold them."""
    notes: list[str]
    """What else to say beside the text, each a text `note.<id>`. `damage#2` gives that text and `2`."""
    warning: Literal["rest_ends_fight", "needed_card", "needed_card_fatal", "harder_fight"]
    """The choice throws a won fight away, or may."""
    harmful: bool
    """It leaves the fight further out of reach, or has a `warning`. It is never the default."""
    keeps: list[str]
    """The grey cards that can no longer be replaced after this choice."""
    ending: Ending
    """How her quest is sure to end after this choice."""


# Actions


class PickMaiden(Tagged, frozen=True, tag="maiden"):
    """Picks the maiden."""

    card: str


class PickCaptor(Tagged, frozen=True, tag="captor"):
    """Picks the captor."""

    card: str


class Fight(Tagged, frozen=True, tag="fight"):
    """Opens the fan."""


class Flee(Tagged, frozen=True, tag="flee"):
    """Pays the cost of fleeing, and moves on."""


class Replace(Tagged, frozen=True, tag="replace"):
    """Sends a grey card to the back, and draws."""

    card: str


class ReplaceAll(Tagged, frozen=True, tag="replace_all"):
    """Replaces every grey card that may still go."""


class Draw(Tagged, frozen=True, tag="draw"):
    """Uses a +1, +2 or +3 on the card `by`."""

    by: str
    count: int


class Evade(Tagged, frozen=True, tag="evade"):
    """Sends `card` to the back, and draws."""

    card: str
    by: str


class Foresee(Tagged, frozen=True, tag="foresee"):
    """Uses a foresight icon."""

    by: str


class OpenTreasure(Tagged, frozen=True, tag="treasure"):
    """Uses a treasure icon."""

    by: str


class Haste(Tagged, frozen=True, tag="haste"):
    """Makes `card` the encounter."""

    card: str
    by: str


class Upgrade(Tagged, frozen=True, tag="upgrade"):
    """Turns `card` up. `by` is absent outside the `fan` prompt."""

    card: str
    by: str | None = None


class Downgrade(Tagged, frozen=True, tag="downgrade"):
    """Turns `card` down. `by` is absent outside the `fan` prompt."""

    card: str
    by: str | None = None


class Polish(Tagged, frozen=True, tag="polish"):
    """Raises any card to its best face."""

    card: str


class Pay(Tagged, frozen=True, tag="pay"):
    """Lowers `card` to absorb damage."""

    card: str


class Keep(Tagged, frozen=True, tag="keep"):
    """Puts a foreseen card next in line."""

    card: str


class Bury(Tagged, frozen=True, tag="bury"):
    """Sends a foreseen card to the back."""

    card: str


class KeepAll(Tagged, frozen=True, tag="keep_all"):
    """Leaves the remaining foreseen cards in their order."""


class Finish(Tagged, frozen=True, tag="finish"):
    """Closes the fan."""


class Skip(Tagged, frozen=True, tag="skip"):
    """Passes up a reward."""


class CallForHelp(Tagged, frozen=True, tag="call"):
    """Opens a call for help."""


class Withdraw(Tagged, frozen=True, tag="withdraw"):
    """Closes the call."""


class Wait(Tagged, frozen=True, tag="wait"):
    """She is asked nothing until a partner helps or none can."""


class Help(Tagged, frozen=True, tag="help"):
    """Lends five cards to that partner's fight."""

    seat: Seat


class Decline(Tagged, frozen=True, tag="decline"):
    """Passes up the open calls."""


IconUse = Draw | Evade | Foresee | OpenTreasure | Haste | Upgrade | Downgrade
CoopAction = CallForHelp | Withdraw | Wait | Help | Decline
Action = (
    PickMaiden | PickCaptor | Fight | Flee | Replace | ReplaceAll | IconUse | Polish | Pay
    | Keep | Bury | KeepAll | Finish | Skip | CoopAction
)  # fmt: skip

_ACTION_TYPES: Final[dict[str, type[Action]]] = {
    each.__struct_config__.tag: each for each in get_args(Action)
}


def typed_action(action: engine.Action) -> Action:
    """Looking the type up is quicker than having msgspec read the whole union for each action."""
    typed: Action = msgspec.convert(action, _ACTION_TYPES[action["kind"]])
    return typed


def plain_action(action: Action) -> engine.Action:
    plain: engine.Action = msgspec.to_builtins(action)
    return plain


# Events


class QuestEvent(Tagged, frozen=True):
    seat: Seat


class Chose(QuestEvent, frozen=True, tag="chose"):
    """A maiden or a captor was picked in set-up."""

    card: str


class Began(QuestEvent, frozen=True, tag="began"):
    """A deck of `size` cards was dealt."""

    maiden: str
    captor: str
    size: int


class Skipped(QuestEvent, frozen=True, tag="skipped"):
    """Cards went to the back with no encounter."""

    cards: list[str]


class Met(QuestEvent, frozen=True, tag="met"):
    """An encounter began. `variant` is `obstacle`, `exit` or `maiden`."""

    card: str
    variant: Literal["obstacle", "exit", "maiden"]


class Opened(QuestEvent, frozen=True, tag="opened"):
    """The fan was opened. `variant` is the stance, and the cards follow as `drew`."""

    card: str
    variant: Stance


class Drew(QuestEvent, frozen=True, tag="drew"):
    """Cards entered the fan."""

    cards: list[str]


class SentBack(QuestEvent, frozen=True, tag="sent_back"):
    """Cards went to the back."""

    cards: list[str]
    variant: Literal["grey", "evade", "level"]
    """`grey`, `evade`, or `level` for cards above the tower's level, which never entered the fan."""


class Hasted(QuestEvent, frozen=True, tag="hasted"):
    """`card` became the encounter."""

    card: str
    displaced: str


class Turned(QuestEvent, frozen=True, tag="turned"):
    """A card changed its face."""

    card: str
    was: str
    face: str
    variant: Cause
    """`upgrade`, `downgrade`, `damage`, `treasure` or `polish`."""


class Foresaw(QuestEvent, frozen=True, tag="foresaw"):
    """She looked at the next cards."""

    count: int


class Foreseen(QuestEvent, frozen=True, tag="foreseen"):
    """The cards that she saw. She alone gets this."""

    cards: list[str]


class Placed(QuestEvent, frozen=True, tag="placed"):
    """She placed foreseen cards. `variant` is `keep` or `bury`."""

    left: int
    variant: Literal["keep", "bury"]


class Hurt(QuestEvent, frozen=True, tag="hurt"):
    """She took `damage`, after shields."""

    damage: int
    blocked: int
    variant: Literal["shielded", "blocked"] | None = None
    """`shielded` if shields stopped some of it, and `blocked` if they stopped all."""


class Owed(QuestEvent, frozen=True, tag="owed"):
    """Why downgrades or damage follow: the fan's `bite`, a `fail`, a `flight`, or a helper's `share`."""

    icons: list[Icon]
    variant: Literal["bite", "fail", "flight", "share"]


class NoTarget(QuestEvent, frozen=True, tag="no_target"):
    """A downgrade found nothing to lower. A plain one becomes `damage`, and a green one is `harmless`."""

    icon: Icon
    variant: Literal["damage", "harmless"]


class HeartsChanged(QuestEvent, frozen=True, tag="hearts"):
    """`count` hearts were `dealt`, `lost` or `gained`, which leaves `hearts`."""

    count: int
    hearts: int
    variant: Literal["dealt", "lost", "gained"]


class Searched(QuestEvent, frozen=True, tag="searched"):
    """`count` cards went by in a search for hearts."""

    count: int


class Decided(QuestEvent, frozen=True, tag="result"):
    """The encounter was decided."""

    card: str
    variant: Result
    """`won`, `failed`, `fled`, `outran` or `broken_off`."""


class PassedUp(QuestEvent, frozen=True, tag="passed_up"):
    """She did without a reward."""


class GotGift(QuestEvent, frozen=True, tag="gift"):
    """A gift joined the deck."""

    card: str


class Rested(QuestEvent, frozen=True, tag="rested"):
    """A new pass began. `variant` is `climbed` if the level rose."""

    level: int
    passes: int
    variant: Literal["climbed"] | None = None


class Called(QuestEvent, frozen=True, tag="called"):
    """She called for help against `card`."""

    card: str


class Withdrew(QuestEvent, frozen=True, tag="withdrew"):
    """She closed her call."""


class Waiting(QuestEvent, frozen=True, tag="waiting"):
    """She waits for an answer."""


class Declined(QuestEvent, frozen=True, tag="declined"):
    """She passed up the open calls."""


class Helped(QuestEvent, frozen=True, tag="helped"):
    """She lent `icons`. `variant` is `blank` if there were none."""

    partner: Seat
    icons: list[Icon]
    variant: Literal["blank"] | None = None


class Ended(QuestEvent, frozen=True, tag="ended"):
    """Her quest is over. `variant` is the ending."""

    variant: Ending


Event = (
    Chose | Began | Skipped | Met | Opened | Drew | SentBack | Hasted | Turned | Foresaw
    | Foreseen | Placed | Hurt | Searched | Decided | PassedUp | GotGift | Rested | Called
    | Withdrew | Waiting | Declined | Helped | Ended | Owed | NoTarget | HeartsChanged
)  # fmt: skip

WIRE: Final = Wire(view=GameView, action=Action, event=Event, about=About, cards=ResolvedCards)
