"""A client's side of the protocol, with no I/O: frames in; a view, events and frames out."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, cast

from fusefuda_protocol import merge_patch
from fusefuda_protocol.codec import decode_server, encode
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import (
    RETRYABLE,
    Act,
    Chat,
    Error,
    Hello,
    Patch,
    Rename,
    Role,
    ServerMessage,
    Snapshot,
    Welcome,
)
from fusefuda_protocol.views import PromptView, View


class Received(NamedTuple):
    """A frame's message (None if unknown to this version), and the frames to send because of it."""

    message: ServerMessage | None
    send: Sequence[bytes] = ()


class Session:
    """One person's place in one room, across any number of sockets.

    Send `hello()` on each new socket, and pass every frame to `receive`. What the server has not
    confirmed is sent again after the next snapshot, and the server counts it once.
    """

    def __init__(
        self,
        name: str,
        role: Role = "player",
        token: str | None = None,
        entropy: str | None = None,
        profile: str | None = None,
        audience: bool = False,
        seated: bool = False,
        resume: bool = False,
        seat: str | None = None,
        ratings: bool = False,
    ) -> None:
        self.name = name
        self.role = role
        self.token = token or new_token()
        self.entropy = entropy or new_token()
        self.profile = profile
        self.audience = audience
        """Whether to be told who is watching."""
        self.seated = seated
        """The token has had a seat. A hello then carries no name, and `name` follows the seat's."""
        self.resume = resume
        """Open the seat that `profile` holds, and never take a free one. `seat` picks one of several."""
        self.seat = seat
        self.ratings = ratings
        """The program shows that a room is rated, so its `ready` agrees to that."""
        self.view: View | None = None
        self.pending: Act | None = None
        """The act that has had neither its ack nor a final error."""
        self._unheard_chats: dict[str | int | None, Chat] = {}
        self._rejoining = False

    @property
    def prompt(self) -> PromptView | None:
        """The question to answer now: None while nothing is asked or an answer is on its way."""
        return None if self.view is None or self.pending else self.view.get("prompt")

    def hello(self) -> bytes:
        self._rejoining = True
        if self.role == "spectator":
            return encode(Hello(self.name, self.role, profile=self.profile, audience=self.audience))
        name = "" if self.seated else self.name
        seat = self.seat if self.resume else None
        return encode(
            Hello(
                name,
                self.role,
                self.token,
                self.entropy,
                self.profile,
                self.audience,
                self.resume,
                seat,
                self.ratings,
            )
        )

    def act(self, action: dict[str, Any]) -> bytes:
        """Answer `prompt`. Raises RuntimeError if there is none."""
        if (prompt := self.prompt) is None:
            raise RuntimeError("Nothing is asked, or the last answer is not yet acknowledged.")
        self.pending = Act(prompt["id"], action)
        return encode(self.pending)

    def chat(self, text: str, to: Literal["all", "team"] = "all", id: str | None = None) -> bytes:
        chat = Chat(text, id or new_token()[:12], to)
        self._unheard_chats[chat.id] = chat
        return encode(chat)

    def unconfirmed(self) -> list[bytes]:
        """The frames to send again, a moment after an `unavailable` or a `rate_limited`."""
        return [encode(each) for each in (self.pending, *self._unheard_chats.values()) if each]

    def receive(self, frame: bytes) -> Received:
        """Take in one frame. Raises BadFrame if it is no message."""
        message = decode_server(frame)
        if isinstance(message, Patch):
            if self.view is not None:
                self.view = cast(View, merge_patch.apply(cast(dict[str, Any], self.view), message.patch))
            if self.pending and message.ack == self.pending.prompt:
                self.pending = None
            self._hear(message.events)
            self.name = self._name_of_seat() or self.name
        elif isinstance(message, Snapshot):
            self.view = cast(View, message.view)
            self._hear([*(message.chat or ()), *message.events])
            if self._rejoining:
                self._rejoining = False
                return Received(message, [*self._regain_name(), *self.unconfirmed()])
        elif isinstance(message, Welcome):
            self.seat = message.seat
        elif isinstance(message, Error) and message.code not in RETRYABLE:
            if self.pending and message.prompt == self.pending.prompt:
                self.pending = None
            self._unheard_chats.pop(message.id, None)
        return Received(message)

    def _name_of_seat(self) -> str:
        if not (self.seated and self.seat and self.view):
            return ""
        member = self.view["room"].get("members", {}).get(self.seat)
        return member["name"] if member else ""

    def _regain_name(self) -> list[bytes]:
        """If our seat was freed while we were away, the nameless hello took one named after its id."""
        shown = self._name_of_seat()
        if self.seat and shown == self.seat.upper() and self.name not in ("", shown):
            return [encode(Rename(self.name))]
        self.name = shown or self.name
        return []

    def _hear(self, events: list[dict[str, Any]]) -> None:
        if self._unheard_chats:
            for event in events:
                if event["kind"] == "chat":
                    self._unheard_chats.pop(event.get("id"), None)
