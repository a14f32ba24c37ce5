"""Which rule carries out each kind of action, in each phase."""

from collections.abc import Callable
from typing import Any, Final, TypeVar

import msgspec

from fusefuda.engine import Action, Dice, Seat, Step
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.rules import (
    altar,
    attacks,
    crafting,
    deck,
    equipment,
    jobs,
    loot,
    market,
    orders,
    remodelling,
    standing_orders,
    traps,
    turns,
)
from fusefuda.games.dungeon_desu.setup import deploying, editor, sides
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Phase

Rule = Callable[[Play, Seat, Any], None]
_A = TypeVar("_A", bound=wire.Action)


def _on(kind: type[_A], rule: Callable[[Play, Seat, _A], None]) -> dict[type, Rule]:
    """One entry of the table. It lets mypy check that the rule takes this type of action."""
    return {kind: rule}


_ORDERS: Final = {
    **_on(wire.Move, orders.move),
    **_on(wire.Attack, attacks.attack),
    **_on(wire.UseSkill, orders.use_skill),
}

RULES: Final[dict[Phase, dict[type, Rule]]] = {
    "throw": _on(wire.Throw, sides.throw),
    "side": _on(wire.PickSide, sides.pick_side),
    "build": {
        **_on(wire.Place, editor.place),
        **_on(wire.Remove, editor.remove),
        **_on(wire.MovePiece, editor.move_piece),
        **_on(wire.SwapChips, editor.swap_chips),
        **_on(wire.MoveSheet, editor.move_sheet),
        **_on(wire.Clear, editor.clear),
        **_on(wire.NewDungeon, editor.new_dungeon),
        **_on(wire.Ready, deploying.open_dungeon),
    },
    "deploy": {
        **_on(wire.Deploy, deploying.deploy),
        **_on(wire.Claim, deploying.claim),
        **_on(wire.SpareAllies, deploying.spare_allies),
        **_on(wire.Ready, turns.finish),
    },
    "master": {
        **_ORDERS,
        **_on(wire.Pray, altar.pray),
        **_on(wire.Summon, altar.summon),
        **_on(wire.Buy, market.buy),
        **_on(wire.UseCard, market.use_good),
        **_on(wire.PlaceBlock, remodelling.place_block),
        **_on(wire.LayChip, remodelling.lay_chip),
        **_on(wire.SwapChips, remodelling.swap_chips),
        **_on(wire.Reshuffle, remodelling.reshuffle),
        **_on(wire.ListTrap, standing_orders.give_orders),
        **_on(wire.UnlistTrap, standing_orders.give_orders),
        **_on(wire.ResetOrders, standing_orders.give_orders),
        **_on(wire.EndTurn, turns.end_master_turn),
    },
    "heroes": {
        **_ORDERS,
        **_on(wire.Spring, traps.spring),
        **_on(wire.Decline, traps.decline),
        **_on(wire.CallParity, loot.call),
        **_on(wire.TakeCard, loot.take_from_chest),
        **_on(wire.TakeGold, loot.take_from_chest),
        **_on(wire.Buy, deck.buy),
        **_on(wire.BuyMaterial, deck.buy_material),
        **_on(wire.DrawSkill, deck.draw_skill),
        **_on(wire.UseCard, deck.use_item),
        **_on(wire.Craft, crafting.craft),
        **_on(wire.Equip, equipment.equip),
        **_on(wire.Unequip, equipment.unequip),
        **_on(wire.ChangeJob, jobs.change_job),
        **_on(wire.EndTurn, turns.finish),
    },
}


def perform(play: Play, seat: Seat, action: wire.Action) -> None:
    """The action, and all that follows by itself."""
    state = play.state
    RULES[state.phase][type(action)](play, seat, action)
    turns.advance_to_next_choice(play, turns.bystanders(state, seat))


def apply_action(book: Rulebook, state: State, seat: Seat, action: Action, dice: Dice) -> Step[State]:
    play, draws = Play(book, state, dice), dice.draws
    kind = wire.ACTIONS[action["kind"]]
    perform(play, seat, msgspec.convert(action, kind))
    final = play.revealed or dice.draws != draws or kind in (wire.Ready, wire.EndTurn)
    return Step(play.state, play.events, undoable=not final and play.state.phase == state.phase)
