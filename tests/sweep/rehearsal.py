"""A match by the rules alone, with the dice that the sweep's server will roll. It is the sweep's truth."""

from collections import Counter
from functools import cache

import msgspec

from fusefuda.bots import sight_of
from fusefuda.engine import Dice
from fusefuda.engine.dice import match_key
from fusefuda.engine.referee import ActMove, Referee, ResignMove
from fusefuda.library import builtin_game, game_type
from fusefuda.simulation.match import table_for
from tests.sweep.fixed_seed import SEED


@cache
def rules_of(game):
    return builtin_game(game_type(game))


class Rehearsal:
    """`styles` says how each seat plays: "well" (as a bot), "badly" (at random) or "idly" (it passes)."""

    def __init__(self, game, options, seed, styles=()):
        self.game, self.options, self.seed = game, options, seed
        self.rules = rules_of(game)
        table = table_for(msgspec.convert(options, self.rules.options_type))
        self.seats = table.seats
        self.styles = dict.fromkeys(self.seats, "well") | dict(zip(self.seats, styles, strict=False))
        self.entropy = {seat: f"sweep-{seed}-{seat}" for seat in self.seats}
        self.moves = []
        self._turns = Counter()
        self._dice = Dice.seeded(seed)
        self._referee = Referee(self.rules, match_key(SEED, self.entropy))
        self.position = self._referee.start(table)

    @property
    def outcome(self):
        return self.position.outcome

    def next_seat(self):
        """Seats that are asked at once keep pace with each other. None once the match is over."""
        return min(self.position.prompts, key=self._turns.__getitem__, default=None)

    def choose(self, seat):
        state, prompt = self.position.match.state, self.position.prompts[seat]
        if self.styles[seat] == "well":
            return self.rules.advise(sight_of(self.rules, state, seat, prompt, []), self._dice)
        if self.styles[seat] == "idly":
            return self.passing_action(seat)
        return prompt.random_action(self._dice)

    def passing_action(self, seat):
        return self.rules.passing_action(self.position.match.state, seat, self.position.prompts[seat])

    def resign(self, seat):
        self.position = self._referee.play(self.position, ResignMove(seat))

    def play(self, seat, action):
        self.position = self._referee.play(self.position, ActMove(seat, action))
        self.moves.append((seat, action))
        self._turns[seat] += 1

    def play_out(self):
        while seat := self.next_seat():
            self.play(seat, self.choose(seat))
        return self
