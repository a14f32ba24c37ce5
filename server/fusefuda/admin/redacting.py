"""A room's journal without one person's profile, names and chat. Moves and events keep their places."""

from collections.abc import Collection, Sequence
from typing import Any, Final

from fusefuda.engine import Event, replace
from fusefuda.engine.delta import apply_delta, delta_between
from fusefuda.rooms.rules.history import History
from fusefuda.rooms.rules.seats import identity_of
from fusefuda.rooms.storage import records
from fusefuda.rooms.storage.journal import new_op
from fusefuda.rooms.storage.records import PlainRoom, Record
from fusefuda.store import Entry

ERASED_LINE: Final = "…"
_GUEST: Final = "Guest"
_PARTS: Final = ("members", "freed")
"""The parts of a room that hold names."""


class Redaction:
    """For one room. `aliases` has all her profile's fingerprints, and `keys` those that still open it."""

    def __init__(self, aliases: Collection[str], keys: Collection[str]) -> None:
        self._aliases, self._keys = aliases, keys
        self._identities = set(map(identity_of, aliases))
        self._tokens: set[str] = set()
        self._guest_names: set[str] = set()
        self.names: set[str] = set()
        """Those that she has gone by in this room, as far as it has been studied."""
        self._read: dict[bytes, tuple[Record, PlainRoom]] = {}
        """By operation id, so that trying again after a lost race decodes only what is new."""

    def concerns(self, entries: Sequence[Entry]) -> bool:
        marks = [identity.encode() for identity in self._identities]
        return any(
            mark in each.record or mark in (each.snapshot or b"") for each in entries for mark in marks
        )

    def study(self, entries: Sequence[Entry]) -> None:
        """A seat may get its profile late, so she is known by her tokens, from the first record on."""
        people = _people(records.read_checkpoint(entries[0]).room)
        for entry in entries:
            if entry.op not in self._read:
                record = records.read_record(entry)
                self._read[entry.op] = record, apply_delta(people, _people(record.change))
            record, people = self._read[entry.op]
            for member in people.get("members", {}).values():
                if member.get("profile") in self._aliases:
                    self._tokens.add(member["token"])
            if record.author in self._identities:
                self._guest_names |= {event.data["name"] for event in record.room_events}
        for _, people in self._read.values():
            self.names |= self._seated(people).keys()
        self.names |= self._guest_names

    def rewritten(self, entries: list[Entry]) -> list[Entry]:
        self.study(entries)
        history, before, new = History(), self._read[entries[0].op][1], []
        for entry in entries:
            record, after = self._read[entry.op]
            redacted = self._record(record, before, after)
            history.add(redacted.events)
            snapshot = None
            if entry.snapshot is not None:
                checkpoint = records.read_checkpoint(entry)
                room = checkpoint.room | self._redacted(_people(checkpoint.room))
                snapshot = self._unmarked(
                    records.encode(replace(checkpoint, room=room, events=history.events()))
                )
            stored = entry.record if redacted is record else records.encode(redacted)
            new.append(Entry(entry.number, new_op(), self._unmarked(stored), snapshot))
            before = after
        return new

    def _record(self, record: Record, before: PlainRoom, after: PlainRoom) -> Record:
        if not (record.room_events or _people(record.change)):
            return record
        assert isinstance(record.change, dict)
        change = {part: delta for part, delta in record.change.items() if part not in _PARTS}
        old, new = self._redacted(before), self._redacted(after)
        for part in _people(record.change):
            if (delta := delta_between(old.get(part), new[part])) is not None:
                change[part] = delta
        spoke = record.author in self._identities
        stand_ins = self._seated(before) | self._seated(after)
        events = [self._event(event, stand_ins, spoke, record.author) for event in record.room_events]
        return replace(record, change=change, room_events=events, author=None if spoke else record.author)

    def _event(self, event: Event, stand_ins: dict[str, str], spoke: bool, author: str | None) -> Event:
        data = dict(event.data)
        if "seat" not in data and (spoke or (author is None and data.get("name") in self._guest_names)):
            stand_ins = {data["name"]: _GUEST}
        elif data["kind"] == "chat" and "seat" not in data:
            return event
        if data["kind"] == "chat" and data["name"] in stand_ins:
            data["text"] = ERASED_LINE
        for field in ("name", "was"):
            if data.get(field) in stand_ins:
                data[field] = stand_ins[data[field]]
        return Event(data, event.to)

    def _seated(self, people: PlainRoom) -> dict[str, str]:
        """Her names at the table just now, and what stands in for each. No two seats share a name."""
        members = people.get("members", {}).items()
        return {each["name"]: seat.upper() for seat, each in members if each.get("token") in self._tokens}

    def _redacted(self, people: PlainRoom) -> PlainRoom:
        redacted = dict(people)
        if "members" in people:
            redacted["members"] = {
                seat: self._nameless(seat, member) if member.get("token") in self._tokens else member
                for seat, member in people["members"].items()
            }
        if "freed" in people:
            redacted["freed"] = [each for each in people["freed"] if each[0] not in self._tokens]
        return redacted

    def _nameless(self, seat: str, member: dict[str, Any]) -> dict[str, Any]:
        """She can still finish her match, but only by the tokens that no replaced key vouched for."""
        held = [[member["token"], member.get("key") or member.get("profile")], *member.get("devices", ())]
        token, *more = [token for token, key in held if key is None or key in self._keys] or [
            f"erased {seat}"
        ]
        kept = {
            field: value for field, value in member.items() if field not in ("profile", "key", "replaced")
        }
        return kept | {"name": seat.upper(), "token": token, "devices": [[each, ""] for each in more]}

    def _unmarked(self, stored: bytes) -> bytes:
        """Her ids stand in other places too, such as a host's bars. As many zeros keep the form."""
        for mark in (*self._aliases, *self._identities):
            stored = stored.replace(mark.encode(), b"0" * len(mark))
        return stored


def _people(whole: Any) -> PlainRoom:
    return {part: whole[part] for part in _PARTS if part in whole}
