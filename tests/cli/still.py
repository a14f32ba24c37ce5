"""The app on a stored view, with no server. The views and the games' texts are in stills/."""

import contextlib
import json
import tomllib
from pathlib import Path
from types import SimpleNamespace

from textual.pilot import Pilot

from fusefuda.library import builtin_game, builtin_pack_file, game_type, pack_file
from fusefuda_cli.app.application import StyledApp
from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.app.room_screen import RoomScreen
from fusefuda_cli.boards import board_of
from fusefuda_cli.credentials import Bookmark, Seat
from fusefuda_cli.room.connection import Update
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.scene import Scene
from fusefuda_cli.words import Words, harmless

DUNGEON, MAIDEN = "dungeon-desu", "maidens-quest"


def stored(game):
    return json.loads((Path(__file__).parent / "stills" / f"{game}.json").read_text("utf-8"))


def board_texts(game):
    folder = builtin_pack_file(game_type(game)).parent / "texts"
    return tomllib.loads(
        "".join((folder / name).read_text("utf-8") for name in ("terminal.toml", "help.toml"))
    )


def still_scene(game, moment, language="en", change=lambda moment: None):
    """The scene and its latest events. `change` may edit the stored moment first."""
    file = stored(game)
    change(file["moments"][moment])
    shot = harmless(file["moments"][moment])
    words = Words(language, file["texts"] | board_texts(game))
    words.names = {seat: member["name"] for seat, member in shot["view"]["room"]["members"].items()}
    served = pack_file(builtin_game(game_type(game)))
    scene = Scene(shot["view"], shot["seat"], file["pack"], words, served.cards, served.own_log_events)
    return scene, shot["events"]


class StillRoom(LiveRoom):
    """`sent` collects what would have gone to the server."""

    connected = True

    def __init__(self, scene, events):
        api = SimpleNamespace(server="https://example.org")
        stored = SimpleNamespace(profile_key=lambda server: None, bookmark=lambda seat: Bookmark())
        super().__init__(
            api, Seat(api.server, scene.room["code"], "", ""), stored, scene.words.language, True
        )
        self.scene, self.words, self.sent = scene, scene.words, []
        self._scenery.pack_file = pack_file(builtin_game(game_type(scene.room["game"])))
        self._publish(Update(None, board_of(scene).log_lines(events), []))

    @property
    def prompt(self):
        return self.scene.prompt

    async def act(self, action):
        self.sent.append(action)

    async def send(self, message):
        self.sent.append(message)

    async def chat(self, text, team=False):
        self.sent.append((text, "team" if team else "all"))


class SteadyPilot(Pilot):
    """Each step returns once the picture has stopped changing, however busy the machine is."""

    async def pause(self, delay=0.02):
        pictures = []
        while len(pictures) < 3 or len(set(pictures[-3:])) > 1:
            await super().pause(delay)
            pictures.append(screen_text(self.app))

    async def press(self, *keys):
        await super().press(*keys)
        await self.pause()

    async def click(self, *arguments, **more):
        await super().click(*arguments, **more)
        await self.pause()


@contextlib.asynccontextmanager
async def showing(game, moment, language="en", size=(80, 24), ascii_only=False, **more):
    """Gives the pilot and the RoomScreen."""
    live, app = StillRoom(*still_scene(game, moment, language, **more)), StyledApp(ascii_only)
    async with app.run_test(size=size):
        pilot, screen = SteadyPilot(app), RoomScreen(live, Dialogs(app, live.words))
        await app.push_screen(screen)
        while screen.stage is None:
            await pilot.pause()
        await pilot.pause()
        yield pilot, screen


def strips(app):
    """The screen's lines as they would reach the terminal."""
    return app.screen._compositor.render_strips()


def screen_text(app):
    return "".join(strip.text.rstrip() + "\n" for strip in strips(app))
