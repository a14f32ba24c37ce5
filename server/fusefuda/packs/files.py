"""Finds and reads a game's files. Each error names the file, and the line where that is known."""

import sys
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from fusefuda.engine import AnyGame, Mistake, Pack, Text
from fusefuda.packs.diagnosis import MAX_MISTAKES
from fusefuda.packs.reader import MAX_PACK_BYTES, PackError, read_pack
from fusefuda.packs.toml import Lines
from fusefuda_protocol.plain_text import plain_text


class LibraryError(Exception):
    """A game or a pack cannot be used. The message says which, and why, a line for each cause."""


def builtin_pack_file(rules: type[AnyGame]) -> Path:
    return _folders(rules)[1] / "pack.toml"


def game_folder(rules: type[AnyGame]) -> Path:
    """The folder of the game's class, whose pack lies in it or in its `content/`."""
    return _folders(rules)[0]


def texts_of(game: AnyGame) -> dict[str, Text]:
    """The game's part of the catalogue: its own texts, then its pack's."""
    texts: dict[str, Text] = {}
    for file in sorted((_folders(type(game))[1] / "texts").iterdir(), key=lambda each: each.name):
        if file.name.endswith(".toml"):
            try:
                texts |= msgspec.convert(tomllib.loads(file.read_text("utf-8-sig")), dict[str, Text])
            except (ValueError, msgspec.ValidationError) as error:
                raise LibraryError(f"{file}: this is not a UTF-8 TOML file of texts: {error}") from None
    pack: Pack = game.pack
    return texts | pack.texts()


def _folders(rules: type[AnyGame]) -> tuple[Path, Path]:
    """The folders of the class and of its pack. A variant made by subclassing may share its parent's."""
    for ancestor in rules.__mro__:
        file = getattr(sys.modules.get(ancestor.__module__), "__file__", None)
        if file is None:
            continue
        home = Path(file).parent
        for content in (home, home / "content"):
            if (content / "pack.toml").is_file():
                return home, content
    raise LibraryError(f"The game {rules.id} has no pack.toml in the folder of its class, or in content/.")


def read_pack_file(file: Path, pack_types: Mapping[str, type[Pack]]) -> Pack:
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_PACK_BYTES + 1)
    except OSError as error:
        raise LibraryError(f"{file}: {error.strerror}") from None
    try:
        return read_pack(data, pack_types)
    except PackError as error:
        raise LibraryError("\n".join(_reported(file, data, error.mistakes))) from None


def _reported(file: Path, data: bytes, mistakes: Sequence[Mistake]) -> Iterator[str]:
    lines = Lines(data) if mistakes[0].place != "file" else None
    located = [((lines and lines.of(mistake.place)) or 0, mistake) for mistake in mistakes]
    for line, mistake in sorted(located, key=lambda each: each[0]):
        where = f"{file}:{line}" if line else str(file)
        place = "" if mistake.place == "file" else f"{mistake.place}: "
        yield plain_text(f"{where}: {place}{mistake.cause}")
    if len(mistakes) == MAX_MISTAKES:
        yield f"{file}: there may be more; the check stops at {MAX_MISTAKES} mistakes"
