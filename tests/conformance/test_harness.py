import pytest
from msgspec.structs import replace

from fusefuda.conformance import Fault, check_game, check_mode
from tests.conformance.faulty_games import FAULTS
from tests.support.example_game import SHELL


def test_the_example_game_conforms_and_every_part_of_it_is_reached():
    coverage = check_game(SHELL)["default"]
    assert coverage.matches == 20
    assert set(coverage.choices) == {"slide", "ready", "lift"}
    assert set(coverage.reasons) == {"sharp_eye", "quick_hands"}
    assert set(coverage.scrambled) == {"pea"}
    assert set(coverage.checks) == {"probe", "takeback", "standing secret", "bot"}


@pytest.mark.parametrize(("rules", "check", "words"), FAULTS, ids=[rules.__name__ for rules, *_ in FAULTS])
def test_a_planted_fault_is_caught_by_its_own_check(rules, check, words):
    with pytest.raises(Fault) as caught:
        check_mode(rules(SHELL.pack), "default", every=1, max_actions=300)
    assert caught.value.check == check
    assert words in caught.value.detail


def test_a_fault_says_how_to_meet_it_again():
    with pytest.raises(Fault) as caught:
        check_mode(FAULTS[0][0](SHELL.pack), "default", seed=7)
    assert caught.value.__notes__[0].startswith("shell-game, default, seed 7, match 0, step 1, last move ")


def test_matches_can_start_from_a_richer_state_and_follow_a_policy():
    def last_round(state, dice):
        return replace(state, found=(True, True, False, False))

    def peek(state, seat, prompt, dice):
        return {"kind": "ready"} if state.hiding else {"kind": "lift", "cup": state.pea}

    coverage = check_mode(SHELL, {"rounds": 5}, matches=4, start=last_round, policy=peek)
    assert (coverage.actions, coverage.reasons) == (8, {"sharp_eye": 4})
