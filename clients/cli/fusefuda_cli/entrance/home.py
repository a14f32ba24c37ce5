"""The first menu."""

from collections.abc import Awaitable, Callable
from functools import partial

from fusefuda_cli.credentials import PRIVATE, Seat
from fusefuda_cli.dialog import Dialog, pick
from fusefuda_cli.entrance.connector import Connector
from fusefuda_cli.entrance.flags import Destination
from fusefuda_cli.entrance.quick_match import quick_match
from fusefuda_cli.room.deadlines import pace_value
from fusefuda_cli.room.room_form import RoomForm, choose_side
from fusefuda_cli.typed_values import read_name, read_profile_key
from fusefuda_cli.words import harmless, isolated
from fusefuda_protocol.api import Refused, server_url
from fusefuda_protocol.bodies import GameFacts, RoomFacts

Step = Callable[[], Awaitable[Destination | None]]


class Home:
    def __init__(self, connector: Connector, dialog: Dialog) -> None:
        self._connector = connector
        self._dialog = dialog
        self._words = connector.words
        self._games: list[GameFacts] = []

    async def visit(self) -> Destination | None:
        """Where the person wants to go; None to quit. Raises Refused if the server cannot be reached."""
        self._games = await (await self._connector.api()).games()
        label = ""
        while True:
            entries = self._entries()
            labels = [each for each, _ in entries]
            start = labels.index(label) if label in labels else 0
            index = await self._dialog.choose(self._words("home.title"), labels, start)
            if index is None or (step := entries[index][1]) is None:
                return None
            label = labels[index]
            try:
                if destination := await step():
                    return destination
            except Refused as refusal:
                await self._dialog.show(self._words("home.refused"), [self._words.refusal(refusal)])

    def _entries(self) -> list[tuple[str, Step | None]]:
        words, connector = self._words, self._connector
        seats, shared = connector.unfinished(), connector.server != PRIVATE
        entries: list[tuple[object, str, Step | None]] = [
            *(
                (True, words("home.resume", seat=self._seat_label(s)), partial(connector.resume, [s]))
                for s in seats[:1]
            ),
            (len(seats) > 1, words("home.seats", count=len(seats)), self._resume_another),
            *((True, self._alone_label(game), partial(self._play_alone, game)) for game in self._games),
            (shared, words("home.create"), self._create),
            (shared, words("home.quick"), self._quick),
            (shared, words("home.listed"), self._listed),
            (True, words("home.join"), partial(self._join, watch=False)),
            (True, words("home.watch"), partial(self._join, watch=True)),
            (True, words("home.replay"), self._replay),
            (True, words("home.profile", name=connector.name), self._profile),
            (
                True,
                words("home.server", server=connector.server if shared else words("private")),
                self._server,
            ),
            (True, words("home.quit"), None),
        ]
        return [(label, step) for shown, label, step in entries if shown]

    def _alone_label(self, game: GameFacts) -> str:
        players = game.options.get("properties", {}).get("players", {}).get("default") or 1
        return self._words("home.bot" if players > 1 else "home.solo", game=self._connector.game_name(game))

    def _game_name(self, id: str) -> str:
        return next((self._connector.game_name(game) for game in self._games if game.id == id), harmless(id))

    def _seat_label(self, seat: Seat) -> str:
        server = "" if seat.server == self._connector.server else f" @ {seat.server}"
        return f"{self._game_name(seat.game)} {seat.code} ({isolated(seat.name)}){server}"

    async def _resume_another(self) -> Destination | None:
        seats = [(self._seat_label(seat), seat) for seat in self._connector.unfinished()]
        seat = await pick(self._dialog, self._words("home.seats", count=len(seats)), seats)
        return await self._connector.resume([seat]) if seat else None

    async def _choose_game(self) -> GameFacts | None:
        games = [(self._connector.game_name(game), game) for game in self._games]
        return await pick(self._dialog, self._words("ask.game"), games)

    async def _play_alone(self, game: GameFacts) -> Destination | None:
        return await self._new_room(game, ["level"], ["clock"], fill=True)

    async def _create(self) -> Destination | None:
        if (game := await self._choose_game()) is None:
            return None
        return await self._new_room(game, [], ["pace", "clock", "listed", "spectators"], fill=False)

    async def _new_room(
        self, game: GameFacts, first: list[str], last: list[str], fill: bool
    ) -> Destination | None:
        form = RoomForm(game, await self._connector.words_of(game))
        rows = (
            ["side", *first, *form.option_rows(), *last]
            if len(game.sides) > 1
            else [*form.option_rows(), *first, *last]
        )
        while await form.fill(self._dialog, self._words("form.start" if fill else "form.create"), rows):
            try:
                return await self._connector.create(form.new_room(), fill)
            except Refused as refusal:
                await self._dialog.show(self._words("home.refused"), [self._words.refusal(refusal)])
        return None

    async def _quick(self) -> Destination | None:
        if (game := await self._choose_game()) is None:
            return None
        side = (
            await choose_side(self._dialog, game, await self._connector.words_of(game))
            if len(game.sides) > 1
            else ""
        )
        return None if side is None else await quick_match(self._connector, self._dialog, game, side or None)

    async def _listed(self) -> Destination | None:
        words, entries = self._words, []
        for room in await (await self._connector.api()).listed_rooms():
            if room.free and room.phase == "lobby":
                entries.append((words("listed.join", room=self._room_label(room)), (room.code, False)))
            if room.spectators:
                entries.append((words("listed.watch", room=self._room_label(room)), (room.code, True)))
        if not entries:
            await self._dialog.show(words("home.listed"), [words("listed.none")])
            return None
        chosen = await pick(self._dialog, words("home.listed"), entries)
        return chosen and await self._connector.join(*chosen)

    def _room_label(self, room: RoomFacts) -> str:
        facts = {
            "names": room.names,
            "taken": room.seats - room.free,
            "seats": room.seats,
            "phase": room.phase,
        }
        game = self._game_name(room.game)
        if room.pace:
            game = self._words("listed.slow", game=game, pace=pace_value(self._words, room.pace))
        return self._words("listed.room", game=game, **harmless(facts))

    async def _join(self, watch: bool) -> Destination | None:
        typed = await self._dialog.ask(self._words("ask.code"))
        return await self._connector.join(typed, watch) if typed else None

    async def _replay(self) -> Destination | None:
        last = next((seat.code for seat in self._connector.credentials.seats() if seat.over), "")
        typed = await self._dialog.ask(self._words("ask.replay"), last)
        return await self._connector.replay(typed) if typed else None

    async def _server(self) -> None:
        typed = await self._dialog.ask(self._words("ask.server"))
        if typed is not None:
            server = server_url(typed) if typed.strip() else PRIVATE
            self._games = await (await self._connector.api(server)).games()
            self._connector.server = server

    async def _profile(self) -> None:
        words, connector, dialog = self._words, self._connector, self._dialog
        former = connector.credentials.former_profile_keys(connector.server)
        names = ["name", "unlocks", "show", "enter", *(["former"] if former else [])]
        steps = [(words(f"profile.{step}"), step) for step in names]
        step = await pick(dialog, words("home.profile", name=connector.name), steps)
        key = connector.credentials.profile_key(connector.server)
        if step == "name" and (typed := await dialog.ask(words("profile.name"), connector.name)):
            connector.given_name = read_name(typed, words)
        elif step == "unlocks":
            await dialog.show(words("profile.unlocks"), await self._unlocks(key) or [words("profile.none")])
        elif step == "show":
            await dialog.show(words("profile.show"), [words("profile.warning"), key])
        elif step == "enter" and (typed := await dialog.ask(words("profile.enter"))):
            await self._replace_key(key, read_profile_key(typed, words))
        elif step == "former":
            keys = [
                (words("profile.former_key", start=each[:6], count=await self._count_unlocks(each)), each)
                for each in former
            ]
            if chosen := await pick(dialog, words("profile.former"), keys):
                await self._replace_key(key, chosen)

    async def _replace_key(self, old: str, new: str) -> None:
        """The counts show up a key with a wrong letter, under which nothing is unlocked."""
        words = self._words
        question = words(
            "profile.sure", old=await self._count_unlocks(old), new=await self._count_unlocks(new)
        )
        if await pick(
            self._dialog, question, [(words("profile.keep"), False), (words("profile.replace"), True)]
        ):
            self._connector.credentials.adopt_profile_key(self._connector.server, new)

    async def _count_unlocks(self, key: str) -> int:
        return sum(map(len, (await (await self._connector.api()).profile(key)).unlocks.values()))

    async def _unlocks(self, key: str) -> list[str]:
        earned, lines = (await (await self._connector.api()).profile(key)).unlocks, []
        for game in self._games:
            words = await self._connector.words_of(game)
            for id in (text.removeprefix("unlock.") for text in words.keys("unlock.")):
                lines.append(f"[{'x' if id in earned.get(game.id, ()) else ' '}] {words.name('unlock', id)}")
        return lines
