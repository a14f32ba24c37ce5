"""Deals a legal dungeon at random, so that a master can be ready in one click."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from fusefuda.engine import Dice, Mistake
from fusefuda.games.dungeon_desu.board import START_STEPS, room_for_sheet, sheet_area
from fusefuda.games.dungeon_desu.content.parts import PackTables, Rules, Size
from fusefuda.games.dungeon_desu.setup.draft import Draft
from fusefuda.games.dungeon_desu.squares import (
    BIT,
    CANVAS,
    PLACE,
    SQUARE_AT,
    Area,
    area_of,
    measure_walks,
    one_step,
    rings,
    squares_in,
    walk,
    within,
)
from fusefuda.games.dungeon_desu.state import CORES
from fusefuda.games.dungeon_desu.wire import Square

_TRIES: Final = 2000
"""Ample: a pack passes its checks only if about one try in ten succeeds."""
_TRIAL_DUNGEONS: Final = 30
_ENOUGH_DUNGEONS: Final = 3
_LAYOUT_TRIALS: Final = 2
_BLOCK_TRIALS: Final = 5
_SPAN: Final = 2
"""Dealt sheets lie within this many sheets' width of each other, so that the board fits a small screen."""


def random_dungeon(rules: Rules, size: Size, sheet_count: int, dice: Dice) -> Draft:
    for _ in range(_TRIES):
        if draft := try_dungeon(rules, size, sheet_count, dice):
            return draft
    raise ValueError("The pack's chips and blocks fit no dungeon.")


def crowded_sizes(pack: PackTables) -> Iterator[Mistake]:
    """The sizes for which too few random tries give a legal dungeon."""
    for sheets, size in pack.sizes.items() if set(pack.sizes) == {"4", "6"} else ():
        dice = Dice.seeded(sheets)
        trials = (try_dungeon(pack.rules, size, int(sheets), dice) for _ in range(_TRIAL_DUNGEONS))
        if len(list(islice(filter(None, trials), _ENOUGH_DUNGEONS))) < _ENOUGH_DUNGEONS:
            cause = "the chips and blocks do not fit; have fewer, or raise chip_distance or sheet_size"
            yield Mistake(f"sizes.{sheets}", cause)


def try_dungeon(rules: Rules, size: Size, sheet_count: int, dice: Dice) -> Draft | None:
    layouts = [_lay_sheets(rules.sheet_size, sheet_count, dice) for _ in range(_LAYOUT_TRIALS)]
    sheets = max(layouts, key=lambda layout: _depth(layout, rules.sheet_size))
    if len(sheets) < sheet_count:
        return None
    areas = [sheet_area(corner, rules.sheet_size) for corner in sheets]
    floor = sum(areas)
    rim = one_step(~floor & within(sheets[0], CANVAS), "orthogonal", floor)
    entrance = dice.choice(squares_in(areas[0] & rim or areas[0]))
    start = walk(BIT[entrance], floor, START_STEPS)
    ground = _dig(floor, start, rules.blocks - rules.spare_blocks, dice)
    pieces = {entrance: "entrance"} | dict.fromkeys(squares_in(floor & ~ground), "block")

    *_, farthest = rings(BIT[entrance], ground)
    pieces[dice.choice(squares_in(farthest))] = "master"
    for sheet in areas:
        if not (room := sheet & ~start & ~area_of(pieces)):
            return None
        pieces[dice.choice(squares_in(room))] = "portal"

    traps = max(size.trap_chips - rules.spare_trap_chips, 0)
    chips = ["core"] * CORES + ["chest"] * size.chests + ["trap"] * traps
    room = walk(BIT[entrance], ground, size.chip_distance) & ~start & ~area_of(pieces)
    if room.bit_count() < len(chips):
        return None
    pieces |= zip(dice.sample(squares_in(room), len(chips)), chips, strict=True)
    draft = Draft(rules.sheet_size, sheets, pieces)
    return None if draft.problems(rules, size) else draft


def _lay_sheets(size: int, count: int, dice: Dice) -> tuple[Square, ...]:
    """A winding chain where there is room for one, since a deep dungeon plays better than a hall."""
    middle = (CANVAS - size) // 2
    sheets = [SQUARE_AT[middle, middle]]
    while len(sheets) < count:
        close = [corner for corner in room_for_sheet(sheets, size) if _is_close(corner, sheets, size * _SPAN)]
        earlier = sum(sheet_area(corner, size) for corner in sheets[:-1])
        onward = [corner for corner in close if not one_step(earlier, "orthogonal", sheet_area(corner, size))]
        if not close:
            break
        sheets.append(dice.choice(onward or close))
    return tuple(sheets)


def _depth(sheets: tuple[Square, ...], size: int) -> int:
    return measure_walks(sheet_area(sheets[0], size), sum(sheet_area(corner, size) for corner in sheets))[1]


def _is_close(corner: Square, sheets: list[Square], span: int) -> bool:
    x, y = PLACE[corner]
    return all(abs(x - PLACE[each][0]) <= span and abs(y - PLACE[each][1]) <= span for each in sheets)


def _dig(floor: Area, start: Area, blocks: int, dice: Dice) -> Area:
    """The floor without the blocks. Each block is the one of a few tries that makes walks longest."""
    ground = floor
    for _ in range(blocks):
        trials = [ground & ~BIT[square] for square in dice.sample(squares_in(ground & ~start), _BLOCK_TRIALS)]
        walks = {trial: measure_walks(start, trial) for trial in trials}
        connected = {trial: total for trial, (reached, total) in walks.items() if reached == trial}
        ground = max(connected, key=connected.__getitem__, default=ground)
    return ground
