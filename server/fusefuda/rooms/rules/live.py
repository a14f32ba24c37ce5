"""A room together with its game: what follows from it, and what a request would make of it."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from fusefuda.engine import Action, AnyGame, Choice, Event, Prompt, Refusal, Seat, Table, Viewer
from fusefuda.engine.dice import match_key
from fusefuda.engine.endings import why_it_ended
from fusefuda.engine.referee import Match, Move, Position, Referee
from fusefuda.library import Library
from fusefuda.rooms.rules.ledger import Ledger, over_budget
from fusefuda.rooms.rules.presence import Presence
from fusefuda.rooms.rules.room import Room

_READY = {"ready": Choice({"kind": "ready"})}


class LiveRoom:
    """Immutable, but for what it works out on first use."""

    __slots__ = ("_forecasts", "_game_views", "_prompts", "_referee", "_sides", "game", "room")

    def __init__(
        self,
        room: Room,
        game: AnyGame,
        prompts: Mapping[Seat, Prompt] | None = None,
        referee: Referee | None = None,
    ) -> None:
        self.room = room
        self.game = game
        self._prompts = prompts
        self._referee = referee
        self._game_views: dict[Viewer, dict[str, Any]] = {}
        self._forecasts: dict[Seat, Prompt] = {}
        self._sides: list[str | None] | None = None

    def with_room(self, room: Room) -> "LiveRoom":
        """The same game in a changed room. What was worked out is kept if the match is the same."""
        if room.match is None or room.match is not self.room.match:
            return LiveRoom(room, self.game)
        live = LiveRoom(room, self.game, self._prompts, self._referee)
        live._game_views, live._forecasts = self._game_views, self._forecasts
        return live

    @property
    def match(self) -> Match:
        if self.room.match is None:
            raise Refusal("not_allowed", "The match has not started.", {"variant": "not_started"})
        return self.room.match

    @property
    def prompts(self) -> Mapping[Seat, Prompt]:
        if self._prompts is None:
            room = self.room
            if room.settings.fixture and room.free_seats:
                self._prompts = {}
            elif room.match is None:
                lobby = Prompt("lobby", _READY, topic=str(room.settings.edition))
                self._prompts = {seat: lobby for seat, member in room.members.items() if not member.ready}
            else:
                self._prompts = {} if room.outcome else self.game.prompts(room.match.state)
        return self._prompts

    @property
    def referee(self) -> Referee:
        if self._referee is None:
            room = self.room
            if room.practice:
                key = bytes.fromhex(room.practice.key)
            else:
                key = match_key(bytes.fromhex(room.seed), room.entropy)
            self._referee = Referee(self.game, key)
        return self._referee

    @property
    def position(self) -> Position:
        return Position(self.match, self.prompts, self.room.outcome)

    @property
    def table(self) -> Table[Any]:
        room = self.room
        unlocks = {seat: member.unlocks for seat in room.seats if (member := room.members[seat]).unlocks}
        return Table(room.seats, msgspec.convert(room.settings.options, self.game.options_type), unlocks)

    def game_view(self, viewer: Viewer) -> dict[str, Any]:
        view = self._game_views.get(viewer)
        if view is None:
            view = self._game_views[viewer] = self.game.view(self.match.state, viewer)
        return view

    def prompt_for(self, viewer: Viewer) -> Prompt | None:
        """The prompt as it is sent: a person's has forecasts, which would be wasted on a bot."""
        prompt = self.prompts.get(viewer)
        if prompt is None or self.room.match is None or self.room.members[viewer].bot:
            return prompt
        if viewer not in self._forecasts:
            self._forecasts[viewer] = self.game.forecast_prompt(self.room.match.state, viewer, prompt)
        return self._forecasts[viewer]

    def has_finished(self, seat: Seat) -> bool:
        """Whether the seat has played its part to the end, while the match goes on."""
        match = self.match
        playing = self.room.outcome is None and seat not in match.resigned
        return playing and self.game.has_finished(match.state, seat)

    def why_it_ended(self) -> list[dict[str, Any]]:
        assert self.room.outcome is not None
        return why_it_ended(self.game, self.match, self.room.outcome, self.room.forfeits)

    def side(self, seat: Seat) -> str | None:
        return None if self.room.match is None else self.game.side(self.room.match.state, seat)

    @property
    def sides(self) -> list[str | None]:
        """Each seat's side in a match, in the order of the seats."""
        if self._sides is None:
            match = self.match
            self._sides = [self.game.side(match.state, seat) for seat in match.seats]
        return self._sides

    def team(self, seat: Seat) -> list[Seat]:
        """The seat itself, and those on its side."""
        side = self.side(seat)
        return [seat] if side is None else [each for each in self.room.seats if self.side(each) == side]


class Context(Struct, frozen=True):
    """All that the rules of a room may know besides the room itself. `now` is in milliseconds."""

    now: int
    presence: Presence
    ledger: Ledger
    extras_budget: int
    library: Library

    def is_spent(self, account: str) -> bool:
        return self.ledger.get(account, 0) >= self.extras_budget

    def payable(self, account: str) -> str:
        """The account, unless it is spent. Then the request is refused."""
        if self.is_spent(account):
            raise over_budget(account)
        return account


class Change(Struct, frozen=True):
    """What a request would do. `actor`'s question is used up; `answer` is the act to acknowledge.

    `account` pays for a change that the match could do without.
    """

    after: LiveRoom
    room_events: Sequence[Event] = ()
    game_events: Sequence[Event] = ()
    move: Move | None = None
    actor: Seat | None = None
    answer: Action | None = None
    account: str | None = None
    author: str | None = None
    """Which spectator spoke. It is stored, never sent, so that her lines can be erased."""

    @property
    def events(self) -> Sequence[Event]:
        return [*self.room_events, *self.game_events] if self.room_events else self.game_events
