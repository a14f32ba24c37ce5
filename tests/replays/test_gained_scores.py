"""A game may begin to keep score in a later revision."""

import json

import pytest
from msgspec.structs import replace

from fusefuda.replays import ReplayError, read_replay, verify_replay
from tests.replays.recording import recorded
from tests.support.example_game import SHELL, ShellGame


class Ranked(ShellGame):
    def outcome(self, state):
        end = super().outcome(state)
        return end and replace(end, ranks={seat: 2 - (seat in end.winners) for seat in ("p1", "p2")})


class Scored(Ranked):
    revision = ShellGame.revision + 1

    def outcome(self, state):
        end = super().outcome(state)
        return end and replace(end, scores={seat: 10 - rank for seat, rank in end.ranks.items()})


def made_under(rules):
    return json.loads(recorded(rules(SHELL.pack), {"rounds": 3}))


def findings(replay):
    return " ".join(verify_replay(read_replay(json.dumps(replay).encode()), rules=Scored))


@pytest.mark.parametrize("rules", [ShellGame, Ranked])
def test_a_replay_made_before_a_game_gained_scores_still_verifies(rules):
    replay = made_under(rules)
    assert "scores" not in replay["outcome"]
    assert "played under revision 1 of the rules, and checked under 2" in findings(replay)


def test_the_winners_of_such_a_replay_are_still_checked():
    replay = made_under(ShellGame)
    replay["outcome"]["winners"] = ["p1", "p2"]
    with pytest.raises(ReplayError, match=f"from step {len(replay['steps']) - 1} on could not be checked"):
        findings(replay)


@pytest.mark.parametrize("scores", [None, {"p1": 99, "p2": 0}])
def test_a_later_replay_cannot_lose_or_change_its_scores(scores):
    replay = made_under(Scored)
    assert "follow from the seed" in findings(replay)
    replay["outcome"]["scores"] = scores
    with pytest.raises(ReplayError, match="outcome"):
        findings(replay)
