"""The default table as rows of text: the viewer's own things, what is common, then the other players."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.cells import cell_len

from fusefuda_cli.boards.layout import Field, Piece, Sorter, piece_of
from fusefuda_cli.scene import Scene


class Span(NamedTuple):
    """`role` is the kind of a piece, or `label`, `heading` or `asked`. The app colours by it."""

    text: str
    role: str = ""


Row = list[Span]

_GAP = Span("   ")


def table_rows(scene: Scene, width: int = 78) -> list[Row]:
    own, common, others = Sorter(scene).layout()
    say = scene.words.say
    # The list of players is also the key to the pieces on a grid.
    keyed = any(field.piece.kind == "grid" for field in common)
    asked = scene.room.get("asked", []) if others else []

    def heading(seat: str, name: str) -> Span:
        return Span(f"{piece_of(seat)} {name}" if keyed else name, "asked" if seat in asked else "heading")

    parts = [(heading(scene.seat, say("table.yours")), own)] if scene.seat and (own or keyed) else []
    if common:
        parts.append((Span(say("table.common"), "heading"), common))
    if keyed or any(others.values()):
        parts += [(heading(seat, scene.player(seat)), fields) for seat, fields in others.items()]
    margin = max((cell_len(head.text) + 2 for head, _ in parts), default=0)
    rows = []
    for head, fields in parts:
        first, *rest = list(_flowed(fields, width - margin)) or [[]]
        rows.append([head, Span(" " * (margin - cell_len(head.text))), *first])
        rows += [[Span(" " * margin), *row] for row in rest]
    return rows


def plain(row: Iterable[Span]) -> str:
    return "".join(span.text for span in row)


def _flowed(fields: list[Field], width: int) -> Iterator[Row]:
    """As many fields to a row as fit."""
    row: Row = []
    for field in fields:
        first, *rest = _field_rows(field, width)
        if row and (rest or cell_len(plain([*row, _GAP, *first])) > width):
            yield row
            row = []
        if rest:
            yield from (first, *rest)
        else:
            row = [*row, _GAP, *first] if row else first
    if row:
        yield row


def _field_rows(field: Field, width: int) -> list[Row]:
    label = Span(f"{field.label}: ", "label")
    indent = cell_len(label.text)
    first, *rest = list(_piece_rows(field.piece, max(width - indent, 20))) or [[]]
    return [[label, *first], *([Span(" " * indent), *row] for row in rest)]


def _piece_rows(piece: Piece, width: int) -> Iterator[Row]:
    if piece.kind == "group":
        rows = list(_flowed(piece.parts, width - 2))
        yield from [[Span("(", "label"), *rows[0], Span(")", "label")]] if len(rows) == 1 else rows
    elif piece.kind == "grid":
        widest = max((cell_len(square) for row in piece.parts for square in row), default=0)
        for row in piece.parts:
            yield [Span(" ".join(_centred(square, widest) for square in row), "grid")]
    elif piece.kind in ("dice", "hand"):
        yield from _wrapped([Span(f"[{face}]", piece.kind) for face in piece.parts], width)
    else:
        yield from _wrapped([Span(word, piece.kind) for word in piece.parts[0].split(" ")], width)


def _wrapped(spans: list[Span], width: int) -> Iterator[Row]:
    row, used = spans[:1], cell_len(spans[0].text)
    for span in spans[1:]:
        used += 1 + cell_len(span.text)
        if used > width:
            yield row
            row, used = [span], cell_len(span.text)
        else:
            row += [Span(" "), span]
    yield row


def _centred(text: str, width: int) -> str:
    return text.center(width - cell_len(text) + len(text))
