"""What a player or the organiser can do in an event: the menu of both the app and the line mode."""

from collections.abc import Awaitable, Callable
from typing import get_args

from fusefuda_cli import files
from fusefuda_cli.dialog import Dialog, agrees, pick
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.tournament import wording
from fusefuda_cli.tournament.following import Following
from fusefuda_cli.typed_values import read_name
from fusefuda_protocol.plain_text import plain_text
from fusefuda_protocol.tournaments import CorrectResult, TableResult, TournamentTable

Step = Callable[[], Awaitable[LiveRoom | None]]
"""Gives the table to go to, if any. May raise Refused."""


class Actions:
    def __init__(self, following: Following, dialog: Dialog) -> None:
        self._following = following
        self._dialog = dialog
        self._words = following.words

    def offered(self) -> list[tuple[str, Step]]:
        view, you = self._following.view, self._following.you
        running = you.organiser and view.phase != "over"
        offers: list[tuple[object, str, Step]] = [
            (you.room, "sit", self._following.sit),
            (running and view.phase != "playing", "start", self._start),
            (wording.may_join(view, you), "rejoin" if you.status else "join", self._join),
            (True, "share", self._share),
            (view.shown, "watch.table", self._watch),
            (view.shown, "csv", self._download),
            (you.organiser and view.shown, "correct", self._correct),
            (running and self._removable(), "remove", self._remove),
            (running and 0 < view.round < view.rounds, "finish", self._finish),
            (you.status == "in" and view.phase != "over", "withdraw", self._withdraw),
        ]
        return [(self._say(key, round=view.round + 1), step) for shown, key, step in offers if shown]

    def _say(self, key: str, /, **facts: object) -> str:
        return self._words.say(f"tournament.{key}", facts)

    async def _sure(self, action: str, yes: str = "", /, **facts: object) -> bool:
        question = self._say(f"{action}.sure", **facts)
        return await agrees(self._dialog, question, self._say("no"), self._say(yes or action, **facts))

    async def _join(self) -> None:
        at = self._following
        note = [self._say("rated.note")] * at.view.rated
        if typed := await self._dialog.ask(
            self._words.sentences([*note, self._say("your_name")]), at.connector.name
        ):
            at.take(await at.api.join_tournament(at.code, at.key, read_name(typed, self._words)))

    async def _withdraw(self) -> None:
        at = self._following
        if await self._sure("withdraw", variant="playing" if at.you.room else None):
            at.take(await at.api.withdraw_from_tournament(at.code, at.key))

    async def _start(self) -> None:
        at = self._following
        number, count = at.view.round + 1, sum(row.status == "in" for row in at.view.standings)
        if count < 2:
            await self._dialog.show(at.view.name, [self._say("start.few")])
        elif await self._sure("start", round=number, count=count):
            at.take(await at.api.start_round(at.code, at.key, number))

    async def _finish(self) -> None:
        at = self._following
        if await self._sure("finish", round=at.view.round):
            at.take(await at.api.finish_tournament(at.code, at.key))

    def _removable(self) -> list[tuple[str, int]]:
        at = self._following
        rows = (row for row in at.view.standings if row.status != "removed" and row.player != at.you.player)
        return sorted((row.name, row.player) for row in rows)

    async def _remove(self) -> None:
        at = self._following
        player = await pick(self._dialog, self._say("remove"), self._removable())
        if player is not None and await self._sure(
            "remove", "remove.yes", name=wording.name_of(at.view, player)
        ):
            at.take(await at.api.remove_entrant(at.code, at.key, player))

    async def _choose_table(self, title: str) -> tuple[int, TournamentTable] | None:
        at = self._following
        rounds = [(self._say("round", round=number), number) for number in range(at.view.round, 0, -1)]
        number = await pick(self._dialog, title, rounds) if len(rounds) > 1 else 1
        if number is None or (shown := await at.round(number)) is None:
            return None
        tables = [(wording.table_line(self._words, at.view, table), table) for table in shown.tables]
        table = await pick(self._dialog, title, tables)
        return (number, table) if table else None

    async def _watch(self) -> LiveRoom | None:
        chosen = await self._choose_table(self._say("watch.table"))
        return await self._following.watch(chosen[1].code) if chosen and chosen[1].code else None

    async def _correct(self) -> None:
        at, words = self._following, self._words
        if (chosen := await self._choose_table(self._say("correct"))) is None:
            return
        number, table = chosen
        labels = {each: wording.result_words(words, at.view, table, each) for each in get_args(TableResult)}
        entries = [(label, each) for each, label in labels.items()]
        result = await pick(self._dialog, wording.table_line(words, at.view, table), entries)
        if result and await self._sure("correct", "correct.yes", result=labels[result], table=table.table):
            at.take(await at.api.correct_result(at.code, CorrectResult(at.key, number, table.table, result)))

    async def _share(self) -> None:
        await self._dialog.show_link(
            self._following.view.name, [self._say("share.how")], self._following.link
        )

    async def _download(self) -> None:
        at, words = self._following, self._words
        if name := await self._dialog.ask(words("ask.save_as"), f"fusefuda-{at.code}.csv"):
            path = files.write_new_file(name, await at.api.tournament_csv(at.code), words)
            await self._dialog.show(self._say("csv"), [words("saved", file=plain_text(str(path)))])
