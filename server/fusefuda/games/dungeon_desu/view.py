"""What each viewer may know. Nothing else in the state leaves the server."""

from functools import lru_cache
from typing import Final

from fusefuda.engine import REVEALED, Seat, Viewer
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import LIVE_BOARDS, Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook, keep_latest
from fusefuda.games.dungeon_desu.rules.crafting import recipe_book
from fusefuda.games.dungeon_desu.rules.prompts import asked
from fusefuda.games.dungeon_desu.rules.standing_orders import trap_plans
from fusefuda.games.dungeon_desu.setup.deploying import start_area
from fusefuda.games.dungeon_desu.setup.editor import draft_view
from fusefuda.games.dungeon_desu.squares import squares_in
from fusefuda.games.dungeon_desu.state import CORES, State
from fusefuda.games.dungeon_desu.wire import Square

_CORES: Final = [wire.Cores(destroyed, CORES) for destroyed in range(CORES + 1)]
_NO_THROWS: Final[dict[Seat, str]] = {}
"""One object for all views, so that a diff passes over it."""


def is_open(state: State) -> bool:
    """Whether the heroes have been let in. A match can end before that."""
    return bool(state.commanders)


def view_of(book: Rulebook, state: State, viewer: Viewer) -> wire.View:
    revealed = viewer == REVEALED
    view = _public_view(book, state).copy()
    if state.throws:
        view["throws"] = {
            seat: shape if revealed or seat == viewer else "hidden" for seat, shape in state.throws.items()
        }
    if not (revealed or state.sides.get(viewer) == "master"):
        return view
    if state.dungeon:
        view["dungeon"], view["units"] = state.dungeon, state.units
        view["chips"] = (
            state.chips if revealed or not state.unseen else state.chips | _face_down(state.unseen)
        )
    if is_open(state):
        view["secrets"] = state.secrets
        if state.standing_orders:
            view["trap_plans"] = trap_plans(book, state)
    elif state.phase == "build":
        view["draft"] = draft_view(book, state)
    return view


@keep_latest
def _public_view(book: Rulebook, state: State) -> wire.View:
    view: wire.View = {
        "phase": state.phase,
        "turn": state.turn,
        "turn_limit": state.turn_limit,
        "friendly_fire": state.friendly_fire,
        "sides": state.sides,
        "waiting": asked(book, state),
        "throws": _NO_THROWS,
        "chips": {},
        "units": {},
    }
    if state.standing_orders:
        view["standing_orders"] = True
    if is_open(state):
        assert state.dungeon is not None
        view["dungeon"], view["units"] = state.dungeon, state.units
        view["chips"] = _face_down(tuple(state.chips))
        view["commanders"] = state.commanders
        view["cores"] = _CORES[state.cores_destroyed]
        view["party"] = state.party
        view["deck"] = state.deck
        view["recipes"] = recipe_book(book, state)
        view["supply"] = state.supply
        view["altar"] = state.altar
        view["pending"] = state.pending
        if state.paid_from:
            view["paid_from"] = state.paid_from
        if state.phase == "deploy":
            view["start_area"] = squares_in(start_area(Survey(state)))
    return view


@lru_cache(maxsize=LIVE_BOARDS)
def _face_down(squares: tuple[Square, ...]) -> dict[Square, wire.ChipFace]:
    """Cached, so that successive views share one object and a diff passes over it."""
    return dict.fromkeys(squares, "hidden")
