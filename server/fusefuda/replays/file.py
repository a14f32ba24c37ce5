"""The replay file, version 1. docs/replays.md describes it for other programs."""

import json
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta, Struct

from fusefuda.engine import Outcome, Seat, Viewer
from fusefuda.engine.referee import Move

FORMAT: Final = "fusefuda-replay"
VERSION: Final = 1
MAX_REPLAY_BYTES: Final = 32 * 2**20
MAX_STEPS: Final = 200_000
MAX_MOVES: Final = 1_000_000
"""For an abridged file, whose steps hold many moves each. A room lets its seats make far fewer."""


class ReplayError(Exception):
    """The file cannot be read, fails verification, or cannot be checked. The message says which."""


class SeenPatch(Struct, frozen=True, omit_defaults=True):
    patch: dict[str, Any]
    to: tuple[Viewer, ...] | None = None


class HeardEvent(Struct, frozen=True, omit_defaults=True):
    event: dict[str, Any]
    to: tuple[Viewer, ...] | None = None


class ReplayStep(Struct, frozen=True, omit_defaults=True):
    move: Move | None = None
    patches: tuple[SeenPatch, ...] = ()
    events: tuple[HeardEvent, ...] = ()
    revision: int | None = None
    earlier: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    """In an abridged file, the moves between the last step's and this one's, as places in its `moves`."""


class Abridgement(Struct, frozen=True, omit_defaults=True):
    """Each different move of the match, once, and how many moves before the last are not in the file."""

    moves: list[Move]
    missing: Annotated[int, Meta(ge=0)] = 0


class Replay(Struct, frozen=True, omit_defaults=True):
    format: str
    version: Literal[1]
    game: str
    revision: int
    code: str
    seed: Annotated[str, Meta(pattern=r"^([0-9a-f]{2}){1,64}\Z")]
    commitment: str
    entropy: dict[Seat, str]
    seats: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=64)]
    names: dict[Seat, str]
    options: dict[str, Any]
    unlocks: dict[Seat, tuple[str, ...]]
    outcome: Outcome
    pack: dict[str, Any]
    texts: dict[str, dict[str, str]]
    perspectives: tuple[Viewer, ...]
    steps: Annotated[list[ReplayStep], Meta(min_length=1, max_length=MAX_STEPS)]
    abridged: Abridgement | None = None
    ending: list[dict[str, Any]] = []
    """The account of the ending, as in a room's view."""


class _Label(Struct):
    format: Any = None
    version: Any = None


def read_replay(data: bytes) -> Replay:
    """Raises ReplayError."""
    if len(data) > MAX_REPLAY_BYTES:
        raise ReplayError(f"The file is larger than {MAX_REPLAY_BYTES // 2**20} MiB, the limit for a replay.")
    try:
        # `json` reads every Unicode encoding. msgspec then refuses what it lets through, such as NaN.
        text = json.dumps(json.loads(data))
        label = msgspec.json.decode(text, type=_Label)
    except UnicodeDecodeError:
        raise ReplayError("This is not a replay: it is not UTF-8 text.") from None
    except RecursionError:
        raise ReplayError("This is not a replay: it is nested too deeply.") from None
    except (msgspec.DecodeError, ValueError) as error:
        raise ReplayError(f"This is not a replay, or not a whole one: {error}.") from None
    if label.format != FORMAT:
        raise ReplayError(f'This is not a replay: it does not say "format": "{FORMAT}".')
    if type(label.version) is int and label.version > VERSION:
        raise ReplayError(f"The replay is of version {label.version}, and needs a newer Fusefuda.")
    try:
        replay = msgspec.json.decode(text, type=Replay)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ReplayError(f"The replay is damaged: {error}.") from None
    if sum(len(step.earlier) for step in replay.steps) > MAX_MOVES:
        raise ReplayError(f"The file has more than {MAX_MOVES:,} moves, the limit for a replay.")
    return replay
