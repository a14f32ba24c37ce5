"""Squares by name, and sets of squares as the bits of one integer.

A row takes one bit more than the canvas is wide. That bit is never floor, so a shift cannot wrap round.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from string import ascii_lowercase
from typing import Final

from fusefuda.games.dungeon_desu.wire import Moves, Square

Area = int

CANVAS: Final = 24
_ROW: Final = CANVAS + 1
_ROW_BITS: Final = (1 << CANVAS) - 1

DIRECTIONS: Final = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
KEYPAD: Final = {
    "2": (0, 1), "6": (1, 0), "4": (-1, 0), "8": (0, -1),
    "3": (1, 1), "1": (-1, 1), "9": (1, -1), "7": (-1, -1),
}  # fmt: skip
"""A step as a digit. Of two ways that are equally short, a unit takes the one whose last step is first."""
PLACE: Final = {Square(f"{ascii_lowercase[x]}{y + 1}"): (x, y) for y in range(CANVAS) for x in range(CANVAS)}
SQUARE_AT: Final = {place: square for square, place in PLACE.items()}
BIT: Final = {square: 1 << (y * _ROW + x) for square, (x, y) in PLACE.items()}
_SQUARE_OF: Final = {bit.bit_length(): square for square, bit in BIT.items()}
_BEFORE: Final = {bit.bit_length(): bit - 1 for bit in BIT.values()}
"""All squares before the one that `_SQUARE_OF` has under the same key."""
_WHOLE_CANVAS: Final = sum(BIT.values())


def area_of(squares: Iterable[Square]) -> Area:
    area = 0
    for square in squares:
        area |= BIT[square]
    return area


@lru_cache(maxsize=4096)
def squares_in(area: Area) -> tuple[Square, ...]:
    """In reading order."""
    if not area:
        return ()
    y = ((area & -area).bit_length() - 1) // _ROW
    area >>= y * _ROW
    squares: tuple[Square, ...] = ()
    while area:
        if bits := area & _ROW_BITS:
            squares += _row(y, bits)
        area >>= _ROW
        y += 1
    return squares


@lru_cache(maxsize=32768)
def _row(y: int, bits: int) -> tuple[Square, ...]:
    return tuple(SQUARE_AT[x, y] for x in range(bits.bit_length()) if bits >> x & 1)


def first_in(area: Area) -> Square:
    y, x = divmod((area & -area).bit_length() - 1, _ROW)
    return SQUARE_AT[x, y]


def in_reading_order(squares: Iterable[Square]) -> tuple[Square, ...]:
    return squares_in(area_of(squares))


def rectangle(left: int, top: int, right: int, bottom: int) -> Area:
    """Both corners included, and cut to the canvas."""
    left, right = max(left, 0), min(right, CANVAS - 1)
    row = ((1 << (right - left + 1)) - 1) << left
    return sum(row << (y * _ROW) for y in range(max(top, 0), min(bottom, CANVAS - 1) + 1))


@cache
def within(square: Square, distance: int) -> Area:
    """Diagonals count as one, and walls do not matter."""
    x, y = PLACE[square]
    return rectangle(x - distance, y - distance, x + distance, y + distance)


def shifted(square: Square, east: int, south: int) -> Square | None:
    x, y = PLACE[square]
    return SQUARE_AT.get((x + east, y + south))


def ray(start: Square, east: int, south: int, ground: Area) -> list[Square]:
    """From `start`, included, in a straight line for as long as there is ground."""
    squares = []
    square: Square | None = start
    while square and BIT[square] & ground:
        squares.append(square)
        square = shifted(square, east, south)
    return squares


def one_step(start: Area, moves: Moves, ground: Area) -> Area:
    """A diagonal step needs ground on at least one of the two squares that it passes between."""
    across = (start << 1 | start >> 1) & ground
    along = (start << _ROW | start >> _ROW) & ground
    if moves == "orthogonal":
        return across | along
    diagonal = (across << _ROW | across >> _ROW | along << 1 | along >> 1) & ground
    return diagonal if moves == "diagonal" else diagonal | across | along


@lru_cache(maxsize=4096)
def waves_from(
    start: Square, steps: int, moves: Moves, ground: Area, barred: Area, halts: Area
) -> tuple[Area, ...]:
    """`start`, then what each further step reaches first. No way enters `barred` or goes on from `halts`."""
    wave = BIT[start]
    unvisited, onward, waves = ground & ~(wave | barred), ground & ~halts, [wave]
    for _ in range(steps):
        wave = one_step(wave & onward, moves, ground) & unvisited
        unvisited ^= wave
        waves.append(wave)
    return tuple(waves)


@lru_cache(maxsize=1024)
def routes_through(waves: tuple[Area, ...], moves: Moves, ground: Area, halts: Area) -> dict[Square, str]:
    """The steps from the first wave to each square of the others. No way goes on from `halts`."""
    steps = []
    for digit in {"orthogonal": "2648", "diagonal": "3197", "all": "26483197"}[moves]:
        east, south = KEYPAD[digit]
        ends = _WHOLE_CANVAS
        if east and south:
            ends = (ground << 1 if east > 0 else ground >> 1) | (
                ground << _ROW if south > 0 else ground >> _ROW
            )
        steps.append((digit, south * _ROW + east, ends))
    found = {_SQUARE_OF[waves[0].bit_length()]: ""}
    for before, wave in pairwise(waves):
        before &= ~halts
        for digit, jump, ends in steps:
            if not wave:
                break
            reached = wave & ends & (before << jump if jump > 0 else before >> -jump)
            wave ^= reached
            while place := reached.bit_length():
                reached &= _BEFORE[place]
                found[_SQUARE_OF[place]] = found[_SQUARE_OF[place - jump]] + digit
    return found


def squares_along(start: Square, route: str) -> list[Square]:
    path, (x, y) = [start], PLACE[start]
    for digit in route:
        x, y = x + KEYPAD[digit][0], y + KEYPAD[digit][1]
        path.append(SQUARE_AT[x, y])
    return path


def spread(area: Area, distance: int) -> Area:
    """`within`, from every square of an area."""
    for _ in range(distance):
        area |= one_step(area, "all", _WHOLE_CANVAS)
    return area


def rings(start: Area, ground: Area) -> Iterator[Area]:
    """`start`, then the squares one walking step away, then two, and so on."""
    ring = start
    while ring:
        yield ring
        ground &= ~ring
        ring = one_step(ring, "orthogonal", ground)


def measure_walks(start: Area, ground: Area) -> tuple[Area, int]:
    """All that can be walked to from `start`, and the sum of the steps to each of those squares."""
    ring, left, steps, total = start, ground & ~start, 0, 0
    while ring := (ring << 1 | ring >> 1 | ring << _ROW | ring >> _ROW) & left:
        left ^= ring
        steps += 1
        total += steps * ring.bit_count()
    return start | ground ^ left, total


def narrows(start: Area, ground: Area) -> Area:
    """Each square that is the only shortest way from `start` into a further one."""
    found = 0
    for ring, further in pairwise(rings(start, ground)):
        west, east, north, south = ring << 1, ring >> 1, ring << _ROW, ring >> _ROW
        two_ways = west & east | north & south | (west | east) & (north | south)
        found |= one_step(further & ~two_ways, "orthogonal", ring)
    return found


def walk(start: Area, ground: Area, steps: int = CANVAS * CANVAS) -> Area:
    """All that is at most `steps` orthogonal steps from `start`."""
    for _ in range(steps):
        wider = start | (start << 1 | start >> 1 | start << _ROW | start >> _ROW) & ground
        if wider == start:
            break
        start = wider
    return start
