"""A player's games: those that her key holds on each server, and the seats stored on this device."""

import asyncio
from typing import NamedTuple

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import PRIVATE
from fusefuda_cli.room.deadlines import time_left
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.words import Words, harmless, isolated
from fusefuda_protocol.api import Refused
from fusefuda_protocol.bodies import ProfileMatch
from fusefuda_protocol.redaction import without_credentials

_PATIENCE = 5.0
"""One server that is gone must not hold up the games on the others."""


class YourGame(NamedTuple):
    """`match` is None for a stored seat of which its server has said nothing."""

    server: str
    code: str
    game: str
    name: str
    match: ProfileMatch | None = None

    @property
    def your_move(self) -> bool:
        return self.match is not None and self.match.your_move

    @property
    def over(self) -> bool:
        return self.match is not None and self.match.phase == "over"


class YourGames:
    """`games` has those that wait for the player first, the nearest deadline at the top."""

    def __init__(self, connector: Connector) -> None:
        self.games: list[YourGame] = []
        self.failures: list[Refused] = []
        """One for each server that could not be asked."""
        self._connector = connector
        self._words = connector.words
        self._titles: dict[str, str] = {}

    async def fetch(self, servers: list[str]) -> None:
        self.failures = []
        listed = [game for games in await asyncio.gather(*map(self._ask, servers)) for game in games]
        stored = [
            YourGame(seat.server, seat.code, seat.game, seat.name)
            for seat in self._connector.unfinished()
            if not any(game[:2] == (seat.server, seat.code) and seat.answers_to(game.name) for game in listed)
        ]
        recent = {(seat.server, seat.code): seat.used for seat in self._connector.credentials.seats()}

        def urgency(game: YourGame) -> tuple[bool, bool, float, float]:
            deadline = game.match.deadline if game.match and game.your_move else None
            return not game.your_move, game.over, deadline or float("inf"), -recent.get(game[:2], 0)

        self.games = sorted([*listed, *stored], key=urgency)

    async def open(self, game: YourGame) -> LiveRoom:
        connector = self._connector
        seat = connector.credentials.find(game.code, game.server, game.name)
        if seat is None and game.match:
            seat = connector.seat_by_key(game.server, game.match)
        if seat is None:
            raise self._words.mistake("no_seat")
        return await connector.resume([seat])

    def label(self, game: YourGame) -> str:
        words, match = self._words, game.match
        room = f"{self._titles.get(game.game, game.game)} {game.code}"
        if match is None:
            room += f" ({isolated(game.name)})"
        elif others := [name for seat, name in match.names.items() if seat != match.seat]:
            room = words("games.with", room=room, names=harmless(others))
        if game.server != self._connector.server:
            room += f" @ {without_credentials(game.server)}"
        if match is None:
            return room
        offer = [words("games.rematch")] if match.rematch_offered else []
        return words("games.entry", room=room, state=words.listing([_state(words, match), *offer]))

    async def _ask(self, server: str) -> list[YourGame]:
        connector = self._connector
        try:
            api = await connector.api(server)
            async with asyncio.timeout(None if server == connector.server else _PATIENCE):
                matches = (await connector.profile(server)).matches
                wanted = {each.game for each in matches} | {each.game for each in connector.unfinished()}
                if not wanted <= self._titles.keys():
                    self._titles |= {game.id: connector.game_name(game) for game in await api.games()}
        except TimeoutError:
            self._fail(server, self._words.mistake("silent", server=server))
        except Refused as refusal:
            self._fail(server, refusal)
        else:
            stuck = {
                seat.code for seat in connector.credentials.seats() if seat.stuck and seat.server == server
            }
            return [
                YourGame(server, code, game, name, match)
                for match in matches
                for code, game, name in [
                    harmless([match.code or "", match.game, match.names.get(match.seat, "")])
                ]
                if code not in stuck
            ]
        return []

    def _fail(self, server: str, refusal: Refused) -> None:
        """A server on which all was played out may be gone for good, which is not worth saying each time."""
        connector = self._connector
        unfinished = {seat.server for seat in connector.unfinished()}
        if server in {connector.server, *unfinished, *connector.credentials.servers_with_shared_profiles()}:
            self.failures.append(refusal)


def servers_played_on(connector: Connector) -> list[str]:
    """With a server named, only that. The private one is started only if a match was played on it."""
    if connector.server != PRIVATE:
        return [connector.server]
    seated = {seat.server for seat in connector.credentials.seats()}
    return sorted(seated | (connector.credentials.servers_with_shared_profiles() - {PRIVATE}))


def _state(words: Words, match: ProfileMatch) -> str:
    if match.outcome is not None:
        if match.seat in (winners := match.outcome["winners"]):
            return words("games.won")
        return words("games.lost" if winners or len(match.names) == 1 else "games.no_winner")
    state = words(f"games.{match.phase}", variant="yours" if match.your_move else None)
    return words.listing([state, time_left(words, match.deadline)]) if match.deadline else state
