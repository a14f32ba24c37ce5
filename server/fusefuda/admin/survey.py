"""What the operator is shown of the store. Nothing here reads a match's state, a seed, a token or chat."""

from collections import Counter
from collections.abc import AsyncIterator
from typing import Any

from fusefuda.admin import orders
from fusefuda.profiles import records as profile_records
from fusefuda.results import leaderboards
from fusefuda.rooms.rules.room import Room
from fusefuda.rooms.storage import records
from fusefuda.store import Store, StoreDamaged, StoredJournal
from fusefuda.store.interface import NewerFormat, OnDamage, skip_room
from fusefuda.tournaments import storage as tournaments
from fusefuda_protocol.plain_text import plain_text


async def rooms(store: Store, on_damage: OnDamage) -> list[dict[str, Any]]:
    found = [_facts(room, journal) async for room, journal in _each_room(store, on_damage)]
    return sorted(found, key=lambda room: (not room["listed"], room["phase"] == "over", room["code"]))


async def events(store: Store) -> list[dict[str, Any]]:
    return [
        {
            "code": each.code,
            "name": each.terms.name,
            "game": each.terms.game,
            "phase": each.phase,
            "organiser": each.organiser,
            "players": [{"name": entrant.name, "profile": entrant.profile} for entrant in each.entrants],
        }
        async for each in tournaments.every(store)
    ]


async def leaderboard_names(store: Store) -> list[dict[str, Any]]:
    found = sorted([each async for each in leaderboards.every_name(store)])
    return [{"game": game, "profile": profile, "name": plain_text(name)} for game, profile, name in found]


async def stats(store: Store, now: int, on_damage: OnDamage) -> dict[str, Any]:
    phases, games, listed, online = Counter[str](), Counter[str](), 0, 0
    async for room, _ in _each_room(store, on_damage):
        phases[_phase(room)] += 1
        games[room.game] += 1
        listed += _is_listed(room)
        online += bool((await store.status(room.code)).elsewhere)
    profiles = 0
    async for item in store.stored_keys(on_damage):
        profiles += item.namespace == profile_records.NAMESPACE and b'"into"' not in item.value
    given = await orders.read(store, now)
    return {
        "rooms": phases.total(),
        "phases": dict(sorted(phases.items())),
        "games": dict(sorted(games.items())),
        "listed": listed,
        "attended": online,
        "profiles": profiles,
        "bans": [
            {"target": target, "until": orders.moment(ban.until), "reason": ban.reason}
            for target, ban in given.bans.items()
        ],
        "notice": {"text": given.notice, "until": orders.moment(given.notice_until)}
        if given.notice
        else None,
    }


async def _each_room(store: Store, on_damage: OnDamage) -> AsyncIterator[tuple[Room, StoredJournal]]:
    async for journal in store.journals(on_damage):
        try:
            yield records.last_room(journal.entries), journal
        except StoreDamaged as damage:
            skip_room(journal.code, damage, on_damage)
        except NewerFormat:
            on_damage(f"Room {journal.code} was stored by a later version of Fusefuda.")


def _facts(room: Room, journal: StoredJournal) -> dict[str, Any]:
    players = [
        {"seat": seat, "name": plain_text(member.name), "profile": member.profile, "bot": bool(member.bot)}
        for seat, member in sorted(room.members.items())
    ]
    return {
        "code": room.code,
        "game": room.game,
        "phase": _phase(room),
        "listed": _is_listed(room),
        "unlisted": room.settings.unlisted,
        "slow": bool(room.settings.pace),
        "players": players,
        "spectators": _spectators_who_spoke(journal),
    }


def _spectators_who_spoke(journal: StoredJournal) -> list[dict[str, str | None]]:
    speakers: dict[tuple[str, str | None], None] = {}
    for entry in journal.entries:
        if b"spectator" in entry.record:
            try:
                record = records.read_record(entry)
            except StoreDamaged:
                continue
            for event in record.room_events:
                if event.data.get("variant") == "spectator" and event.data["kind"] == "chat":
                    speakers[plain_text(event.data["name"]), record.author] = None
    return [{"name": name, "profile": profile} for name, profile in speakers]


def _phase(room: Room) -> str:
    return room.phase if room.closed is None else "closed"


def _is_listed(room: Room) -> bool:
    return room.settings.listed and _phase(room) in ("lobby", "playing")
