"""Which rule carries out each kind of action, in each phase."""

from collections.abc import Callable
from typing import Final

from fusefuda.engine import Action, Dice, Seat, Step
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
    traps,
    turns,
)
from fusefuda.games.dungeon_desu.setup import deploying, editor, sides
from fusefuda.games.dungeon_desu.state import Phase, State

Rule = Callable[[Play, Seat, Action], None]

_ORDERS: Final[dict[str, Rule]] = {"move": orders.move, "attack": attacks.attack, "skill": orders.use_skill}

RULES: Final[dict[Phase, dict[str, Rule]]] = {
    "throw": {"throw": sides.throw},
    "side": {"side": sides.pick_side},
    "build": {
        "place": editor.place,
        "remove": editor.remove,
        "move_piece": editor.move_piece,
        "swap_chips": editor.swap_chips,
        "move_sheet": editor.move_sheet,
        "clear": editor.clear,
        "new_dungeon": editor.new_dungeon,
        "ready": deploying.open_dungeon,
    },
    "deploy": {
        "deploy": deploying.deploy,
        "claim": deploying.claim,
        "spare_allies": deploying.spare_allies,
        "ready": turns.finish,
    },
    "master": {
        **_ORDERS,
        "pray": altar.pray,
        "summon": altar.summon,
        "buy": market.buy,
        "use": market.use_good,
        "place_block": remodelling.place_block,
        "lay_chip": remodelling.lay_chip,
        "swap_chips": remodelling.swap_chips,
        "reshuffle": remodelling.reshuffle,
        "end_turn": turns.end_master_turn,
    },
    "heroes": {
        **_ORDERS,
        "spring": traps.spring,
        "decline": traps.decline,
        "call": loot.call,
        "take_card": loot.take_from_chest,
        "take_gold": loot.take_from_chest,
        "buy": deck.buy,
        "draw_skill": deck.draw_skill,
        "use": deck.use_item,
        "craft": crafting.craft,
        "equip": equipment.equip,
        "unequip": equipment.unequip,
        "change_job": jobs.change_job,
        "end_turn": turns.finish,
    },
}


def apply_action(book: Rulebook, state: State, seat: Seat, action: Action, dice: Dice) -> Step[State]:
    play, draws = Play(book, state, dice), dice.draws
    RULES[state.phase][action["kind"]](play, seat, action)
    turns.advance_to_next_choice(play, turns.bystanders(state, seat))
    final = play.revealed or dice.draws != draws or action["kind"] in ("ready", "end_turn")
    return Step(play.state, play.events, undoable=not final and play.state.phase == state.phase)
