"""A damaged pack, replay or dungeon is refused with a reason, or else it works."""

import json
import tomllib
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fusefuda.engine import Refusal
from fusefuda.engine.referee import LoadMove, Referee
from fusefuda.library import builtin_game, builtin_pack_file, game_type, texts_of
from fusefuda.packs.reader import PackError, pack_from_table, read_pack
from fusefuda.packs.toml import Lines
from fusefuda.replays import ReplayError, read_replay, verify_replay
from fusefuda.simulation.match import table_for
from fusefuda.simulation.playtest import playtest
from fusefuda.simulation.running import options_for
from tests.fuzz.damage import damaged_bytes, damaged_values
from tests.replays.recording import recorded
from tests.support.example_game import SHELL, ShellGame

pytestmark = [pytest.mark.fuzz, pytest.mark.timeout(3600)]

GAMES = ["dungeon-desu", "maidens-quest"]
REPLAY = recorded(SHELL, seed=1)
DAMAGED_REPLAYS = damaged_values(json.loads(REPLAY)).map(lambda value: json.dumps(value).encode())


@cache
def damaged_packs(rules):
    return damaged_values(tomllib.loads(builtin_pack_file(rules).read_text("utf-8")))


@pytest.mark.parametrize("game_id", GAMES)
@given(data=st.data())
def test_a_pack_with_wrong_values_is_refused_or_can_be_played(game_id, data):
    rules = game_type(game_id)
    with suppress(PackError):
        game = rules(pack_from_table(data.draw(damaged_packs(rules)), {game_id: rules.pack_type}))
        assert texts_of(game)
        assert [trouble for trouble in playtest(game, actions=15) if "stopped with" in trouble] == []


@given(
    damaged_bytes(builtin_pack_file(ShellGame).read_bytes() + b'[[a.b]]\n"c.d" = [{e = """f"""}]\n')
    | st.binary()
)
def test_a_pack_with_broken_text_gets_a_place_and_a_cause(data):
    try:
        read_pack(data, {ShellGame.id: ShellGame.pack_type})
    except PackError as error:
        lines = Lines(data)
        assert error.mistakes
        assert all(each.place and each.cause and (lines.of(each.place) or 1) > 0 for each in error.mistakes)


@given(DAMAGED_REPLAYS | damaged_bytes(REPLAY))
def test_a_damaged_replay_is_refused_or_shows_the_same_match(data):
    with suppress(ReplayError):
        replay = read_replay(data)
        list(verify_replay(replay, rules=ShellGame))
        honest = read_replay(REPLAY)
        assert (replay.seed, replay.outcome) == (honest.seed, honest.outcome)
        assert [step.events for step in replay.steps] == [step.events for step in honest.steps]


@cache
def dungeon_in_the_making():
    game = builtin_game(game_type("dungeon-desu"))
    referee = Referee(game, b"key")
    position = referee.start(table_for(options_for(game, {"master": "p1"})))
    saved = game.save_draft(position.match.state, "p1")
    texts = damaged_values(json.loads(saved)).map(json.dumps) | damaged_bytes(saved.encode()).map(
        lambda data: data.decode(errors="replace")
    )
    return referee, position, texts


@given(st.data())
def test_a_damaged_dungeon_is_refused_with_a_reason_or_can_be_finished(data):
    referee, position, texts = dungeon_in_the_making()
    try:
        loaded = referee.play(position, LoadMove("p1", data.draw(texts)))
    except Refusal as refusal:
        assert refusal.code == "bad_draft"
        assert 10 < len(refusal.message.encode()) < 1000
    else:
        referee.game.audit(loaded.match.state)
        prompt = loaded.prompts["p1"]
        assert bool(prompt.offered({"kind": "ready"})) != bool(prompt.about["problems"])
