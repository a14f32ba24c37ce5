"""The result of each value of a choice.

A rehearsal is dear. So a move or a purchase takes its number from the table or function that the rule uses,
unless it may also end the turn with something at stake.
"""

from functools import cache, lru_cache
from typing import Any, Final, Literal

from fusefuda.engine import Choice, Seat, replace
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.purse import COINS, pay_for_moving
from fusefuda.games.dungeon_desu.state import CORES, State
from fusefuda.games.dungeon_desu.telling.precedents import Precedents
from fusefuda.games.dungeon_desu.telling.rehearsal import rehearse
from fusefuda.games.dungeon_desu.wire import Result

ANY: Final = "*"
Results = dict[str, Result]

_ALWAYS_REHEARSED: Final = {"attack", "skill", "use", "spring", "decline", "call", "take_gold", "change_job"}


class Forecaster:
    def __init__(self, book: Rulebook, state: State, survey: Survey, seat: Seat) -> None:
        self._book, self._state, self._seat = book, state, seat
        units = state.units
        self._at_stake = _is_much_at_stake(book, state)
        self._fresh = {
            name
            for name, commander in state.commanders.items()
            if commander == seat and (unit := units[name]).steps and not unit.moved and not unit.statuses
        }
        """While a player has such a hero, the turn does not end by itself."""
        self._precedents = Precedents(book, state, survey, seat, self._fresh, self._at_stake)

    def results(self, choice: Choice) -> Results:
        book, state, kind = self._book, self._state, choice.do["kind"]
        if kind == "move":
            return self._of_move(choice, choice.pick["to"])
        values: Any = next(iter(choice.pick.values()), ())
        if self._at_stake and self._may_tip(choice):
            return self._rehearsed(choice, values)
        if kind in _ALWAYS_REHEARSED:
            # Where a leap lands or a monster appears changes no number.
            return self._rehearsed(choice, () if "at" in choice.pick else values)
        match kind:
            case "pray":
                return {ANY: _change("mana", book.rules.prayer_mana)}
            case "summon" | "buy_material":
                return _prices(book, kind, tuple(values))
            case "buy" if state.phase == "master":
                return _prices(book, "market", tuple(values))
            case "buy" | "take_card":
                prices = _prices(book, kind, tuple(values)) if kind == "buy" else {}
                instants = [*filter(book.instants.__contains__, values)]
                return prices | self._each(choice, instants) if instants else prices
            case "craft":
                return self._each(
                    choice, [each for each in values if book.pack.recipes[each].makes in book.instants]
                )
            case "draw_skill":
                return {ANY: _change("gold", -book.rules.skill_draw_price)}
            case "equip" | "unequip":
                unit = state.units[choice.do["unit"]]  # type: ignore[index]
                return self._each(choice, values) if unit.hp > book.pack.units[unit.kind].hp else {}
            case "end_turn" if self._at_stake:
                return self._rehearsed(choice, ())
        return {}

    def _may_tip(self, choice: Choice) -> bool:
        """Whether the heroes' turn may end by itself after this choice."""
        return self._state.phase == "heroes" and self._fresh <= {choice.do.get("unit")}

    def _of_move(self, choice: Choice, squares: Any) -> Results:
        state = self._state
        name: Any = choice.do["unit"]
        usual = _change(COINS[state.units[name].side], pay_for_moving(self._book, state, name))
        results, may_tip = {ANY: usual}, self._at_stake and self._may_tip(choice)
        if (start := state.paid_from.get(name)) and start in squares:
            results[start] = _change("gold", -1)
        if may_tip:
            bare = [at for at in squares if at not in state.chips]
            results |= {
                at: each for at, each in self._each(choice, bare, keep_empty=True).items() if each != usual
            }
        if name in state.commanders and (chips := state.chips.keys() & squares):
            for at in filter(chips.__contains__, state.chips):
                results[at] = {**usual, "chip": True}
                if may_tip or state.cores_destroyed == CORES - 1:
                    results[at].update(self._if_core(choice, at))
        return results

    def _if_core(self, choice: Choice, at: Any) -> Result:
        """How the match ends if the chip is a core. That is sure only when all chips left are cores."""
        state = self._state
        supposed = replace(state, chips={**state.chips, at: "core"})
        ends = (rehearse(self._book, supposed, self._seat, {**choice.do, "to": at}) or {}).get("ends")
        if ends and len(state.chips) == CORES - state.cores_destroyed:
            return {"ends": ends}
        return {} if not ends else {"may_win": True} if ends == "win" else {"may_lose": True}

    def _rehearsed(self, choice: Choice, values: Any) -> Results:
        if values:
            return self._each(choice, values)
        result = self._precedents.rehearse(choice, next(choice.actions()) if choice.pick else choice.do)
        return {ANY: result} if result else {}

    def _each(self, choice: Choice, values: Any, keep_empty: bool = False) -> Results:
        results, field = {}, next(iter(choice.pick))
        for value in values:
            result = self._precedents.rehearse(choice, {**choice.do, field: value})
            if result or keep_empty:
                results[str(value)] = result or {}
        return results


def _is_much_at_stake(book: Rulebook, state: State) -> bool:
    """Whether the end of this turn may change HP or end the match."""
    if state.turn == state.turn_limit:
        return True
    if state.phase == "master" and book.rules.breather_hp:
        for name in state.commanders:
            if 0 < (hero := state.units[name]).hp < hero.max_hp:
                return True
    # After the master's turn, heroes who can do nothing are passed over, so both sides may begin a turn.
    for unit in state.units.values():
        if "drunk" in unit.statuses:
            return True
        if (state.phase == "master" or unit.side == "master") and (
            "poisoned" in unit.statuses or (unit.hp < unit.max_hp and book.traits(unit).regen > 0)
        ):
            return True
    return False


def result_of(results: Results, value: object) -> Result:
    return results.get(str(value), results.get(ANY, {}))


@lru_cache(maxsize=1024)
def _prices(book: Rulebook, kind: str, wares: tuple[str, ...]) -> Results:
    match kind:
        case "summon":
            return {monster: _change("mana", -book.costs[monster]) for monster in wares}
        case "market":
            return {card: _change("mana", -book.cards[card].price) for card in wares}
    prices = book.prices if kind == "buy" else book.rules.material_prices
    return {each: _change("gold", -prices[each]) for each in wares}


@cache
def _change(coin: Literal["gold", "mana"], amount: int) -> Result:
    """Cached, so that successive prompts share one object and a diff passes over it."""
    if not amount:
        return {}
    return {"gold": (amount, amount)} if coin == "gold" else {"mana": (amount, amount)}
