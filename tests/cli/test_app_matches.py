"""Textual's pilot plays by keys against a real server."""

import asyncio
import contextlib

import pytest

from fusefuda_cli.app.application import FusefudaApp
from fusefuda_cli.app.replay_screen import ReplayScreen
from fusefuda_cli.app.room_screen import RoomScreen
from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import Credentials
from fusefuda_cli.entrance.flags import go_directly
from fusefuda_cli.games.dungeon_desu.floor import point_of
from fusefuda_cli.request import Request
from fusefuda_cli.words import Words
from tests.cli.still import screen_text
from tests.support.player import PATIENCE, Player, new_room, seat_all


class Hands:
    def __init__(self, pilot):
        self.app, self.press, self.click, self._pilot = pilot.app, pilot.press, pilot.click, pilot

    @property
    def stage(self):
        return self.app.screen.stage if isinstance(self.app.screen, RoomScreen) else None

    async def until(self, condition):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await self._pilot.pause(0.02)
                return
        raise AssertionError(f"It never came:\n{screen_text(self.app)}")

    async def see(self, text):
        await self.until(lambda: text in screen_text(self.app))

    async def choose(self, start):
        def labels():
            menu = getattr(self.stage or self.app.screen, "menu", None)
            return [entry.label.startswith(start) for entry in menu.entries] if menu else []

        await self.until(lambda: any(labels()))
        await self.press("home", *["down"] * labels().index(True), "enter")

    async def play(self, turn=None):
        """To the end of the match. Gives the kinds of prompt that were answered."""
        seen = set()
        while True:
            await self.until(
                lambda: self._asked() or self._warned() or (self.app.live and self.app.live.finished)
            )
            if self._warned():
                await self.press("2")
                continue
            if self.app.live.finished:
                return seen
            seen.add(key := self.stage.scene.prompt["key"])
            await (turn(self) if turn and key.endswith("_turn") else self.press("1"))

    def _warned(self):
        return getattr(self.app.screen, "heading", "").endswith("Go ahead?")

    def _asked(self):
        return self.stage and self.app.live.prompt and self.stage.scene is self.app.live.scene


@contextlib.asynccontextmanager
async def playing(server, folder, **flags):
    request = Request(server=server.url, name="Tess", **flags)
    connector = Connector(server.url, "Tess", Words(), Credentials(folder), None)
    async with contextlib.aclosing(connector):
        app = FusefudaApp(request, connector, await go_directly(request, connector))
        async with app.run_test(size=(80, 24)) as pilot:
            yield Hands(pilot)


async def walk_or_end_the_turn(hands):
    aim = hands.stage.aim
    if not aim.shortcuts() or hands.stage.scene.game["units"][aim.unit]["moved"]:
        return await hands.press("e")
    here = aim.cursor
    x, y = min(
        ((p.x - here.x, p.y - here.y) for p in map(point_of, aim.shortcuts())),
        key=lambda d: abs(d[0]) + abs(d[1]),
    )
    return await hands.press(*["right"] * x, *["left"] * -x, *["down"] * y, *["up"] * -y, "enter")


@pytest.mark.parametrize(
    ("side", "prompts"), [("heroes", {"deploy", "heroes_turn"}), ("master", {"build", "altar"})]
)
async def test_dungeon_desu_against_a_bot_to_its_end(server, tmp_path, side, prompts):
    options = ["sheets=4", "turn_limit=2"]
    async with playing(server, tmp_path, game="dungeon", bots=1, side=side, options=options) as hands:
        assert await hands.play(walk_or_end_the_turn) >= prompts
        await hands.see("Match over")
        leader = "Hero" if side == "heroes" else "Dungeon Master"
        assert any(line.text.startswith(f"{leader} moves") for line in hands.app.live.log)
        assert hands.app.live.fair
        await hands.press("i")
        await hands.see("Materials:")


async def test_a_solo_quest_from_the_first_menu_then_its_replay_and_a_rematch(server, tmp_path):
    async with playing(server, tmp_path) as hands:
        await hands.choose("Maiden's Quest, solo")
        await hands.choose("Difficulty")
        await hands.choose("Extreme")
        await hands.choose("Start")
        assert "obstacle" in await hands.play()
        live = hands.app.live
        assert live.scene.room["options"]["difficulty"] == "extreme"
        await hands.choose("View the replay")
        await hands.see("Replay, step 0 of")
        await hands.press("right")
        await hands.see("step 1 of")
        await hands.press("end", "tab")
        await hands.see("Match over")
        assert isinstance(hands.app.screen, ReplayScreen)
        await hands.press("escape")
        first = live.seat.code
        await hands.choose("Ask for a rematch")
        await hands.until(lambda: live.seat.code != first and live.prompt)
        await hands.see(live.seat.code)


async def test_the_host_sets_up_a_game_with_no_board_and_plays_it_as_a_list(server, tmp_path):
    async with playing(server, tmp_path, game="shell") as hands:
        await hands.choose("Change the settings")
        await hands.choose("Rounds")
        await hands.see("Esc cancel")
        await hands.press("1", "enter")
        await hands.choose("Apply")
        await hands.see("Rounds: 1")
        await hands.choose("Seat a bot")
        await hands.see("bot: Random")
        assert await hands.play() == {"lobby", "hide"}
        await hands.see("Match over")


async def test_a_spectator_finds_a_listed_room_and_sees_no_chip(server, tmp_path):
    code = new_room(server.url, "dungeon-desu", {"master": "p1"}, listed=True)
    master, hero = await seat_all(server.url, code)
    await master.ask(t="chat", text="welcome")
    await master.act(kind="ready")
    async with playing(server, tmp_path) as hands:
        await hands.choose("Listed rooms")
        await hands.choose("Watch Dungeon Desu!, 2/2, Playing: Ann, Ben")
        await hands.see("(watching)")
        await hands.see("??")
        assert "^^" not in screen_text(hands.app)
        await hero.ask(t="resign")
        await hands.see("Match over: won by Ann.")
    for each in (master, hero):
        await each.leave()


async def test_being_removed_ends_the_app_with_the_reason_and_forgets_the_seat(server, tmp_path):
    code = new_room(server.url)
    host = await Player().join(server.url, code)
    async with playing(server, tmp_path, invitation=code) as hands:
        await hands.see("Ready")
        await hands.press("m")
        await host.ask(t="remove", seat="p2")
        await hands.until(lambda: hands.app.refusal)
    assert hands.app.refusal.code == "removed"
    assert Credentials(tmp_path).seats() == []
    await host.leave()
