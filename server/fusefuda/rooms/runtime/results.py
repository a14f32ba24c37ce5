"""Hands a finished match to its players' profiles."""

from collections.abc import Mapping
from typing import Final

from fusefuda.results import counting
from fusefuda.results.counting import Player, Result
from fusefuda.results.ratings import Skill
from fusefuda.rooms.node import DAY
from fusefuda.rooms.rules import rated
from fusefuda.rooms.rules.live import LiveRoom
from fusefuda.rooms.rules.room import RatingChange, fingerprint
from fusefuda.rooms.runtime.runner import RoomRunner
from fusefuda_protocol.results import PastMatch

_MARK_OUTLASTS_ROOM: Final = 60 * DAY
"""Talk keeps a finished room alive, and its mark is renewed only when a node loads it."""


async def count_result(runner: RoomRunner) -> None:
    node, room = runner.node, runner.live.room

    async def show(skills: Mapping[str, tuple[Skill, Skill]]) -> None:
        if room.rated:
            changes = {
                seat: RatingChange(after.rating, after.rating - before.rating, after.provisional)
                for seat, (before, after) in skills.items()
            }
            await runner.commit(rated.ShowRatings(changes))

    lifetime = node.lifetime(room) + _MARK_OUTLASTS_ROOM
    await counting.count(node.store, _result_of(runner.live, node.now()), lifetime, show)


def _result_of(live: LiveRoom, now: int) -> Result:
    room, ranks = live.room, rated.ranks(live)
    people = {seat: room.members[seat] for seat in room.seats if room.members[seat].token}
    players = {}
    for seat, member in people.items():
        if member.profile:
            others = [other for each, other in people.items() if each != seat]
            names, bots = [other.name for other in others], len(room.seats) - len(people)
            match = PastMatch(
                room.code, room.game, now, rated.verdict(live, seat), names, bots, live.side(seat)
            )
            players[seat] = Player(member.profile, ranks[seat], match, tuple(o.profile or "" for o in others))
    # A code is used again once its room has expired.
    return Result(fingerprint(f"result {room.code} {room.seed}")[:20], room.game, room.rated, players)
