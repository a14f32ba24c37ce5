"""The main screens at 80x24. `UPDATE_SNAPSHOTS=1 pytest tests/cli/test_snapshots.py` writes them anew."""

import os
from pathlib import Path

import pytest
from rich.cells import cell_len
from textual.pilot import Pilot

from fusefuda_cli.app.application import FusefudaApp
from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import Credentials
from fusefuda_cli.request import Request
from fusefuda_cli.words import Words
from fusefuda_protocol.bodies import GameFacts, Profile
from tests.cli.still import DUNGEON, MAIDEN, SteadyPilot, screen_text, showing, stored, strips
from tests.support.waiting import eventually

MOMENTS = [(game, moment) for game in (DUNGEON, MAIDEN) for moment in stored(game)["moments"]]
in_both_languages = pytest.mark.parametrize("language", ["en", "ja"])


def assert_snapshot(app, name):
    file = Path(__file__).parent / "snapshots" / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        file.write_text(screen_text(app), "utf-8")
    assert screen_text(app) == file.read_text("utf-8")
    assert [cell_len(strip.text) for strip in strips(app)] == [80] * 24
    assert "cli." not in screen_text(app)


@in_both_languages
@pytest.mark.parametrize(("game", "moment"), MOMENTS)
async def test_a_table(game, moment, language):
    async with showing(game, moment, language) as (pilot, _):
        assert_snapshot(pilot.app, f"{game}-{moment}-{language}")


@in_both_languages
async def test_the_first_menu(language, tmp_path, monkeypatch):
    async def games(_):
        names = {game: stored(game)["texts"]["game.name"] for game in (DUNGEON, MAIDEN)}
        players = {DUNGEON: {"properties": {"players": {"default": 2}}}, MAIDEN: {}}
        return [GameFacts(game, names[game], {}, players[game], [], []) for game in names]

    async def profile(*_):
        return Profile({})

    monkeypatch.setattr("fusefuda_protocol.api.Api.games", games)
    monkeypatch.setattr("fusefuda_protocol.api.Api.profile", profile)
    connector = Connector("http://localhost:8000", "Aki", Words(language), Credentials(tmp_path), None)
    app = FusefudaApp(Request(), connector, None)
    async with app.run_test(size=(80, 24)):
        while "Enter" not in screen_text(app) or "F U S E" not in screen_text(app):
            await SteadyPilot(app).pause()
        assert_snapshot(app, f"home-{language}")
        await SteadyPilot(app).press("escape")
        assert app.return_code is None
        await Pilot(app).press("q")
        await eventually(lambda: app.return_code is not None)
        assert app.return_code == 0
    await connector.aclose()


@pytest.mark.parametrize(("game", "moment"), [(DUNGEON, "editor"), (MAIDEN, "fan")])
async def test_the_ascii_fallback_draws_nothing_else(game, moment):
    def with_ascii_names(shot):
        for member in shot["view"]["room"]["members"].values():
            member["name"] = "Aki"
        shot["events"] = []

    async with showing(game, moment, ascii_only=True, change=with_ascii_names) as (pilot, _):
        assert screen_text(pilot.app).isascii()
        await pilot.press("m")
        assert "Menu" in screen_text(pilot.app)
        assert screen_text(pilot.app).isascii()


async def test_without_colour_marks_still_show_what_is_lit(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with showing(DUNGEON, "heroes") as (pilot, _):
        styles = [segment.style for strip in strips(pilot.app) for segment in strip if segment.style]
        assert not any(style.color or style.bgcolor for style in styles)
        assert any(style.reverse for style in styles)
        assert_snapshot(pilot.app, "dungeon-desu-no-colour")


async def test_a_larger_terminal_gets_larger_squares_and_the_whole_unit_card():
    async with showing(DUNGEON, "heroes", size=(150, 50)) as (pilot, screen):
        assert screen.stage.map.size.height == 1 + 2 * len(screen.stage.aim.floor.bounds().rows)
        assert "Played by Aki" in screen_text(pilot.app)


@pytest.mark.parametrize(("game", "moment"), [(DUNGEON, "heroes"), (MAIDEN, "fan")])
async def test_a_tiny_terminal_breaks_nothing(game, moment):
    async with showing(game, moment, size=(20, 6)) as (pilot, _):
        await pilot.press("right", "down")
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        assert "q quit" in screen_text(pilot.app)


@pytest.mark.parametrize("size", [(20, 6), (150, 50)])
@pytest.mark.parametrize(("game", "moment"), [(DUNGEON, "trap"), (MAIDEN, "fan")])
async def test_the_picture_does_not_depend_on_the_size_that_the_terminal_had_before(game, moment, size):
    async with showing(game, moment, size=size) as (pilot, _):
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        assert_snapshot(pilot.app, f"{game}-{moment}-en")
