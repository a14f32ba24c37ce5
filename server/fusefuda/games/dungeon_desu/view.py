"""What each viewer may know. Nothing else in the state leaves the server."""

from functools import lru_cache
from typing import Any

from fusefuda.engine import REVEALED, Viewer
from fusefuda.games.dungeon_desu.board import LIVE_BOARDS, Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.crafting import recipe_book
from fusefuda.games.dungeon_desu.rules.prompts import asked
from fusefuda.games.dungeon_desu.setup.deploying import start_area
from fusefuda.games.dungeon_desu.setup.editor import draft_view
from fusefuda.games.dungeon_desu.squares import Square, squares_in
from fusefuda.games.dungeon_desu.state import CORES, State


def is_open(state: State) -> bool:
    """Whether the heroes have been let in. A match can end before that."""
    return bool(state.commanders)


def view_of(book: Rulebook, state: State, viewer: Viewer) -> dict[str, Any]:
    revealed = viewer == REVEALED
    behind_screen = revealed or state.sides.get(viewer) == "master"
    view: dict[str, Any] = {
        "phase": state.phase,
        "turn": state.turn,
        "turn_limit": state.turn_limit,
        "friendly_fire": state.friendly_fire,
        "sides": state.sides,
        "waiting": asked(state),
        "throws": {
            seat: shape if revealed or seat == viewer else "hidden" for seat, shape in state.throws.items()
        },
        "chips": {},
        "units": {},
    }
    if state.dungeon and (behind_screen or is_open(state)):
        view["dungeon"] = state.dungeon
        view["units"] = state.units
        if not behind_screen:
            view["chips"] = _face_down(tuple(state.chips))
        else:
            view["chips"] = (
                state.chips if revealed or not state.unseen else state.chips | _face_down(state.unseen)
            )
    if is_open(state):
        view |= _table(book, state)
        if behind_screen:
            view["secrets"] = state.secrets
    elif behind_screen and state.phase == "build":
        view["draft"] = draft_view(book, state)
    return view


def _table(book: Rulebook, state: State) -> dict[str, Any]:
    table = {
        "commanders": state.commanders,
        "cores": {"destroyed": state.cores_destroyed, "total": CORES},
        "party": state.party,
        "deck": state.deck,
        "recipes": recipe_book(book, state),
        "supply": state.supply,
        "altar": state.altar,
        "pending": state.pending,
    }
    if state.phase == "deploy":
        table["start_area"] = squares_in(start_area(Survey(state)))
    return table


@lru_cache(maxsize=LIVE_BOARDS)
def _face_down(squares: tuple[Square, ...]) -> dict[Square, str]:
    """Cached, so that successive views share one object and a diff passes over it."""
    return dict.fromkeys(squares, "hidden")
