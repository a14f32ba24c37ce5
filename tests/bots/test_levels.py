from collections import Counter

import pytest
from msgspec.structs import replace

from fusefuda.bots import LEVELS, decide, sight_of
from fusefuda.engine import Dice, private, public
from tests.bots.odd_games import SEEKING, SIGHT, Cheats, Decided, Mumbles, Raises
from tests.support.example_game import HIDER, SEEKER, SHELL


def cups_lifted(rules, level):
    return Counter(decide(rules(SHELL.pack), SIGHT, level, Dice.seeded(seed))["cup"] for seed in range(400))


def test_normal_follows_the_advice_and_hard_ponders():
    assert cups_lifted(Decided, "normal") == {1: 400}
    assert cups_lifted(Decided, "hard") == {2: 400}


def test_easy_slips_now_and_then_and_random_takes_no_advice():
    assert 290 < cups_lifted(Decided, "easy")[1] < 360
    assert 70 < cups_lifted(Decided, "random")[1] < 130


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", [Raises, Cheats, Mumbles])
def test_a_bot_that_fails_still_plays_a_legal_action(rules, level):
    assert set(cups_lifted(rules, level)) == {1, 2, 3, 4}


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="random, easy, normal, hard"):
        decide(SHELL, SIGHT, "godlike", Dice.seeded(0))


def test_a_sight_holds_the_seats_own_view_and_its_last_sixty_events():
    events = [each for n in range(70) for each in (public("empty", cup=n), private([HIDER], "slid", cup=n))]
    sight = sight_of(SHELL, SEEKING, SEEKER, replace(SIGHT.prompt, topic="turn 9"), events)
    assert sight.view == {"rounds": 5, "finds": 0, "played": 0, "lifted": []}
    assert sight.events == [{"kind": "empty", "cup": n} for n in range(10, 70)]
    assert sight.prompt.topic == ""
