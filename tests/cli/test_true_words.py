"""What the terminal says around a game is true, and one slip loses nothing. These use stored views."""

import asyncio
from types import SimpleNamespace

import pytest

from fusefuda_cli.app import room_screen
from fusefuda_cli.app.status_line import status_line
from fusefuda_cli.app.wrapping import wrapped
from fusefuda_cli.attention import Attention, borrowed_title
from fusefuda_cli.plain.console import Console
from fusefuda_cli.plain.match import PlainMatch
from fusefuda_cli.room.clocks import Clocks
from fusefuda_cli.room.commands import commands_at
from fusefuda_cli.room.decision import Decision
from fusefuda_cli.words import Words
from fusefuda_protocol.messages import Takeback
from tests.cli.still import DUNGEON, MAIDEN, StillRoom, screen_text, showing, still_scene

HEBREW = "דנה"


def fatal_fight(shot):
    shot["view"]["prompt"]["choices"]["fight"]["ends"] = "loss"


def with_view(**parts):
    def change(shot):
        shot["view"].pop("prompt", None)
        shot["view"].update(parts)

    return change


async def test_a_fatal_choice_says_so_is_not_the_default_and_is_asked_about():
    async with showing(MAIDEN, "obstacle", change=fatal_fight) as (pilot, screen):
        assert "This loses the game." in screen.stage.menu.entries[-1].label
        assert screen.stage.menu.current.about["do"] == {"kind": "flee"}
        await pilot.press("f")
        assert "This loses the game. Go ahead?" in screen_text(pilot.app)
        await pilot.press("enter")
        assert screen.live.sent == []
        await pilot.press("f")
        await pilot.press("down", "enter")
        assert screen.live.sent == [{"kind": "fight"}]


@pytest.mark.parametrize(
    ("typing", "answers", "sent"),
    [(True, ["1"], []), (True, ["2"], [{"kind": "flee"}]), (False, [], [{"kind": "flee"}])],
)
async def test_the_line_mode_asks_a_person_about_a_warning_but_never_a_pipe(
    typing, answers, sent, monkeypatch, capsys
):
    def warned(shot):
        shot["view"]["prompt"]["choices"]["flee"].setdefault("about", {}).update(warning="gold", gold=3)

    async def read():
        return answers.pop(0)

    keyboard = SimpleNamespace(interactive=typing, read=read)
    monkeypatch.setattr("fusefuda_cli.plain.console.LineReader", lambda: keyboard)
    scene, events = still_scene(MAIDEN, "obstacle", change=warned)
    scene.words._entries["warning.gold"] = {"en": "You leave {gold} gold behind."}
    live = StillRoom(scene, events)
    match = PlainMatch(live, Console(scene.words), stay=False)
    match._present()
    await match._take("flee")
    assert live.sent == sent
    assert ("You leave 3 gold behind. Go ahead?" in capsys.readouterr().out) == typing


def test_an_ending_tells_each_viewer_who_did_what():
    def ended(seat, language):
        def change(shot):
            shot["seat"] = seat
            shot["view"]["outcome"] = {"winners": ["p2"], "reason": "resigned"}
            shot["view"]["ending"] = [{"kind": "seat_resigned", "seat": "p1", "variant": "timeouts"}]
            shot["view"]["room"]["members"]["p1"]["name"] = "Ann"

        return still_scene(DUNGEON, "over", language, change)[0].verdict()

    assert ended("p1", "en").endswith("You ran out of time three times, and forfeited.")
    assert ended("p2", "en") == "Match over: you win! Ann ran out of time three times, and forfeited."
    assert ended(None, "ja").endswith("Annは3回時間切れになったため、棄権となりました。")


def test_an_old_replay_of_a_resignation_blames_no_side():
    change = with_view(outcome={"winners": [], "reason": "resigned"})
    assert still_scene(DUNGEON, "over", change=change)[0].verdict().endswith("A player resigned.")


def test_a_finished_player_is_told_the_wait_may_leave_and_cannot_resign():
    change = with_view(finished=True, waiting={"kind": "racing", "seat": "p2"})
    scene, events = still_scene(DUNGEON, "heroes", change=change)
    scene.words._entries["waiting.racing"] = {"en": "{seat:seat} is still racing."}
    assert (
        scene.waiting_for() == f"Your part is over, and you may leave. {scene.player('p2')} is still racing."
    )
    assert "resign" not in commands_at(StillRoom(scene, events))
    assert "resign" in commands_at(StillRoom(*still_scene(DUNGEON, "heroes")))


def test_the_clock_counts_down_from_ten_again_after_a_second_timeout():
    now = [0.0]
    clocks = Clocks(lambda: now[0])
    clocks.follow({"p1": {"left": 10_000, "running": True, "timeouts": 1}})
    now[0] = 10
    clocks.follow({"p1": {"left": 10_000, "running": True, "timeouts": 2}})
    assert clocks.reading("p1") == "0:10"
    now[0] = 13
    assert clocks.reading("p1") == "0:07"


def test_choices_that_a_takeback_restores_return_to_their_numbers():
    def first_comes_back_last(shot):
        prompt = shot["view"]["prompt"]
        prompt.update(id=prompt["id"] + 2, choices=dict(reversed(prompt["choices"].items())))

    decision = Decision(still_scene(DUNGEON, "heroes")[0])
    before = decision.options()
    decision.follow(still_scene(DUNGEON, "heroes", change=first_comes_back_last)[0])
    assert decision.options() == before


async def test_a_half_typed_team_line_stays_the_teams_and_moves_nothing():
    async with showing(DUNGEON, "heroes", change=with_view(can={"team": True})) as (pilot, screen):
        before = screen_text(pilot.app).splitlines()
        await pilot.press("t", "tab", "g", "o")
        assert screen_text(pilot.app).splitlines()[:-2] == before[:-2]
        assert screen_text(pilot.app).splitlines()[-1].split() == ["To", "team", "go"]
        await pilot.press("escape", "t", "!", "enter")
        assert screen.live.sent == [("go!", "team")]


async def test_a_double_press_takes_back_one_action(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(room_screen, "time", SimpleNamespace(monotonic=lambda: now[0]))
    undoable = lambda shot: shot["view"].update(can={"takeback": True})  # noqa: E731
    async with showing(MAIDEN, "obstacle", change=undoable) as (pilot, screen):
        for pause, undone in [(0, 1), (0.2, 1), (1, 2)]:
            now[0] += pause
            await pilot.press("u")
            assert screen.live.sent == [Takeback(screen.live.prompt["id"])] * undone


def test_the_bell_rings_when_a_wait_ends_and_the_title_says_whose_turn_it_is(capsys):
    asked, waiting = still_scene(DUNGEON, "heroes")[0], still_scene(DUNGEON, "heroes", change=with_view())[0]
    written = []
    attention = Attention(written.append)
    for scene in (waiting, asked, asked):
        attention.follow(scene)
    title = f"Dungeon Desu! {asked.room['code']}\x1b\\"
    assert written == [f"\x1b]2;{title}", "\a", f"\x1b]2;Your turn - {title}"]
    with pytest.raises(asyncio.CancelledError), borrowed_title():
        raise asyncio.CancelledError
    assert capsys.readouterr().out == "\x1b[22;0t\x1b]2;\x1b\\\x1b[23;0t"


def test_right_to_left_names_are_isolated_wherever_they_stand():
    isolated = f"\u2068{HEBREW}\u2069"
    said = Words().event({"kind": "chat", "name": HEBREW, "text": "10 minutes please"})
    assert said == f"{isolated}: 10 minutes please"
    named = lambda shot: shot["view"]["room"]["members"]["p2"].update(name=HEBREW)  # noqa: E731
    scene, _ = still_scene(DUNGEON, "heroes", change=named)
    assert scene.player("p2") == isolated
    assert isolated in status_line(scene, Clocks(), True, 80).plain
    assert wrapped(f"\u2068{HEBREW} {HEBREW}\u2069", 4) == (isolated, isolated)
