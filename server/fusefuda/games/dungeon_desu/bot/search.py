"""The hard bot: plays out a unit's promising moves and deeds on an imagined state, and weighs each."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from fusefuda.engine import Action, Dice, Sight, replace
from fusefuda.games.dungeon_desu.actions import apply_action
from fusefuda.games.dungeon_desu.bot.commanding import monsters_in_order
from fusefuda.games.dungeon_desu.bot.context import Context
from fusefuda.games.dungeon_desu.bot.evaluation import danger, drunken_harm, standing
from fusefuda.games.dungeon_desu.bot.exploring import core_odds, goal_of, haste, heroes_in_order
from fusefuda.games.dungeon_desu.bot.heuristic import (
    MATTERS_OF_LUCK,
    TURNS,
    after_orders,
    before_orders,
    judge,
    next_order,
)
from fusefuda.games.dungeon_desu.bot.imagine import imagine, picture
from fusefuda.games.dungeon_desu.bot.scheming import answer_trap
from fusefuda.games.dungeon_desu.bot.tactics import best_deed, deeds, go, stands_of
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.traps import open_trap, trap_prompt
from fusefuda.games.dungeon_desu.squares import BIT, Area, area_of, squares_in, within
from fusefuda.games.dungeon_desu.state import CORES, MASTER, State, seats_of
from fusefuda.games.dungeon_desu.wire import Chip, Square, UnitId

_DEEDS: Final = 3
_STANDS: Final = 4
_CORE: Final = 500.0
_PULL: Final = {"heroes": 16.0, "master": 6.0}
"""The worth of a step towards the goal."""
_FEAR: Final = {"heroes": 0.35, "master": 0.5}
"""How much of the damage that threatens is counted as done."""
_SHYNESS: Final = 2.0
"""What it is worth to the master to be a step further from the party, until he is `_OUT_OF_REACH`."""
_OUT_OF_REACH: Final = 10
_AFTERWARDS: Final = 0.7
"""How much of what a hero could still do after a chip is counted as done."""
_INEVITABLE: Final = 0.4
"""The share of a trap card's harm that somebody would suffer in any case."""
_LIKELY: Final = 0.3
"""Heroes make only for chips whose odds of being a core are at least this share of the best."""
_ACTIONS_PER_PLAN: Final = 4
"""The most actions that weighing one plan applies."""


class Plan(Struct, frozen=True):
    stand: Square
    deed: Action | None = None


def ponder(book: Rulebook, sight: Sight, dice: Dice, steps: int) -> Action:
    if sight.prompt.key in MATTERS_OF_LUCK:
        return sight.prompt.random_action(dice)
    context = Context(book, picture(sight), sight.seat, sight.prompt, keen=True)
    if sight.prompt.key not in TURNS:
        return judge(context)
    return (
        before_orders(context)
        or Search(context, imagine(book, sight, dice), dice, steps).order()
        or after_orders(context)
    )


class Search:
    def __init__(self, context: Context, imagined: State, dice: Dice, steps: int) -> None:
        self.context, self.imagined, self.dice, self.steps = context, imagined, dice, steps
        self.side = context.state.sides[context.seat]
        self.core_odds = core_odds(context) if self.side == "heroes" else {}
        self.urgency = 0.2 + haste(context) if self.side == "heroes" else 1.0

    def order(self) -> Action | None:
        """The first action of the best plan of the first unit that has something to do."""
        context = self.context
        for name in heroes_in_order(context) if self.side == "heroes" else monsters_in_order(context):
            goal = self._goal(name)
            plans = list(self._plans(name, goal))[: self.steps // _ACTIONS_PER_PLAN]
            if not plans:
                return next_order(context)
            best = max(plans, key=lambda plan: self._weigh(name, plan, goal)) if plans[1:] else plans[0]
            if best.stand != context.state.units[name].at:
                return go(name, BIT[best.stand])
            if best.deed:
                return best.deed
        return None

    def _goal(self, name: UnitId) -> list[Area]:
        """The squares at each distance from where the unit would like to be."""
        context = self.context
        likely = area_of(
            at for at, odds in self.core_odds.items() if odds >= _LIKELY * max(self.core_odds.values())
        )
        goal = goal_of(context, name, likely) if self.side == "heroes" else context.survey.sides["heroes"]
        return list(context.spread(goal, context.state.units[name].moves))

    def _plans(self, name: UnitId, goal: list[Area]) -> Iterator[Plan]:
        context = self.context
        at, stands = context.state.units[name].at, stands_of(context, name)
        chips = stands & context.survey.chips
        stands &= ~chips
        possible = sorted(deeds(context, name, stands), key=lambda deed: -deed.worth)
        chosen = chips | BIT[at]
        for deed in possible[:_DEEDS]:
            chosen |= self._some(deed.stands)
        for ring in [ring & stands for ring in goal if ring & stands]:
            chosen |= self._some(ring, 2)
        for square in (at, *squares_in(chosen & ~BIT[at])):
            yield Plan(square, next((deed.action for deed in possible if deed.stands & BIT[square]), None))

    def _some(self, area: Area, count: int = _STANDS) -> Area:
        return area if area.bit_count() <= count else area_of(self.dice.sample(squares_in(area), count))

    def _weigh(self, name: UnitId, plan: Plan, goal: list[Area]) -> float:
        context, state = self.context, self.imagined
        distance = next((steps for steps, ring in enumerate(goal) if ring & BIT[plan.stand]), 0)
        pull = _PULL[self.side] * self.urgency
        if name == MASTER:
            pull, distance = -_SHYNESS, min(distance, _OUT_OF_REACH)
        if plan.stand in state.chips:
            # The unit can still walk on and act afterwards.
            unit = state.units[name]
            spare_steps = unit.steps - context.distance(plan.stand, BIT[unit.at], unit.moves)
            deed = best_deed(context, name, within(plan.stand, spare_steps // 2) & stands_of(context, name))
            outcomes = sum(
                odds * self._turn_up(name, plan.stand, chip) for chip, odds in self._odds(plan.stand)
            )
            return (
                outcomes
                + _AFTERWARDS * (deed.worth if deed else 0)
                - pull * (distance - _AFTERWARDS * spare_steps)
            )
        if plan.stand != state.units[name].at:
            state = self._apply(state, go(name, BIT[plan.stand]))
        # A move can end the turn by itself, if nothing is left to choose.
        if plan.deed and state.phase == self.side:
            state = self._apply(state, plan.deed)
        return self._worth(state) - pull * distance

    def _odds(self, at: Square) -> list[tuple[Chip, float]]:
        faces, core = list(self.imagined.chips.values()), self.core_odds[at]
        chest = (1 - core) * faces.count("chest") / (faces.count("chest") + faces.count("trap") or 1)
        return [("core", core), ("chest", chest), ("trap", 1 - core - chest)]

    def _turn_up(self, name: UnitId, at: Square, chip: Chip) -> float:
        """The worth of stepping on a chip that proves to be this one."""
        context, before = self.context, self.imagined
        if chip == "core":
            last = before.cores_destroyed == CORES - 1
            chip_worth = _CORE * self.urgency * (1 + last)
            # Leave out the core's event: it happens whichever core is next, so it should deter no move.
            return chip_worth + self._worth(self._apply(replace(before, chips={}), go(name, BIT[at])))
        # Without standing orders the move stops at the trap, so the card's harm can be weighed by itself.
        supposed = replace(before, chips={**before.chips, at: chip}, standing_orders=False)
        state = self._apply(supposed, go(name, BIT[at]))
        if trap := open_trap(state):
            (master,) = seats_of(state, "master")
            answer = answer_trap(Context(context.book, state, master, trap_prompt(context.book, state, trap)))
            sprung = self._worth(self._apply(state, answer, master))
            return sprung + _INEVITABLE * (self._worth(state) - sprung)
        return self._worth(state)

    def _apply(self, state: State, action: Action, seat: str = "") -> State:
        self.steps -= 1
        return apply_action(self.context.book, state, seat or self.context.seat, action, self.dice).state

    def _worth(self, state: State) -> float:
        book = self.context.book
        worth = standing(book, state, self.side)
        if state.ending:
            return worth
        if self.side == "heroes":
            worth -= drunken_harm(book, state)
        return worth - _FEAR[self.side] * danger(book, state, self.side)
