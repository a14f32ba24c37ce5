"""The games and packs that this installation offers."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any

import msgspec

from fusefuda.engine import AnyGame, Game
from fusefuda.engine.packs import pack_hash
from fusefuda.packs.files import LibraryError as LibraryError
from fusefuda.packs.files import builtin_pack_file as builtin_pack_file
from fusefuda.packs.files import builtin_pack_files, bytes_of, pack_files_in, read_pack_file
from fusefuda.packs.reader import PackError, read_table
from fusefuda.packs.texts import entries_of as entries_of
from fusefuda.packs.texts import texts_of as texts_of
from fusefuda.plug_ins import blaming, game_entries, rival_claims
from fusefuda.plug_ins import installed_games as installed_games
from fusefuda_protocol.bodies import PackFile
from fusefuda_protocol.texts import common_entries

GameType = type[AnyGame]


@cache
def game_type(game_id: str) -> GameType:
    for entry in game_entries(game_id):
        return loaded_game(entry)
    raise LibraryError(f"There is no game {game_id!r}. The games are: {', '.join(installed_games())}.")


def loaded_game(entry: EntryPoint) -> GameType:
    with blaming(f"The game {entry.name} cannot be loaded from {entry.value}"):
        loaded = entry.load()
    if not (isinstance(loaded, type) and issubclass(loaded, Game) and getattr(loaded, "id", 0) == entry.name):
        raise LibraryError(f"The entry point {entry.name} must name a Game class with that id.")
    return loaded


def game_named(typed: str) -> GameType:
    """As `game_type`, for a name that a person typed: any width, case or word separator will do."""
    folded = re.sub(r"[\s_]+", "-", unicodedata.normalize("NFKC", typed).strip().lower())
    return game_type(folded if folded in installed_games() else typed)


@cache
def builtin_game(rules: GameType) -> AnyGame:
    """The game with its default pack."""
    with blaming(f"The game {rules.id} cannot be used"):
        return rules(read_pack_file(builtin_pack_file(rules), {rules.id: rules}))


@cache
def builtin_games(rules: GameType) -> dict[str, AnyGame]:
    """The game with each pack that it ships with, by the pack's id, the default first."""
    others = [rules(read_pack_file(file, {rules.id: rules})) for file in builtin_pack_files(rules)[1:]]
    return {game.pack.id: game for game in (builtin_game(rules), *others)}


@cache
def usable_games(game_id: str) -> tuple[AnyGame, ...]:
    """As `builtin_games`, once all that a server needs to offer the game has been tried."""
    with blaming(f"The game {game_id} cannot be used"):
        games = tuple(builtin_games(game_type(game_id)).values())
        default = games[0]
        pack_file(default)
        msgspec.json.schema(default.options_type)
        default.check_options(msgspec.convert({"pack": default.pack.id}, default.options_type))
        return games


def game_from_file(path: Path) -> AnyGame:
    """The game that a pack file is for, bound to that pack."""
    pack = read_pack_file(path, _InstalledGames())
    return game_type(pack.game)(pack)


def gives(rules: GameType, method: str) -> bool:
    """Whether the game has a method of its own in place of the engine's."""
    return getattr(rules, method) is not getattr(Game, method)


def can_review(rules: GameType) -> bool:
    return gives(rules, "imagine")


def has_random_bots(rules: GameType) -> bool:
    return not any(gives(rules, method) for method in ("imagine", "advise", "advise_with_reason", "ponder"))


def _search_help(rules: GameType) -> dict[str, Any]:
    """The common texts describe a game's own judgement, which is untrue of a level that the search plays."""
    return {
        f"level_help.{level}": common_entries()[f"level_help.search.{level}"]
        for level, method in (("normal", "advise"), ("hard", "ponder"))
        if gives(rules, "imagine") and not gives(rules, method)
    }


def pack_file(game: AnyGame) -> PackFile:
    """All that a client needs in order to show a match with this pack."""
    pack, texts, cards = msgspec.json.decode(
        msgspec.json.encode((game.pack, entries_of(game), game.resolve_cards()))
    )
    # A client of an earlier version lacks the texts of the room's newer events.
    room_events = {key: text for key, text in common_entries().items() if key.startswith("event.")}
    return PackFile(
        game.id,
        pack,
        room_events | _search_help(type(game)) | texts,
        cards,
        game.own_log_events,
        reviewable=can_review(type(game)),
        random_bots=has_random_bots(type(game)),
        table_hints=dict(game.table_hints),
    )


class Library:
    """The packs on offer for new rooms, and any other pack that a stored room has brought."""

    def __init__(self, games: Iterable[AnyGame]) -> None:
        self.offered: dict[str, dict[str, str]] = {}
        """Game id to pack id to pack hash."""
        self.left_out: list[tuple[str, str]] = []
        """The id of each plug-in that cannot be used, and why."""
        self._by_hash: dict[str, AnyGame] = {}
        for game in games:
            packs = self.offered.setdefault(game.id, {})
            if game.pack.id in packs:
                raise LibraryError(f"Two packs of {game.id} have the id {game.pack.id!r}; rename one.")
            packs[game.pack.id] = digest = pack_hash(game.pack)
            self._by_hash[digest] = game

    @classmethod
    def installed(cls, pack_folder: Path | None = None) -> "Library":
        usable, left_out = {}, []
        for game_id in installed_games():
            left_out += [(game_id, cause) for cause in rival_claims(game_id)]
            try:
                usable[game_id] = usable_games(game_id)
            except LibraryError as error:
                left_out.append((game_id, str(error)))
        broken = set(installed_games()) - usable.keys()
        own = list(_games_in(pack_folder, broken)) if pack_folder else []
        taken = {(game.id, game.pack.id) for game in own}
        builtin = []
        for game_id, (default, *others) in usable.items():
            # An operator's pack keeps its id when a later version ships one of the same.
            builtin += [default, *(game for game in others if (game_id, game.pack.id) not in taken)]
        library = cls([*builtin, *own])
        library.left_out = left_out
        return library

    def by_hash(self, digest: str) -> AnyGame | None:
        return self._by_hash.get(digest)

    def default(self, game_id: str) -> AnyGame:
        return self._by_hash[next(iter(self.offered[game_id].values()))]

    def adopt(self, digest: str, stored: Mapping[str, Any]) -> AnyGame:
        """Take in a pack from the store, so that its rooms play on though its file is gone."""
        game_id = stored["game"]
        rules = type(self.default(game_id) if game_id in self.offered else usable_games(game_id)[0])
        game = self._by_hash[digest] = rules(msgspec.convert(stored, rules.pack_type))
        return game


def _games_in(folder: Path, broken: set[str]) -> Iterator[AnyGame]:
    """The packs of a `broken` game are left out with it."""
    if not folder.is_dir():
        raise LibraryError(f"{folder}: there is no such folder of packs.")
    try:
        paths = pack_files_in(folder)
    except OSError as error:
        raise LibraryError(f"{folder}: {error.strerror}") from None
    complaints = []
    for path in paths:
        try:
            if not (broken and _game_of(path) in broken):
                yield game_from_file(path)
        except LibraryError as error:
            complaints.append(str(error))
    if complaints:
        raise LibraryError("\n".join(dict.fromkeys(complaints)))


def _game_of(path: Path) -> str | None:
    try:
        return str(read_table(bytes_of(path)).get("game"))
    except (OSError, PackError):
        return None


class _InstalledGames(Mapping[str, GameType]):
    """Loads only the game that a pack names, so that another game's trouble does not touch it."""

    def __getitem__(self, game_id: str) -> GameType:
        return game_type(game_id)

    def __iter__(self) -> Iterator[str]:
        return iter(installed_games())

    def __len__(self) -> int:
        return len(installed_games())
