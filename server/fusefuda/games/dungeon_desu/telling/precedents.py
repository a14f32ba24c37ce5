"""Rehearsals that need not be repeated.

Most blows, cures and items touch only their user and their targets, wherever those stand. The result of one
such rehearsal holds for every later one between units in the same condition, in any match of that pack.
A rule that makes such an action depend on anything more must add it to the case.
"""

from collections.abc import Hashable, Sequence
from typing import Any, Final

from fusefuda.engine import Action, Choice, Seat
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.attacks import gang_bonus
from fusefuda.games.dungeon_desu.rules.damage import is_pressed
from fusefuda.games.dungeon_desu.rules.deck import item_user
from fusefuda.games.dungeon_desu.state import MASTER, State, fallen
from fusefuda.games.dungeon_desu.telling.rehearsal import rehearse
from fusefuda.games.dungeon_desu.wire import Result, Unit, UnitId

MAX_PRECEDENTS: Final = 16384
_LOCAL_EFFECTS: Final = {"harm", "status", "heal", "haste", "recall", "smash", "spawn", "mana", "steal"}
_results: Final[dict[Hashable, Result | None]] = {}


class Precedents:
    """Rehearses the choices of one prompt.

    The seat's `fresh` heroes keep its turn from ending. `at_stake` says that its end may change a number.
    """

    __slots__ = ("_at_stake", "_book", "_fallen", "_fresh", "_seat", "_state", "_survey")

    def __init__(
        self, book: Rulebook, state: State, survey: Survey, seat: Seat, fresh: set[UnitId], at_stake: bool
    ) -> None:
        self._book, self._state, self._survey, self._seat = book, state, survey, seat
        self._fresh, self._at_stake, self._fallen = fresh, at_stake, fallen(state)

    def rehearse(self, choice: Choice, action: Action) -> Result | None:
        case = self._case(choice, action)
        if case is None:
            return rehearse(self._book, self._state, self._seat, action)
        try:
            return _results[case]
        except KeyError:
            if len(_results) >= MAX_PRECEDENTS:
                _results.clear()
            result = _results[case] = rehearse(self._book, self._state, self._seat, action)
            return result

    def _case(self, choice: Choice, action: Action) -> Hashable | None:
        """All that the action's result depends on, or None if that may be more than a few units."""
        book, state, kind = self._book, self._state, action["kind"]
        units = state.units
        if state.pending:
            return None
        if kind == "end_turn":
            return self._case_of_handing_over() if state.phase == "master" else None
        targets: Sequence[UnitId] = (
            (action["target"],) if "target" in action else choice.about.get("hits", ())
        )
        extra: Any = None
        if kind == "attack":
            user, means = action["unit"], ""
            traits, target = book.traits(units[user]), units[targets[0]]
            if traits.gang or traits.steals:
                gang = gang_bonus(self._survey, units[user], traits, target)
                extra = gang, min(traits.steals, state.party.gold)
            harms, lingers, rebounds = True, traits.poisons, book.traits(target).thorns > 0
        else:
            if kind == "skill":
                user, means = action["unit"], action["skill"]
                effect = book.loadout(units[user].kind, units[user].cards).actives[means]
            elif kind == "use":
                user = MASTER if state.phase == "master" else item_user(state, self._seat)
                effect = book.effect_of(means := action["card"])
            elif kind == "buy" and (means := action["card"]) in book.instants:
                user, effect = book.instants[means], book.effect_of(means)
                targets = (user,) if effect.aim == "self" else ()
            else:
                return None
            if effect.effect not in _LOCAL_EFFECTS or not (targets or "at" in action):
                return None
            if effect.effect == "steal":
                extra = min(effect.amount, state.party.gold)
            harms, lingers = effect.effect == "harm", effect.status is not None
            rebounds = effect.drain > 0 or effect.breaks_card
        case = [book, state.phase, self._fallen, kind, means, extra, user, tuple(targets)]
        for name, unit in units.items():
            if (is_target := name in targets) or name == user:
                traits = book.loadout(unit.kind, unit.cards).traits
                # The dead need a square to come back to, and a burst hits whoever stands by.
                if not unit.hp or traits.burst:
                    return None
                lingers = lingers or traits.regen > 0
                case += _condition(name, unit), unit.hp if is_target or rebounds else None
        if state.phase == "heroes" and (self._at_stake or lingers):
            # The end of the turn would show in the result, so a fresh hero must be left to put it off.
            spent = {action.get("unit"), *(targets if harms or lingers else ())}
            if self._fresh <= spent:
                return None
        return tuple(case)

    def _case_of_handing_over(self) -> Hashable | None:
        """The end of the master's turn touches only the heroes who ail, if one hero is sure to get a turn."""
        case: list[Hashable] = [self._book]
        monsters, stops = self._survey.sides["master"], False
        for name, unit in self._state.units.items():
            if unit.side == "master":
                if "drunk" in unit.statuses:
                    return None
            elif unit.hp:
                stops = stops or not unit.statuses
                if unit.statuses or unit.hp < unit.max_hp:
                    if self._book.traits(unit).burst:
                        return None
                    case += _condition(name, unit), unit.hp, is_pressed(unit, monsters)
        return tuple(case) if stops else None


def _condition(name: UnitId, unit: Unit) -> Hashable:
    """All but its HP that bears on what a unit deals and takes."""
    return name, unit.kind, unit.max_hp, unit.atk, unit.armour, unit.cards, unit.endured, *unit.statuses
