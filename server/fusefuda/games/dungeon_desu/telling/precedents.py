"""Rehearsals that need not be repeated.

Most blows, cures and items touch only their user and their targets, wherever those stand. The result of one
such rehearsal holds for every later one between units in the same condition, in any match of that pack.
A rule that makes such an action depend on anything more must add it to the case.
"""

from collections.abc import Collection, Hashable, Sequence
from typing import Any, Final

from fusefuda.engine import Action, Choice, Seat
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.attacks import gang_bonus
from fusefuda.games.dungeon_desu.rules.deck import item_user
from fusefuda.games.dungeon_desu.state import MASTER, State, fallen
from fusefuda.games.dungeon_desu.telling.rehearsal import rehearse
from fusefuda.games.dungeon_desu.wire import Result, UnitId

MAX_PRECEDENTS: Final = 16384
_LOCAL_EFFECTS: Final = ("harm", "status", "heal", "haste")
_results: Final[dict[Hashable, Result | None]] = {}


class Precedents:
    """Rehearses the choices of one prompt. The seat's `fresh` heroes keep its turn from ending."""

    __slots__ = ("_book", "_fallen", "_fresh", "_seat", "_state", "_survey")

    def __init__(
        self, book: Rulebook, state: State, survey: Survey, seat: Seat, fresh: Collection[UnitId]
    ) -> None:
        self._book, self._state, self._survey, self._seat, self._fresh = book, state, survey, seat, fresh
        self._fallen = fallen(state)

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
        targets: Sequence[UnitId] = (
            (action["target"],) if "target" in action else choice.about.get("hits", ())
        )
        extra: Any = None
        if kind == "attack":
            user = action["unit"]
            unit = units[user]
            if (traits := book.traits(unit)).gang or traits.steals:
                gang = gang_bonus(self._survey, unit, traits, units[targets[0]])
                extra = gang, min(traits.steals, state.party.gold)
        else:
            if kind == "skill":
                user = action["unit"]
                effect = book.loadout(units[user].kind, units[user].cards).actives[action["skill"]]
            elif kind == "use":
                effect = book.effect_of(action["card"])
                user = MASTER if state.phase == "master" else item_user(state, self._seat)
            elif kind == "buy" and action["card"] in book.instants:
                user, effect = book.instants[action["card"]], book.effect_of(action["card"])
                targets = (user,) if effect.aim == "self" else ()
            else:
                return None
            if effect.effect not in _LOCAL_EFFECTS or not targets:
                return None
        case = [book, state.phase, self._fallen, extra, user, tuple(targets), *action.values()]
        goes_on = state.phase == "master"
        for name, unit in units.items():
            if name == user or name in targets:
                # The dead need a square to come back to, and a burst hits whoever stands by.
                if not unit.hp or book.loadout(unit.kind, unit.cards).traits.burst:
                    return None
                numbers = unit.hp, unit.max_hp, unit.atk, unit.armour
                case.append((name, unit.kind, numbers, unit.cards, unit.endured, *unit.statuses))
            elif name in self._fresh:
                goes_on = True
        return tuple(case) if goes_on else None
