"""Counts how often a match between normal bots changes hands, without standing orders and with them.

Run as `python -m fusefuda.games.dungeon_desu.tools.hand_overs`. Exits 1 if a side is asked during the other
side's turn under standing orders.
"""

import argparse
import sys
from collections import Counter
from itertools import pairwise
from statistics import median, quantiles
from typing import Any, NamedTuple

from fusefuda.bots import sight_of
from fusefuda.engine import AnyGame, Dice, Table
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.rules.prompts import turn_name
from fusefuda.games.dungeon_desu.setup.options import SEATS, DungeonOptions
from fusefuda.library import builtin_game
from fusefuda.simulation import Figure, rate


class Question(NamedTuple):
    side: str
    turn: str
    key: str


class Played(NamedTuple):
    questions: list[Question]
    heroes_won: bool

    @property
    def turns(self) -> int:
        """Building and deploying count as a turn each."""
        return len({question.turn for question in self.questions})

    @property
    def hand_overs(self) -> int:
        return sum(one.side != other.side for one, other in pairwise(self.questions))

    @property
    def interruptions(self) -> list[str]:
        """The key of each prompt that was put to a side in a turn that the other side began."""
        owners: dict[str, str] = {}
        return [key for side, turn, key in self.questions if owners.setdefault(turn, side) != side]


def play(game: AnyGame, seed: int | str, **settings: Any) -> Played:
    options = DungeonOptions(master="p1", **settings)
    dice, questions = Dice.seeded(seed), []
    state = game.setup(Table(SEATS[: options.players], options), dice).state
    while not (outcome := game.outcome(state)):
        seat, prompt = dice.choice(list(game.prompts(state).items()))
        questions.append(Question(state.sides[seat], turn_name(state), prompt.key))
        action = game.advise(sight_of(game, state, seat, prompt, []), dice)
        state = game.apply(state, seat, action, dice).state
    return Played(questions, "p1" not in outcome.winners)


def _report(matches: list[Played]) -> None:
    wins, counts = sum(each.heroes_won for each in matches), [each.hand_overs for each in matches]
    low, *_, high = quantiles(counts, n=10)
    once = sum(each.hand_overs == each.turns - 1 for each in matches)
    interruptions = Counter(key for each in matches for key in each.interruptions)
    print(Figure("heroes win", rate(wins, len(matches)), len(matches), None))
    print(f"hand-overs: median {median(counts):.0f}, 80% in {low:.0f} to {high:.0f}")
    print(f"turns of either side: median {median(each.turns for each in matches):.0f}")
    print(f"matches with one hand-over between turns and no other: {once}")
    print(f"asked in the other side's turn: {dict(interruptions)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=500, help="matches for each of the two settings")
    parser.add_argument("--players", type=int, default=2, choices=range(2, len(SEATS) + 1))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.matches < 2:
        parser.error("--matches must be at least 2")
    game = builtin_game(DungeonDesu)
    for on in (False, True):
        print(f"Standing orders {'on' if on else 'off'}")
        matches = [
            play(game, f"{arguments.seed} {number}", players=arguments.players, standing_orders=on)
            for number in range(arguments.matches)
        ]
        _report(matches)
    return int(any(each.interruptions for each in matches))


if __name__ == "__main__":
    sys.exit(main())
