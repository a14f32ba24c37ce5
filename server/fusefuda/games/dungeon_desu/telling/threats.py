"""Which squares each foe could hit in its next turn, from what everyone can see."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu.board import Board, Survey
from fusefuda.games.dungeon_desu.content.parts import Effect
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.aiming import sheets_in_range
from fusefuda.games.dungeon_desu.rules.statuses import can_attack, can_move, can_use
from fusefuda.games.dungeon_desu.squares import BIT, Area, area_of, one_step, spread
from fusefuda.games.dungeon_desu.state import NOWHERE, State
from fusefuda.games.dungeon_desu.wire import Moves, Side, Square, Status, Unit, UnitId


def threats_to(book: Rulebook, state: State, survey: Survey, side: Side) -> tuple[dict[UnitId, str], Area]:
    """Each foe's squares as the wire has them, and all of them together."""
    next_turn = state.turn + (side == "heroes")
    if next_turn > state.turn_limit:
        return {}, 0
    threats, danger = {}, 0
    for name, foe in state.units.items():
        if foe.side != side and foe.hp:
            rests = foe.resting
            resting = tuple([skill for skill, turn in rests.items() if turn > next_turn]) if rests else ()
            powers = _powers(book, foe.kind, foe.cards, tuple(foe.statuses), resting)
            zone, packed = _zone(book, survey.board, powers, foe.at)
            if zone:
                threats[name] = packed
                danger |= zone
    return threats, danger


def is_exposed(danger: Area, at: Square, refuges: Iterable[Square]) -> bool:
    """Whether a foe could hit `at`, while one of `refuges` is out of every foe's reach."""
    return bool(BIT[at] & danger and area_of(refuges) & ~danger)


class _Powers(Struct, frozen=True, eq=False):
    """What a foe can do in one turn with its best roll, wherever it stands."""

    steps: int
    moves: Moves
    flying: bool
    attacks: bool
    ranged: list[Effect]


@lru_cache(maxsize=4096)
def _powers(
    book: Rulebook, kind: str, cards: tuple[str, ...], statuses: tuple[Status, ...], resting: tuple[str, ...]
) -> _Powers:
    loadout = book.loadout(kind, cards)
    traits = loadout.traits
    foe: Unit = replace(
        book.new_unit(kind, "master", NOWHERE),
        steps=max(6 + traits.steps, 1) + traits.step_on_even + 6 * traits.move_on_odd,
        statuses=dict.fromkeys(statuses, 0),
        resting=dict.fromkeys(resting, 0),
    )
    ranged = [
        effect
        for skill, effect in loadout.actives.items()
        if effect.effect == "harm" and effect.aim != "reach" and can_use(foe, skill, effect)
    ]
    return _Powers(foe.steps if can_move(foe) else 0, foe.moves, traits.flying, can_attack(foe), ranged)


@lru_cache(maxsize=8192)
def _zone(book: Rulebook, board: Board, foe: _Powers, at: Square) -> tuple[Area, str]:
    """No unit or chip is taken to be in the way, since any of them may be gone by then."""
    stands, ground = BIT[at], board.floor if foe.flying else board.open
    for _ in range(foe.steps):
        stands |= one_step(stands, foe.moves, ground)
    stands &= board.open
    hit = one_step(stands, foe.moves, board.open) if foe.attacks else 0
    for effect in foe.ranged:
        if effect.aim == "sheet":
            hit |= sheets_in_range(book, board, stands)
        else:
            hit |= spread(stands, effect.range) if effect.range else board.floor
    hit &= board.open
    return hit, _packed(hit, board.floor)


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
