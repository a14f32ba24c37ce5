import json

import pytest

from fusefuda.library import builtin_game, game_type
from fusefuda.replays import ReplayError, read_replay, verify_replay
from tests.replays.recording import recorded


@pytest.mark.parametrize(
    ("game_id", "options"),
    [("dungeon-desu", {"players": 3, "turn_limit": 6}), ("maidens-quest", {"mode": "coop", "players": 2})],
)
def test_a_real_games_replay_holds_in_any_key_order_but_not_with_other_entropy(game_id, options):
    data = recorded(builtin_game(game_type(game_id)), options)
    assert "The pack is the one that ships with the game." in verify_replay(read_replay(data))
    assert list(verify_replay(read_replay(json.dumps(json.loads(data), sort_keys=True).encode())))
    forged = json.dumps(json.loads(data) | {"entropy": {"p1": "loaded dice"}}).encode()
    with pytest.raises(ReplayError, match=r"Step \d+ .*does not hold"):
        list(verify_replay(read_replay(forged)))
