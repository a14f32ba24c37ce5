"""People at an event on a real server."""

import asyncio

from tests.support.player import PATIENCE, Player, http


def key_of(code, name):
    return f"{code} key of {name}".ljust(24, ".")


class Event:
    """Players are named by their numbers, which are in the order of joining."""

    def __init__(self, url, players=0, **terms):
        self.url, self.organiser = url, Player().session.token
        asked = {"key": self.organiser, "name": "Club night", "game": "shell-game", "options": {"rounds": 1}}
        status, answer = http(f"{url}/api/events", asked | terms)
        assert status == 201, answer
        self.code = answer["code"]
        for player in range(1, players + 1):
            assert self.ask("join", player, name=f"Player {player}")["you"]["player"] == player

    def key(self, player):
        return self.organiser if player is None else key_of(self.code, player)

    def ask(self, what="", player=None, url=None, **fields):
        """The answer, or the variant or code of the refusal."""
        path = f"{url or self.url}/api/events/{self.code}/{what}".rstrip("/")
        status, answer = http(path, {"key": self.key(player), **fields})
        return (
            answer
            if status == 200
            else answer["error"].get("facts", {}).get("variant", answer["error"]["code"])
        )

    @property
    def view(self):
        return self.ask()["event"]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition(view := await asyncio.to_thread(lambda: self.view)):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        return view

    async def round_over(self):
        return await self.until(lambda view: view["phase"] != "playing")

    async def sit(self, player, table, url=None):
        return await Player("", profile=self.key(player), resume=True).join(url or self.url, table["code"])

    async def begin(self, table, urls=(None, None)):
        pair = [
            await self.sit(table[who], table, url) for who, url in zip(("first", "second"), urls, strict=True)
        ]
        for each in pair:
            assert await each.act(kind="ready") is None
        for each in pair:
            await each.until(lambda each=each: each.room["phase"] == "playing")
        return pair
