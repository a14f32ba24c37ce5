import pytest
from msgspec.structs import replace

from fusefuda.engine import Outcome, Refusal, Step, Table, heard_by
from fusefuda.engine.referee import MAX_TAKEBACKS, ActMove, LoadMove, Referee, ResignMove, TakebackMove
from tests.support.example_game import HIDER, SEEKER, SHELL, Options, ShellGame

READY = ActMove(HIDER, {"kind": "ready"})
UNDO = TakebackMove(HIDER)


def slide(cup):
    return ActMove(HIDER, {"kind": "slide", "cup": cup})


def after(*moves, rules=ShellGame):
    referee = Referee(rules(SHELL.pack), b"key")
    position = referee.start(Table((HIDER, SEEKER), Options()))
    for move in moves:
        position = referee.play(position, move)
    return position


def refusal(*moves, rules=ShellGame):
    after(*moves[:-1], rules=rules)
    with pytest.raises(Refusal) as caught:
        after(*moves, rules=rules)
    return caught.value.code


def test_an_action_that_is_not_offered_or_out_of_turn_is_illegal():
    assert (
        refusal(slide(5)) == refusal(replace(READY, seat=SEEKER)) == refusal(READY, READY) == "illegal_action"
    )


def test_nothing_is_asked_or_allowed_once_the_match_is_over():
    over = after(ResignMove(HIDER))
    assert (over.outcome, over.prompts) == (Outcome((SEEKER,), "resigned"), {})
    assert refusal(ResignMove(HIDER), ResignMove(SEEKER)) == "not_allowed"


def test_a_game_without_drafts_refuses_one():
    assert refusal(LoadMove(HIDER, "cup = 1")) == "not_allowed"


def test_takebacks_go_back_one_action_each_and_no_further_than_the_last_roll():
    assert after(slide(1), slide(2), UNDO).match.state.pea == 1
    assert after(slide(1), slide(2), UNDO, UNDO).match == after().match
    assert refusal(slide(1), UNDO, UNDO) == refusal(UNDO) == "not_allowed"


def test_only_the_actor_may_take_back_and_not_after_a_final_action():
    assert refusal(slide(1), TakebackMove(SEEKER)) == refusal(slide(1), READY, UNDO) == "not_allowed"


def test_only_the_latest_takebacks_are_kept():
    slides = [slide(1 + number % 4) for number in range(MAX_TAKEBACKS + 3)]
    assert after(*slides, *[UNDO] * MAX_TAKEBACKS).match.state.pea == 3
    assert refusal(*slides, *[UNDO] * (MAX_TAKEBACKS + 1)) == "not_allowed"


def test_undoing_a_secret_action_tells_nobody_else():
    events = after(slide(1), slide(2), UNDO).events
    assert heard_by(HIDER, events) == [{"kind": "takeback", "seat": HIDER}]
    assert heard_by(SEEKER, events) == heard_by("spectator", events) == []


def test_a_roll_or_a_change_of_turn_is_final_whatever_the_game_says():
    class Careless(ShellGame):
        def apply(self, state, seat, action, dice):
            if action.get("cup") == 4:
                dice.roll()
            return Step(super().apply(state, seat, action, dice).state, undoable=True)

    assert after(slide(1), UNDO, rules=Careless).match.undo_seat is None
    assert refusal(slide(1), slide(4), UNDO, rules=Careless) == "not_allowed"
    assert refusal(READY, UNDO, rules=Careless) == "not_allowed"
