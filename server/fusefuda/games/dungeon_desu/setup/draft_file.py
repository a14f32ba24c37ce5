"""A dungeon as a small JSON file, to keep or to share."""

import unicodedata
from typing import Final

import msgspec
from msgspec import Struct

from fusefuda.engine import Refusal
from fusefuda.games.dungeon_desu.board import fits_canvas, sheet_area
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.setup.draft import Draft
from fusefuda.games.dungeon_desu.squares import BIT
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Square

FORMAT: Final = 1
GAME: Final = "dungeon-desu"
MAX_CHARACTERS: Final = 8000


class _Header(Struct):
    format: int
    game: str


class _File(_Header, forbid_unknown_fields=True):
    sheet_size: int
    sheets: tuple[str, ...]
    entrance: str
    master: str
    portals: tuple[str, ...]
    cores: tuple[str, ...]
    chests: tuple[str, ...] = ()
    traps: tuple[str, ...] = ()
    blocks: tuple[str, ...] = ()


def write_draft(state: State) -> str:
    """An unfinished draft is saved too. It loads as it was, and cannot open until it is legal."""
    draft = Draft.of(state)
    (entrance,), (master,) = draft.squares("entrance"), draft.squares("master")
    groups = [draft.squares(piece) for piece in ("portal", "core", "chest", "trap", "block")]
    file = _File(FORMAT, GAME, draft.sheet_size, draft.sheets, entrance, master, *groups)
    fields = msgspec.structs.asdict(file)
    lines = [f'  "{name}": {msgspec.json.encode(value).decode()}' for name, value in fields.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_draft(book: Rulebook, state: State, text: str) -> Draft:
    file = _parse(text)
    size = book.rules.sheet_size
    if file.sheet_size != size:
        raise _refusal(
            f"This dungeon's sheets are {file.sheet_size} squares wide; this room's are {size}.",
            "sheet_size",
            found=file.sheet_size,
            wanted=size,
        )
    if len(file.sheets) != state.sheet_count:
        raise _refusal(
            f"This dungeon has {len(file.sheets)} sheets; this room plays with {state.sheet_count}.",
            "sheet_count",
            found=len(file.sheets),
            wanted=state.sheet_count,
        )
    sheets, floor = tuple(_square(name) for name in file.sheets), 0
    for corner in sheets:
        if not fits_canvas(corner, size):
            raise _refusal(f"The sheet at {corner} runs off the canvas.", "off_canvas", at=corner)
        if sheet_area(corner, size) & floor:
            raise _refusal(f"The sheet at {corner} overlaps another.", "overlap", at=corner)
        floor |= sheet_area(corner, size)
    groups = {
        "entrance": (file.entrance,), "master": (file.master,), "portal": file.portals, "core": file.cores,
        "chest": file.chests, "trap": file.traps, "block": file.blocks,
    }  # fmt: skip
    pieces: dict[Square, str] = {}
    for piece, names in groups.items():
        for square in map(_square, names):
            if not BIT[square] & floor:
                raise _refusal(
                    f"The {piece} at {square} is on no sheet.", "off_sheet", piece=piece, at=square
                )
            if square in pieces:
                raise _refusal(
                    f"Two pieces share {square}: {pieces[square]} and {piece}.",
                    "shared",
                    at=square,
                    pieces=[pieces[square], piece],
                )
            pieces[square] = piece
    draft = Draft(size, sheets, pieces)
    _check_stock(book, state, draft)
    return draft


def _parse(text: str) -> _File:
    if len(text) > MAX_CHARACTERS:
        raise _refusal(
            f"A dungeon file has at most {MAX_CHARACTERS} characters.", "too_long", limit=MAX_CHARACTERS
        )
    plain = unicodedata.normalize("NFKC", text).lstrip("\ufeff").lower().encode(errors="replace")
    try:
        header = msgspec.json.decode(plain, type=_Header)
        if header.game != GAME:
            raise _refusal("This file is for another game.", "other_game")
        if header.format != FORMAT:
            raise _refusal(
                f"This file has format {header.format}; this server reads format {FORMAT}.",
                "format",
                found=header.format,
                wanted=FORMAT,
            )
        return _checked(msgspec.json.decode(plain))
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise _refusal("This is not a dungeon file, or it is damaged.", "unreadable") from None


def _checked(given: dict[str, object]) -> _File:
    for name in given:
        if name not in _File.__struct_fields__:
            raise _refusal(f"A dungeon file has no entry {name[:20]!r}.", "unknown_entry", name=name[:20])
    for field in msgspec.structs.fields(_File):
        try:
            msgspec.convert(given.get(field.name, None if field.required else ()), field.type)
        except msgspec.ValidationError:
            message = f"This is not a dungeon file: its entry {field.name!r} is missing or wrong."
            raise _refusal(message, "bad_entry", name=field.name) from None
    return msgspec.convert(given, _File)


def _square(name: str) -> Square:
    if name.strip() not in BIT:
        raise _refusal(f"{name[:20]!r} is no square; they run from a1 to x24.", "square", name=name[:20])
    return Square(name.strip())


def _check_stock(book: Rulebook, state: State, draft: Draft) -> None:
    size = book.size(state)
    for piece, left in draft.stock(book.rules, size).items():
        if left < 0:
            raise _refusal(
                f"This dungeon has too many {piece}s: take off {-left}.", "too_many", piece=piece, count=-left
            )


def _refusal(message: str, variant: str, **facts: object) -> Refusal:
    return Refusal("bad_draft", message, {"variant": variant, **facts})
