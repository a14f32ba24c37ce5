"""The parts that keep a display true while the room changes under it."""

from hypothesis import given
from hypothesis import strategies as st

from fusefuda_cli.plain.console import Console
from fusefuda_cli.plain.question import Question
from fusefuda_cli.room.clocks import Clocks
from fusefuda_cli.room.decision import Decision
from fusefuda_cli.room.history import History, News
from tests.cli.still import DUNGEON, MAIDEN, still_scene

HEROES, _ = still_scene(DUNGEON, "heroes")


@given(st.integers(0, 150), st.integers(0, 60))
def test_after_a_reconnect_exactly_the_missed_events_are_news_even_if_all_look_alike(heard, missed):
    events = [{"kind": "passed"}] * (heard + missed)
    history = History()
    history.catch_up([], 0, [])
    history.hear(events[:heard])
    assert history.catch_up(events[-60:], len(events), []) == News(events[heard:], [])


@given(st.integers(0, 150), st.integers(0, 59))
def test_a_server_that_numbers_nothing_is_followed_by_the_events_themselves(heard, missed):
    events = [{"kind": "moved", "n": n} for n in range(heard + missed)]
    history = History()
    history.catch_up([], 0, [])
    history.hear([*events[:heard], {"kind": "point"}])
    assert history.catch_up(events[-60:], 0, []).events == events[heard:]


def test_after_a_long_break_the_missed_chat_is_news_and_the_gap_is_told():
    old, new = ({"kind": "chat", "text": text} for text in ("old", "new"))
    history, recent = History(), [{"kind": "passed"}] * 60
    history.catch_up([old], 1, [])
    assert history.catch_up(recent, 200, [old, new]) == News(recent, [new], skipped=True)


def test_a_clock_counts_down_only_while_it_runs_and_a_snapshot_corrects_it():
    now = [0.0]
    clocks = Clocks(lambda: now[0])
    view = {"p1": {"left": 90_000, "running": True}, "p2": {"left": 60_000, "running": False}}
    clocks.follow(view)
    now[0] = 20
    clocks.follow(view)
    assert (clocks.reading("p1"), clocks.reading("p2"), clocks.reading("p3")) == ("1:10", "1:00", "")
    clocks.follow(view, {"p1": 5_000})
    assert clocks.reading("p1") == "0:05"
    now[0] = 99
    assert clocks.reading("p1") == "0:00"


@given(st.randoms(use_true_random=False))
def test_any_way_through_the_lists_ends_in_an_offered_action(random):
    decision, action = Decision(HEROES), None
    while action is None:
        action = decision.take(random.choice(decision.options()).value)
    assert any(
        choice["do"].items() <= action.items()
        and all(action.get(field) in values for field, values in choice.get("pick", {}).items())
        and len(action) == len(choice["do"]) + len(choice.get("pick", {}))
        for choice in HEROES.prompt["choices"].values()
    )


def test_a_half_made_decision_survives_a_teammates_move_but_not_a_new_question():
    decision = Decision(HEROES)
    decision.take("move:hero")
    decision.follow(still_scene(DUNGEON, "heroes")[0])
    assert decision.field == "to"
    decision.follow(
        still_scene(DUNGEON, "heroes", change=lambda shot: shot["view"]["prompt"].update(id=999))[0]
    )
    assert decision.field is None


def test_a_number_keeps_its_meaning_when_another_seat_changes_the_choices(capsys, monkeypatch):
    def with_a_call(shot):
        choices = shot["view"]["prompt"]["choices"]
        shot["view"]["prompt"]["choices"] = {"help": {"do": {"kind": "decline"}}, **choices}

    monkeypatch.setattr("fusefuda_cli.plain.console.LineReader", lambda: None)
    scene, _ = still_scene(MAIDEN, "obstacle")
    question = Question(scene, Console(scene.words))
    question.pose()
    question.follow(still_scene(MAIDEN, "obstacle", change=with_a_call)[0])
    question.pose()
    assert "Now also on offer:\n  3. " in capsys.readouterr().out
    assert question.answer("1") == {"kind": "fight"}
