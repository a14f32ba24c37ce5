from tests.games.maidens_quest.table import CLASSIC, TOP_PASS, new_match, tower

WINS = "tyrant sword/fine . . . ."
LOSES = "tyrant . . . . ."


def race(*layouts):
    first = tower(*layouts, mode="race", passes=TOP_PASS)
    return [first.other(seat) for seat in first.state.seats]


def test_racers_have_the_same_maiden_captor_and_cards_shuffled_separately():
    quests = list(new_match(CLASSIC, players=4).state.quests.values())
    assert all(list(quest.faces) == list(quests[0].faces) for quest in quests)
    assert len({quest.ahead for quest in quests}) == 4


def test_racers_play_at_once_and_leave_each_others_questions_alone():
    ann, bea = race("rat plus1", "rat plus1")
    asked = bea.prompt
    ann.do("fight", "draw")
    assert bea.prompt == asked


def test_the_race_goes_on_until_every_racer_has_finished():
    ann, bea = race(WINS, LOSES)
    ann.do("fight")
    assert (ann.outcome, ann.prompt) == (None, None)
    assert bea.view["quests"]["p1"]["status"] == "won"
    assert bea.do("fight").outcome == (("p1",), "captor_defeated")


def test_fewest_passes_wins_whoever_clicks_first():
    ann, bea = race("lamp . . . . . REST tyrant heart" + " axe" * 4 + " wild" * 4 + " sword/fine" * 4, WINS)
    while ann.prompt:
        ann.do("fight" if ann.meeting == "tyrant" else "flee")
    assert ann.quest["status"] == "won"
    assert bea.do("fight").outcome[0] == ("p2",)


def test_in_equal_passes_most_hearts_wins():
    ann, bea = race(f"{WINS} heart", f"{WINS} big_heart")
    ann.do("fight")
    assert bea.do("fight").outcome[0] == ("p2",)


def test_any_win_counts_and_ties_share_it():
    ann, bea = race(WINS, "trapdoor/exit key sword/fine axe . .")
    bea.do("fight")
    assert ann.do("fight").outcome[0] == ("p1", "p2")


def test_if_all_lose_nobody_wins():
    ann, bea = race(LOSES, LOSES)
    ann.do("fight")
    assert bea.do("fight").outcome == ((), "out_of_health")


def test_resigning_drops_a_racer_and_the_rest_must_still_get_out():
    ann, bea = race(WINS, LOSES)
    ann.resign()
    assert ann.outcome is None
    assert bea.do("fight").outcome == ((), "out_of_health")


def test_a_racer_who_resigns_after_winning_is_dropped_too():
    ann, bea = race(f"{WINS} heart", WINS)
    ann.do("fight").resign()
    assert bea.do("fight").outcome[0] == ("p2",)


def test_racers_cannot_call_for_help_and_have_no_side():
    ann, _ = race("wolf plus1", "rat")
    assert "call" not in ann.do("fight").choices
    assert ann.game.side(ann.state, "p1") is None
