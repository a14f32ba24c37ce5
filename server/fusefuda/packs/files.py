"""Finds and reads a game's files. Each error names the file, and the line where that is known."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Final

import msgspec

from fusefuda.engine import AnyGame, Mistake, Pack
from fusefuda.packs.diagnosis import MAX_MISTAKES, nearest_or_all
from fusefuda.packs.extending import extended
from fusefuda.packs.pictures import pictures_of_nothing, read_pictures
from fusefuda.packs.reader import MAX_PACK_BYTES, MAX_WHOLE_PACK_BYTES, PackError, pack_from_table, read_table
from fusefuda.packs.toml import Lines
from fusefuda_protocol.plain_text import plain_text

_MOST_BASES: Final = 8


class LibraryError(Exception):
    """A game or a pack cannot be used. The message says which, and why, a line for each cause."""


def builtin_pack_file(rules: type[AnyGame]) -> Path:
    return _folders(rules)[1] / "pack.toml"


def builtin_pack_files(rules: type[AnyGame]) -> list[Path]:
    """The default pack, and then those in `packs/` beside it."""
    default = builtin_pack_file(rules)
    return [default, *pack_files_in(default.with_name("packs"))]


def pack_files_in(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in paths if path.suffix.lower() == ".toml" and not path.name.startswith(".")]


def game_folder(rules: type[AnyGame]) -> Path:
    """The folder of the game's class, whose pack lies in it or in its `content/`."""
    return _folders(rules)[0]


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


def read_pack_file(file: Path, games: Mapping[str, type[AnyGame]]) -> Pack:
    """The whole pack, with all that it inherits, for one of `games`."""
    return _read(file, games, ())[0]


def _read(
    file: Path, games: Mapping[str, type[AnyGame]], heirs: tuple[Path, ...]
) -> tuple[Pack, dict[str, Any]]:
    """`heirs` are the files that extend this one, and wait for it."""
    try:
        data = bytes_of(file)
    except OSError as error:
        raise LibraryError(f"{file}: {error.strerror}") from None
    try:
        table = read_table(data)
        rules = games[table["game"]] if table.get("game") in list(games) else None
        # A plug-in's pack may have keys of these names for its own ends.
        ours = {"extends", "pictures"} - set(rules.pack_type.__struct_encode_fields__) if rules else set()
        if "picture_urls" in table:
            raise PackError([Mistake("picture_urls", "name the pictures' files in [pictures] instead")])
        pictures = read_pictures(table.get("pictures", {}), file.parent) if "pictures" in ours else {}
        if pictures:
            table["pictures"] = pictures
        if rules and "extends" in table and "extends" in ours:
            chain = (*heirs, file)
            table = extended(_read(_base_file(table, rules, chain), games, chain)[1], table)
        types = {rules.id: rules.pack_type} if rules else dict.fromkeys(games, Pack)
        whole = {"picture_urls" if key == "pictures" and key in ours else key: table[key] for key in table}
        pack = pack_from_table(whole, types)
        if mistakes := [*pictures_of_nothing(pack, pictures), *_too_large(pack)]:
            raise PackError(mistakes)
        return pack, table
    except PackError as error:
        raise error_in(file, data, error.mistakes) from None


def _too_large(pack: Pack) -> Iterator[Mistake]:
    """Every player downloads the whole pack, and every replay holds it."""
    if len(msgspec.json.encode(pack)) > MAX_WHOLE_PACK_BYTES:
        limit = f"{MAX_WHOLE_PACK_BYTES // 2**20} MiB, the limit for a whole pack"
        yield Mistake("file", f"with its bases and pictures it is larger than {limit}")


def _base_file(table: dict[str, Any], rules: type[AnyGame], chain: tuple[Path, ...]) -> Path:
    """A built-in pack of that id, or else one in the same folder."""
    wanted = table["extends"]
    files: dict[str, Path] = {}
    unreadable = []
    for file in (*builtin_pack_files(rules), *pack_files_in(chain[-1].parent)):
        try:
            other = read_table(bytes_of(file))
        except (OSError, PackError):
            unreadable.append(file.name)
            continue
        if other.get("game") == rules.id:
            pack_id = str(other.get("id"))
            files.setdefault(pack_id, file)
            if pack_id == wanted:
                break
    if not isinstance(wanted, str):
        cause = 'it must be the id of one pack, such as "classic"'
    elif wanted not in files:
        cause = f"no pack {wanted!r:.60} is built in or in this folder; {nearest_or_all(wanted, list(files))}"
        cause += f" (not readable: {', '.join(unreadable)})" if unreadable else ""
    elif files[wanted] in chain:
        circle = (*chain[chain.index(files[wanted]) :], files[wanted])
        cause = f"these packs extend each other in a circle: {' → '.join(each.name for each in circle)}"
    elif len(chain) > _MOST_BASES:
        cause = f"a pack may rest on at most {_MOST_BASES} others"
    else:
        return files[wanted]
    raise PackError([Mistake("extends", cause)])


def bytes_of(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(MAX_PACK_BYTES + 1)


def error_in(file: Path, data: bytes, mistakes: Sequence[Mistake]) -> LibraryError:
    return LibraryError("\n".join(_reported(file, data, mistakes)))


def _reported(file: Path, data: bytes, mistakes: Sequence[Mistake]) -> Iterator[str]:
    lines = Lines(data) if mistakes[0].place != "file" else None
    located = [((lines and lines.of(mistake.place)) or 0, mistake) for mistake in mistakes]
    for line, mistake in sorted(located, key=lambda each: each[0]):
        where = f"{file}:{line}" if line else str(file)
        place = "" if mistake.place == "file" else f"{mistake.place}: "
        yield plain_text(f"{where}: {place}{mistake.cause}")
    if len(mistakes) == MAX_MISTAKES:
        yield f"{file}: there may be more; the check stops at {MAX_MISTAKES} mistakes"
