"""An event in the line mode. What changes is printed as it comes, and the menu again only if it differs."""

import asyncio

from fusefuda_cli.plain.console import Console
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.tournament import wording
from fusefuda_cli.tournament.actions import Actions, Step
from fusefuda_cli.tournament.following import Following
from fusefuda_protocol.api import Refused


class PlainTournament:
    def __init__(self, following: Following, console: Console) -> None:
        self._following = following
        self._console = console
        self._actions = Actions(following, console)
        self._said: list[list[str]] = [[], [], [], []]

    async def visit(self) -> LiveRoom | None:
        """The table to go to, or None if she leaves."""
        at, console = self._following, self._console
        console.write(["", at.view.name, at.link])
        while True:
            self._tell_news()
            if (step := at.sit if at.summoned else await self._choose()) is None:
                return None
            try:
                if table := await step():
                    return table
            except Refused as refusal:
                console.write([at.words.refusal(refusal)])

    def _entries(self) -> list[tuple[str, Step]]:
        say = self._following.words.say
        return [
            *self._actions.offered(),
            (say("tournament.standings"), self._standings),
            (say("tournament.tables"), self._tables),
        ]

    async def _choose(self) -> Step | None:
        at, entries = self._following, self._entries()
        labels = [label for label, _ in entries]
        choosing = asyncio.create_task(self._console.choose(at.view.name, labels))

        def heard() -> None:
            self._tell_news()
            if at.summoned or labels != [label for label, _ in self._entries()]:
                choosing.cancel()

        listening = asyncio.create_task(at.keep_up(heard))
        try:
            await asyncio.wait([choosing, listening], return_when=asyncio.FIRST_COMPLETED)
            if listening.done():
                listening.result()
            if choosing.cancelled():
                return _ask_again
            return None if (index := choosing.result()) is None else entries[index][1]
        finally:
            choosing.cancel()
            listening.cancel()

    def _tell_news(self) -> None:
        at, words, view = self._following, self._following.words, self._following.view
        # In mid-round each result is a line, and the standings wait until the last is in.
        settled = view.phase != "playing" or not self._said[0]
        parts = [
            [wording.facts_line(words, view, at.game)],
            wording.round_lines(words, view, view.shown) if view.shown else [],
            wording.standing_lines(words, view, at.you) if settled else self._said[2],
            [wording.status(words, view, at.you), *[words.say("tournament.stale")] * at.stale],
        ]
        for lines, said in zip(parts, self._said, strict=True):
            self._console.write(line for line in lines if line not in said)
        self._said = parts

    async def _standings(self) -> None:
        at = self._following
        lines = [*wording.standing_lines(at.words, at.view, at.you), at.words.say("tournament.ties")]
        await self._console.show(at.words.say("tournament.standings"), lines)

    async def _tables(self) -> None:
        at = self._following
        await self._console.show(
            at.words.say("tournament.tables"), wording.round_lines(at.words, at.view, at.view.shown)
        )


async def _ask_again() -> None:
    """The step that is taken when the menu has changed under its question."""
