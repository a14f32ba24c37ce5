"""Trials: an imagined match is played to its end, and each seat learns from how it went.

Each seat has a tree of its own, whose nodes are what that seat has seen, heard and done. So no seat's
choice rests on a secret, or on what another seat chose at the same time.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any, Final

import msgspec

from fusefuda.bots.search.candidates import candidates
from fusefuda.bots.search.worth import UNDECIDED, Result, Scale, Tally, result_of
from fusefuda.bots.sight import sight_of
from fusefuda.engine import Action, AnyGame, Dice, Event, Prompt, Seat, Sight, heard_by

Guide = Callable[[Sight, Dice], Action]
"""A game's own judgement, which plays in trials in place of chance."""

_TRIAL_STEPS: Final = 8
"""What imagining a state is charged, so that a very short game does not get thousands of trials."""
_GUIDE_STEPS: Final = 4
_FEWEST_TRIALS: Final = 16
"""A trial is cut short where it would leave no steps for so many."""
_NODE_WIDTH: Final = 24
_CURIOSITY: Final = 0.35
_OTHERS_SLIP_ONE_IN: Final = 3
"""The searcher's own secrets are the same in every trial. Others who never slipped would learn them."""


class _Node:
    def __init__(self, actions: list[Action]) -> None:
        self._branches = [(action, Tally()) for action in actions]
        self._visits = 0

    def choose(self, scale: Scale) -> tuple[Action, Tally]:
        """The bonus uses only square roots, which, unlike logarithms, round alike on every machine."""
        self._visits += 1
        reach = _CURIOSITY * sqrt(sqrt(self._visits))

        def promise(branch: tuple[Action, Tally]) -> float:
            tally = branch[1]
            return tally.mean(scale) + reach / sqrt(tally.trials) if tally.trials else float("inf")

        return max(self._branches, key=promise)


class Tree:
    """`steps` is what is left to spend. Each call of `apply` costs at least one."""

    def __init__(self, game: AnyGame, sight: Sight, steps: int, guide: Guide | None) -> None:
        self.steps, self.scale = steps, Scale()
        self._game, self._sight, self._guide = game, sight, guide
        self._longest = steps // _FEWEST_TRIALS
        self._nodes: dict[bytes, _Node | None] = {}

    def wins_at_once(self, actions: Sequence[Action], dice: Dice) -> list[Action]:
        """Those that win on the spot in one imagined state."""
        game, seat = self._game, self._sight.seat
        state = game.imagine(self._sight, dice)
        self.steps -= len(actions)
        outcomes = (game.outcome(game.apply(state, seat, action, dice).state) for action in actions)
        return [each for each, end in zip(actions, outcomes, strict=True) if end and seat in end.winners]

    def trial(self, action: Action, seed: str) -> Result:
        """Trials with one seed have the same secrets and dice, so they differ mostly by the action."""
        game, seat = self._game, self._sight.seat
        rules, dice = Dice.seeded(f"{seed}/rules"), Dice.seeded(f"{seed}/seats")
        state = game.imagine(self._sight, rules)
        self.steps -= _TRIAL_STEPS
        stop = max(0, self.steps - self._longest)
        events: list[Event] = []
        done: dict[Seat, list[Action]] = {}
        off_tree: set[Seat] = set()
        path: list[tuple[Seat, Tally]] = []
        while True:
            step = game.apply(state, seat, action, rules)
            state = step.state
            events += step.events
            done.setdefault(seat, []).append(action)
            self.steps -= 1
            if (outcome := game.outcome(state)) or self.steps <= stop:
                break
            prompts = game.prompts(state)
            seat = next(iter(prompts)) if len(prompts) == 1 else dice.choice(list(prompts))
            prompt, node = prompts[seat], None
            if seat not in off_tree:
                known = (seat, prompt.key, game.view(state, seat), heard_by(seat, events), done.get(seat))
                if (node := self._node(msgspec.msgpack.encode(known), prompt, dice)) is None:
                    off_tree.add(seat)
            if node and (seat == self._sight.seat or dice.below(_OTHERS_SLIP_ONE_IN)):
                wish, tally = node.choose(self.scale)
                path.append((seat, tally))
                action = prompt.offered(wish) or prompt.random_action(dice)
            else:
                action = self._unsearched(state, seat, prompt, events, dice)
        chances = {} if outcome else game.estimate_win_chances(state) or {}

        def result_for(who: Seat) -> Result:
            result = (
                result_of(outcome, who) if outcome else Result(chances.get(who, UNDECIDED), finished=False)
            )
            self.scale.note(result)
            return result

        for who, tally in path:
            tally.add(result_for(who))
        return result_for(self._sight.seat)

    def _node(self, known: bytes, prompt: Prompt, dice: Dice) -> _Node | None:
        """Most situations come up only once, so a node is made on the second visit."""
        if known not in self._nodes:
            self._nodes[known] = None
        elif self._nodes[known] is None:
            self._nodes[known] = _Node(candidates(prompt, _NODE_WIDTH, dice))
        return self._nodes[known]

    def _unsearched(self, state: Any, seat: Seat, prompt: Prompt, events: list[Event], dice: Dice) -> Action:
        if self._guide is None:
            return prompt.random_action(dice)
        self.steps -= _GUIDE_STEPS
        return self._guide(sight_of(self._game, state, seat, prompt, events), dice)
