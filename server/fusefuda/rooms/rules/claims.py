"""What can be done about a player who owes a move and stays away."""

from typing import Literal

from fusefuda.engine import Dice, Refusal, Seat, public, replace
from fusefuda.rooms.rules import play
from fusefuda.rooms.rules.live import Change, LiveRoom
from fusefuda.rooms.rules.presence import Presence
from fusefuda_protocol.views import ClaimEffect


def open_claims(live: LiveRoom, seat: Seat, presence: Presence) -> dict[Seat, list[Literal["win", "bot"]]]:
    room = live.room
    if room.phase != "playing" or seat in live.match.resigned:
        return {}
    # No bot may play in a rated match or a tournament, so there even a teammate can only be made to forfeit.
    no_bots = room.rated or room.settings.fixture
    return {
        other: ["win"] if no_bots else ["bot"] if other in live.team(seat) else ["win", "bot"]
        for other in room.people
        if other in presence.overdue and other in live.prompts and other != seat
    }


def effect_of_forfeit(live: LiveRoom, seat: Seat, other: Seat) -> ClaimEffect:
    """What the claim "win" would really do, found by trying it on a state with `seat`'s unknowns redrawn."""
    game, dice = live.game, Dice.seeded("claim")
    state = game.resign(game.scramble(live.match.state, seat, dice), other, dice).state
    if outcome := game.outcome(state):
        return "win" if seat in outcome.winners else "end"
    return "hand_over" if set(live.team(other)) - {other, *live.match.resigned} else "drop"


def claim(live: LiveRoom, seat: Seat, other: Seat, how: str, presence: Presence) -> Change:
    if how not in open_claims(live, seat, presence).get(other, ()):
        raise Refusal("not_allowed", "That seat cannot be claimed in that way now.", {"variant": "no_claim"})
    if how == "win":
        return play.resign(live, other, "claimed")
    members = {**live.room.members, other: replace(live.room.members[other], bot="normal")}
    return Change(live.with_room(replace(live.room, members=members)), [public("bot_took_over", seat=other)])
