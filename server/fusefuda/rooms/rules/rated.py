"""Which matches may be rated, and where each seat placed."""

from msgspec import Struct

from fusefuda.engine import Refusal, Seat, replace
from fusefuda.library import builtin_games
from fusefuda.rooms.rules.live import Change, Context, LiveRoom
from fusefuda.rooms.rules.room import Member, RatingChange, Room
from fusefuda_protocol.results import Verdict
from fusefuda_protocol.views import Unrated


def no_bots() -> Refusal:
    return Refusal("bad_options", "A rated match has no bots.", {"variant": "rated_bots"})


def check(live: LiveRoom) -> None:
    """Raises Refusal if the room is set to be rated, and no choice of people could make it so."""
    room, game = live.room, live.game
    if not room.settings.rated:
        return
    if any(member.token is None for member in room.members.values()):
        raise no_bots()
    if len(room.seats) < 2:
        raise Refusal("bad_options", "A rated match needs two players or more.", {"variant": "rated_alone"})
    if all(game.pack != each.pack for each in builtin_games(type(game)).values()):
        raise Refusal(
            "bad_options", "A rated match uses a pack that comes with the game.", {"variant": "rated_pack"}
        )


def obstacle(live: LiveRoom) -> Unrated | None:
    """Why those who are seated cannot play the rated match that the settings ask for."""
    if not live.room.settings.rated:
        return None
    members = live.room.members.values()
    if any(member.bot for member in members):
        return "bots"
    if not all(member.knows_rated for member in members):
        return "old_client"
    if not all(member.profile for member in members):
        return "no_profile"
    if len({member.profile for member in members}) < len(members):
        return "same_profile"
    return "one_side" if live.room.match and _is_one_team(live) else None


def greeted(room: Room, member: Member, knows: bool) -> Member:
    """A seat in the lobby, after a hello from a client that does or does not show ratings."""
    if not room.settings.rated:
        return replace(member, knows_rated=knows)
    if knows and not member.knows_rated:
        # If she said "ready" before, she did so without seeing what it would agree to.
        return replace(member, knows_rated=True, ready=False)
    return member


def ranks(live: LiveRoom) -> dict[Seat, int]:
    """1 is best. Whoever resigned, or was made to, is last even if her side went on to win."""
    outcome, seats = live.room.outcome, live.room.seats
    assert outcome is not None
    given = outcome.ranks or dict.fromkeys(outcome.winners, 1)
    placed = {seat: given.get(seat, len(seats) + 1) for seat in seats}
    last = max(*placed.values(), min(placed.values()) + 1)
    return placed | dict.fromkeys(live.match.resigned, last)


def verdict(live: LiveRoom, seat: Seat) -> Verdict:
    """A match that nobody won is a draw between rivals, and a loss for those who played against the game."""
    outcome = live.room.outcome
    assert outcome is not None
    if seat in live.match.resigned:
        return "loss"
    if seat in outcome.winners:
        return "win"
    return "loss" if outcome.winners or _is_one_team(live) else "draw"


def has_result(room: Room) -> bool:
    """Whether the match is over, and belongs in somebody's history."""
    if room.outcome is None or room.practice:
        return False
    return any(member.profile for member in room.members.values())


class ShowRatings(Struct, frozen=True):
    """Without `ratings`, two of the players joined their profiles before the match was counted."""

    ratings: dict[Seat, RatingChange]

    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        room = live.room
        if room.ratings or not room.rated:
            return None
        unrated: Unrated | None = None if self.ratings else "same_profile"
        return Change(live.with_room(replace(room, ratings=self.ratings, unrated=unrated)))


def _is_one_team(live: LiveRoom) -> bool:
    return len(live.team(live.room.seats[0])) == len(live.room.seats)
