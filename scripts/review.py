"""Measures the review of each game that has a `tools/blunders.py`. Exits with 1 if a target is missed."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from itertools import count, islice
from statistics import fmean, median
from typing import Any, Final

from fusefuda.bots import sight_of
from fusefuda.engine import Action, AnyGame, Dice, Options, Sight, replace
from fusefuda.engine.dice import match_key
from fusefuda.engine.referee import ActMove, Position
from fusefuda.library import builtin_game
from fusefuda.replays import MatchRecord, RecordedStep, build_replay, read_replay
from fusefuda.review import review_replay
from fusefuda.review.fitting import bot_match, normal_play
from fusefuda.review.judging import verdicts
from fusefuda.review.playouts import known_chances, play_out
from fusefuda.review.work import Record, begin_record, continue_review, finished
from fusefuda.simulation import rate
from fusefuda.simulation.match import table_for
from fusefuda.simulation.running import options_for
from loadtest.games import tool_modules

Blunder = Callable[[Sight, Action], Action | None]
Steps = Sequence[tuple[ActMove | None, Position]]

_LATEST_START: Final = 6
"""A blunder is planted at one of its first so many opportunities, chosen by lot."""
_HARM_TRIALS: Final = 24
_LEAST_HARM: Final = 0.005


def record_of(options: Options, seed: str, steps: Steps) -> Record:
    moves = tuple(move for move, _ in steps if move)
    return Record(table_for(options), match_key(seed.encode(), {}), moves, {})


def replay_of(game: AnyGame, options: Options, seed: str, steps: Steps) -> bytes:
    table, outcome = table_for(options), steps[-1][1].outcome
    assert outcome is not None
    recorded = [RecordedStep(move, each.match.state, each.events, game.revision) for move, each in steps]
    names = {seat: seat.upper() for seat in table.seats}
    return build_replay(game, MatchRecord("REVIEW", seed.encode(), {}, table, names, outcome, recorded))


def planted(game: AnyGame, options: Options, seed: str, blunder: Blunder) -> tuple[Steps, int] | None:
    """A match of normal play but for one blunder, and the blunder's step. None if it found no place."""
    waits, decisions, step = Dice.seeded(f"{seed}/when").below(_LATEST_START), count(1), 0

    def policy(game: AnyGame, sight: Sight, dice: Dice) -> Action:
        nonlocal waits, step
        number, usual = next(decisions), normal_play(game, sight, dice)
        if not step and (action := blunder(sight, usual)):
            if not waits:
                step = number
                return action
            waits -= 1
        return usual

    steps = list(bot_match(game, options, seed, policy))
    return (steps, step) if step else None


def verdict_on(
    game: AnyGame, record: Record, steps: Steps, step: int, scramble: Dice | None = None
) -> object:
    """All that the review makes of one decision. `scramble` first redraws the secrets and the dice."""
    seat, match = record.moves[step - 1].seat, steps[step - 1][1].match
    start = begin_record(game, replace(record, moves=record.moves[:step]), [seat])
    events = [event for _, position in steps[:step] for event in position.events]
    progress = replace(start, match=match, chances=start.chances * step, heard={seat: tuple(events)})
    if scramble:
        match = replace(match, state=game.scramble(match.state, seat, scramble))
        progress = replace(progress, match=match, record=replace(progress.record, key=b"other dice"))
    progress = continue_review(game, progress)
    while not all(each.settled for each in progress.suspects[seat]):
        progress = continue_review(game, progress)
    return progress.suspects[seat], verdicts(game, progress.suspects[seat])


def _harm_of(game: AnyGame, steps: Steps, step: int) -> float:
    """What a planted action costs beside the normal bot's answer, by the estimate when the stretch ends."""
    move, before = steps[step][0], steps[step - 1][1]
    assert move is not None
    seat, events = move.seat, [event for _, position in steps[:step] for event in position.events]
    sight = sight_of(game, before.match.state, seat, before.prompts[seat], events)
    seats = sorted(before.match.seats, key=lambda each: each != seat)

    def chance_after(action: Action, seed: str) -> float:
        state = game.imagine(sight, Dice.seeded(f"{seed}/secrets"))
        reached = game.apply(state, seat, action, Dice.seeded(seed)).state
        return play_out(game, reached, seats, seed, game.name_review_stretch(state, seat))[0][seat]

    usual = normal_play(game, sight, Dice.seeded("harm"))
    seeds = (f"harm/{number}" for number in range(_HARM_TRIALS))
    return fmean(chance_after(usual, seed) - chance_after(move.action, seed) for seed in seeds)


def _blunders(game: AnyGame, options: Options, kinds: Sequence[Blunder], seed: str, matches: int) -> bool:
    tried, named, unchanged, others = Counter[str](), Counter[str](), 0, 0
    harmless, harmless_named = Counter[str](), 0
    for number in range(matches):
        blunder = kinds[number % len(kinds)]
        seeds = (f"{seed}/blunder/{number}/{attempt}" for attempt in range(200))
        name, (steps, step) = next((s, found) for s in seeds if (found := planted(game, options, s, blunder)))
        record = record_of(options, name, steps)
        seat = record.moves[step - 1].seat
        mistakes = [each.step for each in finished(game, begin_record(game, record, [seat])).mistakes[seat]]
        tried[blunder.__name__] += 1
        named[blunder.__name__] += step in mistakes
        others += len(set(mistakes) - {step})
        if _harm_of(game, steps, step) <= _LEAST_HARM:
            harmless[blunder.__name__] += 1
            harmless_named += step in mistakes
        if number < matches // 5:
            honest = verdict_on(game, record, steps, step)
            unchanged += honest == verdict_on(game, record, steps, step, Dice.seeded(name))
    share = rate(named.total(), matches)
    print(
        f"  blunders named: {share.count} of {matches} (95%: {share.low:.0%} to {share.high:.0%}); target 80%"
    )
    for kind in tried:
        print(f"    {kind}: {named[kind]} of {tried[kind]}; {harmless[kind]} seem harmless")
    print(f"    without the harmless: {named.total() - harmless_named} of {matches - harmless.total()}")
    print(f"    the seat's other decisions named: {others / matches:.1f} a match")
    print(f"  verdicts unchanged by scrambling: {unchanged} of {matches // 5}; target all")
    return share.rate >= 0.8 and unchanged == matches // 5


def _forecasts(game: AnyGame, options: Options, seed: str) -> Iterator[tuple[float, bool]]:
    steps = list(bot_match(game, options, seed))
    outcome = steps[-1][1].outcome
    assert outcome is not None
    for _, position in islice(steps, 0, len(steps) - 1, 4):
        chances = known_chances(game, position.match.state, position.match.seats) or {}
        yield from ((chance, seat in outcome.winners) for seat, chance in chances.items())


def _calibration(game: AnyGame, room: str, options: Options, seed: str, matches: int) -> bool:
    played = [list(_forecasts(game, options, f"{seed}/graph/{number}")) for number in range(matches)]
    print(f"  {room}, {matches} matches; target 60% to 80% won of those given 70%")
    shares = {}
    for given in (10, 30, 50, 70, 90):
        near = [[won for chance, won in each if abs(100 * chance - given) <= 5] for each in played]
        if results := [won for each in near for won in each]:
            shares[given] = fmean(results)
            sample = f"{len(results)} positions in {sum(map(bool, near))} matches"
            print(f"    given {given}%: won {shares[given]:.0%} of {sample}")
    return 0.6 <= shares.get(70, 0) <= 0.8


def _speed(game: AnyGame, room: str, options: Options, seed: str, matches: int) -> bool:
    seconds = []
    for name in (f"{seed}/speed/{number}" for number in range(matches)):
        data = replay_of(game, options, name, list(bot_match(game, options, name)))
        start = time.process_time()
        review_replay(read_replay(data))
        seconds.append(time.process_time() - start)
    print(
        f"  {room}, CPU of {matches} whole reviews: median {median(seconds):.1f} s, most {max(seconds):.1f} s"
    )
    return median(seconds) < 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--game", help="the id of one game")
    parser.add_argument("--blunders", type=int, default=100, help="matches with a planted blunder")
    parser.add_argument("--graphs", type=int, default=200, help="matches for each calibration")
    parser.add_argument("--timed", type=int, default=3, help="matches for each timing")
    flags = parser.parse_args()
    met = []
    for module in tool_modules("blunders"):
        tool: Any = import_module(module)
        if flags.game not in (None, tool.GAME.id):
            continue
        game = builtin_game(tool.GAME)
        rooms = {name: options_for(game, options) for name, options in tool.ROOMS.items()}
        print(game.id)
        if flags.blunders:
            met.append(_blunders(game, next(iter(rooms.values())), tool.BLUNDERS, flags.seed, flags.blunders))
        for measure, matches in ((_calibration, flags.graphs), (_speed, flags.timed)):
            met += [measure(game, *room, flags.seed, matches) for room in rooms.items() if matches]
    sys.exit(0 if met and all(met) else "A target was missed." if met else "Nothing was measured.")


if __name__ == "__main__":
    main()
