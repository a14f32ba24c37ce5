"""Which frames may be compressed.

Compression makes a frame shorter where it repeats an earlier one. Someone who could put her own words beside
a viewer's secrets, and watch the sizes, could guess them. So this is a list of what is allowed: any message,
field, event, game or pack that it does not name goes out as it is.
"""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal

import msgspec
from msgspec import Raw, Struct

from fusefuda.engine.packs import pack_hash
from fusefuda.library import GameType, builtin_games, texts_of
from fusefuda.rooms.runtime.runner import RoomRunner
from fusefuda_protocol.texts import common_entries

_ABSENT: Final = Raw()


class _Turn(Struct, forbid_unknown_fields=True):
    asked: Raw = _ABSENT
    clocks: Raw = _ABSENT
    deadline: Raw = _ABSENT
    deadlines: Raw = _ABSENT
    missed: Raw = _ABSENT


class _Changes(Struct, forbid_unknown_fields=True):
    room: _Turn | None = None
    game: Raw = _ABSENT
    goal: Raw = _ABSENT
    prompt: Raw = _ABSENT
    waiting: Raw = _ABSENT
    finished: Raw = _ABSENT
    can: Raw = _ABSENT


class _Event(Struct):
    kind: str


class _Move(Struct, forbid_unknown_fields=True):
    t: Literal["patch"]
    patch: _Changes
    events: list[_Event]
    ack: int | None = None


_read_move: Final = msgspec.msgpack.Decoder(_Move).decode


def is_compressible(runner: RoomRunner, frame: bytes) -> bool:
    """It goes by the frame's shape and never by its words, or the choice itself would tell of them."""
    live = runner.live
    kinds = _event_kinds_by_pack(type(live.game)).get(live.room.settings.pack)
    if kinds is None:
        return False
    try:
        events = _read_move(frame).events
    except msgspec.DecodeError:
        return False
    return not events or all(event.kind in kinds for event in events)


@cache
def _event_kinds_by_pack(rules: GameType) -> dict[str, frozenset[str]]:
    """The game's own kinds of event, under the hash of each pack that it ships with."""
    # A subclass may add free text, so it does not inherit the promise.
    if not vars(rules).get("wire_has_no_typed_text"):
        return {}
    of_rooms = _event_kinds(common_entries())
    games = builtin_games(rules).values()
    return {pack_hash(game.pack): _event_kinds(texts_of(game)) - of_rooms for game in games}


def _event_kinds(keys: Iterable[str]) -> frozenset[str]:
    return frozenset(key.split(".")[1] for key in keys if key.startswith("event."))
