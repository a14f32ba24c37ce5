"""Set-up, by the master: one change to the draft at a time."""

from fusefuda.engine import Choice, Prompt, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import room_for_sheet
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook, keep_latest
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.setup.draft import CHIPS, Draft
from fusefuda.games.dungeon_desu.setup.generator import random_dungeon
from fusefuda.games.dungeon_desu.squares import BIT, PLACE, SQUARE_AT, area_of, squares_in
from fusefuda.games.dungeon_desu.state import MASTER, State
from fusefuda.games.dungeon_desu.wire import Square


def with_draft(book: Rulebook, state: State, draft: Draft) -> State:
    (at,) = draft.squares("master")
    units = {MASTER: book.new_unit(MASTER, "master", at)}
    return replace(state, dungeon=draft.dungeon(), chips=draft.chips(), units=units)


@keep_latest
def draft_view(book: Rulebook, state: State) -> wire.DraftStatus:
    draft, size = Draft.of(state), book.size(state)
    return wire.DraftStatus(
        problems=draft.problems(book.rules, size),
        stock=draft.stock(book.rules, size),
        start_area=squares_in(draft.start_area(book.rules)),
        chip_area=squares_in(draft.chip_area(book.rules, size)),
    )


def build_prompt(book: Rulebook, state: State) -> Prompt:
    draft, size = Draft.of(state), book.size(state)
    problems = tuple(draft.problems(book.rules, size))
    floor, taken = draft.board().floor, area_of(draft.pieces)
    choices: Choices = {} if problems else {"ready": Choice({"kind": "ready"})}
    choices["new_dungeon"] = Choice({"kind": "new_dungeon"})
    if chips := draft.squares(*CHIPS):
        choices["swap_chips"] = Choice({"kind": "swap_chips"}, {"first": chips, "second": chips})
    choices["move_piece"] = Choice(
        {"kind": "move_piece"}, {"from": squares_in(taken), "to": squares_in(floor)}
    )
    if bare := squares_in(floor & ~taken):
        in_stock = [piece for piece, count in draft.stock(book.rules, size).items() if count]
        for piece in (*in_stock, "portal", "master", "entrance"):
            choices[f"place:{piece}"] = Choice({"kind": "place", "piece": piece}, {"at": bare})
    if removable := draft.squares("block", *CHIPS):
        choices["remove"] = Choice({"kind": "remove"}, {"at": removable})
        choices["clear"] = Choice({"kind": "clear"})
    for number, corner in enumerate(draft.sheets, 1):
        others = [each for each in draft.sheets if each != corner]
        if corners := [each for each in room_for_sheet(others, draft.sheet_size) if each != corner]:
            choices[f"move_sheet:{number}"] = Choice(
                {"kind": "move_sheet", "sheet": number}, {"corner": corners}
            )
    about = wire.About(draft=True, problems=problems)
    if problems:
        about["variant"] = "illegal"
    return Prompt("build", choices, about)


def deal_dungeon(play: Play) -> None:
    state = play.state
    draft = random_dungeon(play.book.rules, play.book.size(state), state.sheet_count, play.dice)
    play.state = replace(with_draft(play.book, state, draft), edited=False)


def new_dungeon(play: Play, seat: Seat, action: wire.NewDungeon) -> None:
    deal_dungeon(play)


def place(play: Play, seat: Seat, action: wire.Place) -> None:
    draft, piece, at = Draft.of(play.state), action.piece, action.at
    board = draft.board()
    lifted = 0
    if piece in ("master", "entrance"):
        lifted = draft.area(piece)
    elif piece == "portal":
        lifted = next(sheet for sheet in board.sheets if sheet & BIT[at]) & board.portals
    kept = {square: each for square, each in draft.pieces.items() if not BIT[square] & lifted}
    _keep(play, replace(draft, pieces={**kept, at: piece}))


def remove(play: Play, seat: Seat, action: wire.Remove) -> None:
    draft = Draft.of(play.state)
    _keep(play, replace(draft, pieces={at: piece for at, piece in draft.pieces.items() if at != action.at}))


def clear(play: Play, seat: Seat, action: wire.Clear) -> None:
    draft = Draft.of(play.state)
    kept = draft.squares("portal", "master", "entrance")
    _keep(play, replace(draft, pieces={at: draft.pieces[at] for at in kept}))


def move_piece(play: Play, seat: Seat, action: wire.MovePiece) -> None:
    _exchange(play, action.origin, action.to)


def swap_chips(play: Play, seat: Seat, action: wire.SwapChips) -> None:
    _exchange(play, action.first, action.second)


def move_sheet(play: Play, seat: Seat, action: wire.MoveSheet) -> None:
    draft, index, corner = Draft.of(play.state), action.sheet - 1, action.corner
    (old_x, old_y), (new_x, new_y) = PLACE[draft.sheets[index]], PLACE[corner]
    carried = {
        at: SQUARE_AT[PLACE[at][0] + new_x - old_x, PLACE[at][1] + new_y - old_y]
        for at in squares_in(draft.board().sheets[index])
    }
    sheets = (*draft.sheets[:index], corner, *draft.sheets[index + 1 :])
    _keep(
        play,
        Draft(draft.sheet_size, sheets, {carried.get(at, at): each for at, each in draft.pieces.items()}),
    )


def _exchange(play: Play, first: Square, second: Square) -> None:
    draft, other = Draft.of(play.state), {first: second, second: first}
    _keep(play, replace(draft, pieces={other.get(at, at): piece for at, piece in draft.pieces.items()}))


def _keep(play: Play, draft: Draft) -> None:
    if draft != Draft.of(play.state):
        play.state = replace(with_draft(play.book, play.state, draft), edited=True)
