"""A player's ratings, wins and history, and the leaderboards."""

from datetime import datetime

from rich.cells import cell_len, set_cell_size

from fusefuda_cli.connector import Connector
from fusefuda_cli.dialog import Dialog, pick
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.room.rated import marked
from fusefuda_cli.typed_values import read_name
from fusefuda_cli.words import Words, harmless, isolated
from fusefuda_protocol.bodies import GameFacts
from fusefuda_protocol.results import GameResults, LeaderboardRow, PastMatch, Results


class ResultsMenu:
    def __init__(self, connector: Connector, dialog: Dialog, games: list[GameFacts]) -> None:
        self._connector = connector
        self._dialog = dialog
        self._games = games
        self._say = connector.words.say
        self._words_of: dict[str, Words] = {}

    async def visit(self) -> LiveRoom | None:
        """The room of a past match, if she opens one."""
        connector, say = self._connector, self._say
        self._words_of = {game.id: await connector.words_of(game) for game in self._games}
        boards = [say("results.board.of", {"game": self._title(game.id)}) for game in self._games]
        labels = [say("results.yours"), say("results.history"), *boards]
        at: int | None = 0
        while (at := await self._dialog.choose(say("results.title"), labels, at or 0)) is not None:
            results = await (await connector.api()).results(await connector.working_key())
            if at >= 2:
                await self._leaderboard(labels[at], self._games[at - 2].id, results)
            elif not results.games:
                await self._dialog.show(labels[at], [say("results.none")])
            elif at == 0:
                await self._dialog.show(labels[at], self._summary(results.games))
            elif room := await self._history(results.matches):
                return room
        return None

    def _title(self, id: str) -> str:
        return next((self._connector.game_name(game) for game in self._games if game.id == id), harmless(id))

    def _side(self, game: str, side: str | None) -> str:
        return self._words_of.get(game, self._connector.words).name("side", harmless(side)) if side else ""

    def _summary(self, games: list[GameResults]) -> list[str]:
        say, lines = self._say, []
        for game in games:
            facts = {"rating": marked(game.rating or 0, game.provisional), "count": game.rated_matches}
            rating = say("results.rating.none" if game.rating is None else "results.rating.is", facts)
            lines += [self._title(game.game), f"  {rating}"]
            for tally in game.sides:
                side = self._side(game.game, tally.side) or say("results.all")
                counts = {"wins": tally.wins, "draws": tally.draws, "losses": tally.losses}
                lines.append("  " + say("results.tally", {"side": side, **counts}))
        return lines + self._legend(any(game.provisional and game.rating is not None for game in games))

    def _legend(self, provisional: bool) -> list[str]:
        return ["", self._say("results.provisional")] if provisional else []

    async def _history(self, matches: list[PastMatch]) -> LiveRoom | None:
        kept = {match.code for match in (await self._connector.profile()).matches}
        entries = [(self._match_label(match, match.code in kept), match.code) for match in matches]
        title = self._say("results.history")
        while code := await pick(self._dialog, title, entries):
            if code in kept:
                return await self._connector.join(code)
            await self._dialog.show(title, [self._say("results.no_room")])
        return None

    def _match_label(self, match: PastMatch, kept: bool) -> str:
        say = self._say
        parts = [
            say(f"results.{match.result}"),
            match.change is not None and f"{match.rating} ({match.change:+})",
            self._side(match.game, match.side),
            match.others and say("results.with", {"names": harmless(match.others)}),
            match.bots and say("results.bots", {"count": match.bots}),
        ]
        day = datetime.fromtimestamp(match.at / 1000).date()
        room = self._title(match.game) + (f" {harmless(match.code)}" if kept else "")
        state = self._connector.words.listing(part for part in parts if isinstance(part, str) and part)
        return self._connector.words("games.entry", room=f"{day} {room}", state=state)

    async def _leaderboard(self, title: str, game: str, results: Results) -> None:
        connector, dialog, say = self._connector, self._dialog, self._say
        api = await connector.api()
        while True:
            mine = next((each for each in results.games if each.game == game), None)
            listed_as, may_join = mine and mine.listed_as, mine and mine.rating is not None
            lines = self._table((await api.leaderboard(game)).rows)
            if not (listed_as or may_join):
                return await dialog.show(title, [*lines, "", say("results.board.first")])
            await dialog.show(title, lines)
            about, change = ("listed", "leave") if listed_as else ("choice", "join")
            question = say(f"results.board.{about}", {"name": harmless(listed_as)})
            if not await dialog.choose(
                question, [connector.words("page.close"), say(f"results.board.{change}")]
            ):
                return None
            name = None
            if not listed_as:
                if not (typed := await dialog.ask(say("results.board.name"), connector.name)):
                    return None
                name = read_name(typed, connector.words)
            results = await api.choose_leaderboard(await connector.working_key(), game, name)

    def _table(self, rows: list[LeaderboardRow]) -> list[str]:
        """The name comes last, where neither its width nor its direction moves a figure."""
        if not rows:
            return [self._say("results.board.empty")]
        heads = ("board.rank", "rating", "board.matches", "board.player")
        table = [
            [self._say(f"results.{head}") for head in heads],
            *(
                [
                    str(row.rank),
                    marked(row.rating, row.provisional),
                    str(row.matches),
                    isolated(harmless(row.name)),
                ]
                for row in rows
            ),
        ]
        width = 2 + max(cell_len(cell) for line in table for cell in line[:-1])
        lines = ["".join(set_cell_size(cell, width) for cell in figures) + name for *figures, name in table]
        return lines + self._legend(any(row.provisional for row in rows))
