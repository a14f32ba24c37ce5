"""A pack's own pictures: what is taken, what is refused, and that they outlive their files."""
# ruff: noqa: F811

import io
import os
import random
import shutil

import msgspec
import pytest
from PIL import Image

from fusefuda.library import LibraryError, builtin_game, game_from_file, game_type
from fusefuda.packs.pictures import MAX_PICTURE_BYTES, MAX_PICTURE_SIDE, read_pictures
from fusefuda.packs.reader import PackError
from tests.conftest import running_nodes
from tests.support.commands import fusefuda  # noqa: F401
from tests.support.pictured_pack import HAUNTED, write_haunted
from tests.support.player import Player, http, new_room, seat_all

HEIR = 'format = 1\ngame = "dungeon-desu"\nid = "heir"\nname = { en = "H", ja = "H" }\nextends = "haunted"\n'


def picture(kind="PNG", size=(8, 8), **more):
    out = io.BytesIO()
    Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1])).save(out, kind, **more)
    return out.getvalue()


@pytest.fixture
def folder(tmp_path):
    write_haunted(tmp_path / "packs")
    return tmp_path / "packs"


def pack_in(folder, text=HAUNTED):
    (folder / "mine.toml").write_text(text.replace('id = "haunted"', 'id = "mine"'), "utf-8")
    return game_from_file(folder / "mine.toml").pack


def test_sixteen_lines_add_a_monster_with_its_picture(fusefuda, folder):
    classic, pack = builtin_game(game_type("dungeon-desu")).pack, pack_in(folder)
    assert len(HAUNTED.splitlines()) <= 16
    assert (list(pack.units), list(pack.picture_urls)) == ([*classic.units, "ghost"], ["ghost"])
    assert b"picture" not in msgspec.json.encode(classic)
    assert fusefuda("pack", "check", folder / "haunted.toml").exit_code == 0


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_the_content_says_what_a_picture_is(folder, kind):
    (folder / "art/ghost.png").write_bytes(picture(kind, (MAX_PICTURE_SIDE, 1)))
    assert pack_in(folder).picture_urls["ghost"].startswith(f"data:image/{kind};base64,")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script>1</script></svg>', "does not hold a PNG"),
        (b"", "does not hold a PNG"),
        (picture("GIF"), "does not hold a PNG"),
        (picture()[:90], "cut short"),
        (picture(size=(1, MAX_PICTURE_SIDE + 1)), "1024 pixels"),
        (picture().ljust(MAX_PICTURE_BYTES + 1), "256 KiB"),
        (picture(save_all=True, append_images=[Image.new("RGB", (8, 8))]), "animated"),
    ],
    ids=range(7),
)
def test_an_unfit_file_is_refused_with_its_line_and_cause(folder, content, said):
    (folder / "art/ghost.png").write_bytes(content)
    with pytest.raises(LibraryError, match=f"mine.toml:6: pictures.ghost: 'art/ghost.png' .*{said}"):
        pack_in(folder)


def test_a_damaged_picture_is_taken_or_refused_and_never_crashes(tmp_path):
    dice, refused = random.Random(2), 0
    for kind in ["png", "jpeg", "webp"] * 100:
        data = bytearray(picture(kind))
        data[dice.randrange(len(data))] = dice.randrange(256)
        (tmp_path / "a").write_bytes(data)
        try:
            read_pictures({"a": "a"}, tmp_path)
        except PackError:
            refused += 1
    assert 0 < refused < 300


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('pictures.ghost = "../out.png"', "outside the pack's folder"),
        ("pictures.ghost = '{out}'", "outside the pack's folder"),
        ('pictures.ghost = "link.png"', "outside the pack's folder"),
        ('pictures.ghost = "pipe.png"', "not a file"),
        ('pictures.ghost = "lost.png"', "not a file"),
        ('pictures.ghost = "\\u0000"', "not a file"),
        ("pictures.ghost = 3", "not a file's name"),
        ('pictures = "art"', "must be a table"),
        ('pictures.gohst = "art/ghost.png"', "did you mean 'ghost'"),
        ('picture_urls.ghost = "data:image/png;base64,AAAA"', r"in \[pictures\]"),
    ],
)
def test_a_picture_is_a_file_in_the_folder_and_shows_something(folder, line, said):
    out = folder.parent / "out.png"
    out.write_bytes(picture())
    (folder / "link.png").symlink_to(out)
    os.mkfifo(folder / "pipe.png")
    with pytest.raises(LibraryError, match=f"mine.toml:6: .*{said}"):
        pack_in(folder, HEIR + line.format(out=out))


def test_pictures_are_inherited_and_can_be_dropped(folder):
    assert list(pack_in(folder, HEIR + r"pictures.slime = 'art\ghost.png'").picture_urls) == [
        "ghost",
        "slime",
    ]
    assert not pack_in(folder, HEIR + 'without = ["pictures.ghost"]').picture_urls


def test_the_whole_pack_has_a_limit(folder):
    (folder / "big.png").write_bytes(picture().ljust(MAX_PICTURE_BYTES))
    lines = [f'pictures.{unit} = "big.png"\n' for unit in pack_in(folder).units]
    assert len(pack_in(folder, HEIR + "".join(lines[:11])).picture_urls) == 12
    with pytest.raises(LibraryError, match="larger than 4 MiB"):
        pack_in(folder, HEIR + "".join(lines[:12]))


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_a_room_and_its_replay_keep_pictures_whose_files_are_gone(fusefuda, tmp_path, store):
    url = write_haunted(folder := tmp_path / "packs")
    with running_nodes(store, "--packs", folder) as nodes:
        code = new_room(nodes.urls[0], "dungeon-desu", {"pack": "haunted"})
        players = await seat_all(nodes.urls, code)
        await players[0].ask(t="resign")
        shutil.rmtree(folder)
        folder.mkdir()
        nodes.restart()
        watcher = Player(role="spectator")
        await watcher.join(nodes.urls[1], code)
        served = http(f"{nodes.urls[1]}/api/packs/{watcher.room['pack']}")[1]
        replay = http(f"{nodes.urls[1]}/api/rooms/{code}/replay")[1]
        await watcher.leave()
    assert served["pack"]["picture_urls"] == replay["pack"]["picture_urls"] == {"ghost": url}
    (tmp_path / "match.json").write_bytes(msgspec.json.encode(replay))
    assert fusefuda("verify", tmp_path / "match.json").exit_code == 0
