"""The master changes the dungeon during play: later blocks, new trap chips, the swap and the reshuffle."""

from functools import lru_cache
from typing import Final

from fusefuda.engine import Choice, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import LIVE_BOARDS, Board, Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.squares import (
    BIT,
    Area,
    area_of,
    in_reading_order,
    narrows,
    squares_in,
    walk,
)
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Chip, Square

SWAP_DISTANCE: Final = 2
"""By the house rule, a chip this near to a hero is not swapped."""


def remodelling_choices(book: Rulebook, state: State, survey: Survey) -> Choices:
    choices: Choices = {}
    supply, distance = state.supply, book.chip_distance(state)
    if supply.blocks and (area := survey.empty() & _blockable(survey.board, survey.chips, distance)):
        choices["place_block"] = Choice({"kind": "place_block"}, {"at": squares_in(area)})
    may_reshuffle = supply.returned_chips and state.turn >= supply.reshuffle_turn
    if supply.trap_chips or may_reshuffle:
        room = _chip_room(book, state, survey)
        if supply.trap_chips and (area := room & ~survey.chips):
            choices["lay_chip"] = Choice({"kind": "lay_chip"}, {"at": squares_in(area)})
        if may_reshuffle and room.bit_count() >= len(state.chips) + supply.returned_chips:
            choices["reshuffle"] = Choice({"kind": "reshuffle"})
    if supply.laid and not has_spent_swap(book, state):
        far = survey.chips & swapping_area(book, survey)
        if laid := squares_in(far & area_of(supply.laid)):
            choices["swap_chips"] = Choice({"kind": "swap_chips"}, {"first": laid, "second": squares_in(far)})
    return choices


def has_spent_swap(book: Rulebook, state: State) -> bool:
    return state.secrets.swapped and book.house.limit_swap


def swapping_area(book: Rulebook, survey: Survey) -> Area:
    return survey.board.floor & ~(survey.near_heroes(SWAP_DISTANCE) if book.house.limit_swap else 0)


def place_block(play: Play, seat: Seat, action: wire.PlaceBlock) -> None:
    dungeon = play.state.dungeon
    assert dungeon is not None
    play.state = replace(
        play.state, dungeon=replace(dungeon, blocks=in_reading_order((*dungeon.blocks, action.at)))
    )
    play.put_supply(replace(play.state.supply, blocks=play.state.supply.blocks - 1))
    play.tell(wire.BlockPlaced(at=action.at))


def lay_chip(play: Play, seat: Seat, action: wire.LayChip) -> None:
    at, supply = action.at, play.state.supply
    _set_chips(play, {**play.state.chips, at: "trap"})
    play.put_supply(
        replace(
            play.state.supply, trap_chips=supply.trap_chips - 1, laid=in_reading_order((*supply.laid, at))
        )
    )
    play.tell(wire.ChipLaid(at=at))


def swap_chips(play: Play, seat: Seat, action: wire.SwapChips) -> None:
    first, second, state = action.first, action.second, play.state
    if first != second:
        other = {first: second, second: first}
        _set_chips(play, {other.get(at, at): chip for at, chip in state.chips.items()})
        play.state = replace(play.state, unseen=in_reading_order(other.get(at, at) for at in state.unseen))
        play.put_secrets(replace(play.state.secrets, swapped=True))
        play.tell_master(wire.ChipsSwapped(first=first, second=second))


def reshuffle(play: Play, seat: Seat, action: wire.Reshuffle) -> None:
    state = play.state
    chips = sorted(state.chips.values())
    chips += ["trap"] * state.supply.returned_chips
    room = _chip_room(play.book, state, Survey(state))
    wait = play.book.rules.reshuffle_wait if play.book.house.delay_reshuffle else 0
    _set_chips(play, dict(zip(play.dice.sample(squares_in(room), len(chips)), chips, strict=True)))
    play.state = replace(play.state, unseen=tuple(play.state.chips))
    play.put_supply(
        replace(
            play.state.supply,
            returned_chips=0,
            laid=(),
            reshuffle_turn=state.turn + wait + 1,
        )
    )
    play.tell(wire.Reshuffled(count=len(chips)))


def _set_chips(play: Play, chips: dict[Square, Chip]) -> None:
    play.state = replace(play.state, chips={at: chips[at] for at in in_reading_order(chips)})


def _chip_room(book: Rulebook, state: State, survey: Survey) -> Area:
    """Empty but for a chip and, by the house rule, in walking distance and not beside a hero."""
    room = survey.empty() | survey.chips
    if not book.house.limit_chips:
        return room
    return room & _walkable(survey.board, book.chip_distance(state)) & ~survey.near_heroes(1)


_walkable = lru_cache(maxsize=LIVE_BOARDS)(Board.near_entrance)


def _blockable(board: Board, chips: Area, distance: int) -> Area:
    """Where a block walls nothing in and leaves every chip, whatever it is, in walking distance."""
    area, detours = _cost_of_blocks(board, distance)
    for block, cut_off in detours:
        if chips & cut_off:
            area ^= block
    return area


@lru_cache(maxsize=LIVE_BOARDS)
def _cost_of_blocks(board: Board, distance: int) -> tuple[Area, list[tuple[Area, Area]]]:
    """The squares where a block walls nothing in, each with the squares that it puts too far away."""
    walkable, detours = _walkable(board, distance), []
    whole = walk(walkable, board.open) == board.open
    doubtful = narrows(board.entrance, board.open) if whole else board.open
    area = board.open & ~(doubtful | board.entrance)
    for square in squares_in(doubtful & ~board.entrance):
        ground = board.open & ~BIT[square]
        near = walk(board.entrance, ground, distance)
        if walk(near, ground) == ground:
            area |= BIT[square]
            if cut_off := walkable & ground & ~near:
                detours.append((BIT[square], cut_off))
    return area, detours
