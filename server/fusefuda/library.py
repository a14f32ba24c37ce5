"""The games and packs that this installation offers."""

import re
import sys
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import msgspec

from fusefuda.engine import AnyGame, Mistake, Pack, Text
from fusefuda.engine.pack_reader import MAX_PACK_BYTES, PackError, read_pack
from fusefuda.engine.pack_reader_text import Lines
from fusefuda.engine.pack_reader_types import MAX_MISTAKES
from fusefuda.engine.packs import pack_hash
from fusefuda_protocol.bodies import PackFile
from fusefuda_protocol.plain_text import plain_text

GameType = type[AnyGame]


class LibraryError(Exception):
    """A game or a pack cannot be used. The message says which, and why, a line for each cause."""


def installed_games() -> list[str]:
    return sorted(entry_points(group="fusefuda.games").names)


@cache
def game_type(game_id: str) -> GameType:
    for entry in entry_points(group="fusefuda.games", name=game_id):
        try:
            loaded: GameType = entry.load()
        except Exception as error:
            raise LibraryError(
                f"The game {game_id} cannot be loaded from {entry.value}: {error!r}"
            ) from error
        if getattr(loaded, "id", None) != game_id:
            raise LibraryError(f"The entry point {game_id} must name a Game class with that id.")
        return loaded
    raise LibraryError(f"There is no game {game_id!r}. The games are: {', '.join(installed_games())}.")


def game_named(typed: str) -> GameType:
    """As `game_type`, for a name that a person typed: any width, case or word separator will do."""
    folded = re.sub(r"[\s_]+", "-", unicodedata.normalize("NFKC", typed).strip().lower())
    return game_type(folded if folded in installed_games() else typed)


def builtin_pack_file(rules: GameType) -> Path:
    return _folder(rules) / "pack.toml"


@cache
def builtin_game(rules: GameType) -> AnyGame:
    """The game with the pack that it ships with."""
    return rules(_read(builtin_pack_file(rules), {rules.id: rules.pack_type}))


def game_from_file(path: Path) -> AnyGame:
    """The game that a pack file is for, bound to that pack."""
    pack = _read(path, _InstalledPackTypes())
    return game_type(pack.game)(pack)


def texts_of(game: AnyGame) -> dict[str, Text]:
    """The game's part of the catalogue: its own texts, then its pack's."""
    texts: dict[str, Text] = {}
    for file in sorted((_folder(type(game)) / "texts").iterdir(), key=lambda each: each.name):
        if file.name.endswith(".toml"):
            texts |= msgspec.convert(tomllib.loads(file.read_text("utf-8")), dict[str, Text])
    pack: Pack = game.pack
    return texts | pack.texts()


def pack_file(game: AnyGame) -> PackFile:
    """All that a client needs in order to show a match with this pack."""
    pack, texts, cards = msgspec.json.decode(
        msgspec.json.encode((game.pack, texts_of(game), game.resolve_cards()))
    )
    return PackFile(game.id, pack, texts, cards, game.own_log_events)


class Library:
    """The packs on offer for new rooms, and any other pack that a stored room has brought."""

    def __init__(self, games: Iterable[AnyGame]) -> None:
        self.offered: dict[str, dict[str, str]] = {}
        """Game id to pack id to pack hash."""
        self._by_hash: dict[str, AnyGame] = {}
        for game in games:
            packs = self.offered.setdefault(game.id, {})
            if game.pack.id in packs:
                raise LibraryError(f"Two packs of {game.id} have the id {game.pack.id!r}; rename one.")
            packs[game.pack.id] = digest = pack_hash(game.pack)
            self._by_hash[digest] = game

    @classmethod
    def installed(cls, pack_folder: Path | None = None) -> "Library":
        builtin = [builtin_game(game_type(game_id)) for game_id in installed_games()]
        return cls([*builtin, *_games_in(pack_folder)] if pack_folder else builtin)

    def by_hash(self, digest: str) -> AnyGame | None:
        return self._by_hash.get(digest)

    def default(self, game_id: str) -> AnyGame:
        return self._by_hash[next(iter(self.offered[game_id].values()))]

    def adopt(self, digest: str, stored: Mapping[str, Any]) -> AnyGame:
        """Take in a pack from the store, so that its rooms play on though its file is gone."""
        game_id = stored["game"]
        rules = type(self.default(game_id)) if game_id in self.offered else game_type(game_id)
        game = self._by_hash[digest] = rules(msgspec.convert(stored, rules.pack_type))
        return game


def _games_in(folder: Path) -> Iterator[AnyGame]:
    if not folder.is_dir():
        raise LibraryError(f"{folder}: there is no such folder of packs.")
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise LibraryError(f"{folder}: {error.strerror}") from None
    complaints = []
    for path in paths:
        if path.suffix.lower() == ".toml" and not path.name.startswith("."):
            try:
                yield game_from_file(path)
            except LibraryError as error:
                complaints.append(str(error))
    if complaints:
        raise LibraryError("\n".join(complaints))


def _folder(rules: GameType) -> Path:
    """Where the game's files are. A variant made by subclassing may share its parent's."""
    for ancestor in rules.__mro__:
        file = getattr(sys.modules.get(ancestor.__module__), "__file__", None)
        for folder in (Path(file).parent, Path(file).parent / "content") if file else ():
            if (folder / "pack.toml").is_file():
                return folder
    raise LibraryError(f"The game {rules.id} has no pack.toml in the folder of its class, or in content/.")


class _InstalledPackTypes(Mapping[str, type[Pack]]):
    """Loads only the game that a pack names, so that another game's trouble does not touch it."""

    def __getitem__(self, game_id: str) -> type[Pack]:
        pack_type: type[Pack] = game_type(game_id).pack_type
        return pack_type

    def __iter__(self) -> Iterator[str]:
        return iter(installed_games())

    def __len__(self) -> int:
        return len(installed_games())


def _read(file: Path, pack_types: Mapping[str, type[Pack]]) -> Pack:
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
