"""What an action will do, found by carrying it out once for each way that its dice can fall."""

from collections.abc import Sequence
from typing import Final

import msgspec

from fusefuda.engine import Action, Dice, Seat
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.actions import perform
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Result, Status, UnitId

MAX_RUNS: Final = 200
"""Several drunk heroes in a crowd can have more futures than this. Nothing is promised then."""


class _ScriptedDice(Dice):
    """Takes the given branch at each fork and the first one after those, and notes the ones left untried."""

    def __init__(self, script: tuple[int, ...], untried: list[tuple[int, ...]]) -> None:
        super().__init__(b"")
        self._script, self._untried = script, untried

    def below(self, limit: int) -> int:
        if self.draws == len(self._script):
            self._untried += [(*self._script, other) for other in range(1, limit)]
            self._script += (0,)
        self.draws += 1
        return self._script[self.draws - 1]

    def roll(self, sides: int = 6) -> int:
        """Only the next turn's move dice come here, and no forecast speaks of them."""
        return sides


class _Rehearsal(Play):
    __slots__ = ()

    def roll(self, count: int) -> tuple[int, ...]:
        """The rules use only the sum of several dice."""
        total = count + self.dice.below(5 * count + 1)
        return tuple((total + die) // count for die in range(count))

    def toss(self) -> tuple[int, ...]:
        return (1 + self.dice.below(2),)

    def tell(self, event: wire.Event) -> None:
        pass


def rehearse(book: Rulebook, state: State, seat: Seat, action: Action) -> Result | None:
    """The action must turn up no chip whose face the seat does not know."""
    typed = msgspec.convert(action, wire.ACTIONS[action["kind"]])
    futures: list[State] = []
    untried: list[tuple[int, ...]] = [()]
    while untried:
        if len(futures) + len(untried) > MAX_RUNS:
            return None
        play = _Rehearsal(book, state, _ScriptedDice(untried.pop(), untried))
        perform(play, seat, typed)
        futures.append(play.state)
    result = _summary(state, seat, futures)
    if action["kind"] == "spring" and all(each.units == state.units for each in futures) and not result:
        result["futile"] = True
    return result


def _summary(state: State, seat: Seat, futures: Sequence[State]) -> Result:
    result: Result = {}
    for name, unit in state.units.items():
        for future in futures:
            after = future.units.get(name)
            if after is not unit and not (
                after
                and after.hp == unit.hp
                and after.statuses == unit.statuses
                and after.cards == unit.cards
            ):
                _note_unit(result, state, name, futures)
                break
    if any(gold := [each.party.gold - state.party.gold for each in futures]):
        result["gold"] = min(gold), max(gold)
    if any(mana := [each.secrets.mana - state.secrets.mana for each in futures]):
        result["mana"] = min(mana), max(mana)
    if won := [seat in each.winners for each in futures if each.ending]:
        if len(won) == len(futures) and len(set(won)) == 1:
            result["ends"] = "win" if won[0] else "loss"
        else:
            if any(won):
                result["may_win"] = True
            if not all(won):
                result["may_lose"] = True
    return result


def _note_unit(result: Result, state: State, name: UnitId, futures: Sequence[State]) -> None:
    unit, after = state.units[name], [each.units.get(name) for each in futures]
    hp = [each.hp if each else 0 for each in after]
    least, most = min(hp), max(hp)
    if least != unit.hp or most != unit.hp:
        result.setdefault("hp", {})[name] = least - unit.hp, most - unit.hp
        if not most:
            result["falls"] = [*result.get("falls", ()), name]
        elif unit.hp and not least:
            result["may_fall"] = [*result.get("may_fall", ()), name]
    if not (first := after[0]):
        return
    if first.statuses:
        gained: list[Status] = [
            status
            for status in first.statuses
            if status not in unit.statuses and all(each and status in each.statuses for each in after)
        ]
        if gained:
            result.setdefault("statuses", {})[name] = gained
    for card in unit.cards:
        # A card that is only taken off goes to the bag. A broken one does not.
        bagged = state.party.cards.get(card, 0)
        if all(
            card not in each.units[name].cards and each.party.cards.get(card, 0) <= bagged for each in futures
        ):
            result["breaks"] = [*result.get("breaks", ()), card]
