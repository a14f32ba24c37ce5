"""Sorts any view into labelled fields, by docs/default-table.md. The web client's table/layout.ts agrees."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from fusefuda_cli.scene import Scene

_OWN_NAME = re.compile("(hand|me|mine|you)$|(my|your|own)_")
_DEEPEST = 8


class Piece(NamedTuple):
    """`parts` are words, but for a grid's rows of words and a group's fields."""

    kind: Literal["text", "counter", "backs", "dice", "hand", "grid", "group"]
    parts: list[Any]


class Field(NamedTuple):
    label: str
    piece: Piece


class Layout(NamedTuple):
    own: list[Field]
    common: list[Field]
    others: dict[str, list[Field]]
    """Everyone but the viewer."""


_NOTHING = Piece("text", ["–"])


class Sorter:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._words = scene.words
        self._hints = scene.table_hints
        self._seats = scene.room.get("seats", []) if "room" in scene.view else []

    def layout(self) -> Layout:
        viewer = self._scene.seat
        table = Layout([], [], {seat: [] for seat in self._seats if seat != viewer})
        for name, value in self._shown(self._scene.game, ""):
            hint = self._hints.get(name)
            if name in self._seats:
                table.others.get(name, table.own).extend(self._spread("", value))
            elif isinstance(value, dict) and all(key in self._seats for key in value):
                for seat, part in value.items():
                    table.others.get(seat, table.own).extend(self._spread(name, part))
            elif viewer and (hint.startswith("own") if hint else _OWN_NAME.match(name)):
                table.own.extend(self._spread(name, value))
            else:
                table.common.append(self._field(name, value, "", 0))
        return table

    def _spread(self, path: str, value: Any) -> list[Field]:
        """A player's map of things needs no heading besides her name."""
        field = self._field(path, value, "", 0)
        bare = field.piece.kind == "group" and isinstance(value, dict) and not self._kind_of(path)
        return field.piece.parts if bare else [field]

    def _kind_of(self, path: str) -> str:
        return self._hints.get(path, "").removeprefix("own").strip()

    def _below(self, path: str, key: str) -> str:
        return path if key in self._seats else f"{path}.{key}" if path else key

    def _shown(self, data: Mapping[str, Any], path: str) -> list[tuple[str, Any]]:
        def rank(key: str) -> int:
            start = f"{self._below(path, key)}."
            places = (place for place, each in enumerate(self._hints) if f"{each}.".startswith(start))
            return next(places, len(self._hints))

        keys = (key for key in data if self._kind_of(self._below(path, key)) != "hidden")
        return [(key, data[key]) for key in sorted(keys, key=rank)]

    def _field(self, path: str, value: Any, inherited: str, depth: int) -> Field:
        name, say = path.rpartition(".")[2], self._words.say
        label = say(f"field.{path}", None, say(f"field.{name}", None, _humanised(name)))
        return Field(label, self._piece(path, value, self._kind_of(path) or inherited, depth))

    def _piece(self, path: str, value: Any, kind: str, depth: int) -> Piece:
        if depth > _DEEPEST:
            return Piece("text", ["…"])
        if value in ("", [], {}):
            return _NOTHING
        if isinstance(value, dict) and kind != "card":
            return self._map(path, value, kind, depth)
        name = path.rpartition(".")[2]
        items = value if isinstance(value, list) else [value]
        if kind == "hand" and type(value) is int:
            backs = self._words.say("table.face_down", {"count": value})
            return Piece("backs", [backs]) if value > 0 else _NOTHING
        if kind in ("hand", "card") and not any(isinstance(item, list) for item in items):
            return Piece("hand", [self._card(name, card) for card in items])
        if kind == "dice" and all(type(item) is int for item in items):
            return Piece("dice", list(map(str, items)))
        if kind == "counter" and type(value) in (int, float):
            return Piece("counter", [str(value)])
        if isinstance(value, list) and kind in ("grid", "") and _is_grid(value, hinted=kind == "grid"):
            return Piece("grid", [[self._square(name, each) for each in row] for row in value])
        if all(map(_is_scalar, items)):
            return Piece("text", [self._words.listing(self._word(name, item) for item in items)])
        pieces = (self._piece(path, item, kind, depth + 1) for item in items)
        return Piece("group", [Field(str(number), piece) for number, piece in enumerate(pieces, 1)])

    def _map(self, path: str, value: dict[str, Any], kind: str, depth: int) -> Piece:
        sentence = f"value.{path.rpartition('.')[2]}"
        if self._words.has(sentence) and not any(key in self._seats for key in value):
            return Piece("text", [self._words.say(sentence, value)])
        fields = []
        for key, item in self._shown(value, path):
            field = self._field(self._below(path, key), item, kind, depth + 1)
            fields.append(field._replace(label=self._scene.player(key)) if key in self._seats else field)
        return Piece("group", fields)

    def _word(self, name: str, value: Any) -> str:
        if isinstance(value, bool):
            return self._words.say("table.yes" if value else "table.no")
        if value in self._seats:
            return self._scene.player(value)
        return self._words.say(f"{name}.{value}", None, self._words.value(name, value))

    def _card(self, name: str, card: Any) -> str:
        if not isinstance(card, dict):
            return self._words.say(f"card.{card}", None, self._word(name, card))
        parts = (self._word(key, part) for key, part in card.items() if _is_scalar(part))
        return self._words.say(f"value.{name}", card, " ".join(parts))

    def _square(self, name: str, value: Any) -> str:
        if value in ("", ".", " "):
            return "·"
        return piece_of(value) if value in self._seats else self._word(name, value)


def piece_of(seat: str) -> str:
    """What stands for a player on a grid."""
    return f"({seat[1:]})"


def _is_scalar(value: Any) -> bool:
    return not isinstance(value, dict | list)


def _is_grid(rows: list[Any], hinted: bool) -> bool:
    for row in rows:
        if not (all(map(_is_scalar, row)) if isinstance(row, list) else hinted and isinstance(row, str)):
            return False
    return hinted or (len(rows) > 1 and len(set(map(len, rows))) == 1 and bool(rows[0]))


def _humanised(name: str) -> str:
    words = re.sub("_+", " ", re.sub("(?<=[a-z])[A-Z]", lambda start: f" {start[0].lower()}", name))
    return words[:1].upper() + words[1:]
