"""Who is asked what."""

from collections.abc import Callable
from typing import Final

from fusefuda.engine import Choice, Prompt, Seat
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook, keep_latest
from fusefuda.games.dungeon_desu.play import Choices
from fusefuda.games.dungeon_desu.rules.altar import altar_choices
from fusefuda.games.dungeon_desu.rules.crafting import crafting_choices
from fusefuda.games.dungeon_desu.rules.deck import item_choices, shop_choices
from fusefuda.games.dungeon_desu.rules.equipment import equipment_choices
from fusefuda.games.dungeon_desu.rules.jobs import job_choices
from fusefuda.games.dungeon_desu.rules.loot import first_questions, loot_prompt
from fusefuda.games.dungeon_desu.rules.market import market_choices
from fusefuda.games.dungeon_desu.rules.movement import survey_of
from fusefuda.games.dungeon_desu.rules.orders import unit_choices
from fusefuda.games.dungeon_desu.rules.remodelling import remodelling_choices
from fusefuda.games.dungeon_desu.rules.standing_orders import order_choices
from fusefuda.games.dungeon_desu.rules.traps import open_trap, trap_prompt
from fusefuda.games.dungeon_desu.setup.deploying import deploy_prompt
from fusefuda.games.dungeon_desu.setup.editor import build_prompt
from fusefuda.games.dungeon_desu.setup.sides import SIDE_PROMPT, THROW_PROMPT
from fusefuda.games.dungeon_desu.state import State, seats_of, units_of

_END_TURN: Final = Choice({"kind": "end_turn"})


@keep_latest
def asked(book: Rulebook, state: State) -> list[Seat]:
    """The seats that have a prompt. Everyone sees this, so it must depend on nothing secret."""
    match state.phase:
        case "heroes" if not open_trap(state):
            commanders, units = state.commanders, state.units
            busy = {
                seat for name, seat in commanders.items() if units[name].hp and seat not in state.finished
            }
            return sorted(busy.union(first_questions(state)) if state.pending else busy)
        case "heroes" | "master" | "build":
            return seats_of(state, "master")
        case "deploy":
            return [seat for seat in seats_of(state, "heroes") if seat not in state.finished]
    return [seat for seat in state.contenders if seat not in state.throws]


def turn_name(state: State) -> str:
    """One name for all that a side is asked in a turn, loot and traps included. Each throw is a turn."""
    if state.phase == "throw":
        return f"throw {len(state.sides)} {len(state.contenders)} {state.ties}"
    return f"{state.phase} {state.turn}"


def prompt_for(book: Rulebook, state: State, seat: Seat) -> Prompt:
    """For a seat that is asked."""
    match state.phase:
        case "master":
            key = "altar" if state.altar == "open" else "master_turn"
            return Prompt(key, _master_choices(book, state), wire.About(turn=state.turn), str(state.turn))
        case "heroes":
            if trap := open_trap(state):
                return trap_prompt(book, state, trap)
            if state.pending and (question := first_questions(state).get(seat)):
                return loot_prompt(book, state, question)
            return Prompt(
                "heroes_turn", _hero_choices(book, state, seat), wire.About(turn=state.turn), str(state.turn)
            )
        case "deploy":
            return deploy_prompt(state, seat)
        case "build":
            return build_prompt(book, state)
    return SIDE_PROMPT if state.phase == "side" else THROW_PROMPT


def _hero_choices(book: Rulebook, state: State, seat: Seat) -> Choices:
    choices: Choices = {}
    for part in _HERO_PARTS:
        choices |= part(book, state, seat)
    choices["end_turn"] = _END_TURN
    return choices


def can_only_end(book: Rulebook, state: State, seat: Seat) -> bool:
    """Whether a hero player has no choice but to end the turn. The last parts are the quickest to ask."""
    return not any(part(book, state, seat) for part in reversed(_HERO_PARTS))


def _field_choices(book: Rulebook, state: State, seat: Seat) -> Choices:
    survey = survey_of(book, state)
    living = [name for name in units_of(state, seat) if state.units[name].hp]
    choices = unit_choices(book, state, survey, living)
    choices |= job_choices(book, state, living)
    choices |= item_choices(book, state, survey, living[0])
    return choices


_HERO_PARTS: Final[tuple[Callable[[Rulebook, State, Seat], Choices], ...]] = (
    _field_choices,
    equipment_choices,
    lambda book, state, seat: crafting_choices(book, state),
    lambda book, state, seat: shop_choices(book, state),
)


def _master_choices(book: Rulebook, state: State) -> Choices:
    survey = survey_of(book, state)
    choices = altar_choices(book, state, survey)
    if state.altar != "open":
        choices |= unit_choices(
            book, state, survey, [name for name in state.units if name not in state.commanders]
        )
    choices |= market_choices(book, state, survey)
    choices |= remodelling_choices(book, state, survey)
    if state.standing_orders:
        choices |= order_choices(book, state)
    if state.altar != "open":
        choices["end_turn"] = _END_TURN
    return choices
