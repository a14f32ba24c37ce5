"""Compares what a room's clients were told with its journal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from fusefuda.engine import SPECTATOR, AnyGame, heard_by
from fusefuda.engine.referee import ActMove
from fusefuda.library import Library
from fusefuda.rooms.rules import views
from fusefuda.rooms.rules.history import RECENT_EVENTS
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.presence import NOBODY
from fusefuda.rooms.rules.room import Ask, Room
from fusefuda.rooms.storage import records
from fusefuda.store import Entry, Store
from fusefuda.store.interface import StoreDamaged
from loadtest.chaos.transcript import Finding, SeenFrame, Transcript, event_hashes, view_hash

Step = tuple[records.Record, LiveRoom]


async def check_store(store: Store, rooms: Mapping[str, Sequence[Transcript]]) -> tuple[list[Finding], int]:
    """The findings for all the rooms, and how many records were read."""
    library = Library.installed()
    findings, count = [], 0
    for code, transcripts in rooms.items():
        if not (entries := await store.read_all(code)):
            findings.append(Finding("lost", code, "the journal is gone"))
            continue
        digest = records.read_checkpoint(entries[0]).room["settings"]["pack"]
        pack = msgspec.json.decode(await store.get("packs", digest) or b"null")
        findings += check_room(
            code, library.by_hash(digest) or library.adopt(digest, pack), entries, transcripts
        )
        count += len(entries)
    return findings, count


def check_room(
    code: str, game: AnyGame, entries: Sequence[Entry], transcripts: Sequence[Transcript]
) -> list[Finding]:
    try:
        steps = [
            (record, LiveRoom(records.typed_room(room, game), game)) for record, room in records.walk(entries)
        ]
    except StoreDamaged as damage:
        return [Finding("lost", code, str(damage))]
    found = list(_said_twice(steps))
    for transcript in transcripts:
        viewer = transcript.seat or SPECTATOR
        if transcript.seat:
            found += _check_answers(steps, transcript.seat, transcript)
        if (stray := _Timeline.of(steps, viewer).first_stray(transcript.frames)) is not None:
            found.append(("forked", f"frame {stray} to {viewer} does not continue the journal's history"))
        if transcript.saw_the_end and not transcript.equals_fresh_snapshot:
            found.append(("drifted", f"the last view of {viewer}"))
    if steps[-1][1].room.outcome is None or not all(each.saw_the_end for each in transcripts):
        found.append(("unfinished", f"it stands at record {entries[-1].number}"))
    return [Finding(kind, code, detail) for kind, detail in found]


def _check_answers(steps: Sequence[Step], seat: str, transcript: Transcript) -> Iterator[tuple[str, str]]:
    stored: dict[int, Any] = {}
    before = Ask()
    for number, (record, live) in enumerate(steps):
        ask = live.room.asks.get(seat, before)
        if ask.answered != before.answered:
            if ask.answered in stored or _plain(ask.answer) not in transcript.sent.get(ask.answered, ()):
                yield "doubled", f"record {number} holds an answer that {seat} did not send to that prompt"
            stored[ask.answered] = _plain(ask.answer)
        elif _is_own_move(record, live.room, seat):
            yield "doubled", f"record {number} holds a move by {seat} that answers no new prompt"
        before = ask
    for prompt in sorted(transcript.acknowledged):
        if stored.get(prompt) not in transcript.sent[prompt]:
            yield "lost", f"the answer of {seat} to prompt {prompt}"
    for prompt in transcript.asked_again:
        yield "lost", f"{seat} was asked prompt {prompt} again after its acknowledgement"


def _is_own_move(record: records.Record, room: Room, seat: str) -> bool:
    timed_out = any(event.data["kind"] == "timeout" for event in record.events)
    by_person = isinstance(record.move, ActMove) and record.move.seat == seat and not room.members[seat].bot
    return by_person and not timed_out


def _said_twice(steps: Sequence[Step]) -> Iterator[tuple[str, str]]:
    events = (event.data for record, _ in steps for event in record.events)
    for line, times in Counter(event["id"] for event in events if event["kind"] == "chat").items():
        if times > 1:
            yield "doubled", f"the chat line {line}"


@dataclass
class _Timeline:
    """What one viewer is due: the view after each record, and how many events have come by then."""

    views: list[int] = field(default_factory=list)
    heard: list[int] = field(default_factory=list)
    events: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, steps: Sequence[Step], viewer: str) -> "_Timeline":
        timeline = cls()
        for record, live in steps:
            room = views.room_part(live, NOBODY) | views.turn_part(live)
            view = {"room": room, **views.own_part(live, viewer, NOBODY)}
            timeline.views.append(view_hash(_plain(view)))
            timeline.events += event_hashes(_plain(heard_by(viewer, record.events)))
            timeline.heard.append(len(timeline.events))
        return timeline

    def first_stray(self, frames: Sequence[SeenFrame]) -> int | None:
        """The first frame that goes back in time, skips or repeats an event, or shows an unstored state."""
        place = 0
        for index, frame in enumerate(frames):
            later = (at for at in range(place, len(self.views)) if self._fits(frame, place, at))
            if (found := next(later, None)) is None:
                return index
            place = found
        return None

    def _fits(self, frame: SeenFrame, since: int, at: int) -> bool:
        if self.views[at] != frame.view:
            return False
        end = self.heard[at]
        start = max(0, end - RECENT_EVENTS) if frame.is_snapshot else self.heard[since]
        return tuple(self.events[start:end]) == frame.events


def _plain(value: object) -> Any:
    """As a client would decode it."""
    return msgspec.msgpack.decode(records.encode(value))
