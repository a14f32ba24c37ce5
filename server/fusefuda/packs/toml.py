"""A pack's text: its encoding, its TOML syntax, and the line that a place is on."""

import re
import tomllib
import unicodedata
from collections import Counter
from typing import Any, Final

from fusefuda.engine.packs import Mistake

MAX_NESTING: Final = 16
TOO_DEEP: Final = f"it is nested more than {MAX_NESTING} levels deep, the limit for a pack"

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DOTTED_KEY = rf"{_KEY_PART}(?:[ \t]*+\.[ \t]*+{_KEY_PART})*+"
_HEADER = re.compile(rf"[ \t]*(\[\[?)[ \t]*({_DOTTED_KEY})[ \t]*\]")
_ASSIGNMENT = re.compile(rf"[ \t]*({_DOTTED_KEY})[ \t]*=")
# The parser's time and memory grow with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{2 * MAX_NESTING}}}")


def parse_toml(data: bytes) -> dict[str, Any] | Mistake:
    try:
        text = _decoded(data)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return Mistake("file", f"line {line} is not UTF-8; save it as UTF-8")
    if not text.strip():
        return Mistake("file", "it is empty")
    if _ENDLESS_KEY.search(text):
        return Mistake("file", TOO_DEEP)
    try:
        return tomllib.loads(text)
    except RecursionError:
        return Mistake("file", TOO_DEEP)
    except tomllib.TOMLDecodeError as error:
        return _syntax_mistake(str(error), text)
    except ValueError:
        return Mistake("file", "a number in it has far too many digits")


class Lines:
    """Finds the line on which a place is written, or else the table that should hold it."""

    def __init__(self, data: bytes) -> None:
        self._lines: dict[tuple[str, ...], int] = {}
        repeats: Counter[tuple[str, ...]] = Counter()
        table: tuple[str, ...] = ()
        for number, line in enumerate(_decoded(data, "replace").split("\n"), 1):
            if header := _HEADER.match(line):
                table, parts = (), _parts(header[2])
                for depth, part in enumerate(parts, 1):
                    table += (part,)
                    if depth == len(parts) and header[1] == "[[":
                        repeats[table] += 1
                    if table in repeats:
                        table += (str(repeats[table] - 1),)
                self._note(table, number)
            elif assignment := _ASSIGNMENT.match(line):
                self._note(table + _parts(assignment[1]), number)

    def of(self, place: str) -> int | None:
        path = path_of(place)
        return next((self._lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self._lines), None)

    def _note(self, path: tuple[str, ...], number: int) -> None:
        for length in range(1, len(path) + 1):
            self._lines.setdefault(path[:length], number)


def path_of(place: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^.\[\]]+", place))


def _parts(key: str) -> tuple[str, ...]:
    return tuple(part.strip("\"'") for part in re.findall(_KEY_PART, key)[:MAX_NESTING])


def _decoded(data: bytes, errors: str = "strict") -> str:
    # Version 0.1 accepted a repeated byte-order mark and any line ends, so such packs must still open.
    return re.sub("\r\n?", "\n", data.decode("utf-8-sig", errors).lstrip("\ufeff"))


def _syntax_mistake(message: str, text: str) -> Mistake:
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL)
    if found is None:
        return Mistake("file", f"this is not TOML: {message:.200}")
    line, column = int(found[2]), int(found[3])
    character = text.split("\n")[line - 1][column - 1 : column]
    plain = {"“": '"', "”": '"', "‘": "'", "’": "'", "、": ",", "−": "-"}.get(character)
    plain = plain or unicodedata.normalize("NFKC", character)
    hint = f"; write {plain!r} in place of {character!r}" if plain != character and plain.isascii() else ""
    return Mistake(f"line {line}, column {column}", f"this is not TOML: {found[1]:.200}{hint}")
