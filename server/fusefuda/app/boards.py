"""Serves each game's `board/` folder to browsers, under a hash of its content. See docs/boards.md."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from starlette.requests import Request
from starlette.responses import Response

from fusefuda import logs
from fusefuda.app.assets import Asset
from fusefuda.engine import Refusal
from fusefuda.library import GameType
from fusefuda.packs.files import LibraryError, game_folder
from fusefuda_protocol.bodies import BoardFacts

MAX_BOARD_BYTES: Final = 8 * 2**20

# Nothing else is served, so a plug-in's Python or data in a folder of this name stays on the server.
_MEDIA_TYPES: Final = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
_COVERS: Final = ("cover.svg", "cover.png", "cover.jpg", "cover.webp")


class Boards:
    """The files are read once, at the start, so no request ever names a path on the disk."""

    def __init__(self, games: Iterable[GameType]) -> None:
        self.facts: dict[str, BoardFacts] = {}
        self.covers: dict[str, str] = {}
        self._assets: dict[str, Asset] = {}
        for rules in games:
            try:
                if files := read_board(rules.id, game_folder(rules)):
                    self._add(rules.id, files)
            except LibraryError as error:
                # The game is still playable from its list of choices, so the server starts all the same.
                logs.log.error("board_refused", game=rules.id, cause=str(error))

    async def file(self, request: Request) -> Response:
        asset = self._assets.get(request.path_params["path"])
        if asset is None:
            raise Refusal("not_found", "No board has that file.")
        return asset.response(request, cache_control="public, max-age=31536000, immutable")

    def _add(self, game_id: str, files: dict[str, bytes]) -> None:
        listing = sorted((name, hashlib.sha256(body).digest()) for name, body in files.items())
        folder = f"{game_id}/{hashlib.sha256(repr(listing).encode()).hexdigest()[:20]}"
        for name, body in files.items():
            self._assets[f"{folder}/{name}"] = Asset(body, _MEDIA_TYPES[Path(name).suffix.lower()])

        def address(*names: str) -> str | None:
            return next((f"boards/{folder}/{name}" for name in names if name in files), None)

        if cover := address(*_COVERS):
            self.covers[game_id] = cover
        if script := address("board.js"):
            self.facts[game_id] = BoardFacts(script, address("board.css"), cover)


def read_board(game_id: str, home: Path) -> dict[str, bytes]:
    """The board's files by their path in its folder; none if the game has no board. Raises LibraryError."""
    folder = home / "board"
    if not (folder.is_dir() or folder.is_symlink()):
        return {}

    def refused(cause: str) -> LibraryError:
        return LibraryError(f"The board of {game_id} cannot be used: {cause}.")

    files: dict[str, bytes] = {}
    bytes_left = MAX_BOARD_BYTES
    for path in (folder, *folder.rglob("*")):
        if not Path(os.path.realpath(path)).is_relative_to(home.resolve()):
            raise refused(f"{path} leads outside {home}")
        if path.suffix.lower() not in _MEDIA_TYPES or path.is_dir():
            continue
        try:
            bytes_left -= path.stat().st_size
            if bytes_left < 0:
                raise refused(f"{folder} holds more than {MAX_BOARD_BYTES // 2**20} MiB")
            files[path.relative_to(folder).as_posix()] = path.read_bytes()
        except OSError as error:
            raise refused(f"{path}: {error.strerror}") from None
    only_a_cover = files and files.keys() <= set(_COVERS)
    if "board.js" not in files and not only_a_cover:
        raise refused(f"{folder / 'board.js'} is missing")
    return files
