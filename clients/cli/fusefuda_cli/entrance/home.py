"""The first menu."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import PRIVATE
from fusefuda_cli.dialog import Dialog, pick
from fusefuda_cli.entrance.club import follow_join_link, names_a_room
from fusefuda_cli.entrance.flags import Destination
from fusefuda_cli.entrance.lessons import choose_lesson, course_of, is_newcomer
from fusefuda_cli.entrance.pairing import is_pairing, take_code
from fusefuda_cli.entrance.profile_menu import ProfileMenu
from fusefuda_cli.entrance.quick_match import quick_match
from fusefuda_cli.entrance.results_menu import ResultsMenu
from fusefuda_cli.entrance.your_games import YourGames, servers_played_on
from fusefuda_cli.language import can_print
from fusefuda_cli.room.deadlines import pace_value
from fusefuda_cli.room.room_form import RoomForm, choose_side
from fusefuda_cli.tournament.following import follow, follow_or_join
from fusefuda_cli.tournament.form import make_tournament
from fusefuda_cli.tournament.listing import tournament_label, your_tournaments
from fusefuda_cli.words import harmless
from fusefuda_protocol.api import Refused, server_url
from fusefuda_protocol.bodies import GameFacts, RoomFacts
from fusefuda_protocol.redaction import without_credentials
from fusefuda_protocol.texts import languages
from fusefuda_protocol.tournaments import TournamentSummary

Step = Callable[[], Awaitable[Destination | None]]

_WAITING_SHOWN = 3


class Home:
    def __init__(self, connector: Connector, dialog: Dialog, typed: str | None = None) -> None:
        """`typed` is the command line's argument. If it is a pairing code, that is dealt with first."""
        self._pairing = typed if is_pairing(typed) else None
        self._yours = YourGames(connector)
        self._connector = connector
        self._dialog = dialog
        self._words = connector.words
        self._games: list[GameFacts] = []
        self._tournaments: list[TournamentSummary] = []

    async def visit(self) -> Destination | None:
        """Where the person wants to go; None to quit. Raises Refused if the server cannot be reached."""
        if typed := self._pairing:
            self._pairing = None
            await take_code(self._connector, self._dialog, typed)
        label, server = "", None
        while True:
            if server != self._connector.server:
                self._games, server = await (await self._connector.api()).games(), self._connector.server
            await self._yours.fetch([server])
            self._tournaments = await your_tournaments(self._connector)
            if notices := self._connector.take_notices():
                await self._dialog.show(self._words("profile.key"), notices)
            entries = self._entries()
            labels = [each for each, _ in entries]
            start = labels.index(label) if label in labels else 0
            index = await self._dialog.choose(await self._title(), labels, start)
            if index is None or (step := entries[index][1]) is None:
                return None
            label = labels[index]
            try:
                if destination := await step():
                    return destination
            except Refused as refusal:
                await self._dialog.show(self._words("home.refused"), [self._words.refusal(refusal)])

    async def _title(self) -> str:
        """Under the operator's notice, if there is one. An older server has no route for it."""
        lines = []
        with suppress(Refused):
            if text := await (await self._connector.api()).banner():
                lines.append(self._words.say("server_notice", {"text": harmless(text)}))
        return "\n".join([*lines, self._words("home.title")])

    def _entries(self) -> list[tuple[str, Step | None]]:
        words, connector = self._words, self._connector
        yours, shared = self._yours, connector.server != PRIVATE
        waiting = [game for game in yours.games if game.your_move]
        first = waiting[:_WAITING_SHOWN] or [game for game in yours.games if not game.over][:1]
        more = len(yours.games) > len(first) or set(servers_played_on(connector)) - {connector.server}
        course = course_of(connector, self._games)
        new = not yours.games and is_newcomer(connector, course)
        learn = words.say("learn.title"), partial(choose_lesson, connector, self._dialog, course)
        entries: list[tuple[object, str, Step | None]] = [
            (new, *learn),
            *(
                (True, words("home.resume", seat=yours.label(game)), partial(yours.open, game))
                for game in first
            ),
            (
                more,
                words("home.games.waiting" if waiting else "home.games", count=len(waiting)),
                self._your_games,
            ),
            *(
                (
                    each.phase != "over",
                    tournament_label(words, each),
                    partial(follow, connector, connector.server, each.code),
                )
                for each in self._tournaments[:_WAITING_SHOWN]
            ),
            *((True, self._alone_label(game), partial(self._play_alone, game)) for game in self._games),
            (shared, words("home.create"), self._create),
            (shared and self._quick_games(), words("home.quick"), self._quick),
            (shared, words("home.listed"), self._listed),
            (True, words("home.join"), partial(self._join, watch=False)),
            (True, words("home.watch"), partial(self._join, watch=True)),
            (True, words("home.replay"), self._replay),
            (shared, words.say("tournament.title"), self._events),
            (True, words("home.profile", name=connector.name), self._profile),
            (True, words.say("results.link"), ResultsMenu(connector, self._dialog, self._games).visit),
            (
                True,
                words("home.server", server=connector.server if shared else words("private")),
                self._server,
            ),
            (course and not new, *learn),
            (True, words("home.language", name=words.say("language.name")), self._language),
            (True, words("home.quit"), None),
        ]
        return [(label, step) for shown, label, step in entries if shown]

    def _alone_label(self, game: GameFacts) -> str:
        players = game.options.get("properties", {}).get("players", {}).get("default") or 1
        return self._words("home.bot" if players > 1 else "home.solo", game=self._connector.game_name(game))

    def _game_name(self, id: str) -> str:
        return next((self._connector.game_name(game) for game in self._games if game.id == id), harmless(id))

    async def _your_games(self) -> Destination | None:
        words, yours = self._words, self._yours
        await yours.fetch(servers_played_on(self._connector))
        notes = [*self._connector.take_notices(), *map(words.refusal, yours.failures)]
        if notes or not yours.games:
            await self._dialog.show(words("home.games"), notes or [words("games.none")])
        entries = [(yours.label(game), game) for game in yours.games]
        game = await pick(self._dialog, words("home.games"), entries) if entries else None
        return await yours.open(game) if game else None

    def _quick_games(self) -> list[GameFacts]:
        return [game for game in self._games if not game.no_quick_match]

    async def _choose_game(self, among: list[GameFacts] | None = None) -> GameFacts | None:
        games = [(self._connector.game_name(game), game) for game in among or self._games]
        return await pick(self._dialog, self._words("ask.game"), games)

    async def _play_alone(self, game: GameFacts) -> Destination | None:
        return await self._new_room(game, ["level"], ["clock"], fill=True)

    async def _create(self) -> Destination | None:
        if (game := await self._choose_game()) is None:
            return None
        return await self._new_room(game, [], ["pace", "clock", "rated", "listed", "spectators"], fill=False)

    async def _new_room(
        self, game: GameFacts, first: list[str], last: list[str], fill: bool
    ) -> Destination | None:
        form = RoomForm(game, await self._connector.words_of(game))
        form.words_of_pack = partial(self._connector.words_of, game)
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
        if (game := await self._choose_game(self._quick_games())) is None:
            return None
        side = (
            await choose_side(self._dialog, game, await self._connector.words_of(game))
            if len(game.sides) > 1
            else ""
        )
        say = self._words.say
        kinds = [(say("rated.casual"), False), (say("rated.mark"), True)]
        if side is None or (rated := await pick(self._dialog, say("rated.ask"), kinds)) is None:
            return None
        return await quick_match(self._connector, self._dialog, game, side or None, rated=rated)

    async def _events(self) -> Destination | None:
        connector, words = self._connector, self._words
        entries = [(tournament_label(words, each), each.code) for each in self._tournaments]
        code = await pick(
            self._dialog, words.say("tournament.title"), [(words.say("tournament.make"), ""), *entries]
        )
        if code != "":
            return await follow(connector, connector.server, code) if code else None
        game = await self._choose_game()
        return await make_tournament(connector, self._dialog, game) if game else None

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
        if room.rated:
            game += f" [{self._words.say('rated.mark')}]"
        if room.pace:
            game = self._words("listed.slow", game=game, pace=pace_value(self._words, room.pace))
        return self._words("listed.room", game=game, **harmless(facts))

    async def _join(self, watch: bool) -> Destination | None:
        typed = await self._dialog.ask(self._words("ask.code"))
        if typed and await follow_join_link(self._connector, typed) and not names_a_room(typed):
            return None
        if typed and is_pairing(typed):
            await take_code(self._connector, self._dialog, typed)
            return None
        if not typed:
            return None
        return await follow_or_join(self._connector, typed, watch)

    async def _replay(self) -> Destination | None:
        last = next(
            (seat.code for seat in self._connector.credentials.seats() if seat.over and not seat.practice), ""
        )
        typed = await self._dialog.ask(self._words("ask.replay"), last)
        return await self._connector.replay(typed) if typed else None

    async def _server(self) -> None:
        typed = await self._dialog.ask(self._words("ask.server"))
        if typed is not None and not await follow_join_link(self._connector, typed):
            server = server_url(typed) if typed.strip() else PRIVATE
            await (await self._connector.api(server)).games()
            self._connector.server = server

    async def _language(self) -> None:
        words = self._words
        entries = [(name, tag) for tag, name in languages().items() if can_print(name)]
        if language := await pick(self._dialog, words.say("web.language"), entries):
            # The dialogs and the connector share these words.
            words.language = self._connector.given_language = language

    async def _profile(self) -> None:
        """The private server's key opens no game played elsewhere, so it is never taken for granted."""
        connector, words = self._connector, self._words
        server: str | None = connector.server
        if server == PRIVATE and (others := [s for s in servers_played_on(connector) if s != PRIVATE]):
            entries = [*((without_credentials(each), each) for each in others), (words("private"), PRIVATE)]
            server = await pick(self._dialog, words("profile.which"), entries)
        if server is not None:
            games = await (await connector.api(server)).games()
            connector.server = server
            await ProfileMenu(connector, self._dialog, games).visit()
