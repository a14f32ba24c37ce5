"""One moment of a room, as one viewer sees it: all that a board needs to draw."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import msgspec

from fusefuda_cli.words import Words, isolated
from fusefuda_protocol.plain_text import plain_text
from fusefuda_protocol.views import OutcomeView, PromptView, RoomView, View

Tone = Literal["event", "chat", "notice", "error"]


def speaker_of(event: dict[str, Any]) -> tuple[str, str | None] | None:
    return (event.get("name", ""), event.get("seat")) if event["kind"] in ("chat", "point") else None


class Line(NamedTuple):
    """A line of the log. `whose` is set if it matters only to those who follow that seat."""

    text: str
    tone: Tone = "event"
    whose: str | None = None
    speaker: tuple[str, str | None] | None = None
    """The name and the seat of whoever said it or pointed."""


@dataclass
class BoardFailure:
    """All scenes of one match share this, so that a board which has failed once is not tried again."""

    notice: str = ""
    """What to tell the player. Empty while the board works."""


@dataclass(frozen=True, repr=False)
class Scene:
    view: View
    seat: str | None
    pack: dict[str, Any]
    words: Words
    cards: Any = None
    """What the game's `resolve_cards` makes of the pack. None if the game or its server gives nothing."""
    own_log_events: tuple[str, ...] = ()
    """Kinds of event that the log shows only to those who follow the event's seat."""
    failure: BoardFailure = field(default_factory=BoardFailure)
    recap: bool = False
    """A moment since the viewer's last move. She came to see what the others did."""
    random_bots: bool = False
    table_hints: dict[str, str] = field(default_factory=dict)

    @property
    def room(self) -> RoomView:
        return self.view["room"]

    @property
    def game(self) -> dict[str, Any]:
        return self.view.get("game", {})

    @property
    def prompt(self) -> PromptView | None:
        return self.view.get("prompt")

    def report_failure(self, error: Exception) -> None:
        """Give up the game's own board for the rest of the match."""
        if not self.failure.notice:
            cause = plain_text(f"{type(error).__name__}: {error}")[:200]
            self.failure.notice = self.words("board_failed", game=self.room["game"], cause=cause)

    def player(self, seat: str) -> str:
        return isolated(self.words.names.get(seat, seat))

    def waiting_for(self) -> str:
        """For whom and for what, and whether the viewer may leave."""
        if "event" in self.room and self.room["event"].get("called_off"):
            return self.words("waiting.called_off")
        others = [self.player(seat) for seat in self.room.get("asked", []) if seat != self.seat]
        wait = self.words.line("waiting", self.view.get("waiting", {}), self.seat) or (
            self.words("waiting.for", names=others) if others else self.words("waiting.seats")
        )
        if self.view.get("finished"):
            return self.words("waiting.finished", wait=wait)
        slow = self.seat and "pace" in self.room and self.room["phase"] == "playing"
        on_people = any("bot" not in self.room["members"][seat] for seat in self.room.get("asked", []))
        return self.words("waiting.slow", wait=wait) if slow and on_people else wait

    def verdict(self) -> str:
        """Who won and why; empty before the end."""
        if (outcome := self.view.get("outcome")) is None:
            return ""
        reason = self._account(outcome["reason"])
        if self.seat in outcome["winners"]:
            return self.words("over.won", reason=reason)
        if outcome["winners"]:
            return self.words("over.winners", reason=reason, names=outcome["winners"])
        if self.seat is None and len(seats := self.room["seats"]) == 1:
            return self.words("over.lost_alone", reason=reason, seat=seats[0])
        return self.words("over.lost" if self.seat else "over.nobody", reason=reason)

    def standings(self) -> list[str]:
        """A line for each seat that the outcome ranks, the best first."""
        try:
            outcome = msgspec.convert(self.view.get("outcome"), OutcomeView)
        except msgspec.ValidationError:  # A replay's file may hold anything.
            return []
        ranks, scores = outcome.get("ranks", {}), outcome.get("scores", {})
        return [
            self.words.say(
                "standing.score" if seat in scores else "standing.rank",
                {"rank": ranks[seat], "seat": seat, "score": f"{round(scores.get(seat, 0), 3):z.15g}"},
            )
            for seat in sorted(ranks, key=ranks.__getitem__)
        ]

    @property
    def offers_hint(self) -> bool:
        return bool(self.view.get("can", {}).get("hint")) and not self.random_bots

    def _account(self, reason: str) -> str:
        words = self.words
        if lines := [
            text for line in self.view.get("ending", ()) if (text := words.line("outcome", line, self.seat))
        ]:
            return words.sentences(lines)
        # The games' texts in older replays blame "the other side", whoever is looking.
        return (Words(words.language) if reason == "resigned" else words).say(
            f"outcome.{reason}", None, reason
        )
