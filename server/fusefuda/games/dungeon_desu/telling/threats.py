"""Which squares each foe could hit in its next turn, from what everyone can see."""

from collections.abc import Iterable
from functools import lru_cache

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu.board import Board, Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.aiming import sheets_in_range
from fusefuda.games.dungeon_desu.rules.statuses import can_attack, can_move, can_use
from fusefuda.games.dungeon_desu.squares import BIT, Area, area_of, one_step, spread
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Side, Square, Status, Unit, UnitId


def threats_to(book: Rulebook, state: State, survey: Survey, side: Side) -> dict[UnitId, str]:
    next_turn = state.turn + (side == "heroes")
    if next_turn > state.turn_limit:
        return {}
    threats = {}
    for name, foe in state.units.items():
        if foe.side != side and foe.hp:
            rests = foe.resting
            resting = tuple([skill for skill, turn in rests.items() if turn > next_turn]) if rests else ()
            zone = _zone(book, survey.board, foe.kind, foe.cards, foe.at, tuple(foe.statuses), resting)
            if zone != "0":
                threats[name] = zone
    return threats


def is_exposed(survey: Survey, threats: dict[UnitId, str], at: Square, refuges: Iterable[Square]) -> bool:
    """Whether a foe could hit `at`, while one of `refuges` is out of every foe's reach."""
    floor, danger = survey.board.floor, 0
    for zone in threats.values():
        danger |= int(zone, 16)
    here, elsewhere = (int(_packed(area, floor), 16) for area in (BIT[at], area_of(refuges)))
    return bool(here & danger and elsewhere & ~danger)


@lru_cache(maxsize=8192)
def _zone(
    book: Rulebook,
    board: Board,
    kind: str,
    cards: tuple[str, ...],
    at: Square,
    statuses: tuple[Status, ...],
    resting: tuple[str, ...],
) -> str:
    """No unit or chip is taken to be in the way, since any of them may be gone by then."""
    loadout = book.loadout(kind, cards)
    traits = loadout.traits
    foe: Unit = replace(
        book.new_unit(kind, "master", at),
        steps=max(6 + traits.steps, 1) + traits.step_on_even + 6 * traits.move_on_odd,
        statuses=dict.fromkeys(statuses, 0),
        resting=dict.fromkeys(resting, 0),
    )
    stands = BIT[at]
    for _ in range(foe.steps if can_move(foe) else 0):
        stands |= one_step(stands, foe.moves, board.floor if traits.flying else board.open)
    stands &= board.open
    hit = one_step(stands, foe.moves, board.open) if can_attack(foe) else 0
    for skill, effect in loadout.actives.items():
        if effect.effect == "harm" and effect.aim != "reach" and can_use(foe, skill, effect):
            if effect.aim == "sheet":
                hit |= sheets_in_range(book, board, stands)
            else:
                hit |= spread(stands, effect.range) if effect.range else board.floor
    return _packed(hit & board.open, board.floor)


def _packed(area: Area, floor: Area) -> str:
    packed = 0
    for start, mask, place in _runs(floor):
        packed |= (area >> start & mask) << place
    return f"{packed:x}"


@lru_cache(maxsize=1024)
def _runs(floor: Area) -> list[tuple[int, int, int]]:
    """Each unbroken row of floor: its first bit, its mask, and how many squares come before it."""
    runs, place = [], 0
    while floor:
        lowest = floor & -floor
        run, start = floor & ~(floor + lowest), lowest.bit_length() - 1
        runs.append((start, run >> start, place))
        place += run.bit_count()
        floor ^= run
    return runs
