"""All that anyone is shown of a room. Each part is built from what its viewer may know."""

from typing import Any, NewType

import msgspec

from fusefuda.engine import REVEALED, SPECTATOR, Seat, Viewer, replace
from fusefuda.engine.dice import commitment
from fusefuda.rooms.rules import claims, deadlines, lessons, rated, rematch
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.presence import NOBODY, Presence
from fusefuda.rooms.rules.room import Room
from fusefuda_protocol.bodies import RoomFacts

Shown = NewType("Shown", dict[str, Any])
"""A part of a view. Only this module makes one, and only this type is diffed and sent."""

_ABSENT: Any = object()
_msgpack = msgspec.msgpack.Encoder().encode
_json = msgspec.json.Encoder().encode


def room_part(live: LiveRoom, presence: Presence) -> Shown:
    """The `room` of every viewer's view, but for its `turn_part`."""
    room, settings = live.room, live.room.settings
    part: dict[str, Any] = {
        "code": room.code,
        "game": room.game,
        "phase": room.phase,
        "commitment": _commitment(room),
        "pack": settings.pack,
        "options": settings.options,
        "listed": settings.listed,
        "spectators": settings.spectators,
        "seats": room.seats,
        "members": {seat: _member(live, seat, presence) for seat in room.seats if seat in room.members},
    }
    if room.host:
        part["host"] = room.host
    if settings.waits:
        part["waits"] = {"claim": settings.waits.claim, "away": settings.waits.away}
    if settings.quick and room.match is None:
        part["quick"] = True
        if room.free_seats:
            part["requeue"] = True
    if settings.clock:
        part["clock"] = {"bank": settings.clock.bank, "increment": settings.clock.increment}
    if settings.pace:
        part["pace"] = settings.pace
    if room.rematch:
        part["rematch"] = room.rematch
        if sides := rematch.next_sides(live):
            part["rematch_sides"] = sides
    if room.practice:
        part["practice"] = True
    if room.rated:
        part["rated"] = True
    if unrated := room.unrated if room.match else rated.obstacle(live):
        part["unrated"] = unrated
    if room.ratings:
        part["ratings"] = {seat: msgspec.structs.asdict(each) for seat, each in room.ratings.items()}
    if fixture := settings.fixture:
        table = {
            "code": fixture.tournament,
            "name": fixture.name,
            "round": fixture.round,
            "table": fixture.table,
        }
        part["event"] = table | ({"called_off": True} if room.free_seats else {})
    if room.next:
        part["next"] = room.next
    return Shown(part)


def turn_part(live: LiveRoom) -> Shown:
    """What changes from move to move in the `room`."""
    turn: dict[str, Any] = {"asked": sorted(live.prompts)}
    if live.room.clocks:
        turn["clocks"] = {
            seat: {"left": clock.shown, "running": clock.running, "timeouts": clock.timeouts}
            for seat, clock in live.room.clocks.items()
        }
    if live.room.deadlines:
        if running := deadlines.running(live):
            turn["deadline"], turn["deadlines"] = min(running.values()), running
        if missed := {seat: each.missed for seat, each in live.room.deadlines.items() if each.missed}:
            turn["missed"] = missed
    return Shown(turn)


def only_turn_differs(before: LiveRoom, after: LiveRoom) -> bool:
    """Whether the two are sure to have the same `room_part`."""
    old, new = before.room, after.room
    if old.match is None or new.match is None or new.outcome is not None:
        return False
    return (
        (old.members is new.members or list(old.members.items()) == list(new.members.items()))
        and old.settings == new.settings
        and old.match.resigned == new.match.resigned
        and old.outcome is None
        and before.sides == after.sides
    )


def own_part(live: LiveRoom, viewer: Viewer, presence: Presence) -> Shown:
    """The rest of one viewer's view."""
    room, game = live.room, live.game
    match = room.match
    part: dict[str, Any] = {}
    if match is not None:
        part["game"] = live.game_view(viewer)
        if room.outcome is None and (goal := game.explain_goal(match.state, viewer)):
            part["goal"] = dict(goal)
    if prompt := live.prompt_for(viewer):
        part["prompt"] = {"id": room.asks[viewer].id, "key": prompt.key, "choices": prompt.choices}
        if prompt.about:
            part["prompt"]["about"] = prompt.about
    elif match is not None and room.outcome is None:
        if wait := game.explain_wait(match.state, viewer):
            part["waiting"] = dict(wait)
        if viewer != SPECTATOR and live.has_finished(viewer):
            part["finished"] = True
    if room.outcome is not None:
        part["outcome"], part["ending"] = room.outcome, live.why_it_ended()
    elif match is not None and viewer != SPECTATOR and (can := _can(live, viewer, presence)):
        part["can"] = can
    if room.guide and (lesson := lessons.shown(live, viewer)):
        part["lesson"] = lesson
    return Shown(part)


class Builder:
    """Builds one room's views, and tries encoding them. What it has encoded before is passed over."""

    __slots__ = ("_sound",)

    def __init__(self) -> None:
        self._sound: dict[str, Any] = {}
        """The last view with all secrets shown. Most of every other view is made of its pieces."""

    def build(self, live: LiveRoom) -> dict[Viewer, Shown]:
        """Each viewer's `own_part` while nobody is overdue.

        Raises if a player, a spectator or the replay could not be shown this state. It is then not stored.
        """
        match = live.match
        parts = {viewer: own_part(live, viewer, NOBODY) for viewer in (*match.seats, SPECTATOR)}
        revealed = {"game": live.game.view(match.state, REVEALED)}
        changed = _beyond(self._sound, revealed)
        _json(changed)
        _msgpack([live.sides, changed, [_beyond(revealed, part) for part in parts.values()]])
        self._sound = revealed
        return parts


def may_have_hints(room: Room, seat: Seat) -> bool:
    """Hints are for solo games and for games against bots, not for a seat that a bot only stands in for."""
    if room.guide:  # A bot's advice would lead off the lesson's script.
        return False
    for other, member in room.members.items():  # noqa: SIM110 (a generator costs more, on every move)
        if member.token is not None and other != seat:
            return False
    return True


def facts(room: Room) -> RoomFacts:
    return RoomFacts(
        code=room.code,
        game=room.game,
        phase=room.phase,
        commitment=_commitment(room),
        names=[member.name for member in room.members.values()],
        seats=len(room.seats),
        free=0 if room.settings.fixture else len(room.free_seats),
        spectators=room.settings.spectators,
        options=room.settings.options,
        clock=room.settings.clock,
        pace=room.settings.pace,
        rated=room.rated,
    )


def present_facts(live: LiveRoom) -> RoomFacts:
    """With what changes from move to move, which the list of public rooms does without."""
    return replace(
        facts(live.room),
        asked=sorted(live.prompts),
        deadline=min(deadlines.running(live).values(), default=None),
        outcome=msgspec.to_builtins(live.room.outcome),
    )


def _beyond(known: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """`new` without the very objects that `known` has in the same places."""
    return {
        key: _beyond(was, now) if type(was) is type(now) is dict else now
        for key, now in new.items()
        if (was := known.get(key, _ABSENT)) is not now
    }


def _commitment(room: Room) -> str:
    """A practice room claims no fair dice."""
    return "" if room.practice else commitment(bytes.fromhex(room.seed))


def _member(live: LiveRoom, seat: Seat, presence: Presence) -> dict[str, Any]:
    member, match = live.room.members[seat], live.room.match
    shown: dict[str, Any] = {
        "name": member.name,
        "connected": seat in presence.present or member.token is None,
    }
    if seat in presence.gone:
        shown["gone"] = True
    if side := live.side(seat):
        shown["side"] = side
    if member.bot:
        shown["bot"] = member.bot
    if match is None:
        shown["ready"] = member.ready
    elif seat in match.resigned:
        shown["resigned"] = True
    return shown


def _can(live: LiveRoom, seat: Seat, presence: Presence) -> dict[str, Any]:
    can: dict[str, Any] = {}
    if live.match.undo_seat == seat:
        can["takeback"] = True
    if seat in live.prompts and may_have_hints(live.room, seat):
        can["hint"] = True
    if (side := live.side(seat)) is not None and live.sides.count(side) > 1:
        can["team"] = True
    if presence.overdue and (ways := claims.open_claims(live, seat, presence)):
        can["claim"] = ways
        if forfeits := [other for other in ways if "win" in ways[other]]:
            can["claim_effect"] = {other: claims.effect_of_forfeit(live, seat, other) for other in forfeits}
    return can
