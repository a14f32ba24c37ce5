"""A player is told what she waits for, why the match ended, and what she has unlocked."""

from fusefuda.engine import replace
from tests.games.maidens_quest.table import CLASSIC, TOP_PASS, new_match, say, small_game, tower

WINS = "tyrant axe axe plus1 . ."


def race(*layouts, passes=TOP_PASS):
    return tower(*layouts, mode="race", passes=passes)


def test_a_racer_is_told_what_the_host_is_choosing():
    host = new_match(CLASSIC, mode="race", players=2, maiden="choose", captor="choose")
    assert host.other().waits_for == "Waiting for p1 to choose the maiden that all will play."
    assert host.do("maiden").other().waits_for == "Waiting for p1 to choose the captor."


def test_a_racer_who_is_out_has_finished_and_is_told_for_whom_she_waits():
    player = race(WINS, WINS).do("fight", "finish")
    assert player.waits_for == "You are out. The result waits for p2, still in the tower."
    assert [player.game.has_finished(player.state, seat) for seat in ("p1", "p2")] == [True, False]


def test_a_partner_who_is_out_has_finished_only_when_she_can_no_longer_be_called():
    out = tower(WINS, "door . . . . . heart", mode="coop", passes=TOP_PASS).do("fight")
    assert (out.told("finish").ends, out.told("finish").about["ending"]) == (None, "captor_defeated")
    assert out.do("finish").waits_for.endswith("you may be called to help.")
    assert not out.game.has_finished(out.state, "p1")
    out.other().do("fight", "call")
    assert out.do("help").game.has_finished(out.state, "p1")


def test_a_caller_is_told_who_may_answer_and_then_that_nobody_will():
    caller = tower("door . . . . .", "lamp", "lamp", mode="coop").do("fight", "call", "wait")
    assert caller.waits_for.startswith("Waiting for p2, p3 to answer your call.")
    caller.other().do("flee")
    assert caller.waits_for.startswith("Waiting for p3 to answer your call.")
    caller.other("p3").do("flee")
    assert "unanswered" in caller.forecast.about["notes"]


def test_a_helper_is_told_whose_fight_she_waits_for():
    helper = tower("door . . . . .", "lamp", mode="coop").do("fight", "call").other().do("help")
    assert helper.waits_for == "You have lent your cards. Waiting for p1 to finish the fight."


def test_a_race_lost_on_hearts_is_foretold_and_explained_with_its_figures():
    loser = race(f"{WINS} heart heart", f"{WINS} heart").do("fight", "finish").other().do("fight")
    assert (loser.told("finish").ends, loser.told("finish").about["ending"]) == ("loss", "captor_defeated")
    assert loser.do("finish").account == [
        "p1 defeated tyrant in pass 7. Hearts left: 2.",
        "p2 defeated tyrant in pass 7. Hearts left: 1.",
        "In the same pass, more hearts put p1 ahead of p2: 2 against 1.",
    ]


def test_a_race_lost_on_passes_is_explained():
    state = race(WINS, f"{WINS} heart").do("fight", "finish").other().do("fight", "finish").state
    state = replace(state, quests={**state.quests, "p2": replace(state.quests["p2"], passes=9)})
    last = small_game().explain_outcome(state)[-1]
    assert say(f"outcome.{last['kind']}", last) == "Fewer passes put p1 ahead of p2: 7 against 9."


def test_a_dead_heat_is_explained():
    player = race(WINS, WINS).do("fight", "finish").other().do("fight", "finish")
    assert player.account[-1] == "With the same pass and the same hearts, these share the win: p1, p2."


def test_the_survivor_of_a_lost_coop_is_told_who_fell_and_what_she_has_unlocked():
    survivor = tower("lamp rat/resolved wolf/resolved", "door . . . . . plus1", mode="coop")
    assert "earned" not in survivor.view["unlocks"]["medal"]
    survivor.other().do("fight", "finish")
    assert survivor.account == [
        "p2 fell to door in pass 1, with no heart left to pay the damage.",
        "All must get out, so the quest is lost for everyone.",
    ]
    announced = [card for card, unlock in survivor.view["unlocks"].items() if unlock.get("earned")]
    assert announced == list(survivor.game.unlocked(survivor.state, "p1")) == ["medal"]
