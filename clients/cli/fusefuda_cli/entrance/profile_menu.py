"""The player's name, unlocks and key."""

from collections.abc import Awaitable, Callable, Sequence

from fusefuda_cli import files
from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import PRIVATE
from fusefuda_cli.dialog import Dialog, pick
from fusefuda_cli.entrance import pairing
from fusefuda_cli.typed_values import read_name, read_profile_key
from fusefuda_protocol.bodies import GameFacts
from fusefuda_protocol.plain_text import plain_text


class ProfileMenu:
    def __init__(self, connector: Connector, dialog: Dialog, games: Sequence[GameFacts]) -> None:
        self._connector = connector
        self._dialog = dialog
        self._games = games
        self._words = connector.words
        self._server = connector.server

    async def visit(self) -> None:
        shared = self._server != PRIVATE
        steps: list[tuple[object, str, Callable[[], Awaitable[None]]]] = [
            (True, "name", self._rename),
            (True, "unlocks", self._show_unlocks),
            (True, "show", self._show_key),
            (True, "enter", self._enter_key),
            (self._connector.credentials.former_profile_keys(self._server), "former", self._go_back),
            (shared, "pair", lambda: pairing.offer_code(self._connector, self._dialog)),
            (True, "code", self._enter_code),
            (shared, "renew", self._replace_key),
        ]
        entries = [(self._words(f"profile.{name}"), step) for offered, name, step in steps if offered]
        if step := await pick(self._dialog, self._words("home.profile", name=self._connector.name), entries):
            await step()

    async def _rename(self) -> None:
        if typed := await self._dialog.ask(self._words("profile.name"), self._connector.name):
            self._connector.given_name = read_name(typed, self._words)

    async def _show_unlocks(self) -> None:
        earned, lines = (await self._connector.profile()).unlocks, []
        for game in self._games:
            words = await self._connector.words_of(game)
            for id in (text.removeprefix("unlock.") for text in words.keys("unlock.")):
                lines.append(f"[{'x' if id in earned.get(game.id, ()) else ' '}] {words.name('unlock', id)}")
        await self._dialog.show(self._words("profile.unlocks"), lines or [self._words("profile.none")])

    async def _show_key(self) -> None:
        words, dialog, api = self._words, self._dialog, await self._connector.api()
        key = await self._connector.working_key()
        # Another device would refuse a key of which the server has not heard.
        profile = await api.keep_profile(key)
        self._connector.credentials.mark_profile_shared(self._server)
        server = words("private") if self._server == PRIVATE else api.server
        about = words("profile.warning", server=server, holds=pairing.holdings(words, profile))
        await dialog.show(words("profile.key"), [about, key])
        if not dialog.interactive:
            return
        entries = [(words("profile.not_now"), False), (words("profile.save"), True)]
        if await pick(dialog, words("profile.why_save"), entries) and (
            name := await dialog.ask(words("ask.save_as"), "fusefuda-key.txt")
        ):
            text = f"{words('profile.file', server=server)}\n{key}\n"
            path = files.write_new_file(name, text.encode(), words, secret=True)
            await dialog.show(words("profile.key"), [words("saved", file=plain_text(str(path)))])

    async def _enter_key(self) -> None:
        if typed := await self._dialog.ask(self._words("profile.enter")):
            other = read_profile_key(typed, self._words)
            if self._server == PRIVATE and not (await (await self._connector.api()).profile(other)).known:
                raise self._words.mistake("key_server")
            await pairing.join_profiles(self._connector, self._dialog, self._server, other=other)

    async def _enter_code(self) -> None:
        if typed := await self._dialog.ask(self._words("profile.code")):
            await pairing.take_code(self._connector, self._dialog, typed)

    async def _go_back(self) -> None:
        words, connector, api = self._words, self._connector, await self._connector.api()
        entries = [
            (words("profile.former_key", start=key[:6], holds=pairing.holdings(words, profile)), key)
            for key in connector.credentials.former_profile_keys(self._server)
            for profile in [await api.profile(key)]
        ]
        if (key := await pick(self._dialog, words("profile.former"), entries)) is None:
            return
        ways = [(words(f"profile.{way}"), way) for way in ("keep", "switch", "join")]
        way = await pick(self._dialog, words("profile.sure"), ways)
        if way == "switch":
            if (await api.profile(key)).replaced:
                raise words.mistake("old_key")
            connector.credentials.adopt_profile_key(self._server, key)
        elif way == "join":
            await pairing.join_profiles(connector, self._dialog, self._server, other=key)

    async def _replace_key(self) -> None:
        words, credentials = self._words, self._connector.credentials
        entries = [(words("profile.keep"), False), (words("profile.replace"), True)]
        if not await pick(self._dialog, words("profile.renew_sure"), entries):
            return
        old = await self._connector.working_key()
        # The new key is on disk before the server hears of it, so that a lost answer locks nobody out.
        if (new := credentials.next_profile_key(self._server)) is None:
            raise words.mistake("key_not_kept", cause=credentials.trouble)
        await (await self._connector.api()).replace_key(old, new)
        credentials.retire_profile_key(self._server, old)
        await self._show_key()
