import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fusefuda.command.play import resolve_pack
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.library import builtin_game
from fusefuda_cli.app.application import StyledApp
from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.app.replay_screen import ReplayScreen
from fusefuda_cli.boards import board_of
from fusefuda_cli.credentials import Credentials, Seat
from fusefuda_cli.replay.cursor import ReplayCursor
from fusefuda_cli.replay.fairness import judge
from fusefuda_cli.replay.recording import Recording
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused
from tests.cli.piped import Piped
from tests.cli.still import SteadyPilot, screen_text
from tests.replays.recording import recorded
from tests.support.example_game import SHELL
from tests.support.player import new_room, seat_all

SMALL = recorded(SHELL, {"rounds": 1})


@pytest.fixture(scope="module")
def dungeon():
    return recorded(builtin_game(DungeonDesu), {"sheets": 4, "turn_limit": 2, "master": "p1"}, seed=3)


def opened(content):
    return Recording(content, "match.json", Words(), resolve_pack)


def altered(**fields):
    return json.dumps(json.loads(SMALL) | fields).encode()


async def test_the_heroes_can_see_at_last_where_the_cores_were(dungeon):
    app = StyledApp()
    async with app.run_test(size=(80, 24)):
        pilot = SteadyPilot(app)
        await app.push_screen(ReplayScreen(ReplayCursor(opened(dungeon)), Dialogs(app, Words())))
        await pilot.press("down", "down")
        revealed = screen_text(app)
        await pilot.press("2")
        as_heroes = screen_text(app)
        await pilot.press("end")
        assert "Match over" in screen_text(app)
        assert ">2 * " in screen_text(app), "the cursor is on the starred view"
    assert "everything revealed" in revealed
    assert "<>" in revealed
    assert "ゆう (Heroes)" in as_heroes.splitlines()[0]
    assert "<>" not in as_heroes
    assert "??" in as_heroes
    assert revealed.splitlines()[1][:46] == as_heroes.splitlines()[1][:46], "it is the same turn"


def test_every_perspective_numbers_the_steps_as_the_file_and_the_review_do(dungeon):
    recording, last = opened(dungeon), len(json.loads(dungeon)["steps"]) - 1
    seen = [frame.step for frame in recording.frames("p2")]
    secret = min(set(range(last)) - set(seen))
    cursor = ReplayCursor(recording)
    cursor.go_to_step(secret)
    for perspective in (*recording.perspectives, "p2"):
        cursor.look_from(perspective)
        assert cursor.heading().startswith(f"Replay, step {secret} of {last}:")
    cursor.go_to(cursor.position + 1)
    assert cursor.heading().startswith(f"Replay, step {seen[secret]} of {last}:")


def test_a_replay_whose_pack_the_installed_game_cannot_read_is_shown_as_a_list(dungeon, board_errors):
    file = json.loads(dungeon)
    file["pack"]["from_the_future"] = True
    cursor = ReplayCursor(opened(json.dumps(file).encode()))
    cursor.go_to(cursor.length)
    board = board_of(cursor.scene)
    for page in board.pages().values():
        page()
    assert cursor.scene.cards is None
    assert board.lines()[0].startswith("The board of the plug-in dungeon-desu has failed")
    assert f"Turn: {cursor.scene.game['turn']}" in "\n".join(board.lines())
    board_errors.clear()


def test_a_side_skips_the_steps_that_were_secret_from_it(dungeon):
    cursor = ReplayCursor(opened(dungeon))
    every_step = cursor.length
    cursor.look_from("p2")
    assert cursor.length < every_step


async def test_the_line_mode_steps_through_a_replay_by_its_link(server, tmp_path):
    code = new_room(server.url, options={"rounds": 1})
    players = await seat_all(server.url, code)
    await players[0].ask(t="resign")
    Credentials(tmp_path / "fusefuda").keep(
        Seat(server.url, code, "Ann", "t" * 22, commitment="0" * 64, over=True)
    )
    async with Piped(tmp_path, "--replay", f"{server.url}/?replay={code}", "--plain") as viewer:
        assert await viewer.play() == 0
    assert viewer.lines[0].startswith("WARNING: the random number for the dice is not the one")
    assert "Pea: " in viewer.output
    assert "Match over: won by Ben." in viewer.output
    for player in players:
        await player.leave()


def test_the_dice_hold_only_with_the_remembered_commitment_and_entropy():
    file = opened(SMALL).file
    mine = Seat("", file.code, "", "", entropy="entropy of p1", commitment=file.commitment)
    assert judge(file, mine, "p1", Words())[0]
    assert not judge(file, mine, "p2", Words())[0]
    assert not judge(file, replace(mine, entropy="mine"), None, Words())[0]
    for seed in ("00" * 32, "not hex"):
        assert not judge(replace(file, seed=seed), mine, "p1", Words())[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_replay_saved_again_on_windows_opens(encoding):
    text = json.dumps(json.loads(SMALL), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert opened(text.encode(encoding)).file == opened(SMALL).file


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a Fusefuda replay"),
        (SMALL[:-20], "is not a Fusefuda replay"),
        (b"\x89PNG", "is not UTF-8 text"),
        (altered(format="chess"), "is not a Fusefuda replay"),
        (altered(version=2), "version 2. Update Fusefuda"),
        (altered(steps=[]), "is damaged"),
        (altered(perspectives=[]), "is damaged"),
    ],
    ids=range(7),
)
def test_what_is_no_replay_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refused, match=f"match.json.*{cause}"):
        ReplayCursor(opened(content))


def test_a_replay_cannot_drive_the_terminal():
    texts = {"event.hidden": {"en": "\x1b[2J{seat:seat}", "ja": ""}}
    cursor = ReplayCursor(opened(altered(names={"p1": "\x1b]0;x\x07", "p2": "B"}, texts=texts)))
    cursor.go_to(cursor.length)
    assert "[2J]0;x" in [line.text for line in cursor.lines(0)]


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 5) | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["game", "kind", "members", "p1"]), inner)
    ),
    max_leaves=5,
)


@given(st.sampled_from(["room", "game", "outcome"]), _JSON, _JSON)
def test_a_damaged_step_is_shown_or_refused_and_never_a_crash(part, value, event):
    steps = [
        *json.loads(SMALL)["steps"],
        {"patches": [{"patch": {part: value}}], "events": [{"event": event or {"kind": "x"}}]},
    ]
    try:
        cursor = ReplayCursor(opened(altered(steps=steps)))
        cursor.skip(1)
        cursor.go_to(cursor.length)
        shown = [cursor.heading(), *cursor.perspectives(), *cursor.lines(0)]
    except Refused as refusal:
        shown = [refusal.message]
    assert "match.json" in shown[0] or shown[0].startswith("Replay, step")
