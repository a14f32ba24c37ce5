"""Co-op for players who are never there together."""

from random import Random

import pytest

from fusefuda.engine import Refusal
from tests.games.maidens_quest.table import CLASSIC, TOP_PASS, new_match, tower

STUCK = "wolf sword . . . . "
"""One melee short; the FAIL is a downgrade."""
WEAK = "rat . . . . . "


def party(*layouts, passes=TOP_PASS):
    first = tower(*layouts, mode="coop", passes=passes, instant_help=True)
    return [first.other(seat) for seat in first.state.seats]


def test_a_call_is_answered_at_once_and_leaves_the_partner_as_she_was():
    ann, bea = party(STUCK, WEAK)
    before = bea.state.quests["p2"], bea.prompt
    ann.do("fight")
    assert ann.about("call") == {"variant": "instant", "helper": "p2"}
    ann.do("call")
    assert [(each["seat"], each["partner"]) for each in ann.heard("helped")] == [("p2", "p1")]
    assert ann.results == ["failed"]
    assert (bea.state.quests["p2"], bea.prompt) == before


def test_the_partners_icons_win_the_fight_and_bring_no_gift():
    ann, _ = party(STUCK, "rat sword sword sword sword axe axe axe axe")
    ann.do("fight", "call")
    assert "melee" in ann.heard("helped")[0]["icons"]
    assert ann.results == ["won"]
    assert not ann.heard("gift")


def test_a_call_cannot_be_taken_back_to_draw_lots_again():
    ann, _ = party("wolf sword plus1", WEAK)
    ann.do("fight", "call")
    assert "call" not in ann.choices
    with pytest.raises(Refusal):
        ann.take_back()


@pytest.mark.parametrize(("passes", "helper"), [(1, "p2"), (2, "p3"), (3, "p2")])
def test_partners_answer_in_turn(passes, helper):
    ann, *_ = party(STUCK, WEAK, WEAK, passes=passes)
    assert ann.do("fight").about("call")["helper"] == helper


def test_one_who_is_out_may_leave_and_her_deck_still_helps():
    ann, bea = party(STUCK, "tyrant sword/fine . . . .")
    bea.do("fight")
    assert bea.game.has_finished(bea.state, "p2")
    ann.do("fight", "call")
    assert ann.heard("helped") and not bea.prompt


@pytest.mark.parametrize("mode", ["coop", "race"])
@pytest.mark.parametrize("seed", range(4))
def test_in_a_slow_room_each_can_play_her_whole_quest_while_the_other_is_away(mode, seed):
    ann, random = new_match(CLASSIC, seed=seed, mode=mode, **CLASSIC.slow_room_options), Random(seed)
    for player in (ann, ann.other()):
        while not (player.outcome or player.state.quests[player.seat].ending):
            assert player.choices and not {"wait", "withdraw"} & set(player.choices)
            player.do("call" if "call" in player.choices else random.choice(player.choices))
    assert ann.outcome


def test_an_encounter_is_a_turn_and_so_is_picking():
    picker = new_match(CLASSIC, maiden="choose", captor="choose")
    assert CLASSIC.name_turn(picker.state, "p1") == "picking"
    ann, bea = party("wolf sword plus1", "rat sword axe . . . .", passes=1)
    turn = ann.game.name_turn(ann.state, "p1")
    bea.do("flee")
    assert ann.game.name_turn(ann.do("fight").state, "p1") == turn
    while ann.prompt.key != "obstacle":
        ann.do("finish" if "finish" in ann.choices else ann.choices[0])
    assert ann.game.name_turn(ann.state, "p1") != turn
