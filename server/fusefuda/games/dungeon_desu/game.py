"""Dungeon Desu! behind the engine's interface."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, cast

from fusefuda.engine import (
    Action,
    Choice,
    Dice,
    Event,
    Game,
    Outcome,
    Prompt,
    Refusal,
    Seat,
    Sight,
    Step,
    Table,
    Viewer,
    replace,
)
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.actions import apply_action
from fusefuda.games.dungeon_desu.audit import audit_state
from fusefuda.games.dungeon_desu.bot.heuristic import advise
from fusefuda.games.dungeon_desu.bot.imagine import imagine
from fusefuda.games.dungeon_desu.bot.search import ponder
from fusefuda.games.dungeon_desu.content.faces import cards_of
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.pack import DungeonPack
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.review.account import account_of
from fusefuda.games.dungeon_desu.review.chances import win_chances
from fusefuda.games.dungeon_desu.rules.endings import resign
from fusefuda.games.dungeon_desu.rules.prompts import asked, prompt_for, turn_name
from fusefuda.games.dungeon_desu.rules.turns import advance_to_next_choice, bystanders
from fusefuda.games.dungeon_desu.scramble import scrambled
from fusefuda.games.dungeon_desu.setup.draft_file import read_draft, write_draft
from fusefuda.games.dungeon_desu.setup.editor import with_draft
from fusefuda.games.dungeon_desu.setup.options import SEATS, DungeonOptions
from fusefuda.games.dungeon_desu.setup.sides import begin_contest, seat_master
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.tally import tally_of
from fusefuda.games.dungeon_desu.telling.explanations import ending_of, goal_of, wait_of
from fusefuda.games.dungeon_desu.telling.forecast import forecast
from fusefuda.games.dungeon_desu.telling.promises import gauges_of, promised_changes
from fusefuda.games.dungeon_desu.view import view_of
from fusefuda.games.dungeon_desu.wire import Party, Secrets, Supply


class DungeonDesu(Game[State, DungeonOptions, DungeonPack]):
    id = "dungeon-desu"
    wire_has_no_typed_text = True
    sides = ("master", "heroes")
    modes: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "duel": {"players": 2},
        "short": {"players": 3, "sheets": 4, "master": "p2", "friendly_fire": False, "turn_limit": 8},
        "full_table": {"players": 5, "turn_limit": 6},
        "standing_orders": {"players": 3, "sheets": 4, "turn_limit": 6, "standing_orders": True},
    }
    slow_room_options: ClassVar[Mapping[str, Any]] = {"standing_orders": True}
    revision = 2
    wire_types = wire.WIRE
    wire_additions: ClassVar[Mapping[int, Sequence[str]]] = wire.ADDITIONS
    state_type = State
    options_type = DungeonOptions
    pack_type = DungeonPack

    def __init__(self, pack: DungeonPack) -> None:
        super().__init__(pack)
        self.book = Rulebook(pack)

    def setup(self, table: Table[DungeonOptions], dice: Dice) -> Step[State]:
        options = table.options
        state = State(
            seats=table.seats,
            sheet_count=options.sheets,
            turn_limit=options.turn_limit or self.pack.sizes[str(options.sheets)].turn_limit,
            friendly_fire=options.friendly_fire,
            standing_orders=options.standing_orders,
            party=Party(gold=self.pack.rules.starting_gold),
            deck=self.book.full_deck,
            secrets=Secrets(),
            supply=Supply(),
        )
        play = Play(self.book, state, dice)
        if options.master == "throw":
            begin_contest(play)
        else:
            seat_master(play, options.master)
        return Step(play.state, play.events)

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        return {seat: prompt_for(self.book, state, seat) for seat in asked(self.book, state)}

    def apply(self, state: State, seat: Seat, action: Action, dice: Dice) -> Step[State]:
        return apply_action(self.book, state, seat, action, dice)

    def resign(self, state: State, seat: Seat, dice: Dice) -> Step[State]:
        play = Play(self.book, state, dice)
        resign(play, seat)
        advance_to_next_choice(play, bystanders(state, seat))
        return Step(play.state, play.events)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome(state.winners, state.ending) if state.ending else None

    def view(self, state: State, viewer: Viewer) -> dict[str, Any]:
        return cast("dict[str, Any]", view_of(self.book, state, viewer))

    def forecast_prompt(self, state: State, seat: Seat, prompt: Prompt) -> Prompt:
        return forecast(self.book, state, seat, prompt)

    def promised_changes(self, choice: Choice, action: Action) -> Mapping[str, tuple[int, int]]:
        return promised_changes(choice, action)

    def read_gauges(self, state: State, seat: Seat) -> Mapping[str, int]:
        return gauges_of(state)

    def explain_goal(self, state: State, viewer: Viewer) -> Mapping[str, Any] | None:
        return goal_of(state, viewer)

    def explain_wait(self, state: State, viewer: Viewer) -> Mapping[str, Any] | None:
        return wait_of(self.book, state)

    def explain_outcome(self, state: State) -> Sequence[Mapping[str, Any]]:
        return ending_of(state)

    def resolve_cards(self) -> wire.Cards:
        return cards_of(self.book)

    def scramble(self, state: State, viewer: Viewer, dice: Dice) -> State:
        return scrambled(self.book, state, viewer, dice)

    def side(self, state: State, seat: Seat) -> str | None:
        return state.sides.get(seat)

    def assign_sides(self, options: DungeonOptions, sides: Mapping[Seat, str]) -> DungeonOptions:
        seats = SEATS[: options.players]
        willing = [seat for seat in seats if sides.get(seat) == "master"]
        willing += [seat for seat in seats if seat not in sides]
        return replace(options, master=willing[0]) if sides and willing else options

    def passing_action(self, state: State, seat: Seat, prompt: Prompt) -> Action:
        passes = ("ready", "end_turn", "pray", "decline", "take_gold", "new_dungeon", *prompt.choices)
        return next(next(prompt.choices[name].actions()) for name in passes if name in prompt.choices)

    def name_turn(self, state: State, seat: Seat) -> str:
        return turn_name(state)

    def save_draft(self, state: State, seat: Seat) -> str:
        _require_builder(state, seat)
        return write_draft(state)

    def load_draft(self, state: State, seat: Seat, text: str) -> Step[State]:
        _require_builder(state, seat)
        loaded = with_draft(self.book, state, read_draft(self.book, state, text))
        return Step(replace(loaded, edited=True), undoable=True)

    def advise(self, sight: Sight, dice: Dice) -> Action:
        return advise(self.book, sight, dice)[0]

    def advise_with_reason(self, sight: Sight, dice: Dice) -> tuple[Action, Mapping[str, Any] | None]:
        return advise(self.book, sight, dice)

    def ponder(self, sight: Sight, dice: Dice, steps: int) -> Action:
        return ponder(self.book, sight, dice, steps)

    def imagine(self, sight: Sight, dice: Dice) -> State:
        return imagine(self.book, sight, dice)

    def estimate_win_chances(self, state: State) -> Mapping[Seat, float]:
        return win_chances(self.book, state)

    def name_review_stretch(self, state: State, seat: Seat) -> str:
        return turn_name(state)

    def recount_for_review(self, state: State, events: Sequence[Event]) -> Sequence[Mapping[str, Any]]:
        return account_of(state, events)

    def audit(self, state: State) -> None:
        audit_state(self.book, state)

    def tally(self, state: State, events: Sequence[Event]) -> Mapping[str, int]:
        return tally_of(self.book, state, events)


def _require_builder(state: State, seat: Seat) -> None:
    if state.phase != "build" or state.sides.get(seat) != "master":
        raise Refusal(
            "not_allowed",
            "Only the master saves or loads a dungeon, and only while building it.",
            {"variant": "not_building"},
        )
