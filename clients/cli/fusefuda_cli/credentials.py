"""Seats and profile keys, kept in the user's config directory where nobody else can read them.

Each has a file of its own, so that two terminals never overwrite each other.
"""

import contextlib
import errno
import hashlib
import json
import os
import tempfile
import time
from pathlib import Path
from typing import Final, TypeVar

import msgspec
import platformdirs

from fusefuda_cli.words import folded, harmless
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.texts import Language
from fusefuda_protocol.views import Phase

T = TypeVar("T")

PRIVATE: Final = "private"
"""Stands for the address of the private server, whose port changes with every run."""

STUCK: Final = ("damaged", "game_missing")
"""The refusals of a room that only its server's operator can mend."""

SEATLESS: Final = ("no_such_room", "room_full", "removed", "no_seat", "key_replaced")
"""The refusals after which a stored seat is of no more use."""

_FINISHED_KEPT = 200
_BOOKMARKS_KEPT = 500


class Seat(msgspec.Struct, frozen=True):
    """`entropy` is None for a seat taken on another device, whose entropy is the one that counts."""

    server: str
    code: str
    name: str
    token: str
    game: str = ""
    entropy: str | None = None
    commitment: str = ""
    auto_ready: bool = False
    over: bool = False
    used: float = 0.0
    commitment_phase: Phase = "lobby"
    """When the commitment was noted. It promises nothing about what came before."""
    shared: bool = False
    """The seat's link has been shown, so another device may hold it too."""
    entropy_raced: bool = False
    """Another device may have reached this rematch first, and only a seat's first entropy counts."""
    stuck: bool = False
    other_names: tuple[str, ...] = ()
    """What the seat was called before, and what the server or another device has called it."""
    wished_side: str | None = None
    """The side asked for in quick match, for searching again."""
    agreed_to_rating: bool = False
    """She asked for rated play, or played so at the last table. Else `auto_ready` stops at a rated room."""
    language: Language | None = None
    """What `--lang` last asked for at this seat, for `--resume`."""
    by_key: str | None = None
    """The seat that the profile key is to open for this token, or empty for any. None once that is done."""
    practice: bool = False

    def answers_to(self, name: str | None) -> bool:
        return name is None or folded(name) in map(folded, (self.name, *self.other_names))

    def __rich_repr__(self) -> list[tuple[str, str]]:
        """Textual prints local variables with a crash, and such reports get pasted in public."""
        return [("code", self.code)]


class Bookmark(msgspec.Struct, frozen=True):
    """What this device remembers of a room's talk, for a player or a spectator."""

    heard: int = 0
    """The number of the last event that was shown."""
    muted: dict[str, str] = {}
    """Each muted name, with its seat if it has one."""


class _FinishedLesson(msgspec.Struct):
    game: str
    lesson: str


class _Profile(msgspec.Struct):
    server: str
    key: str
    former_keys: list[str] = []
    next_key: str | None = None
    shared: bool = False


class Credentials:
    def __init__(self, folder: Path | None = None) -> None:
        chosen = os.environ.get("FUSEFUDA_CONFIG_DIR")
        self.folder = folder or Path(chosen or platformdirs.user_config_dir("fusefuda", appauthor=False))
        self.trouble = ""
        """Why something could not be written. Play goes on without it."""
        self._unwritten: dict[str, _Profile] = {}

    def seats(self) -> list[Seat]:
        """The most recently used first. A file that cannot be read is passed over, and left as it is."""
        found = (self._read(file, Seat) for file in self.folder.glob("seats/*.json"))
        return sorted(filter(None, found), key=lambda seat: -seat.used)

    def find(self, code: str, server: str | None = None, name: str | None = None) -> Seat | None:
        """With `name`, only a seat held under it: two people may share a computer and a room."""
        held = [
            s for s in self.seats() if s.code == code and server in (None, s.server) and s.answers_to(name)
        ]
        return min(
            held, key=lambda seat: name is not None and folded(name) != folded(seat.name), default=None
        )

    def keep(self, seat: Seat) -> None:
        self._write(self._seat_file(seat), msgspec.structs.replace(seat, used=time.time()))
        if seat.over:
            for old in [each for each in self.seats() if each.over][_FINISHED_KEPT:]:
                self.forget(old)

    def set_aside(self, seat: Seat) -> bool:
        """Stop offering a seat, but keep it for the day when its room is mended. False if it is not held."""
        if held := self._read(self._seat_file(seat), Seat):
            self._write(self._seat_file(seat), msgspec.structs.replace(held, stuck=True))
        return held is not None

    def forget(self, seat: Seat) -> None:
        with contextlib.suppress(OSError):
            self._seat_file(seat).unlink()

    def bookmark(self, seat: Seat) -> Bookmark:
        return self._read(self._bookmark_file(seat), Bookmark) or Bookmark()

    def keep_bookmark(self, seat: Seat, bookmark: Bookmark) -> None:
        file = self._bookmark_file(seat)
        with contextlib.suppress(OSError):
            if not file.exists():
                for old in sorted(file.parent.glob("*.json"), key=os.path.getmtime)[:-_BOOKMARKS_KEPT]:
                    old.unlink()
        self._write(file, bookmark)

    def finished_lessons(self) -> set[tuple[str, str]]:
        """Each as its game's id and its own."""
        found = (self._read(file, _FinishedLesson) for file in self.folder.glob("lessons/*.json"))
        return {(each.game, each.lesson) for each in found if each}

    def finish_lesson(self, game: str, lesson: str) -> None:
        self._write(self.folder / "lessons" / f"{_digest(game, lesson)}.json", _FinishedLesson(game, lesson))

    def profile_key(self, server: str) -> str:
        """Each server gets a key of its own, so that no server learns the key used on another."""
        return self._own_profile(server).key

    def adopt_profile_key(self, server: str, key: str) -> None:
        """The key that this replaces stays in the file."""
        old = self._profile(server)
        former = [each for each in (*old.former_keys, old.key) if each != key] if old else []
        self._keep_profile(_Profile(server, key, former, shared=True))

    def next_profile_key(self, server: str) -> str | None:
        """The key that will follow the present one. None if it cannot be written down."""
        profile = self._own_profile(server)
        profile = msgspec.structs.replace(profile, next_key=profile.next_key or new_token())
        return profile.next_key if self._keep_profile(profile) else None

    def retire_profile_key(self, server: str, key: str) -> None:
        """Go on to the next key, unless another terminal has done so already."""
        if (profile := self._own_profile(server)).key == key:
            following = profile.next_key or new_token()
            self._keep_profile(msgspec.structs.replace(profile, key=following, next_key=None))

    def mark_profile_shared(self, server: str) -> None:
        """Another device may now open this profile's seats, and take more."""
        self._keep_profile(msgspec.structs.replace(self._own_profile(server), shared=True))

    def servers_with_shared_profiles(self) -> set[str]:
        found = (self._read(file, _Profile) for file in self.folder.glob("profiles/*.json"))
        return {profile.server for profile in found if profile and profile.shared}

    def former_profile_keys(self, server: str) -> list[str]:
        """The latest first."""
        profile = self._profile(server)
        return profile.former_keys[::-1] if profile else []

    def _own_profile(self, server: str) -> _Profile:
        if (profile := self._profile(server)) is None:
            self._keep_profile(profile := _Profile(server, new_token()))
        return profile

    def _keep_profile(self, profile: _Profile) -> bool:
        """One that cannot be written lasts for this run."""
        self._unwritten[profile.server] = profile
        if written := self._write(self._profile_file(profile.server), profile):
            del self._unwritten[profile.server]
        return written

    def _profile(self, server: str) -> _Profile | None:
        """A file that cannot be read is renamed, so that writing a new one loses no key."""
        if server in self._unwritten:
            return self._unwritten[server]
        file = self._profile_file(server)
        if (profile := self._read(file, _Profile)) is None:
            with contextlib.suppress(OSError):
                file.rename(file.with_suffix(f".damaged-{time.time_ns()}"))
        return profile

    def _seat_file(self, seat: Seat) -> Path:
        return self.folder / "seats" / f"{_digest(seat.server, seat.code, seat.token)}.json"

    def _bookmark_file(self, seat: Seat) -> Path:
        return self.folder / "bookmarks" / self._seat_file(seat).name

    def _profile_file(self, server: str) -> Path:
        return self.folder / "profiles" / f"{_digest(server)}.json"

    def _read(self, file: Path, kind: type[T]) -> T | None:
        try:
            return msgspec.convert(harmless(json.loads(file.read_bytes())), kind)
        except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
            return None

    def _write(self, file: Path, record: msgspec.Struct) -> bool:
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            file.parent.mkdir(0o700, exist_ok=True)
            # A temporary file is readable only by its owner from the start, and the rename is atomic.
            with tempfile.NamedTemporaryFile(dir=file.parent, suffix=".new", delete=False) as draft:
                draft.write(msgspec.json.encode(record))
            Path(draft.name).replace(file)
        except OSError as error:
            self.trouble = f"{self.folder}: {errno.errorcode.get(error.errno or 0, '?')}"
            return False
        return True


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:20]
