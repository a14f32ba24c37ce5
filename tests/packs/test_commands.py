# ruff: noqa: F811
import pytest

from fusefuda.command.private_server import PrivateServer
from fusefuda.library import Library, LibraryError, game_from_file, installed_games
from fusefuda.simulation.playtest import playtest
from tests.support.commands import fusefuda  # noqa: F401
from tests.support.example_game import SHELL, ShellGame
from tests.support.player import http, new_room
from tests.support.server import Server


@pytest.mark.parametrize("game", [*installed_games(), "shell-game"])
def test_an_exported_pack_passes_the_check_and_is_served_beside_the_original(fusefuda, tmp_path, game):
    file = tmp_path / "packs" / "mine.toml"
    assert fusefuda("pack", "export", game, file, "--id", "mine").exit_code == 0
    run = fusefuda("pack", "check", file)
    assert (run.exit_code, "no mistakes" in run.stdout) == (0, True)
    builtin = ["classic"] if game == "shell-game" else ["classic", "as-written"]
    assert list(Library.installed(file.parent).offered[game]) == [*builtin, "mine"]


def test_export_never_overwrites_and_checks_what_it_is_given(fusefuda, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("a week of work")
    assert fusefuda("pack", "export", "shell-game", file).exit_code == 1
    assert file.read_text() == "a week of work"
    assert "small letters" in fusefuda("pack", "export", "shell-game", "--id", 'My "Pack"').stderr
    assert "The games are" in fusefuda("pack", "export", "chess").stderr
    assert 'id = "custom"' in fusefuda("pack", "export", "Ｓｈｅｌｌ Game").stdout


def test_the_check_names_the_file_the_line_the_place_and_the_cause(fusefuda, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(
        fusefuda("pack", "export", "shell-game")
        .stdout.replace("cups = 4", "cups = 1")
        .replace("lifts", "lift")
    )
    run = fusefuda("pack", "check", file, tmp_path / "lost.toml", tmp_path)
    assert run.exit_code == 1
    assert run.stderr.splitlines() == [
        f"{file}:6: cups: it must be at least 4, not 1",
        f"{file}:7: lift: there is no key 'lift' here; did you mean 'lifts'?",
        f"{tmp_path / 'lost.toml'}: No such file or directory",
        f"{tmp_path}: Is a directory",
    ]


def test_a_key_cannot_drive_the_terminal(fusefuda, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(fusefuda("pack", "export", "shell-game").stdout + '"\\u001b[2J" = 1\n')
    with pytest.raises(LibraryError) as caught:
        game_from_file(file)
    assert "\x1b" not in str(caught.value)


def test_a_folder_names_the_mistakes_of_all_its_packs_and_refuses_twin_ids(fusefuda, tmp_path):
    files = [tmp_path / "packs" / name for name in ("a.toml", "b.TOML")]
    for file in files:
        fusefuda("pack", "export", "shell-game", file)
    with pytest.raises(LibraryError, match="have the id 'custom'"):
        Library.installed(tmp_path / "packs")
    for file in files:
        file.write_text("")
    with pytest.raises(LibraryError, match=r"a\.toml: it is empty\n.*b\.TOML: it is empty"):
        Library.installed(tmp_path / "packs")


def test_a_pack_that_breaks_only_in_play_is_found_out():
    class Fragile(ShellGame):
        def apply(self, state, seat, action, dice):
            raise IndexError("the deck is empty")

    assert list(playtest(SHELL)) == []
    assert "the deck is empty" in next(playtest(Fragile(SHELL.pack)))


def test_an_export_has_its_own_name_and_can_be_a_few_lines_that_extend(fusefuda, tmp_path):
    copy, short = tmp_path / "copy.toml", tmp_path / "short.toml"
    fusefuda("pack", "export", "dungeon-desu", copy, "--id", "mine")
    fusefuda("pack", "export", "dungeon-desu", short, "--id", "mine", "--extend")
    assert len(short.read_text().splitlines()) < 10
    assert game_from_file(copy).pack == game_from_file(short).pack
    assert game_from_file(copy).pack.name.en == "mine"


def test_two_packs_of_one_name_are_offered_with_their_ids(fusefuda, tmp_path):
    text = fusefuda("pack", "export", "shell-game", "--id", "twin").stdout
    (tmp_path / "twin.toml").write_text(text.replace('en = "twin"', 'en = "FOUR CUPS"'))
    with Server("--packs", tmp_path) as server:
        games = {game["id"]: game for game in http(f"{server.url}/api/games")[1]["games"]}
    names = [pack["name"] for pack in games["shell-game"]["packs"]]
    assert [name["en"] for name in names] == ["Four cups (classic)", "FOUR CUPS (twin)"]


def test_play_checks_its_packs_first_and_takes_them_only_for_its_own_server(fusefuda, tmp_path):
    assert "cannot go with --server" in fusefuda("play", "--packs", tmp_path, "--server", "x.invalid").stderr
    (tmp_path / "a.toml").touch()
    assert "a.toml: it is empty" in fusefuda("play", "--packs", tmp_path).stderr


async def test_the_private_server_offers_the_packs_of_play(fusefuda, tmp_path, monkeypatch):
    monkeypatch.setenv("FUSEFUDA_STORE", f"sqlite:///{tmp_path}/a.db")
    fusefuda("pack", "export", "maidens-quest", tmp_path / "mine.toml", "--id", "mine", "--extend")
    with PrivateServer(tmp_path) as private:
        assert new_room(await private(), "maidens-quest", {"pack": "mine"})
