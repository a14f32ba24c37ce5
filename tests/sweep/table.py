"""A room on the real server with a plain socket in every seat, kept in step with its rehearsal."""

from contextlib import ExitStack

import msgpack
from websockets.sync.client import connect

from fusefuda_protocol.limits import SUBPROTOCOL
from fusefuda_protocol.messages import Error, Pong
from fusefuda_protocol.session import Session
from tests.support.player import PATIENCE, new_room

NAMES = {"p1": "Ann", "p2": "Ben", "p3": "Cho", "p4": "Dee", "p5": "Eli"}
SPECTATOR = "spectator"


class Socket:
    def __init__(self, connection, session):
        self.connection, self.session = connection, session
        self.timeouts = []
        connection.send(session.hello())
        self.until(lambda: session.view)

    @property
    def view(self):
        return self.session.view

    def receive(self):
        message, _ = self.session.receive(self.connection.recv(PATIENCE))
        self.timeouts += [
            each["seat"] for each in getattr(message, "events", []) if each["kind"] == "timeout"
        ]
        return message

    def until(self, condition):
        while not condition():
            message = self.receive()
            assert not isinstance(message, Error), message

    def send(self, **message):
        self.connection.send(msgpack.packb(message))

    def sync(self):
        """The view, once every frame that was due has come."""
        self.send(t="ping", id=0)
        while not isinstance(message := self.receive(), Pong):
            assert not isinstance(message, Error), message
        return self.view

    def act(self, action):
        """The error, if the server refuses."""
        self.until(lambda: self.session.prompt)
        self.connection.send(self.session.act(action))
        while self.session.pending:
            message = self.receive()
        return message if isinstance(message, Error) else None


class Table(ExitStack):
    """Use it in `with`. `room` goes to the room's making: `clock={...}`."""

    def __init__(self, url, rehearsal, **room):
        super().__init__()
        self.url, self.rehearsal, self.timed = url, rehearsal, "clock" in room
        self.code = new_room(url, rehearsal.game, rehearsal.options, **room)
        self.sockets = {}
        self._timeouts_followed = 0

    def __enter__(self):
        for seat in self.rehearsal.seats:
            self.join(seat)
        for seat in self.rehearsal.seats:
            if self.sockets[seat].sync()["room"]["phase"] == "lobby":
                assert self.sockets[seat].act({"kind": "ready"}) is None
        return self

    def join(self, viewer):
        if viewer == SPECTATOR:
            session = Session("Sam", SPECTATOR)
        else:
            token = f"{self.code}{viewer}".ljust(22, "x")
            session = Session(NAMES[viewer], token=token, entropy=self.rehearsal.entropy[viewer])
        address = f"ws{self.url[4:]}/ws/{self.code}"
        connection = connect(
            address, subprotocols=[SUBPROTOCOL], proxy=None, max_queue=None, compression=None
        )
        self.sockets[viewer] = Socket(self.enter_context(connection), session)

    @property
    def spectator(self):
        """It comes in when it is first needed, so that the server has fewer views to build."""
        if SPECTATOR not in self.sockets:
            self.join(SPECTATOR)
        return self.sockets[SPECTATOR]

    def view_of(self, viewer):
        return (self.spectator if viewer == SPECTATOR else self.sockets[viewer]).sync()

    def path_for(self, viewer):
        suffix = "?watch" if viewer == SPECTATOR else f"#seat={self.sockets[viewer].session.token}"
        return f"/r/{self.code}{suffix}"

    def play(self, seat, action=None):
        """Make the seat's move over its socket, by default in its own style."""
        socket = self.sockets[seat]
        socket.sync()
        self.follow_forfeits(socket)
        if seat not in self.rehearsal.position.prompts:
            return
        action = action or self.rehearsal.choose(seat)
        error = socket.act(action)
        self.follow_forfeits(socket)
        if error is None:
            self.rehearsal.play(seat, action)
        else:
            # Only a clock can move the match on behind the rehearsal's back.
            assert self.timed, (action, error)

    def play_out(self):
        while seat := self.rehearsal.next_seat():
            self.play(seat)

    def follow_forfeits(self, socket):
        """Do in the rehearsal what the room has done by itself, as far as this socket has heard."""
        for seat in socket.timeouts[self._timeouts_followed :]:
            self.rehearsal.play(seat, self.rehearsal.passing_action(seat))
            self._timeouts_followed += 1
        for seat, member in socket.view["room"]["members"].items():
            if member.get("resigned") and seat not in self.rehearsal.position.match.resigned:
                self.rehearsal.resign(seat)
