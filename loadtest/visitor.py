"""Someone in a room, on a socket that they mend when it breaks, checking what the server tells them."""

import random
import time
from typing import Protocol

from fusefuda_protocol.codec import encode
from fusefuda_protocol.messages import RETRYABLE, Error, Ping, Pong, ServerMessage, Snapshot
from fusefuda_protocol.session import Session
from fusefuda_protocol.views import View
from loadtest.wire import PATIENCE, Broken, Wire

SNAPSHOTS_BEFORE_DRIFT = 12


class Report(Protocol):
    def __call__(self, kind: str, name: str, since: float | None = None, failure: str | None = None) -> None:
        """Count a row of the report. `since` is when it began, by `time.monotonic`."""


class Abandoned(Exception):
    """The match cannot go on. The argument says why."""


class Visitor:
    def __init__(self, server: str, code: str, session: Session, report: Report) -> None:
        self.session = session
        self._server = server
        self._code = code
        self._report = report
        self._wire: Wire | None = None
        self._heard_at = time.monotonic()

    @property
    def is_over(self) -> bool:
        return self.session.view is not None and "outcome" in self.session.view

    def connect(self, name: str) -> None:
        """Join or resume, and report the time to the snapshot under `name`."""
        self.leave()
        since = time.monotonic()
        while True:
            try:
                self._wire, snapshot = self._greet(self.session)
                break
            except Broken as trouble:
                self._report("error", name, failure=str(trouble))
                if time.monotonic() - since > PATIENCE:
                    raise Abandoned("the server cannot be reached") from None
                time.sleep(random.uniform(0.1, 0.5))
        self._report("socket", name, since)
        self._heard_at = time.monotonic()
        self.heard(snapshot)

    def leave(self) -> None:
        if self._wire:
            self._wire.drop()
            self._wire = None

    def send(self, frame: bytes) -> None:
        assert self._wire
        try:
            self._wire.send(frame)
        except Broken as trouble:
            self._mend(trouble)

    def listen(self, timeout: float) -> ServerMessage | None:
        """Take in the next frame, if one comes in time."""
        assert self._wire
        try:
            frame = self._wire.receive(timeout)
        except Broken as trouble:
            self._mend(trouble)
            return None
        if frame is None:
            if time.monotonic() - self._heard_at > 4 * PATIENCE:
                raise Abandoned("the match has stalled")
            return None
        self._heard_at = time.monotonic()
        if message := self.session.receive(frame).message:
            self.heard(message)
        return message

    def heard(self, message: ServerMessage) -> None:
        """Called after the session has taken a message in."""

    def check_view(self) -> None:
        """Fail unless a second socket's snapshot is a view that the patches also gave.

        Play goes on meanwhile, and another node may be a moment ahead, so one mismatch proves nothing.
        """
        twin = Session(self.session.name, self.session.role, self.session.token)
        for attempt in range(SNAPSHOTS_BEFORE_DRIFT):
            try:
                self._greet(twin)[0].drop()
            except Broken as trouble:
                self._report("error", "second socket", failure=str(trouble))
                return
            if twin.view in self._views_until_pong():
                self._report("check", "view equals a fresh snapshot")
                return
            time.sleep(0.05 * attempt)
        self._report("check", "view equals a fresh snapshot", failure="the patched view has drifted")

    def _views_until_pong(self) -> list[View | None]:
        views, wire = [self.session.view], self._wire
        self.send(encode(Ping(0)))
        deadline = time.monotonic() + PATIENCE
        while self._wire is wire and time.monotonic() < deadline and not isinstance(self.listen(1), Pong):
            views.append(self.session.view)
        return views

    def _mend(self, trouble: Broken) -> None:
        self._report("error", "socket", failure=str(trouble))
        self.connect("resume")

    def _greet(self, session: Session) -> tuple[Wire, Snapshot]:
        wire = Wire(self._server, self._code)
        try:
            wire.send(session.hello())
            deadline = time.monotonic() + PATIENCE
            while (left := deadline - time.monotonic()) > 0:
                if (frame := wire.receive(left)) is None:
                    continue
                message, resends = session.receive(frame)
                if isinstance(message, Error):
                    raise (Broken if message.code in RETRYABLE else Abandoned)(message.code)
                if isinstance(message, Snapshot):
                    for resend in resends:
                        wire.send(resend)
                    return wire, message
            raise Broken("no snapshot came")
        except BaseException:
            wire.drop()
            raise
