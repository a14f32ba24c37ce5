"""The interface between a game and everything else."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from fusefuda.engine.dice import Dice
from fusefuda.engine.events import Event, Seat, Viewer
from fusefuda.engine.packs import Pack
from fusefuda.engine.prompts import Action, Choice, Prompt
from fusefuda.engine.refusal import Refusal
from fusefuda.engine.wire import Wire


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a room's maker may choose. `__post_init__` may raise BadOptions for a bad combination."""

    players: int = 2
    pack: str = "classic"


S = TypeVar("S", bound=Struct)
O = TypeVar("O", bound=Options)  # noqa: E741
P = TypeVar("P", bound=Pack)


class Table(Struct, Generic[O], frozen=True):
    """Who sits down to a match. `unlocks` is what each seat earned in earlier matches of this game."""

    seats: tuple[Seat, ...]
    options: O
    unlocks: dict[Seat, tuple[str, ...]] = {}


class Step(Struct, Generic[S], frozen=True):
    """A new state and what happened on the way.

    `undoable` says that the actor learnt nothing by it. Drawing from the dice, ending the match or
    changing who else is asked makes a step final whatever it says.
    """

    state: S
    events: Sequence[Event] = ()
    undoable: bool = False


class Outcome(Struct, frozen=True, omit_defaults=True):
    """How a match ended. A higher score is better, and rank 1 is best.

    With `scores` alone, the winners rank first and the others by score. Equal seats share a rank.
    """

    winners: tuple[Seat, ...]
    reason: str
    scores: Mapping[Seat, int | float] | None = None
    ranks: dict[Seat, int] | None = None

    def __post_init__(self) -> None:
        if self.scores and self.ranks is None:
            merits = {
                seat: (True, 0) if seat in self.winners else (False, score)
                for seat, score in self.scores.items()
            }
            ranks = {seat: 1 + sum(other > own for other in merits.values()) for seat, own in merits.items()}
            force_setattr(self, "ranks", ranks)


class Sight(Struct, frozen=True):
    """All that a bot is given: one seat's part of the view, its prompt and its latest events.

    `view` is plain maps and sequences, as a client gets it.
    """

    seat: Seat
    view: dict[str, Any]
    prompt: Prompt
    events: Sequence[dict[str, Any]] = ()


class Game(ABC, Generic[S, O, P]):
    """A game's rules, bound to one content pack. Every method is pure.

    The state is a frozen Struct of Structs, tuples, scalars and dicts with string keys, never changed in
    place, and sharing whatever a step left alone. The class's folder, or `content/` in it, holds
    `pack.toml` and `texts/*.toml`.
    """

    id: ClassVar[str]
    revision: ClassVar[int] = 1
    """Raise it whenever the same seed and actions would give another match."""
    sides: ClassVar[tuple[str, ...]] = ()
    """The sides that a player may ask for. They are offered only if the game has `assign_sides`."""
    modes: ClassVar[Mapping[str, Mapping[str, Any]]] = {"default": {}}
    """Named sets of options that between them cover the game. The conformance harness plays each."""
    quick_options: ClassVar[Mapping[str, Any] | None] = {"players": 2}
    """The options of a quick match between two strangers. With None, or if two cannot play, there is none."""
    slow_room_options: ClassVar[Mapping[str, Any]] = {}
    """The options that a slow room takes unless its maker chooses otherwise."""
    wire_types: ClassVar[Wire | None] = None
    """The types of the view, actions and events. The conformance harness holds the game to them."""
    wire_additions: ClassVar[Mapping[int, Sequence[str]]] = {}
    """What each revision added: `view.<path>`, `event.<kind>` or `event.<kind>.<path>`. In a path, `*` is
    any key or item. `verify` passes over these, and nothing else, in the replays of earlier revisions."""
    wire_has_no_typed_text: ClassVar[bool] = False
    """A promise that no view, prompt or event holds words that a person typed: from a `TextInput`, a draft
    or an option. Only then does `serve --compress` compress the game's moves. It is not inherited."""
    own_log_events: ClassVar[tuple[str, ...]] = ()
    """Kinds of event that a player's log shows only if the event's `seat` is her own. They are no secret."""
    table_hints: ClassVar[Mapping[str, str]] = {}
    """How the default table draws a field of the view: `hand`, `card`, `dice`, `counter`, `grid`, `hidden`.
    `own` before it, or alone, marks a field as the viewer's: `{"dice": "own dice", "coins": "counter"}`."""
    forgotten_reveals: ClassVar[tuple[str, ...]] = ()
    """Kinds of event that show, on purpose, something that `scramble` goes on treating as a secret."""
    state_type: type[S]
    options_type: type[O]
    pack_type: type[P]

    def __init__(self, pack: P) -> None:
        self.pack = pack

    # Rules

    @abstractmethod
    def setup(self, table: Table[O], dice: Dice) -> Step[S]: ...

    @abstractmethod
    def prompts(self, state: S) -> dict[Seat, Prompt]:
        """Who is asked what. Somebody is, until there is an outcome. Who is asked is public."""

    @abstractmethod
    def apply(self, state: S, seat: Seat, action: Action, dice: Dice) -> Step[S]:
        """Carry out an action. It is always one that `prompts` offered."""

    @abstractmethod
    def resign(self, state: S, seat: Seat, dice: Dice) -> Step[S]:
        """A seat leaves for good, at any point of an unfinished match."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None: ...

    # Secrets

    @abstractmethod
    def view(self, state: S, viewer: Viewer) -> dict[str, Any]:
        """Build what `viewer` may know. No nil; a wholly public Struct of the state may be put in as is."""

    @abstractmethod
    def scramble(self, state: S, viewer: Viewer, dice: Dice) -> S:
        """Redraw everything that the rules hide from `viewer`, without calling `view`."""

    # What people are told

    def forecast_prompt(self, state: S, seat: Seat, prompt: Prompt) -> Prompt:
        """The prompt as a person gets it: the same choices, with `ends`, and their cost or gain in `about`.

        Work these out by running the rules, never by a second calculation. Bots get the bare prompt.
        """
        return prompt

    def promised_changes(self, choice: Choice, action: Action) -> Mapping[str, tuple[int, int]]:
        """The least and the most by which the choice's `about` says that `action` will change each gauge."""
        return {}

    def read_gauges(self, state: S, seat: Seat) -> Mapping[str, int]:
        """The numbers that forecasts speak of, such as `gold` or `hp.mage`. One that is left out is 0."""
        return {}

    def explain_goal(self, state: S, viewer: Viewer) -> Mapping[str, Any] | None:
        """What the viewer must do to win, in one line: facts for the text `goal.<kind>`."""
        return None

    def explain_wait(self, state: S, viewer: Viewer) -> Mapping[str, Any] | None:
        """What a viewer who is asked nothing waits for: facts for the text `waiting.<kind>`."""
        return None

    def explain_outcome(self, state: S) -> Sequence[Mapping[str, Any]]:
        """Who did what, and why that decided the match: facts for a text `outcome.<kind>` each."""
        return ()

    # Around the match

    def check_options(self, options: O) -> None:
        """Raise BadOptions, or any ValueError, for options that this pack cannot serve."""

    def resolve_cards(self) -> object:
        """What a board needs to know of the pack, worked out by the rules: faces, prices, shop lists."""
        return None

    def migrate_state(self, state: dict[str, Any], revision: int) -> dict[str, Any]:
        """Bring a state that was stored under an earlier `revision`, as plain maps, to today's shape."""
        return state

    def side(self, state: S, seat: Seat) -> str | None:
        """The seat's side, which is public. Seats of one side are a team."""
        return None

    def assign_sides(self, options: O, sides: Mapping[Seat, str]) -> O:
        """Options under which these seats get these sides. A seat that is left out takes any."""
        return options

    def passing_action(self, state: S, seat: Seat, prompt: Prompt) -> Action:
        """What is played for a seat whose clock ran out. Repeated, it must end the seat's turn."""
        for choice in prompt.choices.values():
            if choice.do["kind"] == "ready":
                return next(choice.actions())
        return next(prompt.actions())

    def name_turn(self, state: S, seat: Seat) -> str | None:
        """A name for the asked seat's present turn, from public facts. A slow room's deadline covers one.

        With None, a turn ends when the seat's own action, in everyone's sight, changes its question.
        """
        return None

    def has_finished(self, state: S, seat: Seat) -> bool:
        """Whether the seat will be asked nothing more, though the match goes on. It is then free to go."""
        return False

    def unlocked(self, state: S, seat: Seat) -> Iterable[str]:
        """What a finished match adds to the seat's profile."""
        return ()

    def save_draft(self, state: S, seat: Seat) -> str:
        """The text of a small file that holds what the seat built in set-up."""
        raise Refusal("not_allowed", "There is nothing to save here.", {"variant": "nothing_to_save"})

    def load_draft(self, state: S, seat: Seat, text: str) -> Step[S]:
        """Take such a file in place of the seat's draft, or refuse it as `bad_draft` with the reason."""
        raise Refusal("not_allowed", "There is nothing to load here.", {"variant": "nothing_to_load"})

    # Bots. None of these sees a real state.

    def advise(self, sight: Sight, dice: Dice) -> Action:
        """Sensible play: the normal bot, and the hint. Without it, `imagine` gets the general search."""
        return sight.prompt.random_action(dice)

    def advise_with_reason(self, sight: Sight, dice: Dice) -> tuple[Action, Mapping[str, Any] | None]:
        """What `advise` chooses, and why: facts for the text `hint.<kind>`.

        Note the reason where the choice is made. One that is worked out afterwards may be untrue.
        """
        return self.advise(sight, dice), None

    def ponder(self, sight: Sight, dice: Dice, steps: int) -> Action:
        """The hard bot: search over imagined states, calling `apply` at most `steps` times."""
        return self.advise(sight, dice)

    def imagine(self, sight: Sight, dice: Dice) -> S:
        """A state that would give this sight's view and prompt, with its secrets drawn from `dice`.

        Every rule must work on it, to the end of the match. This alone gives bots, hints and reviews.
        """
        raise NotImplementedError

    # The review of a finished match

    def estimate_win_chances(self, state: S) -> Mapping[Seat, float] | None:
        """Each seat's chance to win an unfinished match. With None, the review plays it out to the end."""
        return None

    def name_review_stretch(self, state: S, seat: Seat) -> str | None:
        """A decision is played out until this name changes, and then `estimate_win_chances` is asked."""
        return None

    def recount_for_review(self, state: S, events: Sequence[Event]) -> Sequence[Mapping[str, Any]]:
        """What was hidden, which bluffs worked and what was spent: facts for a text `account.<kind>` each."""
        return ()

    # Checks and statistics

    def audit(self, state: S) -> None:
        """Raise AssertionError if the state breaks an invariant. The harness calls it after each step."""

    def tally(self, state: S, events: Sequence[Event]) -> Mapping[str, int]:
        """Counts for `fusefuda simulate` from a finished match: `turns`, and `<group>.<name>` for parts."""
        return {}


AnyGame = Game[Any, Any, Any]
