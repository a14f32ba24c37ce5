"""The harness takes a game's `scramble` at its word. These secrets are checked against the rules by name."""

from collections import Counter
from functools import cache

from msgspec.structs import replace

from fusefuda.conformance.trial import Coverage, Transition, Trial
from fusefuda.engine import SPECTATOR, Dice
from fusefuda.library import builtin_game, game_type
from fusefuda.simulation.match import table_for
from fusefuda.simulation.running import options_for

HERO = "p2"
ONLOOKERS = (HERO, SPECTATOR)


@cache
def dungeon_turns():
    game = builtin_game(game_type("dungeon-desu"))
    table = table_for(options_for(game, {"master": "p1"}))
    turns = []
    for seed in range(3):
        trial = Trial(game, table, bytes([seed]), Dice.seeded(seed), Coverage())
        position = trial.referee.start(table)
        while position.outcome is None:
            move = trial.random_move(position)
            turns.append((trial, Transition(position, move, position := trial.referee.play(position, move))))
    return turns


def test_building_buying_and_swapping_show_the_heroes_nothing():
    met = Counter()
    for trial, turn in dungeon_turns():
        kind, asked = turn.move.action["kind"], turn.before.prompts[turn.move.seat].key
        if turn.move.seat != HERO and (
            kind in ("buy", "swap_chips") or (asked == "build" and kind != "ready")
        ):
            met["build" if asked == "build" else kind] += 1
            assert all(trial.unnoticed(turn.before, turn.after, who) for who in ONLOOKERS), turn.move
    assert set(met) == {"build", "buy", "swap_chips"}


def test_face_down_chips_are_listed_by_their_squares_and_not_by_their_history():
    for trial, turn in dungeon_turns()[::5]:
        chips = trial.game.view(turn.after.match.state, HERO)["chips"]
        assert set(chips.values()) <= {"hidden"}
        assert list(chips) == sorted(chips, key=lambda square: (int(square[1:]), square[0]))


def test_whether_the_master_is_asked_for_a_trap_does_not_depend_on_the_hand():
    halts = [
        (trial, turn)
        for trial, turn in dungeon_turns()
        if any(p.key == "trap" for p in turn.after.prompts.values())
    ]
    halts = [(trial, turn) for trial, turn in halts if turn.move.seat == HERO]
    assert halts
    for trial, turn in halts:
        state = turn.before.match.state
        bare = trial.with_state(turn.before, replace(state, secrets=replace(state.secrets, hand={}, mana=0)))
        result = trial.referee.play(bare, turn.move)
        assert all(trial.shown(result, who) == trial.shown(turn.after, who) for who in ONLOOKERS)
        assert all(trial.heard(result, who) == trial.heard(turn.after, who) for who in ONLOOKERS)
