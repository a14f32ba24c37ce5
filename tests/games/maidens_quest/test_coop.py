import pytest

from fusefuda.engine import Refusal
from tests.games.maidens_quest.table import CLASSIC, TOP_PASS, new_match, tower

STUCK = "wolf sword . . . . "
"""One melee short; the FAIL is a downgrade."""
STRONG = "rat axe wand . . . "
WEAK = "rat wand . . . . "
GETS_OUT = "tyrant sword/fine . . . ."


def party(*layouts):
    first = tower(*layouts, mode="coop", passes=TOP_PASS)
    return [first.other(seat) for seat in first.state.seats]


def test_each_has_her_own_maiden_and_deck_and_all_share_a_side():
    player = new_match(CLASSIC, mode="coop", players=4)
    assert len({quest.maiden for quest in player.state.quests.values()}) == 4
    assert {CLASSIC.side(player.state, seat) for seat in player.state.seats} == {"maidens"}


def test_a_call_adds_a_choice_to_a_partners_question_without_replacing_it():
    ann, bea = party(STUCK, STRONG)
    asked = bea.prompt
    ann.do("fight", "call")
    assert bea.choices == ["fight", "flee", "help:p1"]
    assert (bea.prompt.key, bea.prompt.topic) == (asked.key, asked.topic)
    assert bea.about("help:p1") == {"card": "wolf", "short": 1, "fail": ["downgrade"]}


def test_help_is_offered_only_at_fight_or_flee():
    ann, bea = party(STUCK, "rat axe plus1")
    bea.do("fight")
    ann.do("fight", "call")
    assert "help:p1" not in bea.choices


def test_only_a_fight_that_falls_short_can_call():
    assert "call" not in party("rat axe plus1", STRONG)[0].do("fight").choices
    assert "call" not in party("heroine", STRONG)[0].choices


def test_a_call_may_be_withdrawn_and_is_spent_for_the_pass():
    ann, bea = party("wolf sword plus1 . . . wolf plus2", STRONG)
    ann.do("fight", "call", "withdraw")
    assert "help:p1" not in bea.choices
    assert "call" not in ann.do("finish", "fight").choices


def test_rest_gives_the_call_back():
    ann, _ = party(STUCK + "REST", STRONG)
    ann.do("fight", "call", "finish")
    assert ann.heard("rested")
    assert not ann.quest["called"]


def test_a_helper_lends_the_basic_icons_of_the_five_cards_under_her_encounter():
    ann, bea = party(STUCK, "rat axe wand wild shield . key")
    asked = ann.do("fight", "call").prompt
    bea.do("help")
    assert ann.quest["encounter"]["lent"] == ["melee", "magic"]
    assert (ann.prompt.key, ann.prompt.topic) == (asked.key, asked.topic)
    assert bea.prompt is None


def test_lending_stops_short_of_rest():
    ann, bea = party(STUCK, "lamp . . rat axe wand REST")
    ann.do("fight", "call")
    bea.do("flee", "help")
    assert bea.fan == ["axe", "wand"]


def test_a_fight_won_together_puts_a_gift_at_the_back_of_each_deck():
    ann, bea = party(STUCK, STRONG)
    ann.do("fight", "call")
    bea.do("help")
    assert ann.do("finish").results == ["won"]
    assert {ann.quest["behind"][0], bea.quest["behind"][0]} <= {"button", "ribbon"}


@pytest.mark.parametrize(
    ("layout", "before", "after"),
    [
        ("wolf sword haste rat . . ", [], ["haste:rat", "finish"]),
        ("wolf sword plus1 . . . axe ", [], ["draw", "finish"]),
        ("wolf sword plus1 evade . . axe . ", [], ["draw", "evade:axe", "finish"]),
        ("wolf sword rat/resolved . . . . ", ["replace:rat"], ["finish"]),
    ],
    ids=["hasting to an easy one", "drawing enough", "then throwing it away", "falling short on purpose"],
)
def test_a_fight_that_she_could_have_won_alone_brings_no_gift(layout, before, after):
    ann, bea = party(layout + "heart", STRONG)
    ann.do("fight", *before, "call")
    bea.do("help")
    ann.do(*after[:-1])
    if not ann.results:
        assert bea.quest["encounter"]["risk"]["no_gift"]
        ann.do("finish")
    assert (ann.results, ann.heard("gift")) == (["won"], [])


def test_helping_takes_the_place_of_the_helpers_own_encounter():
    ann, bea = party(STUCK, STRONG)
    ann.do("fight", "call")
    bea.do("help")
    ann.do("finish")
    assert (bea.meeting, bea.faces["rat"], bea.faces["wand"]) == ("lamp", "unresolved", "normal")


def test_a_helper_shares_the_fail():
    ann, bea = party(STUCK, WEAK)
    ann.do("fight", "call")
    bea.do("help")
    ann.do("finish")
    assert (ann.faces["sword"], bea.faces["wand"]) == ("damaged", "damaged")


def test_a_shared_fail_can_fell_the_helper():
    ann, bea = party("door big_heart/fine . . . .", WEAK)
    ann.do("fight", "call")
    bea.do("help")
    assert ann.do("finish").outcome == ((), "out_of_health")


def test_a_fight_broken_off_lets_the_helper_go_with_nothing():
    ann, bea = party("wolf plus1 . . . . REST", WEAK)
    ann.do("fight", "call")
    bea.do("help")
    ann.do("draw")
    assert (bea.meeting, bea.faces["wand"], bea.heard("gift")) == ("lamp", "normal", [])


def test_the_first_helper_answers_the_call_for_all():
    ann, bea, cat = party(STUCK, WEAK, STRONG)
    ann.do("fight", "call")
    bea.do("help")
    assert cat.choices == ["fight", "flee"]


def test_a_caller_may_wait_until_a_partner_helps_or_all_have_passed_her_by():
    ann, bea, cat = party(STUCK, STRONG, STRONG)
    ann.do("fight", "call", "wait")
    bea.do("fight")
    assert ann.prompt is None
    cat.do("flee")
    assert ann.choices == ["withdraw", "finish"]


def test_two_callers_cannot_wait_for_each_other():
    ann, bea = party(STUCK, STUCK)
    bea.do("fight")
    ann.do("fight", "call", "wait")
    assert "wait" not in bea.do("call").choices


def test_one_who_is_out_may_help_each_partner_once_at_no_cost():
    ann, bea, cat = party("door big_heart/fine . . . .", GETS_OUT, STUCK)
    bea.do("fight")
    assert bea.prompt is None
    ann.do("fight", "call")
    faces = bea.do("help:p1").faces
    ann.do("finish")
    assert (ann.results, bea.faces, bea.damage_taken) == (["failed"], faces, 0)
    cat.do("fight", "call")
    assert bea.choices == ["help:p3", "decline"]


def test_nobody_calls_once_every_partners_help_is_spent():
    ann, bea = party("door big_heart/fine . . . . REST" + " moth" * 4 + " heart" * 4 + " ." * 9, GETS_OUT)
    bea.do("fight")
    ann.do("fight", "call")
    bea.do("help")
    ann.do("finish", "fight")
    assert ann.quest["passes"] > TOP_PASS
    assert "call" not in ann.choices


def test_one_who_is_out_keeps_her_help_if_she_declines():
    ann, bea = party(STUCK, GETS_OUT)
    bea.do("fight")
    ann.do("fight", "call", "wait")
    bea.do("decline")
    assert (bea.prompt, bea.quest["helped"], ann.prompt.key) == (None, [], "fan")


def test_a_call_cannot_be_taken_back():
    ann, _ = party(STUCK, STRONG)
    with pytest.raises(Refusal):
        ann.do("fight", "call").take_back()


def test_all_win_when_all_are_out():
    ann, bea = party(GETS_OUT, GETS_OUT)
    assert ann.do("fight").outcome is None
    assert bea.do("fight").outcome == (("p1", "p2"), "captor_defeated")


def test_all_lose_when_one_falls_or_resigns():
    ann, bea = party(GETS_OUT, "tyrant . . . . .")
    ann.do("fight")
    assert bea.do("fight", "finish").outcome == ((), "out_of_health")
    ann, bea = party(STUCK, STUCK)
    bea.resign()
    assert ann.outcome == ((), "resigned")
