"""Requests that move the match: answers, resignations, takebacks and claims."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from fusefuda.engine import Action, Event, Refusal, Seat, public
from fusefuda.engine.prompts import not_offered
from fusefuda.engine.referee import ActMove, LoadMove, Move, ResignMove, TakebackMove
from fusefuda.rooms.rules import lessons, lobby
from fusefuda.rooms.rules.live import Change, LiveRoom

MAX_PROMPTS: Final = 20_000
"""The limit on a match's length. It counts each seat by itself, so it tells nobody of secret actions."""


def act(live: LiveRoom, seat: Seat, prompt_id: int, action: Action) -> Change | None:
    """None if this very act was the seat's last accepted one."""
    ask = live.room.asks.get(seat)
    if ask is None or ask.id != prompt_id or not ask.question:
        if ask and ask.answered == prompt_id and ask.answer == action:
            return None
        raise Refusal("stale_prompt", "You do not hold that prompt; the view shows what is asked now.")
    prompt = live.prompts.get(seat)
    offered = prompt.offered(action) if prompt else None
    if offered is None:
        raise prompt.refusal_of(action) if prompt else not_offered()
    if live.room.match is None:
        return replace(lobby.ready(live, seat), actor=seat, answer=offered)
    # Reading an input may sort or trim it, and a repeat comes as it was sent.
    return make_move(live, ActMove(seat, offered), answer=offered if offered == action else action)


def forfeit_instead(live: LiveRoom, change: Change | None) -> Change | None:
    """What becomes of an act by a seat that has had stored all that it may."""
    if change is None or change.move is None:
        return change
    return replace(resign(live, change.move.seat, "too_long"), answer=change.answer)


def act_as_bot(live: LiveRoom, seat: Seat, prompt_id: int, action: Action) -> Change | None:
    """None if another node's bot, or the seat's returning owner, came first."""
    if live.room.members[seat].bot is None or live.room.asks[seat].id != prompt_id:
        return None
    if lessons.holds_back(live, seat):
        return None
    return make_move(live, ActMove(seat, action), final=True)


def resign(live: LiveRoom, seat: Seat, cause: str | None = None) -> Change:
    told = public("seat_resigned", seat=seat, variant=cause) if cause else public("seat_resigned", seat=seat)
    if cause:
        live = live.with_room(replace(live.room, forfeits={**live.room.forfeits, seat: cause}))
    elif live.has_finished(seat):
        raise Refusal(
            "not_allowed",
            "Your part in this match is over, and its result stands. You may leave.",
            {"variant": "finished"},
        )
    return make_move(live, ResignMove(seat), [told])


def take_back(live: LiveRoom, seat: Seat, prompt_id: int) -> Change:
    if live.match.undo_seat == seat and live.room.asks[seat].id != prompt_id:
        raise Refusal(
            "stale_prompt",
            "The match has moved on since you asked for that takeback.",
            {"variant": "takeback"},
        )
    return make_move(live, TakebackMove(seat))


def load_draft(live: LiveRoom, seat: Seat, text: str) -> Change:
    return make_move(live, LoadMove(seat, text))


def make_move(
    live: LiveRoom, move: Move, told: Sequence[Event] = (), answer: Action | None = None, final: bool = False
) -> Change:
    """`told` goes before the game's own events. A `final` move cannot be taken back.

    `answer` is a player's action as it was sent, and says that the move holds it as the prompt offered it.
    """
    room, referee = live.room, live.referee
    ask = room.asks.get(move.seat)
    length = ask.id - room.lobby_prompts.get(move.seat, 0) if ask else 0
    if length > MAX_PROMPTS and not isinstance(move, ResignMove):
        return replace(resign(live, move.seat, "too_long"), answer=answer)
    position = referee.play(live.position, move, offered=answer is not None)
    if lessons.guide_of(room):
        # A lesson has its own way back.
        room, final = replace(room, guide=lessons.followed(room, move)), True
    match = replace(position.match, undo_seat=None, undo={}) if final or room.rated else position.match
    room = replace(room, match=match, outcome=position.outcome, revision=live.game.revision)
    after = LiveRoom(room, live.game, position.prompts, referee)
    return Change(after, told, position.events, move, move.seat, answer)
