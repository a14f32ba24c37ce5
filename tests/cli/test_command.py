"""`fusefuda play` as a command: its refusals, its private server, and a real terminal."""

import asyncio
import os
import pty
import re
import signal
import socket
import subprocess
import sys
import termios

import psutil
import pytest
from websockets.asyncio.client import ClientConnection

from fusefuda_cli.credentials import Credentials
from tests.cli.piped import Piped, client_environment
from tests.support.commands import fusefuda  # noqa: F401
from tests.support.player import Player, new_room
from tests.support.waiting import eventually


@pytest.fixture
def refused(fusefuda, tmp_path, monkeypatch):  # noqa: F811
    """Gives the one line with which the command fails."""
    monkeypatch.setenv("FUSEFUDA_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(*words):
        result = fusefuda("play", "--plain", *words)
        assert (result.exit_code, result.stdout) == (1, "")
        (line,) = result.stderr.splitlines()
        return line

    return run


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (["ZZZZZZ"], "No room has that code"),
        (["hello\x1b[2J"], '"hello[2J" is neither a room code'),
        (["--game", "chess"], 'cannot be "chess". Choose from: dungeon-desu, maidens-quest'),
        (["--game", "dungeon", "--side", "elves"], "Choose from: master, heroes"),
        (["--game", "dungeon", "-o", "sheets=5"], '"Dungeon size" must be one of these: 4, 6.'),
        (["--game", "dungeon", "-o", "colour=red"], '--option cannot be "colour"'),
        (["--game", "dungeon", "--clock", "soon"], '"soon" is not a clock'),
        (["--game", "dungeon", "--pace", "8"], '"8" is not a pace'),
        (["--game", "dungeon", "--pace", "1", "--clock", "5"], "cannot be used together: --clock, --pace."),
        (["--pace", "1"], "--pace needs --game."),
        (["--game", "maiden", "--name", "x" * 41], "A name needs 1 to 40 characters."),
        (["--game", "maiden", "--profile", "short"], "A profile key is 22 to 64"),
        (["--bots", "1"], "--bots needs --game."),
        (["ABCDEF", "--game", "maiden"], "These cannot be used together: CODE, --game."),
        (["--resume"], "You have no unfinished match to resume."),
        (["--replay", "absent.json"], "absent.json: No such file or directory"),
        (["ZZZZZZ", "--lang", "ja"], "そのコードの部屋はありません"),
    ],
)
def test_a_mistake_gets_one_clear_line(refused, server, words, line):
    assert line in refused("--server", server.url, *words)


def test_an_unreachable_server(refused):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert refused(f"{address}/r/ABCDEF").startswith(f"Cannot reach {address}")


def test_a_full_room_leaves_no_seat_behind(refused, server, tmp_path):
    code = new_room(server.url, bots=2)
    assert refused(code, "--server", server.url) == "That room is full."
    assert Credentials(tmp_path / "config").seats() == []


def test_a_server_that_speaks_another_protocol(refused, server, monkeypatch):
    monkeypatch.setattr("fusefuda_protocol.client.SUBPROTOCOL", "fusefuda.v0")
    assert "Update the client" in refused(new_room(server.url), "--server", server.url)


def test_a_refusal_that_comes_before_the_hello_still_gives_its_cause(refused, server, monkeypatch):
    send = ClientConnection.send

    async def too_late(socket, frame):
        await socket.wait_closed()
        await send(socket, frame)

    monkeypatch.setattr(ClientConnection, "send", too_late)
    monkeypatch.setattr("fusefuda_protocol.client.SUBPROTOCOL", "fusefuda.v0")
    assert "Update the client" in refused(new_room(server.url), "--server", server.url)


async def test_a_config_directory_that_cannot_be_written_is_reported_and_play_goes_on(server, tmp_path):
    (tmp_path / "fusefuda").write_text("a file in the way")
    async with Piped(tmp_path, new_room(server.url), "--server", server.url, "--plain") as client:
        await client.expect("This seat cannot be remembered")
        assert await client.question() == {"Ready": 1}
        client.process.send_signal(signal.SIGINT)
        await client.process.wait()
        assert (await client.finish(), client.errors) == (130, ""), "an interrupt is quiet"


def test_a_private_server_that_cannot_start(refused, monkeypatch):
    monkeypatch.setenv("FUSEFUDA_STORE", "carrier-pigeon://home")
    assert re.match("The private server did not start: .*store", refused("--game", "maiden"), re.I)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "fusefuda", "play", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--plain" in done.stdout
    assert "fusefuda.command.play" in done.stderr
    assert not re.findall(r"\| +(textual|rich|httpx|websockets|asyncio|fusefuda_cli)$", done.stderr, re.M)


def test_the_shell_completes_a_game():
    asked = {
        "_FUSEFUDA_COMPLETE": "complete_bash",
        "COMP_WORDS": "fusefuda play --game mai",
        "COMP_CWORD": "3",
    }
    done = subprocess.run(
        [sys.executable, "-m", "fusefuda"], env=os.environ | asked, capture_output=True, text=True
    )
    assert done.stdout.split() == ["maidens-quest"]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_the_private_server_dies_with_a_killed_client_and_the_game_is_there_next_time(tmp_path):
    async with Piped(tmp_path, "--game", "dungeon", "--side", "master", "--plain") as today:
        code = (await today.expect(r"Room (\w+)"))[1]
        blocks = (await today.expect("^block: .*"))[0]
        children = psutil.Process(today.process.pid).children(recursive=True)
        today.process.kill()
    assert children
    await eventually(lambda: all(map(has_ended, children)))
    async with Piped(tmp_path) as tomorrow:
        await tomorrow.choose(f"Resume Dungeon Desu! {code}")
        assert (await tomorrow.expect("^block: .*"))[0] == blocks
        (server, *_) = psutil.Process(tomorrow.process.pid).children()
        assert await tomorrow.finish() == 0
        assert has_ended(server)
    assert tomorrow.errors == ""


async def test_in_a_real_terminal_japanese_is_typed_and_ctrl_c_restores_it_and_keeps_the_seat(
    server, tmp_path
):
    code = new_room(server.url)
    other = await Player("Ben").join(server.url, code)
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    settings, drawn = termios.tcgetattr(theirs), bytearray()
    asyncio.get_running_loop().add_reader(ours, lambda: drawn.extend(os.read(ours, 65536)))
    client = await asyncio.create_subprocess_exec(
        *[sys.executable, "-m", "fusefuda", "play", f"{server.url}/r/{code}"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=client_environment(tmp_path, TERM="xterm-256color", NO_COLOR="1"),
    )
    try:
        await eventually(lambda: b"Ready to start?" in drawn)
        os.write(ours, "tこんにちは\r".encode())
        assert (await other.until(lambda: other.heard("chat")))[0]["text"] == "こんにちは"
        os.write(ours, b"\x03")
        await eventually(lambda: b"is kept" in drawn)
        assert await client.wait() == 0
        assert termios.tcgetattr(theirs) == settings
    finally:
        if client.returncode is None:
            client.kill()
        asyncio.get_running_loop().remove_reader(ours)
        os.close(ours)
        os.close(theirs)
        await other.leave()
    assert drawn.rindex(b"\x1b[?1049l") > drawn.rindex(b"\x1b[?1049h"), "it left the alternate screen"
    assert drawn.rindex(b"\x1b[?25h") > drawn.rindex(b"\x1b[?25l"), "the cursor is back"
    assert not re.search(rb"\x1b\[[0-9;]*[34]8;", drawn), "NO_COLOR means no colour"
    assert not re.search(rb"\x1b\[>\d+u", drawn), "the kitty keyboard protocol stays off"
    assert [seat.code for seat in Credentials(tmp_path / "fusefuda").seats()] == [code]
