"""A replay file, as docs/replays.md describes it."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol, cast

import msgspec

from fusefuda_cli.scene import BoardFailure, Line, Scene
from fusefuda_cli.words import Words, harmless
from fusefuda_protocol import merge_patch
from fusefuda_protocol.bodies import PackFile
from fusefuda_protocol.views import View

LARGEST_REPLAY = 32 * 2**20

PackResolver = Callable[[dict[str, Any]], PackFile | None]
"""A replay file holds its pack, but not the resolved cards. This works them out, or gives None."""

_FORMAT = "fusefuda-replay"
_VERSION = 1


class _Head(msgspec.Struct):
    format: str
    version: int


class _Patch(msgspec.Struct):
    patch: dict[str, Any]
    to: list[str] | None = None


class _Event(msgspec.Struct):
    event: dict[str, Any]
    to: list[str] | None = None


class _Step(msgspec.Struct):
    patches: list[_Patch] = []
    events: list[_Event] = []


class ReplayFile(msgspec.Struct):
    code: str
    seed: str
    commitment: str
    entropy: dict[str, str]
    names: dict[str, str]
    pack: dict[str, Any]
    texts: dict[str, dict[str, str]]
    perspectives: list[str]
    steps: list[_Step]
    ending: list[dict[str, Any]] = []


class Frame(NamedTuple):
    step: int
    view: View
    events: list[dict[str, Any]]


class Footage(Protocol):
    """What a cursor moves through. `kind` is the group of its texts."""

    kind: str
    source: str
    words: Words
    perspectives: list[str]
    findings: list[Line]

    def frames(self, perspective: str) -> Iterator[Frame]: ...
    def scene(self, view: View, perspective: str) -> Scene: ...


class Recording:
    """Raises Refused, naming `source`, if the content is not a replay."""

    kind = "replay"

    def __init__(
        self, content: bytes, source: str, words: Words, resolve: PackResolver | None = None
    ) -> None:
        self.source = source
        self.findings: list[Line] = []
        """The result of the dice check, if the match was played on this computer."""
        try:
            data = json.loads(content)
            head = msgspec.convert(data, _Head)
            if head.format != _FORMAT:
                raise words.mistake("not_a_replay", file=source)
            if head.version > _VERSION:
                raise words.mistake("newer_replay", file=source, version=head.version)
            self.file = msgspec.convert(data, ReplayFile)
            self.pack = harmless(self.file.pack)
        except UnicodeDecodeError:
            raise words.mistake("file_text", file=source) from None
        except (ValueError, msgspec.MsgspecError, RecursionError):
            raise words.mistake("not_a_replay", file=source) from None
        resolved = resolve(self.file.pack) if resolve else None
        self.cards = harmless(resolved.cards) if resolved else None
        self.own_log_events = resolved.own_log_events if resolved else ()
        self._table_hints = resolved.table_hints if resolved else {}
        self.words = Words(words.language, self.file.texts)
        self.words.names = harmless(self.file.names)
        self.perspectives = self.file.perspectives
        self._failure = BoardFailure()

    def scene(self, view: View, perspective: str) -> Scene:
        seat = perspective if perspective in self.file.names else None
        return Scene(
            view,
            seat,
            self.pack,
            self.words,
            self.cards,
            self.own_log_events,
            self._failure,
            table_hints=self._table_hints,
        )

    def frames(self, perspective: str) -> Iterator[Frame]:
        """The steps that were no secret from this perspective."""
        view: dict[str, Any] = {}
        for number, step in enumerate(self.file.steps):
            patches = [each.patch for each in step.patches if each.to is None or perspective in each.to]
            events = [each.event for each in step.events if each.to is None or perspective in each.to]
            for patch in patches:
                view = merge_patch.apply(view, harmless(patch))
            if "outcome" in view:
                view = view | {"ending": harmless(self.file.ending)}
            if patches or events:
                yield Frame(number, cast(View, view), harmless(events))
