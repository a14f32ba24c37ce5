"""What the server does with a game's `board/` folder, and with a replay's pack."""

import json
import shutil
import sys
from pathlib import Path

import httpx
import msgspec
import pytest

from fusefuda.app import limits
from fusefuda.app.boards import MAX_BOARD_BYTES, read_board
from fusefuda.engine.packs import pack_hash
from fusefuda.library import LibraryError, game_type
from fusefuda_protocol.limits import MAX_POSTED_PACK_BYTES
from tests.support.example_game import FOLDER, SHELL, register
from tests.support.player import http, new_room
from tests.support.server import Server

STORED = Path(__file__).parents[1] / "stored" / "1"
PACK = {"format": 1, "game": "shell-game", "id": "x", "name": {"en": "X", "ja": "X"}, "cups": 7, "lifts": 1}


@pytest.fixture(scope="module")
def site():
    with Server() as server:
        yield server


@pytest.fixture
def plug_in(tmp_path):
    """A copy of the example's package, installed in its parent folder."""
    return shutil.copytree(FOLDER / "shell_game", register(tmp_path / "site") / "shell_game")


def server_with(plug_in):
    return Server(command=["env", f"PYTHONPATH={plug_in.parent}", sys.executable, "-m", "fusefuda"])


def facts_of(server, game="shell-game"):
    return next(each for each in http(f"{server.url}/api/games")[1]["games"] if each["id"] == game)


def test_a_board_is_named_with_its_game_and_its_pack_and_cached_for_good(site):
    facts = facts_of(site)
    assert http(f"{site.url}/api/packs/{facts['packs'][0]['hash']}")[1]["board"] == facts["board"]
    for part, kind in (("script", "text/javascript"), ("style", "text/css"), ("cover", "image/svg+xml")):
        address = facts["board"][part]
        answer = httpx.get(f"{site.url}/{address}", trust_env=False)
        assert answer.content == (FOLDER / "shell_game/board" / Path(address).name).read_bytes()
        assert answer.headers["content-type"].startswith(kind)
        assert "immutable" in answer.headers["cache-control"]


def test_a_changed_picture_moves_the_board_and_only_its_browser_files_are_served(site, plug_in):
    (plug_in / "board/cup.svg").write_text("<svg/>")
    (plug_in / "board/notes.py").write_text("")
    with server_with(plug_in) as server:
        old, new = (Path(facts_of(each)["board"]["script"]).parent for each in (site, server))
        assert http(f"{server.url}/{new}/cup.svg") == (200, "<svg/>")
        for path in (f"{old}/cup.svg", f"{new}/notes.py", f"{new}/..%2Fpack.toml"):
            assert http(f"{server.url}/{path}")[0] == 404


def linked_from_outside(path):
    path.symlink_to(shutil.move(path, path.parents[2] / "elsewhere"))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda board: (board / "board.js").unlink(), "board.js is missing"),
        (lambda board: (board / "big.png").write_bytes(bytes(MAX_BOARD_BYTES)), "more than 8 MiB"),
        (lambda board: linked_from_outside(board / "cup.svg"), "cup.svg leads outside"),
        (linked_from_outside, "board leads outside"),
        (lambda board: (board / "art").symlink_to(board.parents[1]), "art leads outside"),
        (lambda board: (board / "lost.png").symlink_to("nowhere.png"), "lost.png: No such file"),
        (lambda board: (board / "loop.png").symlink_to("loop.png"), "loop.png: Too many levels"),
    ],
)
def test_a_bad_board_is_refused_with_its_game_and_the_cause(plug_in, damage, cause):
    damage(plug_in / "board")
    with pytest.raises(LibraryError, match=f"The board of shell-game cannot be used: .*{cause}"):
        read_board("shell-game", plug_in)


def test_a_game_whose_board_is_refused_is_logged_and_still_offered(plug_in):
    (plug_in / "board/board.js").unlink()
    with server_with(plug_in) as server:
        assert "board" not in facts_of(server)
        assert new_room(server.url)
        (line,) = (json.loads(each) for each in server.log.splitlines() if "board_refused" in each)
        assert line["game"] == "shell-game" and "board.js is missing" in line["cause"]


@pytest.mark.parametrize("game", ["dungeon-desu", "maidens-quest"])
def test_the_pack_of_a_released_replay_gets_its_cards_and_board(site, game):
    pack = json.loads((STORED / f"{game}.replay.json").read_bytes())["pack"]
    status, file = http(f"{site.url}/api/packs", pack)
    assert (status, file["pack"], file["board"]) == (200, pack, facts_of(site, game)["board"])
    rules = game_type(game)
    cards = rules(msgspec.convert(pack, rules.pack_type)).resolve_cards()
    assert file.get("cards") == json.loads(msgspec.json.encode(cards))


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (PACK | {"game": "unheard-of"}, 410, "does not have the game unheard-of"),
        (PACK | {"game": []}, 400, "names no game"),
        (PACK | {"cups": 99}, 400, "$.cups"),
        (PACK | {"board": {"script": "x.js"}}, 400, "unknown field `board`"),
        (b"[]", 400, "Expected `object`"),
        (b" " * (MAX_POSTED_PACK_BYTES + 1), 413, "262144 bytes"),
    ],
    ids=["unknown game", "no game", "wrong number", "a script", "no object", "too large"],
)
def test_a_bad_pack_is_refused_with_the_cause(site, body, status, cause):
    answer = http(f"{site.url}/api/packs", body)
    assert answer[0] == status and cause in answer[1]["error"]["message"]


def test_a_posted_pack_is_not_kept(site):
    assert http(f"{site.url}/api/packs", PACK)[1]["pack"] == PACK
    assert http(f"{site.url}/api/packs/{pack_hash(msgspec.convert(PACK, SHELL.pack_type))}")[0] == 404


def test_an_address_may_post_only_so_many_packs():
    burst = int(limits.POSTED_PACKS.burst)
    with Server(rate_limits=True) as server:
        statuses = [http(f"{server.url}/api/packs", PACK)[0] for _ in range(2 * burst)]
    assert statuses[:burst] == [200] * burst and 429 in statuses
