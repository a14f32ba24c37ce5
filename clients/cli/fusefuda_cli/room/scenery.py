"""Turns a room's snapshots and patches into scenes and lines of the log."""

from msgspec.structs import replace

from fusefuda_cli.boards import board_of
from fusefuda_cli.room.clocks import Clocks
from fusefuda_cli.room.history import Event, History, News
from fusefuda_cli.scene import BoardFailure, Line, Scene
from fusefuda_cli.words import Words, harmless
from fusefuda_protocol.api import Api
from fusefuda_protocol.bodies import PackFile
from fusefuda_protocol.messages import Patch, Snapshot
from fusefuda_protocol.session import Session


class Scenery:
    pack_file: PackFile

    def __init__(self, api: Api, words: Words, left_off: int) -> None:
        self.clocks = Clocks()
        self.history = History(left_off)
        self._api = api
        self._words = words
        self._shown_seat: str | None = None
        self._pack_hash = ""
        self._failure = BoardFailure()

    def start_over(self) -> None:
        """For another room."""
        self.history, self.clocks, self._failure = History(), Clocks(), BoardFailure()

    async def follow(
        self, message: Snapshot | Patch, session: Session
    ) -> tuple[Scene, list[Event], list[Line]]:
        """The scene after a message that `session` has taken in, and what is new in it."""
        assert session.view is not None
        view = harmless(session.view)
        room = view["room"]
        if room["pack"] != self._pack_hash:
            await self._fetch_pack(room["pack"])
        file, words = self.pack_file, self._words
        words.names = {**words.names, **{seat: member["name"] for seat, member in room["members"].items()}}
        scene = Scene(
            view,
            session.seat,
            file.pack,
            words,
            file.cards,
            file.own_log_events,
            self._failure,
            random_bots=file.random_bots,
            table_hints=file.table_hints,
        )
        self.clocks.follow(room.get("clocks", {}), message.clocks if isinstance(message, Snapshot) else None)
        if isinstance(message, Patch):
            events = self.history.hear(harmless(message.events))
            return scene, events, board_of(scene).log_lines(events)
        moved, self._shown_seat = session.seat != self._shown_seat, session.seat
        news = self.history.catch_up(
            harmless(message.events), message.heard, harmless(message.chat or []), moved
        )
        return scene, news.events, news.lines(scene)

    def log_of(self, snapshot: Snapshot, scene: Scene) -> list[Line]:
        """As someone who has just come would have it."""
        return News(harmless(snapshot.events), harmless(snapshot.chat or [])).lines(scene)

    async def _fetch_pack(self, hash: str) -> None:
        file = await self._api.pack(hash)
        self._pack_hash = hash
        self.pack_file = replace(file, pack=harmless(file.pack), cards=harmless(file.cards))
        self._words = Words(self._words.language, file.texts)
