import json
import pickle
from functools import cache

import msgspec
import pytest

from fusefuda.bots import sight_of
from fusefuda.engine import REVEALED, Dice, replace
from fusefuda.engine.dice import match_key
from fusefuda.engine.referee import ActMove, Referee, TakebackMove
from fusefuda.library import builtin_game, game_type, texts_of
from fusefuda.replays import read_replay
from fusefuda.replays.building import plain
from fusefuda.review import begin_review, continue_review
from fusefuda.review.fitting import bot_match, fit, normal_play
from fusefuda.review.judging import Suspect, Trial, look_closer, verdicts
from fusefuda.review.work import Record, begin_record, finished
from fusefuda.simulation.match import table_for
from fusefuda.simulation.running import options_for
from fusefuda_protocol.review import Review
from scripts.review import record_of, replay_of, verdict_on
from tests.replays.recording import recorded
from tests.support.commands import fusefuda  # noqa: F401
from tests.support.example_game import HIDER, SEEKER, SHELL, Options, ShellGame, State

ROOMS = {"dungeon-desu": {"master": "p1", "turn_limit": 3}, "maidens-quest": {"mode": "solo"}}


class ShellWithBots(ShellGame):
    """A plug-in with bots and no estimate. The seeker's bot always lifts the first cup."""

    def advise(self, sight, dice):
        if sight.seat == SEEKER:
            return next(sight.prompt.actions())
        return {"kind": "ready"} if sight.view["pea"] > self.pack.lifts else {"kind": "slide", "cup": 4}

    def imagine(self, sight, dice):
        view = sight.view
        found = (True,) * view["finds"] + (False,) * (view["played"] - view["finds"])
        state = State(view["rounds"], view.get("pea", 1), sight.seat == HIDER, tuple(view["lifted"]), found)
        return self.scramble(state, sight.seat, dice)


class ShellWithCarelessHider(ShellWithBots):
    """Only the hard bot slides the pea to safety."""

    def advise(self, sight, dice):
        return {"kind": "ready"} if sight.seat == HIDER else super().advise(sight, dice)

    def ponder(self, sight, dice, steps):
        return super().advise(sight, dice)

    def name_review_stretch(self, state, seat):
        return "match"


def shell_review(*moves, kind=ShellWithBots):
    game = kind(SHELL.pack)
    record = Record(table_for(Options(rounds=1)), b"key", moves, {})
    return finished(game, begin_record(game, record, (HIDER, SEEKER)))


def hider(kind, **fields):
    return ActMove(HIDER, {"kind": kind, **fields})


def lift(cup):
    return ActMove(SEEKER, {"kind": "lift", "cup": cup})


@cache
def sloppy_match(name):
    def sloppy(game, sight, dice):
        return normal_play(game, sight, dice) if dice.below(5) else sight.prompt.random_action(dice)

    game = builtin_game(game_type(name))
    options = options_for(game, ROOMS[name])
    return game, options, list(bot_match(game, options, "test", sloppy))


@cache
def reviewed(name):
    game, options, steps = sloppy_match(name)
    progress = begin_review(game, read_replay(replay_of(game, options, "test", steps)))
    shares = [progress.share_done]
    while progress.review is None:
        progress = pickle.loads(pickle.dumps(continue_review(game, progress)))
        shares.append(progress.share_done)
    return progress.review, shares


def test_a_game_with_bots_and_no_estimate_is_reviewed_by_play_outs():
    review = shell_review(hider("slide", cup=1), hider("ready"), lift(1))
    (mistake,) = review.mistakes[HIDER]
    assert (mistake.step, mistake.cost) == (2, 1.0)
    assert (mistake.played.action, mistake.better.action) == ({"kind": "ready"}, {"kind": "slide", "cup": 4})
    assert review.chances[HIDER] == [1, 1, 0, 0]
    assert [(swing.step, swing.cause) for swing in review.swings] == [(2, "choice")]


def test_an_action_that_is_put_off_is_charged_once_where_it_is_lost():
    review = shell_review(hider("slide", cup=1), hider("ready"), lift(1), kind=ShellWithCarelessHider)
    assert [(each.step, each.cost) for each in review.mistakes[HIDER]] == [(2, 1.0)]


def suspect(step, stretch, cost, spread=0.0, settled=True):
    state = Referee(SHELL, b"key").start(table_for(Options(rounds=1))).match.state
    sight = sight_of(SHELL, state, HIDER, SHELL.prompts(state)[HIDER], [])
    trials = tuple(Trial(lead, lead, 1) for lead in (cost - spread, cost + spread) * 8)
    played, better = {"kind": "ready"}, {"kind": "slide", "cup": 4}
    return Suspect(step, "seed", sight, played, stretch, cost, better, trials, settled)


def named(*suspects):
    return [each.step for each in verdicts(ShellWithBots(SHELL.pack), suspects)]


def test_the_lesser_decision_of_a_stretch_is_named_only_if_a_place_is_spare():
    two_turns = suspect(1, "first", 0.2), suspect(2, "first", 0.3), suspect(3, "second", 0.1)
    assert named(*two_turns) == [2, 1, 3]
    assert named(*two_turns, suspect(4, "third", 0.05)) == [2, 3, 4]


def test_a_great_cost_within_its_noise_is_not_named():
    assert named(suspect(1, "first", 0.3, spread=0.6), suspect(2, "second", 0.02)) == [2]


def test_trials_go_on_only_for_decisions_that_may_still_be_named():
    sure = [suspect(step, f"turn {step}", 0.3) for step in (1, 2, 3)]
    doubts = [suspect(step, "later", cost, 0.2, False) for step, cost in ((4, 0.1), (5, 0.28), (6, 0.29))]
    after = look_closer(ShellWithBots(SHELL.pack), (HIDER, SEEKER), [*sure, *doubts])
    assert {each.step: len(each.trials) for each in after if each.step > 3} == {5: 16, 6: 24}


def test_a_blind_guess_is_luck_and_no_mistake_however_it_turns_out():
    lucky = shell_review(hider("slide", cup=4), hider("ready"), lift(4))
    assert [(swing.step, swing.cause) for swing in lucky.swings] == [(3, "luck")]
    misses = [lift(cup) for cup in (2, 3)[: SHELL.pack.lifts]]
    unlucky = shell_review(hider("slide", cup=1), hider("ready"), *misses)
    assert lucky.mistakes[SEEKER] == unlucky.mistakes[SEEKER] == []


def test_a_move_that_was_taken_back_is_not_judged():
    game, options, steps = sloppy_match("dungeon-desu")
    record = record_of(options, "test", steps)
    referee = Referee(game, match_key(b"test", {}))
    review, _ = reviewed("dungeon-desu")
    step = next(
        each.step for own in review.mistakes.values() for each in own if steps[each.step][1].match.undo_seat
    )
    move = record.moves[step - 1]
    referee.play(steps[step][1], TakebackMove(move.seat))
    moves = (*record.moves[:step], TakebackMove(move.seat), *record.moves[step - 1 :])
    again = finished(game, begin_record(game, replace(record, moves=moves), [move.seat]))
    assert step not in [each.step for each in again.mistakes[move.seat]]


@pytest.mark.parametrize("name", ROOMS)
def test_a_review_has_a_chance_for_each_step_and_ends_in_the_result(name):
    game, _, steps = sloppy_match(name)
    review, shares = reviewed(name)
    last = steps[-1][1]
    for seat, chances in review.chances.items():
        assert len(chances) == len(steps)
        assert all(0 <= chance <= 1 for chance in chances)
        assert chances[-1] == (seat in last.outcome.winners)
    assert review.final == plain(game.view(last.match.state, REVEALED))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert msgspec.json.decode(msgspec.json.encode(review), type=Review) == review


@pytest.mark.parametrize("name", ROOMS)
def test_mistakes_are_the_seats_own_at_most_three_and_beyond_the_noise(name):
    _, _, steps = sloppy_match(name)
    review, _ = reviewed(name)
    assert any(review.mistakes.values())
    for seat, own in review.mistakes.items():
        assert len(own) <= 3
        for each in own:
            assert steps[each.step][0] == ActMove(seat, each.played.action)
            assert steps[each.step - 1][1].prompts[seat].offered(each.better.action)
            assert each.cost > each.noise > 0


@pytest.mark.parametrize("name", ROOMS)
def test_scrambling_what_a_seat_could_not_know_changes_no_verdict(name):
    game, options, steps = sloppy_match(name)
    record = record_of(options, "test", steps)
    review, _ = reviewed(name)
    for seat, own in review.mistakes.items():
        for mistake in own[:2]:
            state = steps[mistake.step - 1][1].match.state
            assert seat == "p1" or game.scramble(state, seat, Dice.seeded(1)) != state
            assert verdict_on(game, record, steps, mistake.step, Dice.seeded(1))[1] == [mistake]


@pytest.mark.parametrize("name", ROOMS)
def test_every_line_of_the_account_has_a_text_and_its_facts(name):
    review, _ = reviewed(name)
    texts = plain(texts_of(sloppy_match(name)[0]))
    assert review.account
    for line in review.account:
        key = ".".join(filter(None, ("account", line["kind"], line.get("variant"))))
        for text in texts[key].values():
            assert {part.split("}")[0].split(":")[0] for part in text.split("{")[1:]} <= line.keys()


def test_the_fit_finds_the_odds_that_made_its_examples():
    courses = [([{"base": 1.0}], number < 500) for number in range(1000)]
    courses += [([{"base": 1.0, "lead": 1.0}], number < 880) for number in range(1000)]
    assert fit(courses) == pytest.approx({"base": 0, "lead": 2}, abs=0.1)


def test_a_rare_position_learns_from_what_it_leads_to_more_than_from_its_luck():
    level = {"base": 1.0}
    courses = [([level] * 10, number < 50) for number in range(100)]
    lucky = [([{"base": 1.0, "omen": 1.0}, *[level] * 10], True)] * 10
    assert 0 < fit(courses + lucky)["omen"] < 0.2


@pytest.fixture
def replay_file(tmp_path):
    game, options, steps = sloppy_match("maidens-quest")
    file = tmp_path / "match.json"
    file.write_bytes(replay_of(game, options, "test", steps))
    return file


def test_the_command_gives_the_same_review_as_the_pieces(fusefuda, replay_file):  # noqa: F811
    review, _ = reviewed("maidens-quest")
    assert json.loads(fusefuda("review", replay_file, "--json").stdout) == plain(review)
    text = fusefuda("review", replay_file, "--lang", "JA").stdout
    assert f"{review.mistakes['p1'][0].step}手目の判断" in text


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda replay: replay | {"steps": replay["steps"][:5]}, "stops before the match is over"),
        (lambda replay: replay | {"game": "chess"}, "chess"),
        (lambda replay: replay | {"revision": 99, "seed": "00"}, "revision 99"),
        (lambda replay: replay | {"steps": replay["steps"][:2] + replay["steps"][4:]}, "damaged"),
        (lambda replay: replay | {"steps": [{}] * 5001}, "too long"),
        (lambda replay: json.loads(recorded(SHELL)), "no bots"),
        (lambda replay: [1], "not a replay"),
    ],
)
def test_a_replay_that_cannot_be_reviewed_gets_the_reason_in_one_line(fusefuda, replay_file, spoil, reason):  # noqa: F811
    replay_file.write_text(json.dumps(spoil(json.loads(replay_file.read_bytes()))))
    result = fusefuda("review", replay_file)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert reason in line
