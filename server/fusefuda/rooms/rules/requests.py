"""All that can be asked of a room, by a player or by the server itself, and the change that each makes."""

from typing import Protocol

from msgspec import Struct

from fusefuda.engine import Action, Refusal, Seat, Viewer, replace
from fusefuda.rooms.rules import (
    absence,
    claims,
    clocks,
    deadlines,
    devices,
    fixtures,
    ledger,
    lessons,
    lobby,
    play,
    rematch,
    talk,
)
from fusefuda.rooms.rules.live import Change, Context, LiveRoom
from fusefuda.rooms.rules.names import required_name
from fusefuda_protocol import messages as m

_NEVER_OVER_BUDGET = (m.Act, m.Resign, m.Claim, m.Remove, m.FreeSeat, m.Leave)
"""What a room needs in order to go on. None can be repeated without something else that is paid for."""


class Request(Protocol):
    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        """The change, or None if there is nothing to store. Raises Refusal.

        It is asked again if another node's record came first.
        """


class Join(Struct, frozen=True):
    arrival: devices.Arrival

    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        return lobby.join(live, self.arrival, context)


class ShutOut(Struct, frozen=True):
    seat: Seat
    profile: str
    keys: tuple[str, ...]

    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        return devices.shut_out(live, self.seat, self.profile, self.keys)


class Message(Struct, frozen=True):
    """A message from a client that holds `viewer`'s place by `token`.

    A spectator goes by `name`, and said hello as `given_name`.
    """

    viewer: Viewer
    name: str
    given_name: str
    token: str | None
    message: m.ClientMessage
    identity: str = ""

    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        # The message may have waited while its sender lost the seat, and must not act for the next owner.
        member = live.room.members.get(self.viewer)
        if self.token and (member is None or member.token != self.token or member.replaced):
            if lost := devices.why_lost(live.room, self.token):
                raise lost
            if live.room.seat_of(self.token) != self.viewer:
                raise Refusal("unavailable", "Your seat has moved. Connect again.")
        fixtures.check_message(live.room, self.message)
        change = self._change(live, context)
        if change is None or isinstance(self.message, _NEVER_OVER_BUDGET):
            return change
        account = context.payable(ledger.extras_account(live.room, self.viewer))
        return replace(change, account=account, author=self.identity or None)

    def _change(self, live: LiveRoom, context: Context) -> Change | None:
        seat = self.viewer
        match self.message:
            case m.Act(prompt_id, action):
                change = play.act(live, seat, prompt_id, action)
                return change if ledger.may_act(context.ledger, seat) else play.forfeit_instead(live, change)
            case m.Chat() as chat:
                return talk.chat(live, seat, self.name, self.given_name, chat)
            case m.Resign():
                return play.resign(live, seat)
            case m.Takeback(prompt_id):
                return play.take_back(live, seat, prompt_id)
            case m.LoadDraft(text):
                return play.load_draft(live, seat, text)
            case m.Claim(other, how):
                return claims.claim(live, seat, other, how, context.presence)
            case m.Point(at):
                return talk.point(live, seat, at)
            case m.Rematch(swap):
                return rematch.ask(live, seat, swap)
            case m.WithdrawRematch():
                return rematch.withdraw(live, seat)
            case m.Rename(name):
                return lobby.rename(live, seat, required_name(name))
            case m.FreeSeat(other):
                return lobby.free_seat(live, seat, other, context.presence)
            case m.RemoveSpectator(name):
                return lobby.remove_spectator(live, seat, name, context.presence)
            case m.Configure() as wish:
                return lobby.configure(live, seat, wish, context.library)
            case m.AddBot(level):
                return lobby.add_bot(live, seat, level)
            case m.Remove(other):
                return lobby.remove(live, seat, other)
            case m.Retry():
                return lessons.retry(live, seat)
            case m.Leave():
                return lobby.leave(live, seat)
        raise AssertionError(f"{type(self.message).__name__} changes no room")


class BotMove(Struct, frozen=True):
    seat: Seat
    prompt_id: int
    action: Action

    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        return play.act_as_bot(live, self.seat, self.prompt_id, self.action)


class ClockTick:
    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        return clocks.tick(live, context.now, bool(context.presence.present))


class EnforceDeadline:
    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        return deadlines.enforce(live, context.now)


class MindAbsence:
    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        return absence.next_step(live, context.presence)


class NameRematch(Struct, frozen=True):
    code: str
    wishes: dict[Seat, str]

    def decide(self, live: LiveRoom, context: Context) -> Change | None:
        return rematch.name_next(live, self.code, self.wishes)
