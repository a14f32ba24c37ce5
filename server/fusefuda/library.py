"""The games and packs that this installation offers."""

import sys
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import msgspec

from fusefuda.engine import AnyGame, Pack, Text
from fusefuda.engine.pack_reader import PackError, read_pack
from fusefuda.engine.packs import pack_hash

GameType = type[AnyGame]


class LibraryError(Exception):
    """A game or a pack cannot be used. The message says which, and why, a line for each cause."""


def installed_games() -> list[str]:
    return sorted(entry_points(group="fusefuda.games").names)


@cache
def game_type(game_id: str) -> GameType:
    for entry in entry_points(group="fusefuda.games", name=game_id):
        loaded: GameType = entry.load()
        return loaded
    raise LibraryError(f"There is no game {game_id!r}. The games are: {', '.join(installed_games())}.")


@cache
def builtin_game(rules: GameType) -> AnyGame:
    """The game with the pack that it ships with."""
    return rules(_read(_folder(rules) / "pack.toml", {rules.id: rules.pack_type}))


def game_from_file(path: Path) -> AnyGame:
    """The game that a pack file is for, bound to that pack."""
    pack = _read(path, {game_id: game_type(game_id).pack_type for game_id in installed_games()})
    return game_type(pack.game)(pack)


def texts_of(game: AnyGame) -> dict[str, Text]:
    """The game's part of the catalogue: its own texts, then its pack's."""
    texts: dict[str, Text] = {}
    for file in sorted((_folder(type(game)) / "texts").iterdir(), key=lambda each: each.name):
        if file.name.endswith(".toml"):
            texts |= msgspec.convert(tomllib.loads(file.read_text("utf-8")), dict[str, Text])
    pack: Pack = game.pack
    return texts | pack.texts()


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
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() == ".toml" and not path.name.startswith("."):
            yield game_from_file(path)


def _folder(rules: GameType) -> Path:
    """Where the game's files are. A variant made by subclassing may share its parent's."""
    for ancestor in rules.__mro__:
        file = getattr(sys.modules.get(ancestor.__module__), "__file__", None)
        if file and (Path(file).parent / "pack.toml").is_file():
            return Path(file).parent
    raise LibraryError(f"The game {rules.id} has no pack.toml in the folder of its class.")


def _read(file: Path, pack_types: Mapping[str, type[Pack]]) -> Pack:
    try:
        return read_pack(file.read_bytes(), pack_types)
    except OSError as error:
        raise LibraryError(f"{file}: {error.strerror}") from None
    except PackError as error:
        raise LibraryError("\n".join(f"{file}: {m.place}: {m.cause}" for m in error.mistakes)) from None
