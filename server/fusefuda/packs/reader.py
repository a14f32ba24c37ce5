"""From the bytes of a TOML file to a checked pack, or to a list of all that is wrong with it."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, Final, TypeVar

import msgspec
from msgspec.inspect import type_info

from fusefuda.engine.packs import PACK_FORMAT, Mistake, Pack
from fusefuda.packs.diagnosis import MAX_MISTAKES, Diagnosis, joined, nearest_or_all
from fusefuda.packs.languages import with_languages_gathered
from fusefuda.packs.toml import MAX_NESTING, TOO_DEEP, parse_toml

MAX_PACK_BYTES: Final = 2**20
MAX_WHOLE_PACK_BYTES: Final = 4 * 2**20
T = TypeVar("T")
_type_info: Callable[[type], Any] = cache(type_info)


class PackError(Exception):
    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        self.mistakes = list(mistakes[:MAX_MISTAKES])
        super().__init__("; ".join(f"{mistake.place}: {mistake.cause}" for mistake in self.mistakes))


def read_pack(data: bytes, pack_types: Mapping[str, type[Pack]]) -> Pack:
    """Parse and check a pack of one of the games in `pack_types`. Raises PackError."""
    return pack_from_table(read_table(data), pack_types)


def read_table(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_PACK_BYTES:
        raise PackError(
            [Mistake("file", f"it is larger than {MAX_PACK_BYTES // 2**20} MiB, the limit for a pack")]
        )
    table = parse_toml(data)
    if isinstance(table, Mistake):
        raise PackError([table])
    return table


def pack_from_table(table: dict[str, Any], pack_types: Mapping[str, type[Pack]]) -> Pack:
    """Check a pack that is already parsed. Raises PackError."""
    if mistakes := list(islice(_unsendable(table, "", 1), MAX_MISTAKES)) or list(
        _unreadable(table, pack_types)
    ):
        raise PackError(mistakes)
    pack = typed_table(table, pack_types[table["game"]])
    if mistakes := list(islice(pack.mistakes(), MAX_MISTAKES)):
        raise PackError(mistakes)
    return pack


def typed_table(table: dict[str, Any], kind: type[T]) -> T:
    """Raises PackError, with every key that does not fit the type."""
    table = with_languages_gathered(table, _type_info(kind))
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise PackError(_diagnose(table, kind) or [_located(error)]) from None


def _unsendable(value: Any, place: str, depth: int) -> Iterator[Mistake]:
    """Values that some client could not read. Every client gets the pack, whatever its types allow."""
    if isinstance(value, dict | list):
        if depth > MAX_NESTING:
            yield Mistake(place, TOO_DEEP)
            return
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if key == "__proto__":
                yield Mistake(joined(place, key), "browsers cannot take this name; choose another")
            yield from _unsendable(item, joined(place, key), depth + 1)
    elif isinstance(value, int | float) and not (abs(value) < 2**53 and math.isfinite(value)):
        yield Mistake(place, "this number is too large, or no number at all")


def _unreadable(table: dict[str, Any], pack_types: Mapping[str, type[Pack]]) -> Iterator[Mistake]:
    """Without a known format and game, nothing more can be said of a pack."""
    version, game = table.get("format"), table.get("game")
    if type(version) is int and version > PACK_FORMAT:
        yield Mistake(
            "format",
            f"this pack has format {version} and needs a newer Fusefuda; this one reads {PACK_FORMAT}",
        )
        return
    if type(version) is int and version < 1:
        yield Mistake("format", f"there is no format {version}; write format = {PACK_FORMAT}")
    if game is None:
        yield Mistake(
            "game", f"it is missing; before the first [table], name one of: {', '.join(pack_types)}"
        )
    elif not isinstance(game, str) or game not in list(pack_types):
        yield Mistake("game", f"there is no game {game!r:.60}; {nearest_or_all(str(game), list(pack_types))}")


def _diagnose(table: dict[str, Any], pack_type: type) -> list[Mistake]:
    """The mistakes of type; then, from a mended copy, those that the game finds in the sound parts."""
    diagnosis = Diagnosis()
    mended = diagnosis.mend(table, _type_info(pack_type), "")
    mistakes = diagnosis.mistakes
    if not issubclass(pack_type, Pack):
        return mistakes
    # Guessed values can upset the game's own checks in any way; what they found until then still counts.
    with suppress(Exception):
        for mistake in islice(msgspec.convert(mended, pack_type).mistakes(), MAX_MISTAKES):
            if not diagnosis.may_have_caused(mistake):
                mistakes.append(mistake)
    return mistakes


def _located(error: msgspec.ValidationError) -> Mistake:
    cause, _, place = str(error).partition(" - at `$")
    return Mistake(place.strip(".`") or "file", cause)
