"""The scenarios, as Locust users. Only Locust's own process may import this: it patches the sockets."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, ClassVar

import gevent
from locust import FastHttpUser, constant, task

from fusefuda_protocol.api import server_url
from fusefuda_protocol.session import Session
from loadtest.games import options_for
from loadtest.player import Habits, Player
from loadtest.spectator import Spectator
from loadtest.visitor import Abandoned

STAGE_MESSAGE = "stage"


class Scenario(FastHttpUser):
    """Plays one match after another, taking the games in turn."""

    abstract = True
    wait_time = constant(0.1)
    insecure = False
    _turns: ClassVar[Iterator[int]]

    def __init_subclass__(cls) -> None:
        cls._turns = count()

    @property
    def settings(self) -> Any:
        return self.environment.parsed_options

    @property
    def server(self) -> str:
        return server_url(self.host or "")

    @task
    def one_match(self) -> None:
        game = self.next_game()
        since = time.monotonic()
        try:
            if finished := self.play(game):
                self.report("match", f"{type(self).__name__} {finished}", since)
        except Abandoned as reason:
            self.report("abandoned", f"{type(self).__name__} {game}", failure=str(reason))
            time.sleep(1)

    def play(self, game: str) -> str | None:
        """The game that was played to its end, if any."""
        raise NotImplementedError

    def next_game(self) -> str:
        games: list[str] = self.settings.games
        return games[next(self._turns) % len(games)]

    def habits(self) -> Habits:
        return Habits(self.settings.think, self.settings.chat_chance, self.settings.drop_chance)

    def report(self, kind: str, name: str, since: float | None = None, failure: str | None = None) -> None:
        self.environment.events.request.fire(
            request_type=kind,
            name=name,
            response_time=None if since is None else (time.monotonic() - since) * 1000,
            response_length=0,
            exception=AssertionError(failure) if failure else None,
        )

    def post(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        response = self.client.post(self.server + path, json=body, name=path)
        if response.status_code not in (200, 201):
            raise Abandoned(f"{path} answered {response.status_code}")
        return dict(response.json())

    def create_room(self, game: str, **more: object) -> str:
        options = options_for(game, short=self.settings.short)
        return str(self.post("/api/rooms", {"game": game, "options": options, **more})["code"])

    def seat_two(self, code: str, habits: Habits) -> None:
        """One user plays both seats, so that it can time an action to the opponent's patch."""
        pair = [Player(self.server, code, Session(name), self.report, habits) for name in ("Aki", "ふゆ")]
        pair[0].opponents, pair[1].opponents = pair[1:], pair[:1]
        seats = [gevent.spawn(_until_abandoned, player) for player in pair]
        try:
            for seat in gevent.iwait(seats):
                if reason := seat.get():
                    raise reason
        finally:
            gevent.killall(seats)


def _until_abandoned(player: Player) -> Abandoned | None:
    """Gevent prints what a greenlet raises, and this is no bug."""
    try:
        player.play()
    except Abandoned as reason:
        return reason
    return None


class Steady(Scenario):
    """A user is a table of two."""

    def play(self, game: str) -> str:
        self.seat_two(self.create_room(game), self.habits())
        return game


class Storm(Scenario):
    """As Steady, but every socket drops at the same instant, again and again."""

    def play(self, game: str) -> str:
        self.seat_two(self.create_room(game), replace(self.habits(), storm_every=self.settings.storm_every))
        return game


class Bots(Scenario):
    """A user is one person against a bot."""

    def play(self, game: str) -> str:
        code = self.create_room(game, bots=1, bot_level=self.settings.bot_level)
        Player(self.server, code, Session("Aki"), self.report, self.habits()).play()
        return game


class Rush(Scenario):
    """A user is one person who asks for a quick match, plays a few actions, resigns and asks again."""

    def next_game(self) -> str:
        # In pairs, so that nobody waits alone.
        games: list[str] = self.settings.games
        return games[next(self._turns) // 2 % len(games)]

    def play(self, game: str) -> str | None:
        session, since = Session("Aki"), time.monotonic()
        request: dict[str, Any] = {"game": game, "token": session.token, "name": session.name}
        while (answer := self.post("/api/quick", request))["state"] == "waiting":
            request["cancel"] = answer.get("offer_bot", False)
            time.sleep(1)
        if answer["state"] != "matched":
            self.report("quick", "nobody came", since)
            return None
        self.report("quick", "to matched", since)
        Player(
            self.server, answer["code"], session, self.report, replace(self.habits(), resigns_after=5)
        ).play()
        return game


class Stage(Scenario):
    """The one table that every Audience watches."""

    fixed_count = 1

    def play(self, game: str) -> str:
        code = self.create_room(game)
        herald = gevent.spawn(self._keep_announcing, code, game)
        try:
            time.sleep(1)
            self.seat_two(code, replace(self.habits(), chat_chance=0.2))
        finally:
            herald.kill()
        return game

    def _keep_announcing(self, code: str, game: str) -> None:
        while True:
            self.environment.runner.send_message(STAGE_MESSAGE, [code, game])
            time.sleep(1)


class Audience(Scenario):
    """A user is one spectator of the Stage's room, from whichever worker."""

    showing: ClassVar[tuple[str, str] | None] = None
    _seen: tuple[str, str] | None = None

    def play(self, game: str) -> str | None:
        if self.showing is None or self.showing == self._seen:
            return None
        code, shown = self._seen = self.showing
        Spectator(self.server, code, Session("Fan", "spectator"), self.report).watch()
        return shown
