from collections import Counter
from statistics import fmean

import pytest
from msgspec import Struct
from msgspec.structs import replace

from fusefuda.bots import HARD_STEPS, decide, sight_of
from fusefuda.bots.judgement import NORMAL_SEARCH_STEPS, SEARCH_STEPS_FOR_ONE
from fusefuda.bots.levels import advise_or_fall_back, decide_or_fall_back
from fusefuda.bots.search import search
from fusefuda.engine import Choice, Dice, Outcome, Prompt, Step
from fusefuda.engine.inputs import NumberInput, TextInput
from fusefuda.engine.referee import ActMove
from fusefuda.library import can_review, has_random_bots, pack_file
from fusefuda.review.work import Record, begin_record, finished
from fusefuda.simulation import simulate
from fusefuda.simulation.match import table_for
from fusefuda_protocol.texts import Texts
from scripts.search import LEAST_CHIPS, kuhn_chips, liars_dice_wins
from tests.support import kuhn_poker
from tests.support.example_game import SHELL
from tests.support.imagining_games import KUHN, LIARS_DICE
from tests.support.kuhn_poker import KuhnPoker


def sight(game, state, seat):
    return sight_of(game, state, seat, game.prompts(state)[seat], [])


def facing_a_bet(card, theirs=2):
    return sight(KUHN, kuhn_poker.State({"p1": theirs, "p2": card}, ("bet",)), "p2")


class Picks(Struct, frozen=True):
    made: dict = {}


class AtOnce(KuhnPoker):
    """The seats choose once, in secret and at the same time. `pay` gives a seat's score."""

    def __init__(self, choice, pay, seats=("p1",)):
        self.choice, self.pay, self.seats, self.applied = choice, pay, seats, 0

    def prompts(self, state):
        return {seat: Prompt("pick", {"pick": self.choice}) for seat in self.seats if seat not in state.made}

    def apply(self, state, seat, action, dice):
        assert self.prompts(state)[seat].offered(action) == action
        self.applied += 1
        return Step(Picks(state.made | {seat: action["n"]}))

    def outcome(self, state):
        if len(state.made) < len(self.seats):
            return None
        return Outcome((), "done", scores={seat: self.pay(seat, state.made) for seat in self.seats})

    def view(self, state, viewer):
        return {}

    def imagine(self, sight, dice):
        return Picks()

    def choose(self, level="hard", seed=0):
        action, failure = decide_or_fall_back(self, sight(self, Picks(), "p1"), level, Dice.seeded(seed))
        assert failure is None
        return action["n"]


def pick(**values):
    return Choice({"kind": "pick"}, values)


def test_hard_beats_random_play_at_liars_dice():
    assert all(liars_dice_wins("hard", 2, "slice"))


def test_hard_takes_chips_from_random_play_at_kuhn_poker():
    assert fmean(kuhn_chips("hard", 60, "slice")) >= LEAST_CHIPS


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_plays_for_the_score_where_both_choices_lose(level):
    for seed in range(3):
        assert decide(KUHN, facing_a_bet(1), level, Dice.seeded(seed)) == {"kind": "fold"}
        assert decide(KUHN, facing_a_bet(3), level, Dice.seeded(seed)) == {"kind": "call"}


def test_the_same_dice_give_the_same_search_whatever_the_secrets():
    one, two = (search(KUHN, facing_a_bet(2, theirs), Dice.seeded(1), 500) for theirs in (1, 3))
    assert one == two


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_hint_is_the_normal_bots_choice_and_says_what_the_trials_showed(language):
    (action, reason), _ = advise_or_fall_back(KUHN, facing_a_bet(3), Dice.seeded(0))
    assert action == decide(KUHN, facing_a_bet(3), "normal", Dice.seeded(0))
    assert (reason["kind"], reason["average"]) == ("search_score", "2.00")
    assert "2.00" in Texts(language).say("hint.search_score", reason)


@pytest.mark.parametrize(("values", "kind"), [([1], "only_choice"), ([1, 2, 3], "search_unsure")])
def test_a_hint_claims_no_preference_that_it_lacks(values, kind):
    game = AtOnce(pick(n=values), lambda seat, made: 7)
    assert search(game, sight(game, Picks(), "p1"), Dice.seeded(0), 500)[1] == {"kind": kind}


def test_a_seat_that_chooses_at_the_same_time_cannot_answer_the_bots_choice():
    """A stake wins 10 unless the other seat guesses it, and then loses 10. Holding back wins 1."""

    def pay(seat, made):
        gain = 1 if made["p1"] == 0 else -10 if made["p1"] == made["p2"] else 10
        return gain if seat == "p1" else -gain

    game = AtOnce(pick(n=list(range(12))), pay, ("p1", "p2"))
    assert 0 not in {game.choose(seed=seed) for seed in range(4)}


@pytest.mark.parametrize(
    "choice",
    [
        pick(n=range(1000), m=range(1000), k=range(1000)),
        Choice({"kind": "pick"}, input={"n": NumberInput(0, 1000)}),
    ],
)
def test_a_huge_choice_among_eight_seats_is_sampled_within_the_steps(choice):
    game = AtOnce(choice, lambda seat, made: -abs(made[seat] - 700), [f"p{n}" for n in range(1, 9)])
    assert abs(game.choose() - 700) < 60
    assert game.applied <= HARD_STEPS * SEARCH_STEPS_FOR_ONE


@pytest.mark.parametrize("steps", [0, 1, 20, 21, 50, 300, NORMAL_SEARCH_STEPS])
def test_a_match_that_never_ends_is_searched_within_the_steps(steps):
    game = AtOnce(pick(n=range(50)), None)
    game.prompts = lambda state: {"p1": Prompt("pick", {"pick": game.choice})}
    game.outcome = lambda state: None
    assert search(game, sight(game, Picks(), "p1"), Dice.seeded(0), steps)[1] == {"kind": "search_unsure"}
    assert game.applied <= steps


class Advised(AtOnce):
    def advise(self, sight, dice):
        return {"kind": "pick", "n": 2}


class Pondering(Advised):
    def ponder(self, sight, dice, steps):
        return {"kind": "pick", "n": 1}


def test_a_games_own_judgement_comes_first_and_hard_overrules_advice_only_for_a_gain():
    choice, more, same = pick(n=[1, 2, 3]), lambda seat, made: made[seat], lambda seat, made: 0
    assert Advised(choice, more).choose("normal") == 2
    assert Advised(choice, more).choose("hard") == 3
    assert Counter(Advised(choice, same).choose("hard", seed) for seed in range(4)) == {2: 4}
    assert Pondering(choice, more).choose("hard") == 1


def test_a_trial_that_the_last_step_cut_short_is_left_out_of_the_reason():
    state = LIARS_DICE.setup(table_for(LIARS_DICE.options_type(dice=2)), Dice.seeded(0)).state
    seen = sight(LIARS_DICE, state, state.turn)
    assert {search(LIARS_DICE, seen, Dice.seeded(n), 800)[1]["kind"] for n in range(8)} == {"search_score"}


def test_six_searching_bots_finish_a_match():
    (result,) = simulate(LIARS_DICE, {"players": 6, "dice": 1}, {"*": "easy"}, matches=1)
    assert len(result.winners) == 1 and not result.fallbacks


def test_only_a_game_with_no_hook_has_random_bots():
    assert has_random_bots(type(SHELL)) and pack_file(SHELL).random_bots
    assert not pack_file(LIARS_DICE).random_bots
    assert "600" not in pack_file(LIARS_DICE).texts["level_help.hard"]["en"]


def test_imagine_alone_gives_a_review_that_names_a_fold_with_the_best_card():
    table = table_for(kuhn_poker.Options())
    key = next(k for n in range(99) if KUHN.setup(table, Dice(k := bytes([n]))).state.cards["p2"] == 3)
    moves = (ActMove("p1", {"kind": "bet"}), ActMove("p2", {"kind": "fold"}))
    review = finished(KUHN, begin_record(KUHN, Record(table, key, moves, {}), ("p2",)))
    assert can_review(KuhnPoker)
    assert [each.better.action for each in review.mistakes["p2"]] == [{"kind": "call"}]


def test_a_hint_does_not_call_a_free_text_the_only_choice():
    choices = {"name": Choice({"kind": "name"}, input={"ship": TextInput(max=16)})}
    writing = replace(facing_a_bet(1), prompt=Prompt("name", choices))
    assert search(KUHN, writing, Dice.seeded(0), 500)[1] == {"kind": "own_words"}
