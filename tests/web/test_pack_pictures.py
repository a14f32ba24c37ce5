"""Both shipped boards show a pack's own pictures, live and from a replay file."""

import json

import pytest
from playwright.sync_api import expect

from fusefuda.library import builtin_game, game_type
from tests.support.pictured_pack import write_haunted
from tests.support.player import http
from tests.support.server import Server
from tests.web.steps import control, new_room, open_replay_file, resign, take_seat


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packs")
    write_haunted(folder)
    # Too large to be sent back to the server with a replay's pack.
    (folder / "big.png").write_bytes((folder / "art/ghost.png").read_bytes().ljust(250_000))
    maidens = builtin_game(game_type("maidens-quest")).pack.maidens
    (folder / "painted.toml").write_text(
        'format = 1\ngame = "maidens-quest"\nid = "painted"\nname = { en = "P", ja = "P" }\n'
        'extends = "classic"\n' + "".join(f'pictures.{maiden} = "big.png"\n' for maiden in maidens)
    )
    with Server("--packs", folder) as server:
        yield server


def test_a_new_monster_has_its_own_picture(visit, site):
    page = take_seat(visit(new_room(site.url, "dungeon-desu", 1, pack="haunted", master="p1", sheets=4)))
    page.locator(".board").wait_for()
    control(page, "web.rules").click()
    page.locator("dialog").get_by_role("tab", name="Cards").click()
    page.locator("dialog").get_by_role("tab", name="Monsters").click()
    picture = page.locator(".dd-reference > *", has_text="Ghost").locator("image")
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.decode().then(() => true)")


def test_a_replay_file_shows_its_pictures_but_only_raster_ones(visit, site):
    path = new_room(site.url, "maidens-quest", pack="painted")
    player = take_seat(visit(path))
    player.locator(".board image").first.wait_for()
    resign(player)
    replay = http(f"{site.url}/api/rooms/{path.split('/')[-1]}/replay")[1]
    own = replay["pack"]["picture_urls"]
    for urls, shown in ((own, True), (dict.fromkeys(own, "data:image/svg+xml,<svg/>"), False)):
        replay["pack"]["picture_urls"] = urls
        page = visit("/")
        open_replay_file(page, json.dumps(replay).encode())
        page.locator(".board .mq-art").first.wait_for()
        assert bool(page.locator(".board image").count()) == shown
