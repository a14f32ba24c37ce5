"""A player who thinks, acts, chats, and now and then drops the socket and resumes."""

import math
import random
import time
from dataclasses import dataclass

from fusefuda_protocol.choices import random_action
from fusefuda_protocol.codec import encode
from fusefuda_protocol.messages import RETRYABLE, Error, Patch, Resign, ServerMessage
from fusefuda_protocol.session import Session
from loadtest.visitor import Abandoned, Report, Visitor
from loadtest.wire import PATIENCE

RESEND_PAUSE = 0.5
# Two seats may be asked at once, and one's answer can overtake the other's. That is play, not a fault.
OVERTAKEN = frozenset({"stale_prompt", "illegal_action"})


@dataclass(frozen=True)
class Habits:
    """`think` is the mean in seconds, and the chances are per action."""

    think: float
    chat_chance: float
    drop_chance: float
    storm_every: float | None = None
    resigns_after: int | None = None


class Player(Visitor):
    def __init__(self, server: str, code: str, session: Session, report: Report, habits: Habits) -> None:
        super().__init__(server, code, session, report)
        self.opponents: list[Player] = []
        self._habits = habits
        self._random = random.Random()
        self._actions = 0
        self._last_acknowledged = -1
        self._acted_at: float | None = None
        self._opponent_acted_at: float | None = None
        self._act_at = self._resend_at = math.inf
        self._storm_at = self._next_storm()
        self._resigned = False

    def play(self) -> None:
        """From joining to the outcome. Raises Abandoned."""
        try:
            self.connect("join")
            while not self.is_over or self.session.pending:
                self._do_what_is_due()
                self.listen(
                    min(self._act_at, self._resend_at, self._storm_at, time.monotonic() + 1)
                    - time.monotonic()
                )
            self.check_view()
        finally:
            self.leave()

    def heard(self, message: ServerMessage) -> None:
        if isinstance(message, Patch):
            self._time(message)
        elif isinstance(message, Error):
            self._count(message)
        prompt = self.session.view.get("prompt") if self.session.view else None
        if prompt and prompt["id"] <= self._last_acknowledged:
            self._lose("an acknowledged prompt was asked again")
        if not self.session.prompt:
            self._act_at = math.inf
        elif self._act_at == math.inf:
            self._act_at = time.monotonic() + self._habits.think * self._random.uniform(0.5, 1.5)

    def _time(self, patch: Patch) -> None:
        if patch.ack is not None:
            self._last_acknowledged = max(self._last_acknowledged, patch.ack)
            if self._acted_at is not None and not self.session.pending:
                self._report("action", "to ack", self._acted_at)
                self._acted_at = None
        # A secret action sends the opponent nothing, so a patch is put down to the latest action.
        elif self._opponent_acted_at is not None and "game" in patch.patch:
            self._report("action", "to opponent's patch", self._opponent_acted_at)
            self._opponent_acted_at = None

    def _count(self, error: Error) -> None:
        if error.code in OVERTAKEN or (self._resigned and error.code == "not_allowed"):
            self._report("overtaken", error.code)
        else:
            self._report("error", "refusal", failure=error.code)
        if error.code in RETRYABLE:
            self._resend_at = time.monotonic() + RESEND_PAUSE
        elif not self.session.pending:
            self._acted_at = None

    def _do_what_is_due(self) -> None:
        now = time.monotonic()
        if self._acted_at is not None and now - self._acted_at > 2 * PATIENCE:
            self._lose("an action was neither acknowledged nor refused")
        if now >= self._storm_at:
            self._storm_at = self._next_storm()
            self._resume("resume in a storm")
        if now >= self._resend_at:
            self._resend_at = math.inf
            for frame in self.session.unconfirmed():
                self.send(frame)
        if now >= self._act_at:
            self._take_turn()

    def _take_turn(self) -> None:
        if self._random.random() < self._habits.chat_chance:
            self.send(self.session.chat(f"Good luck! よろしく {time.time():.4f}"))
        dropping = self._random.random() < self._habits.drop_chance
        if dropping:
            self.check_view()
        self._act_at = math.inf
        if not (prompt := self.session.prompt):
            return
        self._actions += 1
        if self._actions == self._habits.resigns_after:
            self._resigned = True
            self.send(encode(Resign()))
            self._act_at = time.monotonic() + PATIENCE
            return
        self._acted_at = time.monotonic()
        for opponent in self.opponents:
            opponent._opponent_acted_at = self._acted_at
        self.send(self.session.act(random_action(prompt, self._random)))
        # With the action in flight, which is when a resume is hardest.
        if dropping:
            self._resume("resume")

    def _resume(self, name: str) -> None:
        self.connect(name)
        self._opponent_acted_at = None

    def _next_storm(self) -> float:
        """On the wall clock's beat, so that all workers drop their sockets together."""
        every = self._habits.storm_every
        return time.monotonic() + every - time.time() % every if every else math.inf

    def _lose(self, how: str) -> None:
        self._report("check", "no action is lost", failure=how)
        raise Abandoned("an action was lost")
